import numpy as np
import pytest

import gistline
from gistline.summarizing.methods.luhn import significance


def factor(pattern, widest_gap=4):
    """Stars are significant words, and a bar ends a sentence."""
    sentences = [number for number, part in enumerate(pattern.split("|")) for _ in part]
    significant = [mark == "*" for mark in pattern.replace("|", "")]
    return significance(np.array(significant), np.array(sentences), widest_gap).tolist()


def test_the_thesis_example():
    # Its bracket spans a gap of nine words, wider than the limit that the thesis itself gives.
    assert factor("...*.........*.*.........", widest_gap=9) == [pytest.approx(0.692, abs=5e-4)]


@pytest.mark.parametrize(
    ("pattern", "scores"),
    [("*....*....*", [9 / 11]), ("**.....***", [3]), ("..*|*..|...", [1, 1, 0]), ("...", [0])],
)
def test_brackets(pattern, scores):
    assert factor(pattern) == pytest.approx(scores)


def test_close_frequent_words_beat_scattered_ones():
    text = "The river rose by a metre overnight before the flood. River floods are common. Nobody was hurt."
    (best,) = gistline.summarize(text, method="luhn", sentences=1).sentences
    assert (best.text, best.score) == ("River floods are common.", 2)
