"""Taking one sentence at a time, for the methods whose scores change after each."""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.support.arrays import Floats, Ints

# Adding this rounds a score to about nine decimals, so that floating-point noise does not break a tie.
_COARSE = float(1 << 22)
_GATES = np.array([-np.inf, _COARSE])
_TRIES_BEFORE_SORTING = 8


def levelled(scores: Floats) -> Floats:
    """Scores without their floating-point noise, so that those which should tie do."""
    return (scores + _COARSE) - _COARSE


class Picker:
    """Gives a selection the best sentence that it will take, the earliest among equals."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._gates = _GATES.take(selection.allowed)
        self._sizes = selection.least_sizes()
        self._smallest = self._sizes.item(self._sizes.argmin())

    @property
    def done(self) -> bool:
        """Whether the room left is too small for any sentence."""
        return self._selection.full or self._selection.reach < self._smallest

    def take(self, scores: Floats, among: Ints | None = None) -> int | None:
        """The sentence taken, of all or of `among`, which `scores` then describes. None if none is new and fits."""
        for _ in range(_TRIES_BEFORE_SORTING):
            gated = scores + (self._gates if among is None else self._gates[among])
            place = int(gated.argmax())
            if gated.item(place) == -np.inf:
                return None
            index = place if among is None else among.item(place)
            if self._sizes.item(index) > self._selection.reach:
                self._close_too_long()
            elif self._offer(index, scores.item(place)):
                return index
        # Many repeats, or a budget in tokens, can refuse any number in a row.
        self._close_too_long()
        for place in (-gated).argsort(kind="stable")[: np.count_nonzero(gated > -np.inf)].tolist():
            index = place if among is None else among.item(place)
            if self._gates.item(index) > 0 and self._offer(index, scores.item(place)):
                return index
        return None

    def remaining(self) -> Floats:
        """Above 0 for each sentence that might still be taken."""
        self._close_too_long()
        return self._gates

    def _offer(self, index: int, score: float) -> bool:
        self._gates[index] = -np.inf
        return self._selection.offer(index, score)

    def _close_too_long(self) -> None:
        self._gates[self._sizes > self._selection.reach] = -np.inf
