"""A report on feedback, as text, as a workbook and as data frames."""

import io
import json
from dataclasses import replace

import openpyxl
import pytest

from gistline import Change, Document, GistlineError, Issue, Sentence, Summary
from gistline.rendering import findings, render, workbook

TEXTS = ["It crashes on start.", "=1+1 crashes too.", "<r><t>Crashes</t></r>", "Fine sound.", "Good sound.", "Love it"]


@pytest.fixture
def report(make_briefing):
    rows = [
        Document(text, str(n), row=n, date="2031-07-15", columns={"text": text, "stars": stars, "version": "1.10"})
        for n, (text, stars) in enumerate(zip(TEXTS, "121545", strict=True), 2)
    ]
    crash, sound = Sentence(TEXTS[0], "2", 0, 20), Sentence(TEXTS[3], "5", 0, 11)
    point = Issue("On start", ("start",), (crash,), ("2", "3"), 1 / 3)
    ids = ("2", "3", "4")
    crashes = Issue("Crashes", ("crash",), (crash,), ids, 0.5, "a", (), ids, 4 / 3, (point,), {"2031-W29": 3})
    liked = Issue("Sound", ("sound",), (sound,), ("5", "6"), 1 / 3, "b", ("5", "6"), (), 4.5, (), {"2031-W29": 2})
    return make_briefing(
        rows,
        [crashes, liked],
        kind="feedback",
        general=("7",),
        problems=("a",),
        likes=("b",),
        by="week",
        totals={"2031-W29": 6},
        changes=(Change(crashes, "2031-W29", 0.007, 0.023),),
        rating=3.0,
        scale=(1, 5),
        dates=("2031-06-30", "2031-07-15"),
        columns={"text": "text", "rating": "stars"},
    )


def test_json_names_a_changes_issue_by_id(report):
    record = json.loads(render(report, "json"))
    assert record["changes"] == [{"issue": "a", "value": "2031-W29", "share": 0.007, "usual": 0.023}]
    assert [(point["label"], point["count"]) for point in record["issues"][0]["points"]] == [("On start", 2)]


def test_a_workbook_holds_every_table_and_text_stays_text(report):
    book = openpyxl.load_workbook(io.BytesIO(workbook.render(report, "point", with_sources=True)))
    assert book.sheetnames == ["Report", "Themes", "Points", "Changes", "Breakdown", "Rows", "Sentences"]
    assert next(book["Themes"].iter_rows(2, values_only=True))[:5] == ("Crashes", 3, 0.5, 3, 0)
    assert list(book["Breakdown"].values) == [("week", "all", "Crashes", "Sound"), ("2031-W29", 6, 3, 2)]
    assert [(cell.value, cell.data_type) for cell in book["Rows"]["A"][1:]] == [(text, "s") for text in TEXTS]
    assert [cell.value for cell in book["Rows"][2]] == [TEXTS[0], 1, "1.10", "Crashes", None, "Crashes", None]


def test_rows_past_a_sheets_limit_go_on_to_the_next(report, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 5)
    monkeypatch.setattr(workbook, "_ROWS_MEASURED", 2)
    book = openpyxl.load_workbook(io.BytesIO(workbook.render(report, "point", with_sources=True)))
    assert [cell.value for name in ("Rows", "Rows 2") for cell in book[name]["A"][1:]] == TEXTS


def test_results_convert_to_frames(report):
    assert report.to_frame()[["issue", "count"]].values.tolist() == [["Crashes", 3], ["Sound", 2]]
    assert report.to_frame("rows").loc["5", "praises"] == "Sound"
    assert report.to_frame("changes", library="polars")["value"].to_list() == ["2031-W29"]
    with pytest.raises(GistlineError, match="issues, points, changes"):
        report.to_frame("themes!")


@pytest.mark.parametrize(
    ("dates", "words"),
    [
        (("2031-08-04", "2031-08-04"), "4 Aug 2031"),
        (("2031-08-04", "2031-08-09"), "4 to 9 Aug 2031"),
        (("2030-08-04", "2031-08-04"), "4 Aug 2030 to 4 Aug 2031"),
    ],
)
def test_a_span_says_no_part_twice(dates, words):
    assert findings.span(dates) == words


def test_an_answer_keeps_the_lines_of_its_code_and_names_its_heading():
    text = "Run this:\n\nmake ```\n  --all"
    said = Sentence("Run this:", "a.md", 0, 9, heading="Building")
    code = Sentence(text[11:], "a.md", 11, len(text), paragraph=2, kind="code", heading="Building")
    answer = Summary((said, code), text, "ask", sources=(Document(text, "a.md"),), query="How?")
    assert render(answer).splitlines()[2:] == [
        "• Run this: [Building, ¶1]",
        "    make ```",
        "      --all",
        "    [Building, ¶2]",
    ]
    assert "````\nmake ```\n  --all\n````" in render(answer, "markdown")
    assert "Nothing says." in render(replace(answer, sentences=(), reason="Nothing says."))
