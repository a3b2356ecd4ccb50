"""Tang's converge stage, against the thesis's Figure 5 and plain versions of its equations."""

import math

import numpy as np
import pytest
from scipy import sparse

from gistline import brief
from gistline.grouping.concepts import classify, cluster_weights, relax

FIGURE_5 = [
    (3, 8, 8, 0.654313),
    (3, 8, 5, 0.316514),
    (3, 8, 4, 0.218104),
    (2, 11, 11, 0.775756),
    (2, 11, 10, 0.677202),
    (2, 11, 9, 0.581593),
]


@pytest.mark.parametrize(("words", "paragraphs", "shared", "weight"), FIGURE_5)
def test_figure_5(words, paragraphs, shared, weight):
    counts = np.column_stack([np.arange(20) < paragraphs, np.arange(20) >= paragraphs - shared])
    assert round(cluster_weights(sparse.csc_array(counts), np.array([words, 1]), 0)[0, 1], 6) == weight


def test_figure_5_from_text():
    text = "\n\n".join(
        f"It is a confidential government document{' of Cheng' * (n < 5)}{' to the public' * (n >= 4)}."
        for n in range(8)
    )
    issues = [["confidential government document", "government", "Cheng", "public"]]
    links = brief(text, method="concept-space", issues=issues, min_weight=0.2).links
    weights = {link.target: round(link.weight, 6) for link in links if link.source == issues[0][0]}
    assert weights == {"government": 0.654313, "Cheng": 0.316514, "public": 0.218104}


@pytest.mark.parametrize("seed", range(5))
def test_weights_match_the_equations_cell_by_cell(seed):
    rng = np.random.default_rng(seed)
    counts, sizes = rng.choice([0, 0, 0, 1, 1, 2, 5], (12, 9)), rng.integers(1, 4, 9)
    expected = np.zeros((9, 9))
    for j, k in np.ndindex(9, 9):
        both = np.minimum(counts[:, j], counts[:, k])
        if j != k and np.count_nonzero(both) > 1:
            own = sum(tf**2 * math.log(np.count_nonzero(counts[:, j]) * sizes[j]) for tf in counts[:, j])
            expected[j, k] = sum(tf**2 * math.log(np.count_nonzero(both)) for tf in both) / own
    expected[expected < 0.3] = 0
    assert cluster_weights(sparse.csc_array(counts), sizes, 0.3).toarray() == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_the_net_matches_a_dense_one(seed):
    rng = np.random.default_rng(seed)
    weights = rng.uniform(0.3, 1, (12, 12)) * (rng.random((12, 12)) < 0.12) * (1 - np.eye(12))
    outputs = np.eye(12)[0]
    for _ in range(20):
        outputs = 1 / (1 + np.exp(-(outputs @ weights - 0.1) / 0.01))
        outputs[0] = 1
    found = relax(sparse.csr_array(weights), 0, np.ones(12, bool), 12, 0.1, 0.01)
    assert sorted(found) == np.flatnonzero(outputs > 0.5).tolist()


def test_activation_follows_the_weights_direction_and_stops_at_the_cap():
    weights = sparse.csr_array(([0.9, 0.4, 0.8, 0.9], ([0, 0, 2, 4], [2, 1, 3, 0])), shape=(5, 5))
    assert list(classify(weights, 6, 0.1, 0.01)) == [[0, 2, 3, 1], [4]]
    assert list(classify(weights, 2, 0.1, 0.01)) == [[0, 2], [1], [3], [4]]
    assert next(classify(weights, 6, 0.5, 0.01)) == [0, 2, 3]


def test_a_seed_that_activates_nothing_is_left_for_a_later_one():
    weights = sparse.csr_array(([0.9], ([2], [0])), shape=(3, 3))
    assert list(classify(weights, 6, 0.1, 0.01)) == [[2, 0], [1]]
