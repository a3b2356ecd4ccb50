import csv
from pathlib import Path

import pytest

import gistline
from gistline import GistlineError, batch

PLANS = ["The plan for families with children", "The plan for students and teachers"]
WALES = ["a.csv", "-o", "out", "--group-by", "country", "--where", "country=Wales"]
SAID = ["The battery drains overnight.", "The screen cracked in a week.", "Delivery was very late."]


@pytest.fixture(autouse=True)
def reviews(scratch):
    """Only the last of several blocks holds Wales, and the first has no dates or ratings in its second half."""
    with Path("a.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "country", "plan", "date", "rating", "text"])
        for n in range(1600):
            dated = ["", ""] if 400 < n < 1100 else [f"2024-0{1 + n % 3}-15", 1 + n % 5]
            writer.writerow([f"r{n}", "Wales" if n > 1550 else "Spain", PLANS[n % 2], *dated, f"{SAID[n % 3]} ({n})"])


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        ({"where": {"Country": "wales"}}, lambda n: n > 1550),
        ({"where": {"rating": [1, 2], "country": "Wales"}}, lambda n: n > 1550 and n % 5 < 2),
        ({"since": "2024-02", "until": "2024-02-15"}, lambda n: n % 3 == 1 and not 400 < n < 1100),
    ],
)
def test_filters_keep_the_same_rows_in_any_block(records, filters, passes):
    batch.run("a.csv", output="out", workers=1, method="lead", **filters)
    assert [(one["id"], one["error"]) for one in records("out")] == [(f"r{n}", None) for n in range(1600) if passes(n)]


def test_a_group_is_briefed_as_brief_would(records, command):
    assert command(*WALES, "--kind", "feedback", "--by", "plan").exit_code == 0
    (record,) = records("out")
    options = {"kind": "feedback", "by": "plan"}
    expected = gistline.brief([row for row in gistline.read("a.csv") if row.columns["country"] == "Wales"], **options)
    assert list(record["totals"]) == PLANS
    assert [(one["label"], one["documents"], one["counts"]) for one in record["issues"]] == [
        (issue.label, list(issue.documents), dict(issue.counts)) for issue in expected.issues
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"known": "Old news."}, "cannot leave out what is known"),
        ({"by": "plan"}, "no use for by"),
        ({"since": "soon"}, "is not a date"),
        ({"where": {"town": "Bath"}}, "no column 'town'"),
        ({"where": {"country": "Peru"}}, "No row passes the filters"),
    ],
)
def test_what_cannot_be_honoured_is_refused(options, message):
    with pytest.raises(GistlineError, match=message):
        batch.run("a.csv", output="out", workers=1, **options)
    assert not list(Path().glob("out/part-*"))


def test_a_batch_does_not_resume_under_another_filter():
    batch.run("a.csv", output="out", workers=1, where={"country": "Wales"})
    with pytest.raises(GistlineError, match="the option where has changed"):
        batch.run("a.csv", output="out", workers=1, where={"country": "Spain"})


def test_each_group_is_sorted_under_the_named_themes(records, command):
    assert command(*WALES, "--theme", "Battery", "--theme", "Late delivery").exit_code == 0
    (record,) = records("out")
    assert {issue["label"]: set(issue["documents"]) for issue in record["issues"]} == {
        "Battery": {f"r{n}" for n in range(1551, 1600) if n % 3 == 0},
        "Late delivery": {f"r{n}" for n in range(1551, 1600) if n % 3 == 2},
    }


TWO_MEANINGS = """
class Model:
    def encode(self, texts):
        return [[1.0, 0.0] if "screen" in text or "Zorp" in text else [0.0, 1.0] for text in texts]
"""
"""A model to which a text is about screens or is not, and the word "Zorp" means a screen."""


def test_the_workers_use_the_model(records, monkeypatch):
    Path("two_meanings.py").write_text(TWO_MEANINGS)  # A module that the workers can import too.
    monkeypatch.syspath_prepend(Path.cwd())
    Path("b.txt").write_text(" ".join(SAID))
    batch.run("b.txt", output="out", workers=2, model=__import__("two_meanings").Model(), query="Zorp", sentences=1)
    assert [one["text"] for one in records("out")] == [SAID[1]]


def test_a_model_that_cannot_be_loaded_is_refused_once(command):
    done = command(*WALES, "--model", "./absent/model/")
    (message,) = done.stderr.splitlines()
    assert done.exit_code and "There is no folder" in message
    assert not list(Path().glob("out/part-*"))
