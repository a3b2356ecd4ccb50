"""`sumbasic` and `kl` against plain versions."""

import numpy as np
import pytest

import gistline
from gistline.summarizing.methods.kl import SMOOTHING

SIZES = [(8, 6), (30, 12), (600, 25)]


def plain_sumbasic(counts, size):
    chances, taken = counts.sum(axis=0) / counts.sum(), []
    while len(taken) < size:
        left = [index for index in range(len(counts)) if index not in taken]
        word = np.argmax(chances * counts[left].any(axis=0))
        holders = [index for index in left if counts[index, word]]
        taken.append(max(holders, key=lambda index: round(counts[index] @ chances / counts[index].sum(), 12)))
        chances[counts[taken[-1]] > 0] **= 2
    return sorted(taken)


def plain_kl(counts, size):
    source, taken = counts.sum(axis=0) / counts.sum(), []
    while len(taken) < size:
        summaries = counts + counts[taken].sum(axis=0) + SMOOTHING
        divergences = (source * np.log(source / (summaries / summaries.sum(axis=1, keepdims=True)))).sum(axis=1)
        divergences[taken] = np.inf
        taken.append(int(divergences.round(10).argmin()))
    return sorted(taken)


@pytest.mark.parametrize(("sentences", "size"), SIZES)
def test_sumbasic_equals_the_plain_version(sample, sentences, size):
    text = sample(sentences)
    assert text.picks("sumbasic", sentences=size) == plain_sumbasic(text.counts, size)


@pytest.mark.parametrize(("sentences", "size"), SIZES)
def test_kl_equals_the_plain_version(sample, sentences, size):
    text = sample(sentences)
    assert text.picks("kl", sentences=size) == plain_kl(text.counts, size)


def test_sumbasic_by_hand():
    # Of 9 words, oak has 3/9. Once squared that is 1/9, so fir at 2/9 leads.
    text = "Oak and elm. The oak. Oak and ash. Fir and yew. Fir and box."
    assert gistline.summarize(text, method="sumbasic", sentences=2).text == "The oak. Fir and yew."


def test_kl_by_hand():
    # P is (3/4, 1/4). From the even Q of an empty summary, "oak oak elm" moves it to (2.1, 1.1) / 3.2.
    (best,) = gistline.summarize("The oak. Oak, oak and elm.", method="kl", sentences=1).sentences
    assert best.text == "Oak, oak and elm."
    assert best.score == pytest.approx(0.75 * np.log(2.1 / 1.6) + 0.25 * np.log(1.1 / 1.6))
