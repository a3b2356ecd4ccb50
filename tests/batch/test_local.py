import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import gistline
from gistline import batch
from gistline.batch import groups, inputs
from gistline.index.columns import Columns
from gistline.reading.paths import found_under

EXAMPLES = Path(__file__).parents[2] / "examples"


def parts(folder):
    return {part.name: part.read_bytes() for part in Path(folder).glob("part-*")}


def test_each_file_gets_the_summary_that_summarize_gives(records):
    shutil.copytree(EXAMPLES / "news", "news")
    assert batch.run("news", output="news/out", words=30) == (14, 0, None)
    expected = [(d.id, gistline.summarize(d, words=30).text) for d in gistline.read(EXAMPLES / "news")]
    assert [(record["id"], record["text"]) for record in records("news/out")] == expected
    assert Path("news/out/_SUCCESS").exists()
    assert batch.run("news", output="news/out", words=30, workers=1).records == 14, "its own parts are not input"


def test_the_number_of_workers_does_not_change_the_output(write_rows, records):
    write_rows("rows.jsonl", 120, sentences=50)
    for workers in (1, 2):
        batch.run("rows.jsonl", output=f"out{workers}", workers=workers, method="lead")
    assert len(parts("out1")) == 3
    assert parts("out1") == parts("out2")
    assert [record["id"] for record in records("out2")] == [f"r{n}" for n in range(120)]


def test_a_bad_row_or_file_becomes_an_error_record_in_its_place(records):
    Path("a.jsonl").write_text('{"text": "Bees make honey."}\n{"text": \n{"text": " "}\n{"text": "Cows give milk."}\n')
    Path("b.pdf").write_bytes(b"%PDF-1.7\n\x00")
    assert batch.run("a.jsonl", "b.pdf", output="out", workers=1)[:2] == (5, 3)
    assert [(record["origin"], record["text"], bool(record["error"])) for record in records("out")] == [
        ("a.jsonl", "Bees make honey.", False),
        ("a.jsonl", None, True),
        ("a.jsonl", None, True),
        ("a.jsonl", "Cows give milk.", False),
        ("b.pdf", None, True),
    ]


def test_a_row_that_raises_spoils_no_other(records, monkeypatch):
    Path("a.csv").write_text("text\nBees make honey.\nThe END mark is here.\nCows give milk.\n")
    Path("fussy.py").write_text("def count(text):\n    assert 'END' not in text, 'special token'\n    return 1\n")
    monkeypatch.syspath_prepend(Path.cwd())
    batch.run("a.csv", output="out", workers=1, tokens=5, count_tokens=__import__("fussy").count)
    assert [record["text"] or record["error"] for record in records("out")] == [
        "Bees make honey.",
        "AssertionError: special token",
        "Cows give milk.",
    ]


@pytest.mark.parametrize("group_by", [None, "rating"])
def test_parquet_in_and_out_holds_the_same_records(records, group_by):
    rows = list(csv.DictReader((EXAMPLES / "reviews.csv").read_text("utf-8").splitlines()))
    pq.write_table(pa.Table.from_pylist(rows), "reviews.parquet")
    for format in ("jsonl", "parquet"):
        batch.run("reviews.parquet", output=format, format=format, group_by=group_by, workers=1)
    assert pq.read_table("parquet").to_pylist(maps_as_pydicts="strict") == records("jsonl")
    assert len(records("jsonl")) == (5 if group_by else len(rows))


def test_parquet_takes_half_an_emoji():
    Path("a.jsonl").write_text(json.dumps({"text": "Bees make \ud83d honey."}))
    batch.run("a.jsonl", output="out", format="parquet", workers=1)
    assert pq.read_table("out")["text"][0].as_py().startswith("Bees make")


def test_a_group_gets_the_briefing_that_brief_gives(records):
    batch.run(EXAMPLES / "reviews.csv", output="out", group_by="Rating", words=80, workers=1)
    rows = gistline.read(EXAMPLES / "reviews.csv")
    assert {record["group"]: record["text"] for record in records("out")} == {
        stars: gistline.brief([row for row in rows if row.columns["rating"] == stars], words=80).text
        for stars in "12345"
    }


def test_a_group_keeps_the_ratings_that_balance_its_quotes(records):
    batch.run(EXAMPLES / "reviews.csv", output="out", group_by="product", workers=1)
    assert [record["text"] for record in records("out")] == [
        gistline.brief(gistline.read(EXAMPLES / "reviews.csv")).text
    ]


def test_a_folder_named_as_parquet_holds_parquet():
    Path("a.txt").write_text("Bees make honey.")
    batch.run("a.txt", output="out.parquet", workers=1)
    assert pq.read_table("out.parquet")["text"].to_pylist() == ["Bees make honey."]


def test_a_group_that_a_query_misses_is_an_error_record(records):
    Path("a.csv").write_text("shop,text\nA,The battery died today.\nA,The battery lasts well.\nB,The sound is clear.\n")
    batch.run("a.csv", output="out", group_by="shop", query="battery", workers=1)
    assert [(record["group"], bool(record["error"])) for record in records("out")] == [("A", False), ("B", True)]


