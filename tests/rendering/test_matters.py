"""A briefing of minutes says what was decided, what is to be done and when, in every format."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

import gistline
from gistline import Document, Issue, Sentence
from gistline.mcp.digest import briefing_reply
from gistline.rendering import render

MAY = Document("Rain comes in. Owen will get quotes.", "may.md", date="2024-05-07")
JUNE = Document("We agreed to pay £900.", "june.md", date="2024-06-04")
QUOTES = (
    Sentence("Rain comes in.", MAY.id, 0, 14),
    Sentence("Owen will get quotes.", MAY.id, 15, 36, role="to do"),
    Sentence(JUNE.text, JUNE.id, 0, len(JUNE.text), role="decided", heading="Harker's bid"),
)


@pytest.fixture
def minutes(make_briefing):
    roof = Issue("Roof", ("roof",), QUOTES, (MAY.id, JUNE.id), 0.8, "a1", dates=(MAY.date, JUNE.date))
    return replace(make_briefing([MAY, JUNE], [roof]), kind="matters")


def test_text_gives_each_quotes_role_and_date(minutes):
    assert render(minutes).splitlines()[:6] == [
        "Briefing of 2 meetings: 1 matter",
        "",
        "1. Roof (2 meetings, 7 May to 4 Jun 2024)",
        "   • Discussed, 7 May 2024: Rain comes in. [may.md, ¶1]",
        "   • To do, 7 May 2024: Owen will get quotes. [may.md, ¶1]",
        "   • Decided, 4 Jun 2024, under “Harker's bid”: We agreed to pay £900. [june.md, ¶1]",
    ]
    assert "- To do, 7 May 2024: Owen will get quotes. \\[may.md, ¶1\\]\n" in render(minutes, "markdown")


def test_a_table_has_a_row_for_each_matter_and_a_column_for_each_role(minutes):
    (row,) = csv.DictReader(io.StringIO(render(minutes, "csv")))
    assert row == {
        "issue": "Roof",
        "count": "2",
        "first_day": "2024-05-07",
        "last_day": "2024-06-04",
        "decided": "4 Jun 2024, under “Harker's bid”: We agreed to pay £900. [june.md, ¶1]",
        "to_do": "7 May 2024: Owen will get quotes. [may.md, ¶1]",
        "discussed": "7 May 2024: Rain comes in. [may.md, ¶1]",
        "terms": "roof",
        "id": "a1",
    }
    header, cells = openpyxl.load_workbook(io.BytesIO(render(minutes, "xlsx")))["Matters"].rows
    decided = cells[[cell.value for cell in header].index("decided")]
    assert decided.value == row["decided"]


def test_the_table_of_quotes_is_a_list_of_actions_and_decisions(minutes):
    rows = csv.DictReader(io.StringIO(render(minutes, "csv", table="sentences")))
    assert [(row["issue"], row["role"], row["date"]) for row in rows] == [
        ("Roof", "", MAY.date),
        ("Roof", "to do", MAY.date),
        ("Roof", "decided", JUNE.date),
    ]


def test_an_agent_gets_roles_and_dates(minutes):
    reply = briefing_reply(minutes, None, most_ids=None, by=None)
    assert [(each.get("role"), each["date"]) for each in reply.record["issues"][0]["sentences"]] == [
        (None, MAY.date),
        ("to do", MAY.date),
        ("decided", JUNE.date),
    ]
    assert "To do, 7 May 2024: Owen will get quotes." in reply.text


def test_a_watched_matter_is_quoted_before_any_other():
    meetings = gistline.read(Path(__file__).parents[2] / "examples" / "minutes")
    briefing = gistline.brief(meetings, watch=["regatta"], sentences=1)
    assert [(each.label, each.watched) for each in briefing.issues if each.sentences] == [
        ("Winter regatta", ("regatta",))
    ]
