"""Adding up the packed counts of each sentence's pieces."""

import numpy as np

from gistline.support.arrays import Ints
from gistline.text import flags

_MOST_TOKENS = 255
"""The tallies of up to this many tokens can be added before a count spills into the next."""


class Tallies:
    """Each sentence's counts. A very long sentence is summed in parts, so that no count overflows."""

    def __init__(self, tallies: Ints, firsts: Ints, longest: int) -> None:
        """`firsts` are the pieces at which the sentences start, and `longest` is the most tokens that one has."""
        self._first_parts = None
        if longest > _MOST_TOKENS:
            parts = np.sort(np.concatenate((firsts, np.arange(0, len(tallies), 2 * _MOST_TOKENS))))
            parts = parts[np.diff(parts, prepend=-1) > 0]
            firsts, self._first_parts = parts, parts.searchsorted(firsts)
        self._sums = np.add.reduceat(tallies, firsts)

    def words(self) -> Ints:
        """Each sentence's whole words."""
        if self._first_parts is None:
            return self._sums >> flags.QUARTERS_SHIFT + 2
        return np.add.reduceat(self._sums >> flags.QUARTERS_SHIFT, self._first_parts) >> 2

    def counts(self) -> Ints:
        """A row for each sentence, whose columns `flags.STOPS` to `flags.SYMBOLS` count those."""
        counts = self._sums.astype("<i8", copy=False).view(np.uint8).reshape(-1, 8).astype(np.int32)
        if self._first_parts is not None:
            counts = np.add.reduceat(counts, self._first_parts)
        return counts[:, : flags.SYMBOLS + 1]
