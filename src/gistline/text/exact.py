"""Matrix products that are the same to the last bit on any machine.

BLAS adds in an order that depends on its thread count and on the processor, and each order rounds differently.
Numbers on a coarse enough grid are multiplied and added with no rounding at all, so their order cannot matter.
"""

import math

import numpy as np

from gistline.support.arrays import Floats

_MANTISSA_BITS = 53  # of a double
_CARRIER = np.float32(1.5 * 2**12)  # single precision has room for 11 bits after its point


def product(left: Floats, right: Floats) -> Floats:
    """`left @ right` for two matrices, to about six digits. No row of the result depends on another row of `left`."""
    bits = (_MANTISSA_BITS - len(right).bit_length()) // 2
    return _on_own_grid(left, bits, axis=1) @ _on_own_grid(right, bits, axis=0)


def rounded(values: Floats, largest: float, bits: int) -> Floats:
    """Values rounded to so many bits of a bound. Two such arrays multiply exactly if their bits add up to 52."""
    carrier = math.ldexp(1.5, math.frexp(largest)[1] + _MANTISSA_BITS - 1 - bits)
    return (values + carrier) - carrier


def _on_own_grid(values: Floats, bits: int, axis: int) -> Floats:
    """Each row or column rounded to so many bits of its largest value."""
    _, exponents = np.frexp(np.abs(values).max(axis, keepdims=True, initial=0))
    # Adding a number this large leaves no room for the bits below the grid.
    carrier = np.ldexp(1.5, exponents + (_MANTISSA_BITS - 1 - bits))
    gridded: Floats = values + carrier
    gridded -= carrier
    return gridded


def on_grid(vectors: Floats) -> Floats:
    """Where two such vectors have length 1 at most, their plain product is exact in single precision."""
    gridded = vectors.astype(np.float32, copy=False) + _CARRIER
    gridded -= _CARRIER
    return gridded


def directions(vectors: Floats) -> Floats:
    """Each row at length 1, on the grid."""
    return on_grid(vectors / np.maximum(lengths(vectors), 1e-9)[:, None])


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))
