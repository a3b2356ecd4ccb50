"""The array types and routines that every stage shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def ranges(starts: Ints, ends: Ints) -> Ints:
    """The numbers of some ranges, one range after another."""
    lengths = ends - starts
    numbers: Ints = (ends - lengths.cumsum()).repeat(lengths)
    return numbers + np.arange(len(numbers))


def postings(numbers: Ints, tokens: Ints, count: int) -> tuple[Ints, Ints]:
    """Tokens in order of their numbers, which are below `count`; and where each number's start, and the last's end."""
    keys = np.left_shift(numbers, 32, dtype=np.int64)
    keys |= tokens
    keys.sort()
    keys &= (1 << 32) - 1
    return keys, np.append(0, np.bincount(numbers, minlength=count).cumsum())
