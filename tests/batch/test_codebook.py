"""One codebook, applied to rows a block at a time."""

import csv
import os
import random
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import gistline
from gistline import GistlineError, batch
from gistline.batch import inputs, running, survey, workers
from gistline.feedback import table
from gistline.grouping.issues_file import parse
from gistline.meaning import encoder

IDS = {"id": "id"}  # A column with so many repeats is not taken for ids unasked.
FORM = "What did you think of the battery?"


def write_table(name, *rows):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def files_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def in_blocks(rows, task):
    """Runs in a worker, which need not have its parent's settings."""
    inputs._BLOCK_ROWS = rows
    task()


def cut_into(monkeypatch, rows):
    monkeypatch.setattr(inputs, "_LANE_BYTES", 100)
    monkeypatch.setattr(inputs, "_BLOCK_ROWS", rows)
    perform = running._perform
    monkeypatch.setattr(
        running, "_perform", lambda tasks, *rest: perform([partial(in_blocks, rows, task) for task in tasks], *rest)
    )


def test_the_command_writes_each_rows_codes_with_their_words(codebook, records, command):
    write_table(
        "a.csv",
        ["id", "title", "text"],
        ["A1", "", "Hello there. My parcel arrived crushed."],
        ["A2", "A rude courier", "We took it to the lake."],
        ["A3", "", "N/A"],
    )
    write_table("b.csv", ["id", "title", "text"], ["A1", "", "Hello there. My parcel arrived crushed."])
    done = command("a.csv", "b.csv", "--issues", "codebook.txt", "-o", "out")
    assert done.stderr.splitlines() == [
        "gistline: out holds 4 records.",
        f"gistline: {Path('out/_totals.json')} has the totals of 2 rows. "
        "Left out as blanks or non-answers: 1. Left out for repeating an id: 1.",
    ]
    first, second, *others = records("out")
    words = {"text": "My parcel arrived crushed.", "start": 13, "end": 39}
    assert first == {
        "id": "A1",
        "origin": "a.csv",
        "row": 2,
        "status": "counted",
        "themes": [{"id": "00000c", "label": "Delivery", **words}],
        "findings": [{"id": "00000d", "label": words["text"], **words, "kind": "problem", "theme": "00000c"}],
        "error": None,
    }
    assert second["themes"] == [{"id": "00000c", "label": "Delivery", "text": "courier", "start": None, "end": None}]
    assert [(one["status"], one["themes"]) for one in others] == [("set_aside", []), ("repeated", [])]
    assert batch.totals("out").findings[1] == batch.Total("00000d", words["text"], 1, 0.5, "problem", "00000c")


@pytest.mark.parametrize(("seed", "count", "block"), [(0, 1, 1), (1, 1, 7), (2, 3, 30), (3, 1, 500)])
def test_any_workers_and_blocks_give_what_brief_gives(
    seed, count, block, codebook, write_reviews, assert_as_brief, monkeypatch
):
    chance, paths = random.Random(seed), ["a.csv", "b.csv"][: 1 + seed % 2]
    for path in paths:
        write_reviews(path, chance.randint(50, 90), seed)
    if seed == 3:
        paths.append(shutil.copy("a.csv", "again.csv"))
        monkeypatch.setattr(inputs, "_SHARD_BYTES", 1)
    rows = gistline.read(*paths, column=IDS)
    into, out_of = (tuple(row.id for row in chance.sample(rows, 5) if "(" not in row.id) for _ in range(2))
    options = {"issues": [codebook[0]._replace(moved_in=into, moved_out=out_of), *codebook[1:]], "themes": ["Sound"]}
    options |= {"where": {"shop": ["shop 0", "shop 1"]}, "since": "2024-05-11"} if seed == 2 else {}
    cut_into(monkeypatch, block)
    batch.run(*paths, output="out", workers=count, column=IDS, **options)
    briefing = assert_as_brief("out", rows, **options)
    assert briefing.repeated and briefing.set_aside and briefing.findings
    assert len(list(Path("out").glob("part-*"))) >= len(briefing.sources) / block / 8


