from pathlib import Path

import pytest

import gistline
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


@pytest.mark.parametrize("words", [3, 20, 60, 500])
def test_quotes_are_slices_within_the_budget(club, words):
    briefing, texts = club.brief(words=words), {each.id: each.text for each in club.documents}
    quotes = [each for issue in briefing.issues for each in issue.sentences]
    assert all(texts[each.document][each.start : each.end] == each.text for each in quotes)
    assert briefing.text == " ".join(flatten(each.text) for each in quotes)
    assert 0 < len(briefing.text.split()) <= words
