"""A 64-bit polynomial hash of every piece of a text, from one running sum."""

from functools import cache

import numpy as np

from gistline.support.arrays import Ints

BLOCK = 1 << 15
"""Text is hashed in blocks of about this many characters, whose arrays stay in the processor's cache."""
BASE = 0x1E3779B97F4A7C15
"""A piece's hash is the sum of its code points, each times BASE to the power of its place, counted from 1."""


def code_points(text: str) -> Ints:
    """A text that is not empty, as numbers."""
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8).astype(np.int64)
    return np.array([text]).view(np.uint32).astype(np.int64)


def hashes(codes: Ints, edges: Ints) -> Ints:
    """The hash of each piece. An edge is the place before a piece's first character. It overwrites `codes`."""
    size = len(codes)
    powers, inverses = _block_powers() if size <= BLOCK + 2048 else _powers(size)
    codes *= powers[:size]
    sums = np.add.accumulate(codes, out=codes)[edges]
    keys = sums[1:] - sums[:-1]
    keys *= inverses[edges[:-1]]
    return keys


def _powers(size: int) -> tuple[Ints, Ints]:
    powers, inverses = (np.full(size, base, np.uint64).cumprod() for base in (BASE, pow(BASE, -1, 1 << 64)))
    return powers.view(np.int64), inverses.view(np.int64)


@cache
def _block_powers() -> tuple[Ints, Ints]:
    return _powers(BLOCK + 2048)
