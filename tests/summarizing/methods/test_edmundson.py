import pytest

import gistline
from gistline import Document
from gistline.summarizing.methods.edmundson import clues
from gistline.text.corpus import Corpus

CUE, KEY, TITLE, LOCATION = range(4)
TREES = "Oaks are important. Perhaps elms rot. Oaks shade red deer."


def clue(row, *documents, **options):
    return clues(Corpus([Document(d) if isinstance(d, str) else d for d in documents]), options)[row].tolist()


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ({}, [1, -1, 0]),
        ({"bonus_words": ["Shading"]}, [0, -1, 1]),
        ({"bonus_words": ["red deer", "red elms", "rot oaks"], "stigma_words": []}, [0, 0, 2]),
        ({"stigma_words": ["important"]}, [-1, 0, 0]),
        ({"null_words": ["perhaps"]}, [1, 0, 0]),
    ],
)
def test_cue(options, weights):
    assert clue(CUE, TREES, **options) == weights


def test_chinese_cue_words():
    assert clue(CUE, "这个发现很重要。也许明天下雨。他们回家了。") == [1, -1, 0]


def test_key_is_the_sum_of_frequencies():
    assert clue(KEY, "Oaks and elms. Oaks and oaks. The fir.") == [4, 6, 1]
    assert clue(KEY, "Oaks and elms. Oaks and oaks. The fir.", null_words=["oak"]) == [1, 0, 1]


def test_title_words_count_in_their_own_document():
    titled = Document("Elms\n\nOaks grow. Elms rot. Firs burn.", "a", "The oak")
    assert clue(TITLE, titled, Document("Oaks fall.", "b"))[2:] == [2, 1, 0, 0]


def test_location_favours_the_ends_and_telling_headings():
    text = "Oaks grow. Elms rot.\n\nFirs burn. Yews last. Ash bends.\n\nConclusions\n\nTrees differ."
    assert clue(LOCATION, text) == pytest.approx([3.5, 2.25, 2 / 3 + 0.5, 0.5, 0.4 + 0.25, 1, 1 / 3 + 2])


def test_the_callers_words_change_the_pick():
    text = "Oaks grow. Elms rot. Firs burn."
    assert gistline.summarize(text, method="edmundson", sentences=1).text == "Oaks grow."
    assert gistline.summarize(text, method="edmundson", sentences=1, bonus_words=["fir"]).text == "Firs burn."
