"""Filling a budget: the one routine through which every method takes its sentences."""

from collections.abc import Callable, Iterable

import numpy as np

from gistline.budget import Budget
from gistline.results import Sentence
from gistline.text.copies import Copies
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask
from gistline.text.scripts import flatten, join, separator_after


class Selection:
    """The sentences taken so far. It never goes over its budget, and never takes a sentence twice.

    A method offers sentences, best first, until `full`. One that repeats another or does not fit is skipped.
    """

    def __init__(self, corpus: Corpus, budget: Budget, allowed: Mask, *, near_copies: bool = False) -> None:
        """`budget` is no ratio. With `near_copies`, those count as repeats too."""
        self.corpus, self.budget, self.allowed = corpus, budget, allowed
        self.scores: dict[int, float] = {}
        """The sentences taken, in the order of taking."""
        self.room = budget.limit
        self.arrange: Callable[[Iterable[int]], list[int]] = sorted
        """Puts the sentences in reading order."""
        self.passed_over = False
        """Whether a sentence was skipped for its size."""
        self._texts: dict[int, str] = {}
        self._seen: set[str] = set()
        self._offered: set[int] = set()
        self._copies = Copies(corpus) if near_copies else None
        self._all_separated = True

    @property
    def full(self) -> bool:
        """Whether no room is left."""
        return self.room <= 0

    def least_sizes(self, indexes: Ints | slice = slice(None)) -> Ints:
        """About how much room each of some sentences takes. A count of tokens is not known ahead, and is given as 1."""
        if self.budget.unit == "words":
            return self.corpus.words[indexes]
        if self.budget.unit == "chars":
            return self.corpus.ends[indexes] - self.corpus.starts[indexes]
        return np.ones_like(self.corpus.words[indexes])

    def open(self) -> Mask:
        """The sentences still worth offering: allowed, not yet offered, and small enough."""
        sizes = self.least_sizes()
        # Collapsing white space can make a sentence shorter than its span.
        mask: Mask = self.allowed & (sizes <= (1.1 * self.room if self.budget.unit == "chars" else self.room))
        mask[list(self._offered)] = False
        return mask

    def offer(self, index: int, score: float) -> bool:
        """Take a sentence if it is new and fits. Say whether it was taken."""
        self._offered.add(index)
        text = flatten(self.corpus.sentence_text(index))
        if (folded := text.casefold()) in self._seen:
            return False
        room = self._room_after(index, text)
        if room < 0:
            self.passed_over = True
            return False
        if self._copies and not self._copies.add(index):
            return False
        self._seen.add(folded)
        self._texts[index], self.scores[index], self.room = text, float(score), room
        self._all_separated = self._all_separated and bool(separator_after(text))
        return True

    def _room_after(self, index: int, text: str) -> float:
        unit, limit, measure = self.budget
        if unit == "chars":
            return self.room - len(text) - self._owed(text)
        room = self.room - measure(text)
        if unit == "tokens":
            # Tokens need not add up over sentences, so near the limit the whole text is counted.
            room += measure("")
            if -3 <= room < 0.2 * limit:
                texts = self._texts | {index: text}
                return limit - measure(join([texts[each] for each in self.arrange(texts)]))
        return room

    def _owed(self, text: str) -> int:
        """Characters of separator. The last sentence needs none, but which is last matters only if some have none."""
        return int(bool(self.scores)) if self._all_separated else len(separator_after(text))

    def take_best(self, scores: Floats) -> None:
        """Offer every open sentence in order of score, the earliest first among equals."""
        candidates = self.open().nonzero()[0]
        order = candidates[(-scores[candidates]).argsort(kind="stable")]
        while len(order) and not self.full:
            for place, index in enumerate(order[:256].tolist(), 1):  # noqa: B007
                if self.full or (not self.offer(index, scores.item(index)) and self.passed_over):
                    break
            order = order[place:]
            if self.passed_over and self.budget.unit != "tokens":
                order = order[self.open()[order]]

    def finish(self) -> tuple[list[int], str]:
        """The sentences in reading order, and their joined text."""
        while True:
            order = self.arrange(self.scores)
            text = join([self._texts[index] for index in order])
            if self.budget.unit != "tokens" or not order or self.budget.measure(text) <= self.budget.limit:
                return order, text
            self.scores.popitem()

    def sentence(self, index: int) -> Sentence:
        """The result object for a sentence that was taken."""
        return self.corpus.sentence(index, self.scores[index])


def cut_to_fit(corpus: Corpus, index: int, score: float, budget: Budget) -> Sentence:
    """The start of a sentence, for when no whole one fits."""
    text = corpus.sentence_text(index)
    keep = budget.start_of(text)
    return corpus.sentence(index, score, keep if keep < len(text) else None)
