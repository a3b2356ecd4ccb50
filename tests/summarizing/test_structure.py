"""The default method uses what a document says about itself."""

import pytest

from gistline import read, summarize
from gistline.summarizing.methods.auto.flaws import soundness
from gistline.summarizing.methods.auto.signposts import Role, role_of

TALK = [
    "The harbour trust looks after the harbour wall, the harbour lights and the ferry pier.",
    "Members of the harbour trust walked along the harbour wall in the spring.",
    "The ferry pier was last painted when the harbour lights were changed.",
    "Visitors often ask the harbour trust about the history of the ferry pier.",
]
BODY = " ".join(TALK)


def picks(source, **options):
    return [sentence.text for sentence in summarize(source, **options).sentences]


@pytest.mark.parametrize(
    ("heading", "role"),
    [
        ("Executive Summary", Role.SUMMARY),
        ("2.1 Second quarter highlights", Role.SUMMARY),
        ("SUMMARY OF THE INVENTION", Role.SUMMARY),
        ("Zusammenfassung", Role.SUMMARY),
        ("一、内容摘要", Role.SUMMARY),
        ("7. Conclusions and future work", Role.DECISION),
        ("Action items:", Role.DECISION),
        ("Relevé de décisions", Role.DECISION),
        ("Appendix B: Proofs", Role.ASIDE),
        ("Item 6. Exhibits", Role.BOILERPLATE),
        ("Apologies for absence", Role.BOILERPLATE),
        ("Abstract classes", None),
        ("Screen resolution", None),
        ("Summary statistics", None),
        ("Summary of changes to the fee table", None),
    ],
)
def test_what_a_heading_says_its_section_is_for(heading, role):
    assert role_of(heading) == role


@pytest.mark.parametrize("heading", ["# Summary\n\n", "Key points:\n\n", "Summary: ", "SUMMARY OF FINDINGS "])
def test_a_document_s_own_summary_comes_first(heading):
    point = "Storm damage will close the harbour wall until next June."
    text = f"# Background\n\n{BODY}\n\n{heading}{point}\n\n# History\n\nThe wall dates from the age of sail."
    assert picks(text, sentences=1)[0].endswith(point)


def test_in_a_summary_a_result_with_figures_comes_first():
    result = "Income for the year was £2.1 million, up 14% from a year ago."
    text = f"# About\n\n{BODY}\n\n# Highlights\n\nIt was a busy year for all of us. {result}\n\n# Staff\n\nTwo left."
    assert picks(text, sentences=1) == [result]


FIGURES = "Item | This year | Last year\nIncome | £2.1m | £1.8m\nSurplus | £0.4m | (£0.1m)"


def report(folder, heading):
    head, *rows = FIGURES.splitlines()
    table = "\n".join([head, "--- | --- | ---", *rows])
    more = " ".join(f"Divers found crack number {number} below the waterline." for number in range(30))
    path = folder / "report.md"
    path.write_text(
        f"## About\n\n{BODY}\n\n## {heading}\n\n{table}\n\nTrade was good all year.\n\n## Works\n\n{more}", "utf-8"
    )
    return read(path)


@pytest.mark.parametrize("budget", [{"words": 60}, {"chars": 300}, {"tokens": 130}])
def test_a_table_of_key_figures_is_quoted_whole_on_its_own_lines(tmp_path, budget):
    summary = summarize(report(tmp_path, "Key figures"), **budget)
    (table,) = (each for each in summary.sentences if each.kind == "row")
    assert table.text == summary.sources[0].text[table.start : table.end] == FIGURES
    assert f"\n{FIGURES}\n" in f"\n{summary.text}\n"


@pytest.mark.parametrize(
    ("heading", "options"),
    [("Accounts", {"words": 60}), ("Key figures", {"words": 30}), ("Key figures", {"sentences": 4})],
)
def test_any_other_table_or_one_that_would_crowd_out_the_prose_is_not(tmp_path, heading, options):
    assert "|" not in summarize(report(tmp_path, heading), **options).text


def test_a_boilerplate_section_stays_out():
    text = f"# Disclaimer\n\n{BODY}\n\n# Works\n\nDivers found a crack below the waterline."
    assert picks(text, sentences=1) == ["Divers found a crack below the waterline."]


def test_a_cover_stays_out():
    body = " ".join(f"Divers found crack number {number} below the waterline." for number in range(30))
    assert "harbour" not in summarize(f"{TALK[0]}\n\n# Table of contents\n\nWorks.\n\n# Works\n\n{body}", words=20).text


