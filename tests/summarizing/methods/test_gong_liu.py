"""`relevance` and `lsa` against the paper's steps, written out with dense matrices."""

import random

import numpy as np
import pytest

import gistline
from gistline.options import WEIGHTINGS
from gistline.summarizing.methods import lsa


def local(letter, counts):
    if letter == "n" or not counts.any():
        return counts * 1.0
    weights = {"b": 1.0, "a": 0.5 + 0.5 * counts / counts.max(), "l": np.log(1 + counts)}[letter]
    return np.where(counts > 0, weights, 0)


def vector(counts, scheme, idf):
    weights = local(scheme[0], counts) * (idf if scheme[1] == "t" else 1)
    return weights / np.linalg.norm(weights) if scheme[2] == "c" and weights.any() else weights


def weighted(counts, scheme):
    idf = np.log(len(counts) / (counts > 0).sum(axis=0))
    return np.array([vector(row, scheme, idf) for row in counts]), idf


def earliest_best(scores, taken):
    left = [index for index in range(len(scores)) if index not in taken]
    top = scores[left].max()
    return next(index for index in left if scores[index] > top - 1e-9)


def dense_relevance(counts, scheme, size, taken=()):
    sentences, idf = weighted(counts, scheme)
    taken = list(taken)
    while len(taken) < size:
        remaining = counts.sum(axis=0) * ~counts[taken].any(axis=0)
        taken.append(earliest_best(sentences @ vector(remaining, scheme, idf), taken))
    return sorted(taken)


def dense_lsa(counts, scheme, size):
    _, values, vectors = np.linalg.svd(weighted(counts, scheme)[0].T, full_matrices=False)
    taken = []
    for k in range(min(size, 100, int((values > 1e-8).sum()))):
        assert k + 1 == len(values) or values[k] - values[k + 1] > 1e-7, "equal singular values leave the pick open"
        taken.append(earliest_best(vectors[k] * np.sign(vectors[k][earliest_best(abs(vectors[k]), ())]), taken))
    return dense_relevance(counts, scheme, size, taken)


@pytest.mark.parametrize("scheme", WEIGHTINGS)
@pytest.mark.parametrize(("sentences", "size"), [(8, 8), (30, 3), (30, 20), (600, 40)])
def test_relevance_follows_the_paper(sample, scheme, sentences, size):
    text = sample(sentences)
    assert text.picks("relevance", sentences=size, weighting=scheme) == dense_relevance(text.counts, scheme, size)


@pytest.mark.parametrize("scheme", WEIGHTINGS)
@pytest.mark.parametrize(("sentences", "size"), [(8, 5), (30, 3), (30, 12), (200, 12)])
def test_lsa_follows_the_paper(sample, scheme, sentences, size):
    text = sample(sentences)
    assert text.picks("lsa", sentences=size, weighting=scheme) == dense_lsa(text.counts, scheme, size)


def test_lsa_goes_on_by_relevance_after_100_vectors(sample):
    text = sample(200)
    assert text.picks("lsa", sentences=115) == dense_lsa(text.counts, "bnn", 115)


@pytest.mark.parametrize("sentences", [20, 200])
def test_lsa_goes_on_by_relevance_when_the_rank_runs_out(written, sentences):
    draw = random.Random(1)
    rows = {" ".join(draw.choices(["oak", "elm", "ash", "fir"], k=draw.randint(2, 9))): 0 for _ in range(2 * sentences)}
    text = written(list(rows)[:sentences])
    assert text.picks("lsa", sentences=7, weighting="nnn") == dense_lsa(text.counts, "nnn", 7)


def test_lsa_finds_more_vectors_when_short_sentences_outlast_its_guess(sample):
    text = sample(200, longest=5, shortest=5)
    assert text.picks("lsa", words=60) == dense_lsa(text.counts, "bnn", 12)


def test_lsa_survives_a_decomposition_that_fails(sample, monkeypatch):
    def fail(*_):
        raise np.linalg.LinAlgError

    monkeypatch.setattr(lsa, "_dense", fail)
    text = sample(30)
    assert text.picks("lsa", sentences=4) == dense_relevance(text.counts, "bnn", 4)


def test_relevance_by_hand():
    # Counts are oak 3, elm 2, ash 1, fir 1. The first sentence scores 3 + 2 + 1, and leaves only fir uncovered.
    text = "The oak, the elm and the ash. An oak and an elm. An oak and a fir."
    summary = gistline.summarize(text, method="relevance", weighting="NNN", sentences=2)
    assert [(s.text, s.score) for s in summary.sentences] == [
        ("The oak, the elm and the ash.", 6),
        ("An oak and a fir.", 1),
    ]


@pytest.mark.parametrize("method", ["relevance", "lsa"])
def test_a_sentence_that_does_not_fit_is_passed_over(method):
    text = "Oak, elm, ash, fir and yew grow here. Oak and elm burn. Fir burns."
    assert gistline.summarize(text, method=method, words=4).text == "Oak and elm burn."
