"""Sharing a budget among issues: one sentence for each, then more for the larger ones."""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

import numpy as np

from gistline.budgets.selection import Selection
from gistline.support.arrays import Floats, Ints

QUOTED_ISSUES = 15
"""How many issues share the budget (Tang, Figure 17)."""
_SIZE_SLACK = 1.1  # a sentence's size is an estimate
_FILLER = 0.35  # of the best remaining score; a sentence under it is not taken just because it fits
_EXHAUSTED = 0.02  # of the best score; a sentence damped below it has nothing left to add
_OVERSIZE_POWER = 4  # so that a sentence a fifth over its allowance loses half its score
_TYPICAL_SHARE = 0.8  # of an issue's median sentence, which it is always allowed


class Candidates(NamedTuple):
    """The sentences that could tell one issue, best first."""

    sentences: Ints
    scores: Floats
    damping: Floats | None = None
    """Taking sentence i multiplies the scores by row i. Without it, the order is fixed."""


class _Queue:
    """One issue's candidates as they are taken."""

    def __init__(self, candidates: Candidates, selection: Selection) -> None:
        self.candidates, self.selection = candidates, selection
        self.sizes = selection.least_sizes(candidates.sentences).clip(1)
        self.priority = np.arange(len(self.sizes), 0, -1.0) if candidates.damping is None else candidates.scores.copy()
        self.taken: list[int] = []

    def take(self, allowance: float = np.inf) -> bool:
        """Take the best sentence that fits, preferring one within an allowance."""
        sentences, scores, damping = self.candidates
        while not self.selection.full:
            if (best := self._next(allowance)) is None:
                break
            self.priority[best] = 0
            if self.selection.offer(sentences.item(best), scores.item(best)):
                self.taken.append(sentences.item(best))
                if damping is not None:
                    self.priority *= damping[best]
                    self.priority[self.priority < _EXHAUSTED * scores.max()] = 0
                return True
        return False

    def _next(self, allowance: float) -> int | None:
        damping = self.candidates.damping
        priority = self.priority * (self.sizes <= _SIZE_SLACK * self.selection.room)
        if not priority.any():
            return None
        if damping is not None:
            if self.taken and priority.max() < _FILLER * self.priority.max():
                return None
            priority *= np.minimum(allowance / self.sizes, 1) ** _OVERSIZE_POWER
        return int(priority.argmax())


def share_out(
    selection: Selection, candidates: Sequence[Candidates], weights: Sequence[float], per_issue: int | None
) -> list[list[int]]:
    """Fill a selection, and return each issue's sentences in the order of taking. Further turns go by weight."""
    queues = [_Queue(each, selection) for each in candidates]
    for place, queue in enumerate(queues):
        if len(queue.sizes):
            # Room is kept for the issues below, unless the budget is too small for them anyway.
            fair = selection.room / (len(queues) - place)
            queue.take(max(fair * _SIZE_SLACK, _TYPICAL_SHARE * float(np.median(queue.sizes))))

    def turn(place: int) -> tuple[float, int]:
        return len(queues[place].taken) / weights[place], place

    turns = [turn(place) for place, queue in enumerate(queues) if queue.taken]
    heapify(turns)
    while turns:
        place = heappop(turns)[1]
        queue = queues[place]
        if len(queue.taken) != per_issue and queue.take():
            heappush(turns, turn(place))
    return [queue.taken for queue in queues]
