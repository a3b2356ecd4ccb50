import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

from gistline import Document, GistlineError, Issue, Keyphrase, Paragraph, Sentence, Summary
from gistline.rendering import FORMATS, render, terminal
from gistline.rendering.citations import citation
from gistline.rendering.listings import Matches, Phrases
from gistline.rendering.outline import percent


def test_a_briefing_cites_every_sentence_and_accounts_for_every_document(briefing):
    assert render(briefing).splitlines() == [
        "Briefing of 6 documents: 2 stories",
        "",
        "1. Flood (3 documents, 50%)",
        "   river, inquiry",
        "   • The river rose. [flood.txt, ¶2]",
        "   • An inquiry began. [inquiry.pdf, p. 3, ¶7]",
        "",
        "1 more story, not quoted",
        "   2. Cup final (1 document, 25%)",
        "",
        "Sources",
        "   flood.txt: Town floods",
        "",
        "Notes",
        "   Reprints: 1 (copy.txt)",
        "   Set aside as blank or no answer: 1 (blank.txt)",
        "   In no story: 1 (bees.txt)",
        "   Skipped: 1",
        "   scan.pdf: it holds no text",
    ]


def test_passage_form_runs_the_sentences_together(briefing):
    passage = "   The river rose. [flood.txt, ¶2] An inquiry began. [inquiry.pdf, p. 3, ¶7]"
    assert passage in render(briefing, form="passage").splitlines()


def test_a_cut_sentence_is_marked_except_where_only_the_budgeted_text_is_wanted(summary_of):
    summary = summary_of("The river", cut=True)
    assert "• The river… (cut) [¶1]" in render(summary)
    assert render(summary, "plain") == "The river\n"


def test_long_lists_are_counted_and_shortened(make_briefing):
    rows = [Document("Fine.", str(row), row=row) for row in range(2, 5002)]
    issues = [Issue(f"Theme {n}", ("t",), (), (rows[n].id,), 0.0002) for n in range(100)]
    text = render(make_briefing(rows, issues, unassigned=tuple(row.id for row in rows[100:])))
    assert "100 more stories, not quoted\n   1. Theme 0 (1 row, under 0.1%)" in text
    assert "and 75 more, which the JSON and CSV formats list" in text
    assert "In no story: 4,900 (98%)" in text
    assert len(text.splitlines()) < 40


def test_long_ids_are_cited_by_number():
    sources = [Document("Text.", f"archive/2031/september/regional/{name}.txt", name.title()) for name in ("a", "b")]
    text = render(Summary((Sentence("Text.", sources[1].id, 0, 5),), "Text.", sources=tuple(sources)))
    assert "• Text. [1, ¶1]" in text
    assert "1: B, archive/2031/september/regional/b.txt" in text


@pytest.mark.parametrize(
    ("document", "fields", "expected"),
    [
        (Document("x", "r.pdf", "Report"), {"page": 3, "paragraph": 12}, "Report, r.pdf, p. 3, ¶12"),
        (Document("Town floods\n\nx", "a.txt"), {"paragraph": 2}, "Town floods, a.txt, ¶2"),
        (Document("It rained.\n\nx", "a.txt"), {"paragraph": 2}, "a.txt, ¶2"),
        (Document("x", "talk.vtt"), {"time": 65.9}, "talk.vtt, 1:05"),
        (Document("x", "talk.vtt"), {"time": 3725.0}, "talk.vtt, 1:02:05"),
        (Document("x", "12", row=12), {}, "row 12"),
        (Document("x", "9001", row=12), {}, "id 9001"),
        (Document("x\n\ny", "R7", row=12), {"paragraph": 2}, "R7, ¶2"),
    ],
)
def test_citations(document, fields, expected):
    assert citation(Sentence("x", document.id, 0, 1, **fields), document) == expected


@pytest.mark.parametrize(
    ("share", "shown"),
    [(0, "0%"), (0.0004, "under 0.1%"), (0.004, "0.4%"), (0.356, "36%"), (0.996, "99.6%"), (1, "100%")],
)
def test_a_share_is_not_rounded_to_all_or_nothing(share, shown):
    assert percent(share) == shown


def test_key_phrases_and_search_results():
    documents = [Document("The river rose.", "a"), Document("No.", "b")]
    phrases = Phrases([Keyphrase("River Wend", 0.9), Keyphrase("flood", 0.5)], documents)
    assert render(phrases) == "Key phrases of 2 documents\n\n• River Wend\n• flood\n"
    matches = Matches("river", [Paragraph("The river rose.", "a", 0, 15)], documents)
    assert render(matches) == "“river” in 2 documents: 1 paragraph\n\n• The river rose. [a, ¶1]\n"
    assert render(matches._replace(paragraphs=[])) == "“river” in 2 documents: 0 paragraphs\n"


def test_a_huge_paragraph_is_shown_around_its_term():
    text = "The driver slept. " * 900 + "The River rose. " + "Nothing moved. " * 900
    matches = Matches("river", [Paragraph(text, "a", 0, len(text), terms=("river",))], [Document(text, "a")])
    assert re.fullmatch(r"• … .{590,600}River rose\..{580,600} … \[¶1\]", render(matches).splitlines()[-1])


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "xlsx"])
def test_no_control_or_override_character_is_printed(briefing, format):
    marks = "\x1b[2J\x07\x9b\x7f\u202e\u2066\ud83d"
    source = Document(f"Red{marks} alert.", f"id{marks}", f"Title{marks}")
    issue = Issue(f"Label{marks}", (marks,), (Sentence(source.text, source.id, 0, len(source.text)),), (source.id,), 1)
    text = render(replace(briefing, issues=(issue,), text=source.text, sources=(source, *briefing.sources)), format)
    assert "Label" in text or "Red" in text
    assert not set(text) & set(marks) - set("[2J")


def test_a_terminal_gets_wrapped_lines_with_a_hanging_indent(summary_of, monkeypatch):
    monkeypatch.setenv("COLUMNS", "24")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    lines = terminal.render(summary_of("The [bold]river rose over the quay."), "point").splitlines()
    assert lines[2:] == ["• The [bold]river rose", "  over the quay. [¶1]"]
    assert max(map(cell_len, terminal.render(summary_of("河水上涨" * 20), "point").splitlines())) <= 24


def test_an_unknown_format_lists_the_known(briefing):
    with pytest.raises(GistlineError, match="text, plain, markdown, json, html, csv"):
        render(briefing, "pdf")