@pytest.mark.parametrize(
    ("ids", "repeated"),
    [([1, 2, 3, 4, 5] * 2, 0), (["ann", "bob"] * 5, 0), ([*"abcdefghi", "a"], 1)],
    ids=["numbers that start afresh", "ids of people", "an edit"],
)
def test_ids_that_do_not_name_rows_leave_none_out(ids, repeated, codebook, assert_as_brief):
    write_table("a.csv", ["id", "text"], *([id, f"The battery died on day {n}."] for n, id in enumerate(ids)))
    batch.run("a.csv", output="out", workers=1, issues=codebook, column=IDS)
    assert batch.totals("out").repeated == repeated
    assert_as_brief("out", gistline.read("a.csv", column=IDS), issues=codebook)


def write_form():
    """Shop B has too few rows to show that its question belongs to the form."""
    answers = [f"The courier was rude on day {n}." for n in range(39)]
    rows = [["AB"[n > 36], f"{FORM}\n{answer}"] for n, answer in enumerate([*answers, "The battery drains."])]
    write_table("a.csv", ["shop", "text"], *rows)


def test_typed_themes_leave_the_whole_tables_form_unread(assert_as_brief, monkeypatch):
    write_form()
    cut_into(monkeypatch, 3)
    batch.run("a.csv", output="out", workers=1, themes=["Battery", "Courier"])
    assert [(each.label, each.count) for each in batch.totals("out").themes] == [("Battery", 1), ("Courier", 39)]
    assert_as_brief("out", gistline.read("a.csv"), themes=["Battery", "Courier"])


def test_only_a_sample_of_the_rows_is_held_and_it_is_the_whole_tables(monkeypatch):
    write_table("a.csv", ["text"], *([f"The battery died on day {n % 450}."] for n in range(600)))
    monkeypatch.setattr(table, "_BLOCK_CHARACTERS", 100)
    monkeypatch.setattr(survey, "_HELD_CHARACTERS", 2000)
    held, whole = [], table.Table(gistline.read("a.csv"))
    monkeypatch.setattr(survey, "Table", lambda rows: held.append([row.text for row in rows]) or table.Table(rows))
    batch.run("a.csv", output="out", workers=1, themes=["Battery"])
    assert held[-1] == whole.texts[: whole.sampled.sum()]
    assert max(map(len, held)) < 120


@pytest.mark.parametrize("options", [{"themes": ["Battery", "Courier"]}, {"issues": ["Lake: lake / +[3] / +[41]"]}])
def test_every_group_has_the_same_codebook(options, records):
    write_form()
    batch.run("a.csv", output="out", workers=1, group_by="shop", **options)
    rows = gistline.Collection(gistline.read("a.csv"))
    assert [group["group"] for group in records("out")] == ["A", "B"]
    for group in records("out"):
        expected = rows.brief(where={"shop": group["group"]}, **options).issues
        assert all(issue.documents for issue in expected[-1:])
        assert [(one["id"], one["documents"], one["moved_in"]) for one in group["issues"]] == [
            (issue.id, list(issue.documents), list(issue.moved_in)) for issue in expected
        ]


def test_issues_of_stories_stay_stories(records):
    news = "The council voted on the {} on Monday, officials said. " * 12
    rows = ([paper, news.format(*[word] * 12)] for paper in "AB" for word in ("bridge", "harbour", "school"))
    write_table("a.csv", ["newspaper", "article"], *rows)
    batch.run("a.csv", output="out", workers=1, group_by="newspaper", issues=["Port: harbour"])
    assert [(one["kind"] != "feedback", one["issues"][0]["documents"]) for one in records("out")] == [
        (True, ["3"]),
        (True, ["6"]),
    ]


