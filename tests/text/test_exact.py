"""Products that are the same on any machine."""

import numpy as np

from gistline.text import exact


def test_directions_multiply_alike_in_any_order_of_addition():
    rng = np.random.default_rng(0)
    vectors, weights = exact.directions(rng.normal(size=(50, 256))), rng.normal(0, 3, (256, 8)).astype(np.float32)
    columns, order = exact.directions(weights.T).T, rng.permutation(256)
    assert np.array_equal(vectors @ columns, vectors[:, order] @ columns[order])
    assert np.array_equal(vectors @ columns, vectors.astype(float) @ columns.astype(float))
