"""Choosing the sentences that cover the most weight for their length.

This is Gong & Liu's loop (score, pick, discount what is covered) with learned weights. Scores only fall, so a
sentence's is brought up to date only when it reaches the top of a heap (Minoux's lazy greedy algorithm).
"""

from collections.abc import Collection, Sequence
from functools import partial
from heapq import heapify, heappop, heappush
from itertools import compress, count, groupby, repeat
from math import inf, sqrt

import numpy as np

from gistline.budgets.selection import Selection
from gistline.summarizing.methods.auto.flaws import soundness
from gistline.summarizing.methods.auto.signposts import Role, role_of
from gistline.summarizing.methods.auto.weighing import PADDING, Worth
from gistline.support.arrays import Floats
from gistline.text import flags
from gistline.text.corpus import Corpus

PADDING_BY_SENTENCE = 20
"""In place of PADDING under a budget of sentences, where length costs the reader but not the budget."""
SAID_AGAIN = np.array(0.25, np.float32)
"""How much of a concept's weight is left by each chosen sentence that holds it."""
FILLER = 0.3
"""The last of a budget is left unused rather than spent on a sentence worth less than this share of the others."""
STRICT_FILLER = 0.6
"""The same when the judge of sentences is strict."""
STRICT_FLAWS = 3
"""How many times each flaw then counts."""
CROWDING = 0.4
"""How much of their worth the sentences of a main part would lose if that part filled the whole budget."""
TABLE_SHARE = 0.5
"""A table of key figures is taken if it needs no more than this share of the budget."""
_FEWEST_WORDS = 4
"""A shorter sentence is taken only when there is nothing else."""
_NOVEL = 0.65
"""A sentence that keeps this much of its worth is no near copy of a chosen one."""
_EXACT_PICKS = 50
"""After so many picks, a sentence need only come near to the best, so that a large budget is quick."""
_NEAR_ENOUGH = 0.9
"""The share of the best score that is then enough."""


