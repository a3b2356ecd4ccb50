"""Choosing the sentences that cover the most weight for their length.

This is Gong & Liu's loop (score, pick, discount what is covered) with learned weights.
"""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

import numpy as np

from gistline.methods.auto.weighing import Worth
from gistline.selection import Selection
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats

PADDING = 4
"""Words added to each sentence's length, so that a scrap does not win on one good word."""
PADDING_BY_SENTENCE = 20
"""The same under a budget of sentences, where length costs the reader but not the budget."""
SAID_AGAIN = 0.2
"""How much of a concept's weight is left once a chosen sentence holds it."""
FILLER = 0.3
"""The last of a budget is left unused rather than spent on a sentence worth less than this share of the others."""
_FEWEST_WORDS = 3
_NOVEL = 0.8
"""A sentence that keeps this much of its worth is no near copy of a chosen one."""
_EXACT_PICKS = 24
"""After each so many picks, a round takes one more sentence, so that a large budget needs few rounds."""


class Cover:
    """Fills selections from the sources of one corpus."""

    def __init__(self, corpus: Corpus, worth: Worth, *, by_sentence: bool = False) -> None:
        self._corpus, self._worth = corpus, worth
        self._rates = np.reciprocal(corpus.words + (PADDING_BY_SENTENCE if by_sentence else PADDING), dtype=np.float32)
        self.scores: Floats = worth.sentences * self._rates
        """Each sentence's worth for its length."""
        self._able = corpus.words >= _FEWEST_WORDS
        # One that leans on the sentence before it waits until that is taken, unless it alone answers the query.
        self._ready = self._able > (corpus.leans if worth.needed is None else corpus.leans > worth.needed)

    def fill(self, selection: Selection) -> None:
        """Take the best sentences of the selection's source."""
        corpus, span, taken = self._corpus, selection.span, selection.scores
        if corpus.sentence_documents.item(span.start) != corpus.sentence_documents.item(span.stop - 1):
            selection.arrange = partial(_across_documents, corpus)
        bounds = self._worth.bounds[span.start : span.stop + 1]
        tokens = slice(bounds.item(0), bounds.item(-1))
        concepts, weights, uncovered = self._worth.concepts[tokens], self._worth.weights[tokens], self._worth.uncovered
        bounds = bounds - tokens.start if tokens.start else bounds
        sizes, rates, gains = selection.least_sizes(span), self._rates[span], self._worth.sentences[span]
        waiting, offers = self._ready[span] & selection.allowed, 0
        while not selection.full:
            waiting &= sizes <= selection.reach
            if not np.count_nonzero(waiting):
                return
            if offers:
                gains = np.add.reduceat(weights * uncovered.take(concepts), bounds[:-1])
            scores = np.where(waiting, gains * rates, _CLOSED)
            for place in _best(scores, 1 + offers // _EXACT_PICKS):
                index, score = span.start + place, scores.item(place)
                if score < 0 or selection.full:
                    break
                if selection.nearly_full and score * len(taken) < FILLER * sum(taken.values()):
                    return
                waiting[place], offers = False, offers + 1
                novel = offers <= _EXACT_PICKS and score > _NOVEL * self.scores.item(index)
                if selection.offer(index, round(score, 4), novel=novel):
                    uncovered.put(concepts[bounds.item(place) : bounds.item(place + 1)], SAID_AGAIN)
                    if index + 1 < span.stop and corpus.leans.item(index + 1):
                        waiting[place + 1] = self._able[index + 1] and selection.allows(index + 1)


_CLOSED = np.array(-1, np.float32)


def _best(scores: Floats, count: int) -> list[int]:
    return [int(scores.argmax())] if count == 1 else list((-scores).argsort(kind="stable")[:count].tolist())


def _across_documents(corpus: Corpus, chosen: Iterable[int]) -> list[int]:
    """Each document's sentences together, and first the documents that are quoted from nearest their start."""
    groups = [list(group) for _, group in groupby(sorted(chosen), corpus.sentence_documents.item)]

    def depth(group: list[int]) -> int:
        start = corpus.document_bounds[corpus.sentence_documents[group[0]]]
        return min(int(np.count_nonzero(~corpus.noise[start : group[0]])), 3)

    return [index for group in sorted(groups, key=depth) for index in group]
