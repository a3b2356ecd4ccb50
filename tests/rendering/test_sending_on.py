"""What is made to be sent on holds no personal details, and its numbers and dates are numbers and dates."""

import csv
import io
import re
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest

import gistline
from gistline import Change, Document, Sentence
from gistline.rendering import render
from gistline.rendering.listings import Matches, Phrases
from gistline.results import NOW, Cause, Flood

DETAILS = re.compile(r"4111|04/29|555|zorana|quill|example\.(?:org|net)|Lisbon", re.IGNORECASE)
TEXTS = [
    "I was charged twice on 4111 1111 1111 1111, expiry 04/29, and need a refund.",
    "My parcel never arrived, so write to zorana.quill@example.org about the parcel.",
    "The login fails, so call +1 202 555 0112 about the login.\n\n202-555-0143 also works for the login.",
]


def table(folder, header, rows):
    with (folder / "rows.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return gistline.read(folder / "rows.csv")


@pytest.fixture
def tickets(tmp_path):
    rows = [[f"u{n}@example.net", f"a{n % 2}@example.net", "Lisbon", TEXTS[n % 3], n % 2 + 1] for n in range(30)]
    return table(tmp_path, ["id", "agent", "city", "text", "rating"], rows)


def sheets(result, **options):
    book = openpyxl.load_workbook(io.BytesIO(render(result, "xlsx", **options)))
    return {sheet.title: list(sheet.values) for sheet in book}


def shown(result, format, **options):
    if format == "xlsx":
        return str(sheets(result, **options))
    return re.sub(r"(?s)<style>.*?</style>|<script>.*?</script>|sha256-\S+", "", render(result, format, **options))


@pytest.mark.parametrize("format", ["text", "markdown", "html", "xlsx"])
@pytest.mark.parametrize("kind", ["brief", "by", "summarize", "cut", "ask", "search"])
def test_details_are_masked_unless_asked_for(tickets, kind, format):
    result = {
        "brief": lambda: gistline.brief(tickets),
        "by": lambda: gistline.brief(tickets, by="agent"),
        "summarize": lambda: gistline.summarize(tickets),
        "cut": lambda: gistline.summarize(tickets[:1], words=7),
        "ask": lambda: gistline.ask(tickets, "Who was charged twice?"),
        "search": lambda: Matches("parcel", gistline.Collection(tickets).search("parcel"), tickets),
    }[kind]()
    assert DETAILS.findall(shown(result, format)) == []
    assert "are masked" in shown(result, format)
    assert DETAILS.search(shown(result, format, with_sources=True))
    assert "are masked" not in shown(result, format, with_sources=True)


@pytest.mark.parametrize("format", ["text", "markdown", "html", "xlsx", "notebook"])
def test_details_are_masked_in_every_part_of_a_period_report(month, format):
    """A carried label may come from a row that is no longer there, and a label or a cue may hold half a number."""
    text = "Downloads vanish, so call +1 202 555 0112 about it."
    rows = tuple(replace(row, text=text, title=TEXTS[1], columns={"text": text}) for row in month.sources)
    half = Sentence(text[:36], "2", 0, 36)
    carried = replace(month.findings[0], label=TEXTS[0], sentences=(half,))
    cut = replace(month.findings[1], label=half.text, sentences=(replace(half, document="5"),))
    theme = replace(month.issues[0], sentences=(half, *cut.sentences), points=(carried, cut))
    report = replace(
        month,
        sources=rows,
        issues=(theme,),
        findings=theme.points,
        changes=(Change(carried, NOW, 0.3, 0.05),),
        rating_changes=(replace(month.rating_changes[0], causes=(Cause(carried, 0.3, 0.05, 0.6),)),),
        mix_changes=(replace(month.mix_changes[0], explains=(Change(cut, NOW, 0.2, 0.4),)),),
        floods=(Flood(TEXTS[2], ("5", "6")),),
        _cues=lambda id: {"2": (0, 36)},
    )
    said = report._repr_html_() if format == "notebook" else shown(report, format)
    assert DETAILS.findall(said) == []
    assert "I was charged twice on" in said


def test_no_piece_of_a_detail_is_a_key_phrase(tickets):
    phrases = [gistline.Keyphrase(text, 1.0) for text in ("zorana.quill", "parcel", "4111")]
    assert re.findall("• (.*)", render(Phrases(phrases, tickets))) == ["parcel"]


def test_results_and_data_formats_stay_exact(tickets):
    summary = gistline.summarize(tickets[:1])
    render(summary)
    assert summary.text == TEXTS[0]
    assert all(TEXTS[0] in render(summary, format) for format in ("json", "csv", "plain"))


def test_feedback_that_is_no_table_is_masked_but_a_report_is_not():
    assert DETAILS.findall(render(gistline.brief(TEXTS * 10, kind="feedback"))) == []
    assert "zorana.quill@example.org" in render(gistline.summarize(Document(TEXTS[1], "notice.txt")))


def test_a_workbook_holds_only_the_columns_used(tickets):
    briefing = gistline.brief(tickets)
    book = sheets(briefing)
    assert book["Rows"][0][:4] == ("id", "text", "rating", "issue")
    assert book["Report"][-1] == ("   Left out of the rows: 2 unused columns.",)
    assert sheets(briefing, with_sources=True)["Rows"][1][:3] == ("u0@example.net", "a0@example.net", "Lisbon")


def test_a_workbook_keeps_each_of_several_text_columns(tmp_path):
    header = ["Good, if any", "Bad", "city"]
    table(tmp_path, header, [["The parcel came early, so thanks a lot for that.", "It fails.", "Lisbon"]] * 12)
    rows = gistline.read(tmp_path / "rows.csv", column={"text": header[:2]})
    assert sheets(gistline.brief(rows))["Rows"][0][:3] == ("Good, if any", "Bad", "row")


@pytest.fixture
def figures(tmp_path):
    header = ["text", "rating", "date", "balance", "closed", "version", "postcode", "order", "wait"]
    rows = [
        ["The parcel came late.", "4.5", "13/03/2026", "-3", "2026-04-01 09:30", "1.1", "01234", "1" * 19, "2.5"],
        ["The parcel never came.", "2", "01/04/2026", "2.25", "", "1.2", "54321", "2", "soon"],
    ]
    return gistline.brief(table(tmp_path, header, rows * 6), kind="feedback")


def test_a_workbook_has_numbers_and_dates(figures):
    first, second = (row[1:9] for row in sheets(figures, with_sources=True)["Rows"][1:3])
    assert first == (4.5, datetime(2026, 3, 13), -3, datetime(2026, 4, 1, 9, 30), "1.1", "01234", "1" * 19, 2.5)
    assert second == (2, datetime(2026, 4, 1), 2.25, None, "1.2", 54321, 2, "soon")
    assert sheets(figures)["Rows"][1][:4] == ("The parcel came late.", 4.5, datetime(2026, 3, 13), 2)


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_has_numbers_and_dates(figures, library):
    frame = figures.to_frame("rows", library=library)
    assert (frame["rating"].mean(), frame["balance"].min(), frame["date"].max()) == (3.25, -3, datetime(2026, 4, 1))
    assert [list(frame[name])[:2] for name in ("postcode", "wait")] == [["01234", "54321"], ["2.5", "soon"]]
