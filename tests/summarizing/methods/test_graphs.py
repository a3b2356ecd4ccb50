"""`lexrank` and `textrank` against PageRank on a full sentences-by-sentences matrix."""

import numpy as np
import pytest

import gistline


def pagerank(links):
    np.fill_diagonal(links, 0)
    degrees = links.sum(axis=0)
    walk = links / np.where(degrees > 0, degrees, 1)
    return np.linalg.solve(np.eye(len(links)) - 0.85 * walk, np.full(len(links), 0.15))


def cosines(counts):
    vectors = counts * np.log(len(counts) / (counts > 0).sum(axis=0))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors @ vectors.T


@pytest.mark.parametrize("sentences", [6, 40, 300])
def test_textrank_equals_the_dense_ranks(sample, sentences):
    text = sample(sentences)
    present, logs = np.sign(text.counts), np.log(text.counts.sum(axis=1))
    ranks = pagerank(present @ present.T / np.add.outer(logs, logs))
    assert list(text.scores("textrank", ratio=1).values()) == pytest.approx(ranks, abs=1e-3)
    assert text.picks("textrank", sentences=3) == sorted(np.argsort(-ranks)[:3])


@pytest.mark.parametrize("sentences", [6, 40, 300])
def test_lexrank_equals_the_dense_ranks(sample, sentences):
    text = sample(sentences)
    ranks, alike = pagerank(cosines(text.counts)), cosines(text.counts) > 0.5
    taken = []
    while len(taken) < sentences // 2:
        left = [index for index in range(sentences) if index not in taken]
        taken.append(min(left, key=lambda i: (alike[i, taken].any(), len(text.rows[i]) < 9, -ranks[i])))
    scores = text.scores("lexrank", sentences=len(taken))
    assert list(scores) == sorted(taken)
    assert [score % sentences for score in scores.values()] == pytest.approx(ranks[sorted(taken)], abs=1e-3)


@pytest.mark.parametrize("method", ["lexrank", "textrank"])
def test_the_hub_of_a_star_ranks_first(method):
    # With three spokes, hub = 0.15 + 0.85 * 3 * spoke and spoke = 0.15 + 0.85 * hub / 3.
    text = "Oak burns. Elm rots. Oak, elm and ash are all that we have here. Ash bends. Ships sail."
    (best,) = gistline.summarize(text, method=method, sentences=1).sentences
    assert best.text == "Oak, elm and ash are all that we have here."
    assert best.score == pytest.approx(0.5325 / 0.2775, abs=1e-3)