class Cover:
    """Fills selections from the sources of one corpus."""

    def __init__(self, corpus: Corpus, worth: Worth, *, by_sentence: bool = False) -> None:
        self._corpus, self._worth = corpus, worth
        rates = worth.emphasis.factors / (corpus.words + (PADDING_BY_SENTENCE if by_sentence else PADDING))
        self.scores: Floats = np.add.reduceat(worth.weights, worth.bounds[:-1]) * rates
        """Each sentence's worth for its length, before any of it is covered."""
        self._bounds, self._rate = worth.bounds.data, rates.data
        self._ready = ((corpus.words >= _FEWEST_WORDS) > worth.waiting) & (rates > 0)
        self._uncovered = np.empty(len(worth.concepts), np.float32)
        self._uncovered.fill(1)

    def fill(self, selection: Selection, strictness: float = 0) -> None:
        """Take the best sentences of the selection's source. `strictness` is from 0 to 1."""
        corpus, span, emphasis = self._corpus, selection.span, self._worth.emphasis
        if corpus.sentence_documents.item(span.start) != corpus.sentence_documents.item(span.stop - 1):
            selection.arrange = partial(_across_documents, corpus)
        if emphasis.tables and not selection.by_sentence:
            for rows in emphasis.tables:
                if span.start <= rows.start < span.stop:
                    selection.offer_table(rows, round(self.scores[span].max().item(), 4), TABLE_SHARE)
        if emphasis.outcomes:
            self._take_outcomes(selection)
        self._take_greedily(selection, strictness)

    def _take_greedily(self, selection: Selection, strictness: float) -> None:
        corpus, span, taken, emphasis = self._corpus, selection.span, selection.scores, self._worth.emphasis
        scores, first = self.scores.data, span.start
        sizes, ready = selection.least_sizes(span).data, (self._ready[span] & selection.allowed).tolist()
        # An entry holds a sentence's score, negated, and how many picks that score takes account of.
        heap = list(compress(zip((-self.scores[span]).tolist(), count(first), repeat(0)), ready))
        heapify(heap)
        cased = bool(corpus.marks.item(first) & flags.CAPITAL)
        sound: dict[int, float] = {}
        used: dict[int | None, float] = {}
        flaw_power, filler = 1 + (STRICT_FLAWS - 1) * strictness, FILLER + (STRICT_FILLER - FILLER) * strictness
        least = _least_worth(selection, filler)
        while heap and -heap[0][0] >= least:
            score, index, picks = heappop(heap)
            if sizes[index - first] > (reach := selection.reach):
                heap = [entry for entry in heap if sizes[entry[1] - first] <= reach]
                heapify(heap)
                continue
            score, part = -score, emphasis.part_of(index) if emphasis.parts else None
            if picks < len(taken):
                score = self._gain(index) * sound.get(index, 1) * (1 - CROWDING * used.get(part, 0))
            bar = max(-heap[0][0] * (1 if len(taken) < _EXACT_PICKS else _NEAR_ENOUGH), least) if heap else least
            if score >= bar and index not in sound:
                # Only a sentence that comes this far is read for flaws.
                text, marks = corpus.sentence_text(index), corpus.marks.item(index)
                sound[index] = soundness(text, cased=cased, marks=marks) ** flaw_power
                score *= sound[index]
            room = selection.room
            if score < bar:
                heappush(heap, (-score, index, len(taken)))
            elif self._take(selection, index, score, novel=score > _NOVEL * scores[index]):
                least = _least_worth(selection, filler)
                if part is not None:
                    used[part] = used.get(part, 0) + (room - selection.room) / selection.budget.limit
                if self._follows(selection, index + 1):
                    heappush(heap, (-scores[index + 1], index + 1, 0))

    def _gain(self, index: int) -> float:
        """A sentence's score, given what is covered."""
        worth, start, end = self._worth, self._bounds[index], self._bounds[index + 1]
        return float(worth.weights[start:end].dot(self._uncovered[worth.concepts[start:end]])) * self._rate[index]

    def _take(self, selection: Selection, index: int, score: float, *, novel: bool) -> bool:
        heading = None if selection.by_sentence else self._worth.emphasis.items.get(index)
        offer = selection.offer if heading is None else partial(selection.offer_under, heading)
        if index in selection.scores or not offer(index, round(score, 4), novel=novel):
            return False
        self._uncovered[self._worth.concepts[self._bounds[index] : self._bounds[index + 1]]] *= SAID_AGAIN
        return True

    def _follows(self, selection: Selection, index: int) -> bool:
        """Whether a sentence was waiting for the one before it."""
        waits = index < selection.span.stop and self._worth.waiting.item(index)
        if not (waits and selection.allows(index)):
            return False
        return bool(self._rate[index] > 0 and self._corpus.words.item(index) >= _FEWEST_WORDS)

    def _take_outcomes(self, selection: Selection) -> None:
        """Take as many items' decisions as fit. One such as "Approved" has too few words to win on them.

        The items that had the most discussion for the room that they need come first.
        """
        span, emphasis = selection.span, self._worth.emphasis
        words, best = self._corpus.words, self.scores[span].max().item()
        outcomes = [each for each in emphasis.outcomes if span.start <= each[0] < span.stop]
        outcomes = [each for each in outcomes if self._tells_outcome(each[0])]

        def cost(sentences: Sequence[int]) -> float:
            first, heading = sentences[0], emphasis.items[sentences[0]]
            return (words.item(first) + words.item(heading)) / sqrt(first - heading)

        outcomes.sort(key=cost)
        # Every item gets its first sentence before any gets its second.
        while outcomes:
            outcomes = [rest for index, *rest in outcomes if self._take(selection, index, best, novel=True) and rest]

    def _tells_outcome(self, index: int) -> bool:
        """A lead-in does not, nor does an item's summary that is furniture, such as a list of its topics."""
        corpus = self._corpus
        section = corpus.outline and corpus.outline.section_of(index)
        if section and not self._rate[index] and role_of(section.text) == Role.SUMMARY:
            return False
        return not corpus.sentence_text(index).endswith(":")


def _least_worth(selection: Selection, filler: float) -> float:
    """The score that one more sentence needs."""
    if selection.full:
        return inf
    return filler * sum(selection.scores.values()) / len(selection.scores) if selection.nearly_full else 0


def _across_documents(corpus: Corpus, chosen: Collection[int]) -> list[int]:
    """Each document's sentences together. Documents quoted from their start come first, led by the first pick's."""
    groups = [list(group) for _, group in groupby(sorted(chosen), corpus.sentence_documents.item)]
    best = next(iter(chosen), None)

    def depth(group: list[int]) -> tuple[int, bool]:
        start = corpus.document_bounds[corpus.sentence_documents[group[0]]]
        return min(int(np.count_nonzero(~corpus.noise[start : group[0]])), 3), best not in group

    return [index for group in sorted(groups, key=depth) for index in group]