def test_a_group_is_gathered_from_every_file(write_rows, records, monkeypatch):
    monkeypatch.setattr(inputs, "_SHARD_BYTES", 1)
    monkeypatch.setattr(groups, "bucket_count", lambda _: 3)
    for name in ("a.jsonl", "b.jsonl"):
        write_rows(name, 70, sentences=2)
    batch.run("a.jsonl", "b.jsonl", output="out", group_by="shop", workers=1)
    assert len(parts("out")) > 1
    assert sorted((record["group"], record["read"]) for record in records("out")) == [
        (f"shop {n}", 20) for n in range(7)
    ]
    (first,) = (record for record in records("out") if record["group"] == "shop 0")
    ids = {*first["unassigned"], *(id for issue in first["issues"] for id in issue["documents"])}
    assert ids == {f"{name}.jsonl:r{n}" for name in "ab" for n in range(0, 70, 7)}


def test_a_file_that_one_worker_cannot_see_is_no_error_record():
    Path("a.txt").write_text("Bees make honey.")
    shard = [inputs.File.of(*found_under(["a.txt"]))]
    Path("a.txt").unlink()
    with pytest.raises(gistline.GistlineError, match="A worker cannot read"):
        list(inputs.entries(shard, None))


def test_standard_input(records, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Bees make honey.")))
    batch.run("-", output="out", workers=1)
    assert [record["text"] for record in records("out")] == ["Bees make honey."]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"column": "body"}, "body"),
        ({"group_by": "shop"}, "its columns are id, product, rating, text"),
        ({"method": "best"}, "There is no method"),
        ({"tokens": 5, "count_tokens": lambda text: 1}, "cannot be sent"),
        ({"format": "xml"}, "jsonl, parquet"),
    ],
)
def test_a_mistake_leaves_the_folder_free_for_the_corrected_command(options, said):
    with pytest.raises(gistline.GistlineError, match=said):
        batch.run(EXAMPLES / "reviews.csv", output="out", workers=1, **options)
    assert batch.run(EXAMPLES / "report.md", output="out", workers=1) == (1, 0, None)


def test_a_folder_of_other_files_is_refused():
    Path("out").mkdir()
    Path("out/notes.txt").write_text("Mine.")
    with pytest.raises(gistline.GistlineError, match="already holds other files"):
        batch.run(EXAMPLES / "report.md", output="out", workers=1)
    assert [path.name for path in Path("out").iterdir()] == ["notes.txt"]


def test_standard_input_has_a_limit(monkeypatch):
    monkeypatch.setattr(inputs, "SIZE_LIMIT", 15)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Bees make honey.")))
    with pytest.raises(gistline.GistlineError, match="Standard input is over the limit"):
        batch.run("-", output="out", workers=1)
    assert not Path("out").exists()


def test_workers_have_one_blas_thread_whatever_their_surroundings_say():
    Path("a.txt").write_text("The threads are counted.")
    Path("probe.py").write_text(
        "import pathlib, threadpoolctl\n"
        "def count(text):\n"
        "    if 'threads' in text:\n"
        "        import scipy.linalg\n"
        "        counts = {pool['num_threads'] for pool in threadpoolctl.threadpool_info()}\n"
        "        pathlib.Path('threads').write_text(str(max(counts, default=1)))\n"
        "    return 1\n"
    )
    command = [sys.executable, "-m", "gistline", "batch", "a.txt", "-o", "out", "--tokens", "9"]
    subprocess.run(
        [*command, "--count-tokens", "probe:count"], env=os.environ | {"OPENBLAS_NUM_THREADS": "2"}, check=True
    )
    assert Path("threads").read_text() == "1"


def test_a_script_with_threads_needs_no_main_guard():
    Path("a.txt").write_text("Bees make honey.")
    Path("script.py").write_text(
        "import threading\nfrom gistline import batch\n"
        "def count(text): return len(text)\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start()\n"
        "print(*batch.run('a.txt', output='out', workers=1, tokens=50, count_tokens=count))\n"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("1 0 None\n", "")


def test_a_group_keeps_the_columns_that_were_named():
    verdicts = ["Neither satisfied nor dissatisfied", "Very satisfied", "Very dissatisfied"]
    Path("a.csv").write_text("shop,q7,text\n" + "".join(f"A,{one},The lamp is fine.\n" for one in verdicts))
    column = {"text": "text", "rating": "q7"}
    rows = [groups._row(entry, "shop") for entry in inputs.entries([inputs.File.of(*found_under(["a.csv"]))], column)]
    documents = groups._documents([groups._Row(*fields) for fields in json.loads(json.dumps(rows))], False)
    assert Columns(documents).ratings.values.tolist() == [3, 5, 1]


def test_a_pattern_that_names_batches_beside_the_input_resumes(records):
    Path("in").mkdir()
    Path("in/a.txt").write_text("Bees make honey.")
    for _ in range(2):
        assert batch.run(*sorted(Path("in").iterdir()), output="in/out", workers=1) == (1, 0, None)
    batch.run(*sorted(Path("in").iterdir()), output="in/again", workers=1)
    assert [(r["text"], bool(r["error"])) for r in records("in/again")] == [("Bees make honey.", False), (None, True)]
