"""A report on feedback, as a workbook, CSV, JSON and data frames."""

import csv
import io
import json
from dataclasses import replace

import openpyxl
import pytest

from gistline import Document, GistlineError, Sentence, Summary
from gistline.rendering import TABLES, render, wording, workbook

HOSTILE = ["=1+1 crashes too.", "<r><t>Crashes</t></r>"]


def sheets(result):
    book = openpyxl.load_workbook(io.BytesIO(workbook.render(result, "point", with_sources=True)))
    return {sheet.title: list(sheet.values) for sheet in book}


def test_json_names_findings_changes_and_causes_by_id(month):
    record = json.loads(render(month, "json"))
    points = {point["id"]: point for issue in record["issues"] for point in issue["points"]}
    assert [(points[id]["kind"], points[id]["count"]) for id in record["findings"][:2]] == [
        ("problem", 3),
        ("request", 2),
    ]
    assert record["changes"][1] == {"issue": "vanish", "value": "this period", "share": 0.3, "usual": 0.05}
    assert record["rating_changes"][0]["causes"] == [{"issue": "vanish", "share": 0.3, "usual": 0.05, "part": 0.6}]


def test_the_findings_are_a_table_in_the_reports_order(month):
    frame = month.to_frame("findings", library="polars")
    assert frame.select("number", "kind", "finding", "count", "moving", "theme").rows() == [
        (1, "problem", "My downloads vanish.", 3, "Up from 5.0%", "Downloads"),
        (None, "problem", "Downloading is slow.", 1, "No clear change", "Downloads"),
        (2, "request", "Please add a sleep timer.", 2, "New", "Playing"),
        (3, "praise", "The sound is clear.", 2, "Down with the mix from 40%", "Playing"),
    ]
    assert render(month, "csv", table="findings").splitlines()[1].startswith("1,problem,My downloads vanish.,3,0.3,")


def test_each_row_has_its_findings_and_the_words_that_say_them(reviews):
    titled = tuple(replace(row, title="Episodes gone") if row.id == "4" else row for row in reviews.sources)
    reviews, words = (
        replace(reviews, sources=titled),
        ["My downloads vanish.", "the downloads are gone again.", "Episodes gone"],
    )
    rows = list(csv.DictReader(io.StringIO(render(reviews, "csv"))))
    assert [(row["findings"], row["finding_words"]) for row in rows[:3]] == [(words[0], each) for each in words]
    assert (rows[-1]["findings"], rows[-1]["finding_words"]) == ("", "")
    assert [row[2:5] for row in sheets(reviews)["Mentions"][1:4]] == [(n, n, each) for n, each in enumerate(words, 2)]


def test_a_workbook_holds_all_of_a_period_report(month):
    book = sheets(month)
    assert list(book) == [
        *("Report", "Findings", "Themes", "Changes", "Rating changes", "Mix changes", "Floods", "Periods"),
        *("Rows", "Mentions", "Sentences"),
    ]
    assert [row[0] for row in book["Themes"][1:]] == ["Downloads", "Playing"]
    assert [(row[0], row[2:5], row[6:8]) for row in book["Changes"][1:]] == [
        ("Downloads", (5, 0.5, 0.1), ("theme", "up")),
        ("My downloads vanish.", (3, 0.3, 0.05), ("problem", "up")),
        ("Too many adverts.", (0, 0, 0.25), ("problem", "down")),
        ("Please add a sleep timer.", (2, 0.2, None), ("request", "new")),
        ("The sound is clear.", (2, 0.2, 0.4), ("praise", "down with the mix")),
    ]
    assert book["Rating changes"][1][1:] == (
        2.6,
        3.9,
        0.5,
        0.2,
        "rating; low_share",
        "My downloads vanish.",
        0.3,
        0.05,
        0.6,
    )
    assert book["Floods"][1] == ("Please add a sleep timer.", 2)
    trend = dict(zip(book["Periods"][0], zip(*book["Periods"][1:], strict=True), strict=True))
    assert (trend["all"], trend["Too many adverts."]) == ((100, 200, 10), (None, 50, 0))


def test_a_breakdown_has_a_column_for_each_theme_and_finding(reviews):
    theme = replace(reviews.issues[0], counts={"1.10": 5}, points=(replace(reviews.findings[0], counts={"1.10": 3}),))
    compared = replace(reviews, issues=(theme,), findings=theme.points, by="version", totals={"1.10": 10})
    assert sheets(compared)["Breakdown"] == [
        ("version", "all", "Downloads", "My downloads vanish."),
        ("1.10", 10, 5, 3),
    ]


@pytest.mark.parametrize("text", HOSTILE)
def test_in_a_workbook_text_stays_text(reviews, text):
    row = replace(reviews.sources[0], columns={"text": text, "stars": "1"})
    findings = (replace(reviews.findings[0], label=text),)
    made = workbook.render(
        replace(reviews, sources=(row, *reviews.sources[1:]), findings=findings), "point", with_sources=True
    )
    book = openpyxl.load_workbook(io.BytesIO(made))
    assert [(cell.value, cell.data_type) for cell in (book["Rows"]["A2"], book["Findings"]["C2"])] == [(text, "s")] * 2


def test_rows_past_a_sheets_limit_go_on_to_the_next(reviews, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 7)
    monkeypatch.setattr(workbook, "_ROWS_MEASURED", 2)
    book = sheets(reviews)
    assert [row[0] for name in ("Rows", "Rows 2") for row in book[name][1:]] == [row.text for row in reviews.sources]


def test_results_convert_to_frames(reviews):
    assert reviews.to_frame()[["issue", "count"]].values.tolist() == [["Downloads", 5], ["Playing", 4]]
    assert reviews.to_frame("rows").loc["7", "praises"] == "Playing"
    assert reviews.to_frame("points")["point"].tolist()[:2] == ["My downloads vanish.", "Downloading is slow."]
    with pytest.raises(GistlineError, match=f"{', '.join(TABLES)}.$"):
        reviews.to_frame("themes!")


@pytest.mark.parametrize(
    ("dates", "words"),
    [
        (("2031-08-04", "2031-08-04"), "4 Aug 2031"),
        (("2031-08-04", "2031-08-09"), "4 to 9 Aug 2031"),
        (("2030-08-04", "2031-08-04"), "4 Aug 2030 to 4 Aug 2031"),
    ],
)
def test_a_span_says_no_part_twice(dates, words):
    assert wording.span(dates) == words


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
