"""Filling a budget: the one routine through which every method takes its sentences."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np

from gistline.budgets.budget import Budget
from gistline.results import Sentence
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import layout
from gistline.text.copies import Copies
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten, join, separator_after


class Selection:
    """The sentences taken so far. It never goes over its budget, and never takes a sentence twice.

    A method offers sentences, best first, until `full`. One that repeats another or does not fit is skipped.
    """

    def __init__(
        self,
        corpus: Corpus,
        budget: Budget,
        allowed: Mask,
        *,
        near_copies: bool = False,
        first: int = 0,
        barred: Mask | None = None,
    ) -> None:
        """`budget` is no ratio. `allowed` starts at sentence `first`, as do all masks and scores here.

        With `near_copies`, those count as repeats too. The `barred` sentences are never allowed.
        """
        self.corpus, self.budget, self._barred = corpus, budget, barred
        self.allow(allowed)
        self.span = slice(first, first + len(allowed))
        self.by_sentence = budget.unit == "sentences"
        self.scores: dict[int, float] = {}
        """The sentences taken, in the order of taking."""
        self.arrange: Callable[[Collection[int]], list[int]] = sorted
        """Puts the sentences in reading order."""
        self._texts: dict[int, str] = {}
        self._table_ends: dict[int, int] = {}
        self._run_ends: dict[int, int] = {}
        self._seen: set[tuple[str, int | None]] = set()
        self._offered: set[int] = set()
        self._copies = Copies(corpus) if near_copies else None
        self._all_separated = True
        self._leave(budget.limit)

    def allow(self, sentences: Mask) -> None:
        """Set which sentences may be taken."""
        self.allowed = sentences if self._barred is None else sentences & ~self._barred

    def _leave(self, room: float) -> None:
        self.room = room
        self.full = room <= 0
        self.nearly_full = 4 * room < self.budget.limit and not self.by_sentence
        self.reach = 1.1 * room if self.budget.unit == "chars" else room
        """The most that `least_sizes` can be for a sentence that fits. Collapsing white space saves characters."""

    def least_sizes(self, indexes: Ints | slice = slice(None)) -> Ints:
        """About how much room each of some sentences takes. A count of tokens is not known ahead, and is given as 1."""
        if self.budget.unit == "words":
            return self.corpus.words[indexes]
        if self.budget.unit == "chars":
            return self.corpus.ends[indexes] - self.corpus.starts[indexes]
        return np.ones_like(self.corpus.words[indexes])

    def holds_all(self) -> bool:
        """Whether there is room for the whole source, titles aside."""
        corpus, (_, limit, measure) = self.corpus, self.budget
        tokens = corpus.sentence_bounds.item(self.span.stop) - corpus.sentence_bounds.item(self.span.start)
        if len(self.allowed) > 2 * limit + 2 or (tokens > 4 * limit + 100 and not self.by_sentence):
            return False
        shown = (corpus.kinds[self.span] != layout.HIDDEN).nonzero()[0] + self.span.start
        if self.least_sizes(shown).sum() > 2 * limit:
            return False
        texts = list(dict.fromkeys(flatten(corpus.sentence_text(index)) for index in shown.tolist()))
        return (len(texts) if self.by_sentence else measure(join(texts))) <= limit

    def allows(self, index: int) -> bool:
        """Whether a sentence is allowed and not yet offered."""
        return index not in self._offered and bool(self.allowed.item(index - self.span.start))

    def open(self) -> Mask:
        """The sentences still worth offering: allowed, not yet offered, and small enough."""
        mask: Mask = self.allowed & (self.least_sizes(self.span) <= self.reach)
        if self._offered:
            mask[[index - self.span.start for index in self._offered]] = False
        return mask

    def offer_under(self, heading: int, index: int, score: float, *, novel: bool = False) -> bool:
        """Take a sentence together with its heading, or else neither. It is new if it is new under that heading."""
        return self._with_heading(heading, score, lambda: self.offer(index, score, novel=novel, scope=heading))

    def _with_heading(self, heading: int, score: float, offer: Callable[[], bool]) -> bool:
        if heading in self.scores:
            return offer()
        room, text = self.room, flatten(self.corpus.sentence_text(heading))
        self._keep(heading, text, score, self._room_after(heading, text))
        if offer():
            self._offered.add(heading)
            return True
        del self.scores[heading], self._texts[heading]
        self._leave(room)
        return False

    def offer_table(self, rows: range, score: float, share: float) -> None:
        """Take a table whole, under its first row's number, unless it needs more than a share of the budget."""
        if self._barred is not None and self._barred[rows.start - self.span.start : rows.stop - self.span.start].any():
            return
        text = "\n".join(["", *(flatten(self.corpus.sentence_text(row)) for row in rows), ""])
        room = self._room_after(rows.start, text)
        if room >= 0 and self.room - room <= share * self.budget.limit:
            self._offered.update(rows)
            self._table_ends[rows.start] = rows[-1]
            self._keep(rows.start, text, score, room)

    def offer_run(self, first: int, last: int, score: float, scope: int = 0, under: int | None = None) -> bool:
        """Take some consecutive sentences as one, by the first one's number, if that is new in its `scope` and fits.

        With the heading `under`, both are taken or neither is.
        """
        if under is not None:
            return self._with_heading(under, score, lambda: self.offer_run(first, last, score, scope))
        text = flatten(self.corpus.text[self.corpus.starts.item(first) : self.corpus.ends.item(last)])
        if (folded := (text.casefold(), scope)) in self._seen or (room := self._room_after(first, text)) < 0:
            return False
        self._seen.add(folded)
        self._run_ends[first] = last
        self._keep(first, text, score, room)
        return True

    def offer(self, index: int, score: float, *, novel: bool = False, scope: int | None = None) -> bool:
        """Take a sentence if it is new and fits, and say whether it was. `novel` vouches that it is no near copy.

        The same words may be taken once in each `scope`.
        """
        self._offered.add(index)
        if self._barred is not None and self._barred.item(index - self.span.start):
            return False
        text = flatten(self.corpus.sentence_text(index))
        if (folded := (text.casefold(), scope)) in self._seen:
            return False
        room = self._room_after(index, text)
        if room < 0 or (self._copies and not self._copies.add(index, novel=novel)):
            return False
        self._seen.add(folded)
        self._keep(index, text, score, room)
        return True

    def _keep(self, index: int, text: str, score: float, room: float) -> None:
        self._texts[index], self.scores[index] = text, float(score)
        self._leave(room)
        if self.budget.unit == "chars" and not separator_after(text):
            self._all_separated = False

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
        sizes = self.least_sizes(self.span)[order]
        for place, size in zip(order.tolist(), sizes.tolist(), strict=True):
            if size <= self.reach and self.offer(place + self.span.start, scores.item(place)) and self.full:
                return

    def finish(self) -> tuple[list[int], str]:
        """The sentences in reading order, and their joined text."""
        while True:
            order = self.arrange(self.scores)
            text = join([self._texts[index] for index in order])
            if self._table_ends:
                text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
            if self.budget.unit != "tokens" or not order or self.budget.measure(text) <= self.budget.limit:
                return order, text
            self.scores.popitem()

    def extract(self) -> tuple[tuple[Sentence, ...], str]:
        """The finished sentences as result objects, and their joined text."""
        order, text = self.finish()
        return tuple(map(self.sentence, order)), text

    def sentence(self, index: int) -> Sentence:
        """The result object for a sentence that was taken."""
        first = self.corpus.sentence(index, self.scores[index])
        if (last := self._table_ends.get(index, self._run_ends.get(index))) is None:
            return first
        document = self.corpus.documents[self.corpus.sentence_documents.item(index)]
        end = self.corpus.sentence(last).end
        kind = "row" if index in self._table_ends else first.kind
        return replace(first, text=document.text[first.start : end], end=end, kind=kind)


def cut_to_fit(corpus: Corpus, index: int, score: float, budget: Budget) -> Sentence:
    """The start of a sentence, for when no whole one fits."""
    text = corpus.sentence_text(index)
    keep = budget.start_of(text)
    return corpus.sentence(index, score, keep if keep < len(text) else None)
