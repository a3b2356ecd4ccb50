from pathlib import Path

import pytest

import gistline
from gistline.errors import OptionError
from gistline.rendering import render
from gistline.text.scripts import flatten

CLUB = Path(__file__).parents[2] / "examples" / "minutes"


@pytest.fixture(scope="module")
def club():
    return gistline.Collection(gistline.read(CLUB))


def said(issue, role):
    return [flatten(each.text) for each in issue.sentences if each.role == role]


def test_minutes_give_their_matters_across_meetings(club):
    briefing = club.brief()
    assert briefing.kind == "matters"
    assert {issue.label: issue.dates for issue in briefing.issues} == {
        "Membership fees": ("2024-09-10", "2024-11-12"),
        "Boathouse roof": ("2024-09-10", "2024-11-12"),
        "Junior coaching": ("2024-09-10", "2024-11-12"),
        "Winter regatta": ("2024-10-08", "2024-10-08"),
    }


def test_a_matter_has_its_decisions_and_actions_in_order(club):
    roof = next(issue for issue in club.brief().issues if issue.label == "Boathouse roof")
    assert said(roof, "decided") == [
        "It was agreed to move both boats to the school's shed until the roof is mended.",
        "Luis proposed that the club accept Harker Roofing's quote of £9,800, seconded by Owen. Carried unanimously.",
    ]
    assert said(roof, "to do")[-1] == "Priya will send the claim to the insurer by 18 October."


def test_quotes_are_dated_by_their_files_names(club):
    assert "Decided, 8 Oct 2024: Luis proposed" in render(club.brief(), "text")


def test_a_summary_names_its_matters_and_quotes_no_formality(club):
    summary = gistline.summarize(club.documents[1])
    assert "Winter regatta\nThe harbour master has refused a licence" in summary.text
    assert "The committee decided to move the regatta to 22 February." in summary.text
    assert not any(word in summary.text for word in ("Present", "Apologies", "true record", "next meeting", "draft"))
    assert list(gistline.summarize_each(["The river rose.", club.documents[1]]))[1] == summary


def test_a_timeline_tells_only_the_items_about_its_query(club):
    days = gistline.timeline(club.documents, query="regatta", per_day=3).days
    assert [str(day.date) for day in days] == ["2024-10-08"]
    assert "The committee decided to move the regatta to 22 February." in [
        flatten(each.text) for each in days[0].sentences
    ]
    assert {each.heading for each in days[0].sentences} == {"Winter regatta"}


def test_a_timeline_follows_a_matter_under_its_other_titles(club):
    roof = next(issue for issue in club.brief().issues if issue.label == "Boathouse roof")
    timeline = gistline.timeline(club.documents, story=roof, per_day=1)
    assert [day.sentences[0].heading for day in timeline.days][:2] == [
        "Boathouse roof",
        "Quotes for the boathouse roof",
    ]
    with pytest.raises(OptionError, match="no matter 'Bar prices'"):
        gistline.timeline(club.documents, story="Bar prices")


LOST = "Cllr Sandhu proposed an increase to £30 from October. Cllr Tull seconded. The motion was lost by 2 votes to 1."
COUNCIL = f"""THORNBY PARISH COUNCIL
Minutes of the meeting held on 6 March 2023

Present: Cllr Hebden, Cllr Sandhu, Cllr Tull

1. APOLOGIES

Cllr Eames was unwell.

2. ALLOTMENT RENTS

{LOST}

3. MATTERS ARISING

Bus shelter: The broken pane has been replaced at a cost of £90.
"""


def test_a_lost_motion_is_quoted_with_its_outcome_and_a_run_in_title_is_not_repeated():
    found = {issue.label: [each.text for each in issue.sentences] for issue in gistline.brief(COUNCIL).issues}
    assert found == {
        "ALLOTMENT RENTS": [LOST],
        "Bus shelter": ["The broken pane has been replaced at a cost of £90."],
    }


def test_a_stand_up_is_grouped_by_subject_and_not_by_person():
    notes = {
        "standup-2024-06-03": "Ana\n- the search index rebuild failed overnight because the disk filled up\n\n"
        "Raj\n- duplicate invoices went to 212 customers last night",
        "standup-2024-06-04": "Ana\n- an apology for the duplicate invoices went to all 212 customers\n\n"
        "Raj\n- the search index rebuild finished after the disk was enlarged",
    }
    documents = [gistline.Document(f"Attendees: Ana, Raj\n\n{text}", id) for id, text in notes.items()]
    issues = gistline.brief(documents).issues
    assert sorted(["invoices" in each.text for each in issue.sentences] for issue in issues) == [
        [False] * 2,
        [True] * 2,
    ]
    assert not any(name in issue.label for issue in issues for name in ("Ana", "Raj"))


@pytest.mark.parametrize("words", [3, 20, 60, 500])
def test_quotes_are_slices_within_the_budget(club, words):
    briefing, texts = club.brief(words=words), {each.id: each.text for each in club.documents}
    quotes = [each for issue in briefing.issues for each in issue.sentences]
    assert all(texts[each.document][each.start : each.end] == each.text for each in quotes)
    assert briefing.text == " ".join(flatten(each.text) for each in quotes)
    assert 0 < len(briefing.text.split()) <= words


HASTY = """# Platform team meeting 2024-05-07

Present: Ana, Raj, Mo

## Queue upgrade

* Gains are larger for the billing service than for ours
* Raj, if we agreed on a date the rest would follow
* Still waiting for the security team's decision on the new broker
* We are partway through moving the old consumers
* agreed to keep the old broker running until September
* Mo will write the rollback plan

## Broker licence

* Ana, good to get a second quote before the renewal comes round
* The purchase needs to be approved by finance before June
"""


def test_hasty_notes_are_marked_only_where_they_say_so():
    issues = gistline.brief(HASTY, kind="matters", words=500).issues
    assert {each.text: each.role for issue in issues for each in issue.sentences if each.role} == {
        "agreed to keep the old broker running until September": "decided",
        "Mo will write the rollback plan": "to do",
    }


@pytest.mark.parametrize("format", ["text", "markdown", "html", "csv"])
def test_a_quote_from_under_another_title_says_so(format):
    notes = {
        "2024-03-05": "## Drop 32-bit builds #2210\n\nIt was agreed to stop building for 32-bit machines in June.",
        "2024-03-12": "## Retire old installers #2210\n\nAna will announce the end of the 32-bit builds by Friday.",
    }
    documents = [gistline.Document(f"Present: Ana, Raj\n\n{text}", f"{day}.md") for day, text in notes.items()]
    assert "under “Retire old installers”" in render(gistline.brief(documents, kind="matters"), format)
