"""The folders in `written-by-0.2.0` are that release's output for `ROWS`, under the options in `JOBS`.

Each was stopped by a full disk as it wrote its last part, except for `finished.parquet`.
"""

import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import gistline
from gistline import GistlineError, batch
from gistline.grouping.issues_file import parse

SAID = ["The battery drains overnight.", "The courier was rude.", "The battery died in a week."]
ROWS = [
    {"id": f"R{n}", "shop": "AB"[n % 2], "text": SAID[n % 3], "long": f"It broke.{' ' * 34_000}It was sent back."}
    for n in range(12)
]
ISSUES = "[a1b2c3] Power: ~battery / -[R0]\nDelivery: courier / river\n"
GROUPED = {"group_by": "shop", "column": "text"}
JOBS = {
    "summaries": {"method": "lead", "column": "long"},
    "briefings": GROUPED,
    "issues.parquet": {**GROUPED, "issues": parse(ISSUES)},
    "themes": {**GROUPED, "themes": ["Battery", "Courier"]},
    "finished.parquet": GROUPED,
}


def write_input():
    Path("rows.jsonl").write_bytes("".join(json.dumps(row) + "\n" for row in ROWS).encode())


def stored(name):
    write_input()
    shutil.copytree(Path(__file__).parent / "written-by-0.2.0" / name, name)


def is_within(old, new):
    """Whether a record says all that an older one did, and has only null besides."""
    if isinstance(old, dict):
        return old.keys() <= new.keys() and all(is_within(old.get(name), value) for name, value in new.items())
    return len(old) == len(new) and all(map(is_within, old, new)) if isinstance(old, list) else old == new


@pytest.mark.parametrize("name", JOBS)
def test_its_folder_resumes_whole_and_in_one_schema(name, records):
    read = (lambda folder: pq.read_table(folder).to_pylist()) if name.endswith(".parquet") else records
    stored(name)
    kept = read(name)
    for output in (name, f"fresh-{name}"):
        batch.run("rows.jsonl", output=output, workers=1, **JOBS[name])
    now, fresh = read(name), read(f"fresh-{name}")
    assert kept and (len(kept) < len(now)) == (name != "finished.parquet")
    assert is_within(kept, now[: len(kept)])
    assert now[len(kept) :] == fresh[len(kept) :]
    assert [(one.get("id"), one.get("group"), one.keys()) for one in now] == [
        (one.get("id"), one.get("group"), one.keys()) for one in fresh
    ]
    inner = "sentences" if name == "summaries" else "issues"
    assert now[0][inner][0].keys() == fresh[0][inner][0].keys()
    assert Path(name, "_SUCCESS").exists()


def test_its_output_opens():
    stored("finished.parquet")
    groups = gistline.read("finished.parquet", column="text")
    assert sorted(group.columns["group"] for group in groups) == ["A", "B"]
    assert all(SAID[1] in group.text for group in groups)


def test_its_folder_is_refused_under_other_issues():
    stored("issues.parquet")
    with pytest.raises(GistlineError, match="the option issues has changed"):
        batch.run("rows.jsonl", output="issues.parquet", **GROUPED, issues=parse(ISSUES.replace("R0", "R2")))