def test_a_group_keeps_the_long_ids_that_moves_name(records):
    ids = [f"review-{n}-of-the-month-of-may-2024" for n in range(4)]
    write_table("a.csv", ["id", "shop", "text"], *([id, "A", "The sound is wonderful."] for id in ids))
    issues = parse(f"Battery: battery\n    name: Battery\n    moved in: id:{ids[2]}")
    batch.run("a.csv", output="out", workers=1, group_by="shop", issues=issues)
    assert [one["documents"] for one in records("out")[0]["issues"]] == [[ids[2]]]


def test_parquet_holds_the_same_records_and_the_folder_opens(codebook, write_reviews, records):
    write_reviews("a.csv", 30)
    Path("b.jsonl").write_text('{"text": "The battery died."}\n{broken\n')
    for output in ("out", "out.parquet"):
        assert batch.run("a.csv", "b.jsonl", output=output, workers=1, issues=codebook)[:2] == (32, 1)
    assert pq.read_table("out.parquet").to_pylist() == records("out")
    assert batch.totals("out.parquet") == batch.totals("out")
    assert batch.totals("out").errors == 1
    assert gistline.reading.find("out") == [str(path) for path in sorted(Path("out").glob("part-*"))]
    assert not [path for path in gistline.reading.find(".") if "out" in Path(path).parts]


def test_it_resumes_and_codes_only_what_is_missing(codebook, write_reviews, monkeypatch):
    write_reviews("a.csv", 60)
    cut_into(monkeypatch, 10)
    batch.run("a.csv", output="out", workers=1, issues=codebook)
    whole, (first, *_, last) = files_of("out"), sorted(Path("out").glob("part-*"))
    for path in (last, Path("out/_SUCCESS"), Path("out/_totals.json"), Path("out/.gistline/receipts/000000-000002")):
        path.unlink()
    with pytest.raises(GistlineError, match="has no totals"):
        batch.totals("out")
    first.write_bytes(b"kept")
    assert batch.run("a.csv", output="out", workers=1, issues=codebook) == (60, 0, None)
    assert files_of("out") == whole | {first.name: b"kept"}


def test_it_does_not_resume_under_a_changed_codebook(codebook, write_reviews):
    write_reviews("a.csv", 20)
    first, *rest = gistline.brief(gistline.read("a.csv"), issues=codebook).issues
    batch.run("a.csv", output="out", workers=1, issues=[first, *rest])
    before = files_of("out")
    taught = replace(first, _meaning={**first._meaning, "examples": ("It will not charge.",)})
    for changed in ([taught, *rest], [replace(first, label="Power"), *rest], rest):
        with pytest.raises(GistlineError, match="the option issues has changed"):
            batch.run("a.csv", output="out", workers=1, issues=changed)
    with pytest.raises(GistlineError, match="the option themes is new"):
        batch.run("a.csv", output="out", workers=1, issues=[first, *rest], themes=["Sound"])
    assert files_of("out") == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": 20}, "no use for words"),
        ({"query": "battery"}, "no use for query"),
        ({"kind": "stories"}, "Only rows of feedback"),
        ({"issues": []}, "list of issues is empty"),
        ({"language": "Klingon"}, "Klingon"),
        ({"where": {"shop": "none"}}, "Nothing could be sorted"),
    ],
)
def test_what_has_no_meaning_for_single_rows_is_refused(options, message, write_reviews):
    write_reviews("a.csv", 10)
    with pytest.raises(GistlineError, match=message):
        batch.run("a.csv", output="out", workers=1, themes=["Battery"], **options)
    assert not list(Path().glob("out/*"))


def note_threads():
    Path("threads").write_text(f"{encoder.cores()} {os.environ['TOKENIZERS_PARALLELISM']}")


def test_a_worker_encodes_on_one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    with workers.local(1) as pool:
        pool.submit(note_threads).result()
    assert Path("threads").read_text() == "1 false"
    assert encoder.cores() == 8
