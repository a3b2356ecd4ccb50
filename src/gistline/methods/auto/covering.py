"""Choosing the sentences that cover the most weight for their length.

This is Gong & Liu's loop (score, pick, discount what is covered) with learned weights.
"""

from collections.abc import Collection
from functools import partial
from itertools import groupby

import numpy as np

from gistline.methods.auto.flaws import soundness
from gistline.methods.auto.weighing import Worth
from gistline.selection import Selection
from gistline.text import flags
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
_FEWEST_WORDS = 4
_NOVEL = 0.8
"""A sentence that keeps this much of its worth is no near copy of a chosen one."""
_EXACT_PICKS = 24
"""After so many picks, a round takes more and more sentences, so that a large budget needs few rounds."""


class Cover:
    """Fills selections from the sources of one corpus."""

    def __init__(self, corpus: Corpus, worth: Worth, *, by_sentence: bool = False) -> None:
        self._corpus, self._worth = corpus, worth
        self._rates = np.reciprocal(corpus.words + (PADDING_BY_SENTENCE if by_sentence else PADDING), dtype=np.float32)
        self.scores: Floats = worth.sentences * self._rates
        """Each sentence's worth for its length."""
        self._rates *= corpus.words >= _FEWEST_WORDS
        # One that needs the sentence before it waits until that is taken, unless it alone answers the query.
        self._open_rates = self._rates * ~(
            corpus.needs_previous_sentence if worth.needed is None else corpus.needs_previous_sentence > worth.needed
        )

    def fill(self, selection: Selection) -> None:
        """Take the best sentences of the selection's source."""
        corpus, span, taken = self._corpus, selection.span, selection.scores
        if corpus.sentence_documents.item(span.start) != corpus.sentence_documents.item(span.stop - 1):
            selection.arrange = partial(_across_documents, corpus)
        bounds = self._worth.bounds[span.start : span.stop + 1]
        tokens = slice(bounds.item(0), bounds.item(-1))
        concepts, weights, uncovered = self._worth.concepts[tokens], self._worth.weights[tokens], self._worth.uncovered
        bounds = bounds - tokens.start if tokens.start else bounds
        sizes, gains, firsts = selection.least_sizes(span), self._worth.sentences[span], bounds[:-1]
        # A sentence's rate is 0 once it is offered or too long, and while it waits for the one before it.
        rates, offers = self._open_rates[span] * selection.allowed, 0
        judged: set[int] = set()
        while not selection.full:
            rates[sizes > selection.reach] = 0
            if not np.count_nonzero(rates):
                return
            if offers:
                gains = np.add.reduceat(weights * uncovered.take(concepts, mode="wrap"), firsts)
            count = 1 + min(offers * offers // _EXACT_PICKS**2, offers // 3)
            for place, score in self._best(gains * rates, count, rates, span.start, judged):
                index = span.start + place
                if not score or (selection.nearly_full and score * len(taken) < FILLER * sum(taken.values())):
                    return
                rates[place], offers = 0, offers + 1
                novel = offers <= _EXACT_PICKS and score > _NOVEL * self.scores.item(index)
                if selection.offer(index, round(score, 4), novel=novel):
                    uncovered[concepts[bounds.item(place) : bounds.item(place + 1)]] = SAID_AGAIN
                    if (
                        index + 1 < span.stop
                        and corpus.needs_previous_sentence.item(index + 1)
                        and selection.allows(index + 1)
                    ):
                        rates[place + 1] = self._rates[index + 1]

    def _best(self, scores: Floats, count: int, rates: Floats, first: int, judged: set[int]) -> list[tuple[int, float]]:
        """The places of the best sentences, with their scores. Only one that comes up here is read for flaws."""
        cased = bool(self._corpus.marks.item(first) & flags.CAPITAL)
        while True:
            if count == 1 and len(judged) < _EXACT_PICKS:
                places = [int(scores.argmax())]
            else:
                # The window triples, so that a text of nothing but flawed sentences takes few sorts.
                places = (-scores).argsort(kind="stable")[: count + 2 * len(judged)].tolist()
            changed = False
            for place in places:
                if place not in judged:
                    judged.add(place)
                    if (kept := soundness(self._corpus.sentence_text(first + place), cased=cased)) < 1:
                        rates[place] *= kept
                        scores[place] *= kept
                        changed = True
            if not changed:
                return [(place, scores.item(place)) for place in places[:count] if scores.item(place)] or [(0, 0.0)]


def _across_documents(corpus: Corpus, chosen: Collection[int]) -> list[int]:
    """Each document's sentences together. Documents quoted from their start come first, led by the first pick's."""
    groups = [list(group) for _, group in groupby(sorted(chosen), corpus.sentence_documents.item)]
    best = next(iter(chosen), None)

    def depth(group: list[int]) -> tuple[int, bool]:
        start = corpus.document_bounds[corpus.sentence_documents[group[0]]]
        return min(int(np.count_nonzero(~corpus.noise[start : group[0]])), 3), best not in group

    return [index for group in sorted(groups, key=depth) for index in group]
