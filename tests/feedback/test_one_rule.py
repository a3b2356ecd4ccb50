"""The one rule: whether a row has a code depends on that row and the codebook alone."""

import json
import random
from collections import defaultdict

import pytest
from click.testing import CliRunner

from gistline import Collection, brief, read
from gistline.cli import main
from gistline.feedback import table
from gistline.feedback.moves import key_of
from gistline.grouping.issues_file import dump, parse, topic_of

from . import tables
from .weeks import row, saved, week

ROWS = [
    row(each.text, f"r{n}", 1 + n % 5, 1 + n % 3)
    for n, each in enumerate(tables.reviews() + tables.rows(tables.TICKETS))
]
NAMES = ["Battery life", "The screen cracks", "Refunds"]


def codes(briefing):
    """Each row's themes and findings."""
    held = defaultdict(set)
    for code in (code for theme in briefing.issues for code in (theme, *theme.points)):
        for id in code.documents:
            held[id.split(":")[-1]].add(code.id)
    return {id: held[id] for id in (each.id.split(":")[-1] for each in briefing.sources)}


def edited(issues):
    """Two themes joined and renamed, a term added, a row moved each way, a finding written, and a typed theme."""
    one, other, third, *rest = map(topic_of, issues)
    keys = {each.id: key_of(each, len(ROWS)) for each in ROWS}
    joined = one._replace(label="Both", terms=(*one.terms, *other.terms, "warranty"), points=one.points + other.points)
    moved = third._replace(moved_in=(keys[issues[0].documents[0]],), moved_out=(keys[issues[2].documents[0]],))
    written = (one.points[0]._replace(id="", examples=("The tyre is flat.",), counterexamples=()),)
    typed = one._replace(
        id="", label="Mine", terms=(), names=("Late delivery",), examples=(ROWS[0].text,), points=written
    )
    return parse(dump([joined, moved, typed, *rest]))


@pytest.fixture(scope="module", params=["found", "typed", "edited"])
def case(request):
    """The options that give a codebook, and the codes that it gives all the rows."""
    found = brief(ROWS, kind="feedback").issues
    options = {"found": {"issues": found}, "typed": {"themes": NAMES}, "edited": {"issues": edited(found)}}[
        request.param
    ]
    expected = codes(brief(ROWS, **options))
    assert len({frozenset(each) for each in expected.values()}) > 3
    return options, expected


def agree(briefing, expected):
    shared = {id: own for id, own in codes(briefing).items() if id in expected}
    assert shared
    assert shared == {id: expected[id] for id in shared}


@pytest.mark.parametrize("seed", range(3))
def test_in_any_order_and_company(case, seed):
    options, expected = case
    rng = random.Random(seed)
    rows = rng.sample(ROWS, rng.randint(20, len(ROWS))) + week(4)[: rng.randint(0, 60)]
    agree(brief(rng.sample(rows, len(rows)), **options), expected)


def test_alone(case):
    options, expected = case
    for each in ROWS[::25]:
        agree(brief([each], **options), expected)


def test_under_any_filter(case):
    options, expected = case
    rows = Collection(ROWS)
    for filters in ({"where": {"country": "GB"}}, {"since": "2031-02", "by": "rating"}, {"query": "battery"}):
        agree(rows.brief(**options, **filters), expected)


def test_on_any_number_of_threads_and_blocks(case, monkeypatch):
    options, expected = case
    monkeypatch.setattr(table, "_BLOCK_CHARACTERS", 700)
    monkeypatch.setattr(table, "_KEPT_BLOCKS", 2)
    for threads in "13":
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        agree(brief(ROWS, **options), expected)


def test_beside_an_earlier_period_a_row_keeps_its_findings(case):
    options, expected = case
    briefing = brief(ROWS, known=week(4), **options)
    given = brief(ROWS, **options)
    ids = {each.id for each in given.findings} | {each.id for each in given.issues if "themes" in options}
    assert {id: own & ids for id, own in codes(briefing).items()} == {id: own & ids for id, own in expected.items()}
    agree(briefing, codes(brief(ROWS, issues=briefing.issues)))


def test_on_the_command_line_with_files_added_in_either_order(case, tmp_path):
    options, expected = case
    (tmp_path / "issues.txt").write_text(dump(brief(ROWS, **options).issues), encoding="utf-8")
    flags = [f"--theme={name}" for name in options.get("themes", ())] or ["--issues", str(tmp_path / "issues.txt")]
    files = [saved(tmp_path / f"{n}.csv", rows) for n, rows in enumerate([ROWS[:50], ROWS[50:], week(4)])]
    for paths in (files[:2], files[::-1]):
        report = json.loads(CliRunner().invoke(main, ["brief", *paths, *flags, "--format", "json"]).stdout)
        printed = [code for theme in report["issues"] for code in (theme, *theme["points"])]
        members = {code["id"]: {id.split(":")[-1] for id in code["documents"]} for code in printed}
        assert {id: {code for code, own in members.items() if id in own} for id in expected} == expected


def test_what_is_found_depends_on_no_order_filter_or_division_into_files(tmp_path):
    whole = brief(ROWS, kind="feedback")
    files = [saved(tmp_path / f"{n}.csv", rows) for n, rows in enumerate([ROWS[70:], ROWS[:70][::-1]])]
    again = brief(read(*files), kind="feedback")
    assert [(each.id, each.label) for each in again.findings] == [(each.id, each.label) for each in whole.findings]
    agree(again, codes(whole))
    agree(brief(ROWS, kind="feedback", where={"country": "US"}), codes(whole))
    agree(brief(ROWS, issues=whole.issues), codes(whole))
