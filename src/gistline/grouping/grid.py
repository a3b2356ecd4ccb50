"""Vectors on a grid.

Where two have length 1 at most, their product is exact in single precision, and so the same on any number of threads.
"""

import numpy as np
from scipy import sparse

from gistline.text.flags import Floats, Ints

_GRID = 2048


def on_grid(vectors: Floats) -> Floats:
    return np.asarray(np.rint(vectors * _GRID) / _GRID, np.float32)


def directions(vectors: Floats) -> Floats:
    """Each row at length 1, on the grid."""
    return on_grid(vectors / np.maximum(lengths(vectors), 1e-9)[:, None])


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))


def summing(groups: Ints, count: int, weights: Floats | None = None) -> sparse.csr_array:
    """The matrix that adds up the rows of another by their groups."""
    data = np.ones(len(groups), np.float32) if weights is None else weights.astype(np.float32)
    return sparse.csr_array((data, (groups, np.arange(len(groups)))), shape=(count, len(groups)))
