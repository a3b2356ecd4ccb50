"""The folders in `written-by-0.1.0` are that release's output for `ROWS`, with --method lead for the summaries."""

import json
import os
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import gistline
from gistline import batch

ROWS = [
    {"shop": "AB"[n % 2], "text": f"The battery of lamp {n} died in a week.{' ' * 40_000}It was sent back."}
    for n in range(10, 22)
]
CHANGED_NS = 1_700_000_000 * 10**9
JOBS = {"summaries": {"method": "lead"}, "summaries.parquet": {"method": "lead"}, "briefings": {"group_by": "shop"}}


def write_input(rows):
    Path("rows.jsonl").write_bytes("".join(json.dumps(row) + "\n" for row in rows).encode())
    os.utime("rows.jsonl", ns=(CHANGED_NS, CHANGED_NS))


def stored(name):
    shutil.copytree(Path(__file__).parent / "written-by-0.1.0" / name, name)
    return sorted(Path(name).glob("part-*"))


def rows_of(part):
    if part.suffix == ".parquet":
        return pq.read_table(part).to_pylist()
    return [json.loads(line) for line in part.read_bytes().splitlines()]


def test_its_output_opens():
    stored("summaries")
    assert [document.id for document in gistline.read("summaries", column="text")][::11] == [
        "part-000000-000000.jsonl:1",
        "part-000000-000002.jsonl:12",
    ]


@pytest.mark.parametrize("name", JOBS)
def test_its_folder_resumes_and_keeps_what_was_finished(name):
    write_input(ROWS)
    *finished, last = stored(name)
    kept, lost = [record for part in finished for record in rows_of(part)], rows_of(last)
    for path in (last, Path(name, "_SUCCESS"), Path(name, ".gistline/receipts", last.stem.removeprefix("part-"))):
        path.unlink()
    assert batch.run("rows.jsonl", output=name, workers=1, **JOBS[name]) == (len(kept) + len(lost), 0, None)
    now = [record for part in sorted(Path(name).glob("part-*")) for record in rows_of(part)]
    assert [(r.get("id"), r.get("group")) for r in now] == [(r.get("id"), r.get("group")) for r in kept + lost]
    assert kept
    assert [(r["text"], r["method"]) for r in now[: len(kept)]] == [(r["text"], r["method"]) for r in kept]
    assert Path(name, "_SUCCESS").exists()


def test_a_finished_part_is_not_made_again(records):
    write_input(ROWS)
    first, *_ = stored("summaries")
    first.write_bytes(first.read_bytes().replace(b'"lead"', b'"kept"'))
    batch.run("rows.jsonl", output="summaries", method="lead", workers=1)
    assert [record["method"] for record in records("summaries")] == ["kept"] * 4 + ["lead"] * 8


@pytest.mark.parametrize("name", ["summaries", "briefings"])
def test_parts_that_do_not_fit_a_re_sorted_input_are_written_again(name, records):
    write_input(ROWS[::-1])
    first, *_ = stored(name)
    shutil.copy(first, first.with_name("part-000009-000009.jsonl"))
    for output in (name, "fresh"):
        batch.run("rows.jsonl", output=output, workers=1, **JOBS[name])
    assert records(name) == records("fresh")
