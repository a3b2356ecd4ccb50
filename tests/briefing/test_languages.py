"""One language's stem of a word is never looked up in another's documents."""

import pytest

import gistline

ENGLISH = [
    "The speaker is loud and clear.",
    "I have to speak twice before it answers.",
    "Both speakers crackle at night.",
    "It hears me when I am speaking from the kitchen.",
]
# The Spanish stemmer cuts "speaker" down to "speak".
WITHOUT, WITH = "Es un aparato muy bueno y la entrega fue rápida.", "El speaker es muy bueno y la entrega fue rápida."


@pytest.mark.parametrize(("spanish", "holders"), [(WITHOUT, {"0", "2"}), (WITH, {"0", "2", "4"})])
def test_a_stated_term_has_just_the_rows_that_hold_it(spanish, holders):
    (issue,) = gistline.brief([*ENGLISH, spanish], kind="feedback", issues=["Speaker: speaker"]).issues
    assert set(issue.documents) == holders


def test_a_search_finds_just_the_rows_that_hold_the_word():
    found = gistline.Collection([*ENGLISH, WITHOUT]).search("speaker")
    assert {paragraph.document for paragraph in found} == {"0", "2"}
