"""Redundancy: whether a sentence repeats or revises one that a timeline already has."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gistline.meaning import encoder

REPEAT = 0.4
"""The cosine from which a sentence repeats another."""
REVISION = 0.35
"""The same for one with other figures, which are words that the two cannot share."""
PARAPHRASE = 0.7
"""The cosine of their meanings from which two of one day's entries say one thing."""
_MOST_COMPARED = 200
"""For each term, the latest sentences that are compared. It keeps a very long timeline's time linear."""


class Statement(NamedTuple):
    day: int
    vector: dict[int, float]
    figures: set[int]
    """The terms of its numbers."""


class Chosen:
    def __init__(self) -> None:
        self._statements: list[Statement] = []
        self._by_term: defaultdict[int, list[int]] = defaultdict(list)

    def is_new(self, new: Statement) -> bool:
        """Whether a statement repeats none that was added."""
        cosines: defaultdict[int, float] = defaultdict(float)
        for term, value in new.vector.items():
            for number in self._by_term[term][-_MOST_COMPARED:]:
                cosines[number] += value * self._statements[number].vector[term]
        return all(cosine < REPEAT or _updates(new, self._statements[n]) for n, cosine in cosines.items())

    def add(self, new: Statement) -> None:
        for term in new.vector:
            self._by_term[term].append(len(self._statements))
        self._statements.append(new)


def paraphrases(new: str, earlier: Sequence[str]) -> bool:
    """Whether an English text says what one of some others does, in whatever words."""
    if not earlier:
        return False
    vector, *others = encoder.embed([new, *earlier])
    return any((vector * other).sum() >= PARAPHRASE for other in others)


def revises(new: Statement, old: Statement) -> bool:
    """Whether a statement says what another does, with other figures, and so can stand in its place.

    That is stricter than `index.figures`, for which any later mention of a figure replaces it, even one in passing.
    """
    cosine = sum(value * old.vector.get(term, 0) for term, value in new.vector.items())
    return cosine >= REVISION and _figures_differ(new, old)


def _figures_differ(one: Statement, other: Statement) -> bool:
    return bool(one.figures - other.figures) and bool(other.figures - one.figures)


def _updates(new: Statement, old: Statement) -> bool:
    """Whether another day gives another figure, as "The toll rose to 135" does after "The toll rose to 78"."""
    return new.day != old.day and _figures_differ(new, old)