def test_a_long_summary_reaches_the_main_parts():
    rows = {"Wall": "stone mortar", "Lights": "lamp cable", "Pier": "plank paint"}
    text = "\n\n".join(
        f"# {part}\n\n" + " ".join(f"The {part.lower()} needs {words} in bay {bay}." for bay in range(12))
        for part, words in rows.items()
    )
    assert {s.heading for s in summarize(text, words=32).sentences} == set(rows)


def test_a_query_can_still_reach_it():
    text = f"# Disclaimer\n\n{BODY}\n\n# Works\n\nDivers found a crack below the waterline."
    assert picks(text, sentences=1, query="painted") == [TALK[2]]


ITEMS = {"New crane": "Approved.", "Higher mooring fees": "Put off until May.", "Night ferry": "Approved."}
MINUTES = "\n\n".join(f"## {item}\n\n{BODY}\n\n### Decision\n\n{verdict}" for item, verdict in ITEMS.items())


def test_minutes_give_each_item_s_decision_under_its_heading():
    summary = summarize(MINUTES, words=15)
    assert summary.text == "New crane\nApproved. Higher mooring fees\nPut off until May. Night ferry\nApproved."
    assert [s.heading for s in summary.sentences if s.kind != "heading"] == list(ITEMS)


@pytest.mark.parametrize("words", range(3, 60, 4))
def test_an_item_s_heading_never_stands_alone_or_breaks_the_budget(words):
    summary = summarize(MINUTES, words=words)
    kinds = "".join(s.kind[0] for s in summary.sentences)
    assert len(summary.text.split()) <= words
    assert kinds[0] == "h"
    assert "hh" not in kinds + "h"


def test_a_budget_of_sentences_is_not_spent_on_headings():
    found = summarize(MINUTES, sentences=2).sentences
    assert [(s.heading, s.text) for s in found] == [
        ("New crane", "Approved."),
        ("Higher mooring fees", "Put off until May."),
    ]


def test_a_recorded_decision_outranks_the_same_words_without_one():
    plain, decided = "The board then wanted to mend the pier.", "The board then agreed to mend the gate."
    assert picks(" ".join(["Rain fell.", "Tea came.", "All sat.", plain, decided]), sentences=1) == [decided]


def test_minutes_without_decision_headings_give_their_decisions_and_actions():
    decisions = [
        "The committee agreed to replace the main pipe.",
        "Action: Lind to book a plumber by May.",
        "It was resolved that the rent will rise to £48.",
    ]
    talk = ["The chair welcomed everyone to the meeting.", "Members talked about the pipe and about rain barrels."]
    text = "\n\n".join([*talk, *decisions[:2], "The treasurer told the history of the rent.", decisions[2]])
    assert picks(text, sentences=3) == decisions


@pytest.mark.parametrize(
    "text", ["Recurrent models are the usual choice [35, 2, 5].", "Tides were timed long ago (Lee, 1999)."]
)
def test_a_citation_is_a_flaw(text):
    assert soundness(text, cased=True) == 0.6


@pytest.mark.parametrize("text", ["The order was placed in 1999.", "Sales rose (by half) in the morning."])
def test_a_year_or_a_bracket_alone_is_not(text):
    assert soundness(text, cased=True) == 1


def test_a_long_query_does_not_let_in_a_strong_sentence_from_far_away():
    match = "Divers found a deep crack below the waterline."
    filler = " ".join(f"Gulls nested on post {number} in May." for number in range(30))
    assert TALK[0] not in picks(f"{BODY} {filler} {match}", words=24, query="divers deep crack waterline")


SUMS = [
    "Income of the harbour trust rose to £410,000.",
    "Repairs to the harbour wall cost £95,000.",
    "The ferry pier earned £52,000 in fees.",
    "Wages came to £120,000 in all.",
    "Insurance went up by £3,000 again.",
    "A grant of £20,000 arrived late.",
    "Fuel for the launch took £6,000.",
    "Reserves now stand at £88,000.",
]


def test_a_document_about_money_is_told_by_its_sums_and_a_passing_sum_counts_for_no_more():
    assert picks(" ".join([*TALK, *SUMS]), sentences=1) == SUMS[:1]
    assert picks(" ".join([*TALK, *SUMS[:3]]), sentences=1) == TALK[:1]
