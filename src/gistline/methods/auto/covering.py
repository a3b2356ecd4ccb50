"""Choosing the sentences that cover the most weight for their length.

This is Gong & Liu's loop (score, pick, discount what is covered) with learned weights. A score can only fall, so
only the sentence at the top is scored again.
"""

from collections.abc import Iterable
from functools import partial
from heapq import heapify, heappop, heappush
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
SAID_AGAIN = 0.05
"""How much of a concept's weight is left once a chosen sentence holds it."""
FILLER = 0.3
"""The last of a budget is left unused rather than spent on a sentence worth less than this share of the others."""
_SHORTEST = 4
_LONGEST_CHAIN = 3


class Cover:
    """Fills selections from the sources of one corpus."""

    def __init__(self, corpus: Corpus, worth: Worth, unit: str) -> None:
        self._corpus, self._worth = corpus, worth
        lengths = (corpus.ends - corpus.starts) / 6 if unit == "chars" else corpus.words
        if unit == "chars" and not corpus.text.isascii():
            lengths = corpus.words
        self._costs = lengths + (PADDING_BY_SENTENCE if unit == "sentences" else PADDING)
        self.scores: Floats = worth.sentences / self._costs
        """Each sentence's worth for its length."""
        self._ranked = self.scores * (corpus.words >= _SHORTEST)

    def fill(self, selection: Selection) -> None:
        """Take the best sentences of the selection's source."""
        first, last = selection.span.start, selection.span.stop
        if self._corpus.sentence_documents.item(first) != self._corpus.sentence_documents.item(last - 1):
            selection.arrange = partial(_across_documents, self._corpus)
        ranked, reach = self._ranked[first:last], 64
        waiting = (selection.open() & (ranked > 0)).nonzero()[0]
        # Most sentences of a long text have no chance, so they enter the heap in rounds, the best first.
        while len(waiting) > reach + (needed := int(selection.room) * (8 if selection.by_sentence else 1)):
            order = ranked[waiting].argpartition(len(waiting) - reach - needed)
            if not self._take(selection, np.sort(waiting[order[-reach - needed :]]) + first):
                return
            waiting = np.sort(waiting[order[: -reach - needed]])
            waiting, reach = waiting[selection.open()[waiting]], 4 * reach
        self._take(selection, waiting + first)

    def _take(self, selection: Selection, candidates: "np.ndarray") -> bool:
        """Take from some candidates. Say whether it is worth looking at others."""
        concepts, weights, _, uncovered = self._worth
        bounds, costs, taken = self._corpus.sentence_bounds, self._costs, selection.scores
        sizes = selection.least_sizes(candidates).tolist()
        heap = list(zip((-self.scores[candidates]).tolist(), candidates.tolist(), sizes, strict=True))
        heapify(heap)
        while heap and not selection.full:
            _, index, size = heappop(heap)
            if size > selection.reach or index in taken:
                continue
            head = self._head(index, selection) if self._corpus.leans.item(index) else index
            if head is None:
                continue
            tokens = slice(2 * bounds.item(head), 2 * bounds.item(index + 1))
            cost = costs.item(index) if head == index else float(costs[head : index + 1].sum())
            score = float(weights[tokens].dot(uncovered[concepts[tokens]])) / cost
            if heap and score < -0.999 * heap[0][0]:
                heappush(heap, (-score, index, size))
            elif selection.nearly_full and score * len(taken) < FILLER * sum(taken.values()):
                return False
            elif all(selection.offer(each, round(score, 4)) for each in range(head, index + 1)):
                uncovered[concepts[tokens]] = SAID_AGAIN
                after = index + 1
                if after < selection.span.stop and self._corpus.leans.item(after) and selection.allows(after):
                    heappush(heap, (-self._ranked.item(after), after, 1))
        return not selection.full

    def _head(self, index: int, selection: Selection) -> int | None:
        """Where the run of sentences starts that a leaning one needs shown with it; None if they cannot be."""
        head = index
        while self._corpus.leans.item(head) and head - 1 not in selection.scores:
            head -= 1
            if index - head >= _LONGEST_CHAIN or not selection.allows(head):
                return None
        return head if selection.least_sizes(slice(head, index + 1)).sum() <= selection.reach else None


def _across_documents(corpus: Corpus, chosen: Iterable[int]) -> list[int]:
    """Each document's sentences together, and first the documents that are quoted from nearest their start."""
    groups = [list(group) for _, group in groupby(sorted(chosen), corpus.sentence_documents.item)]

    def depth(group: list[int]) -> int:
        start = corpus.document_bounds[corpus.sentence_documents[group[0]]]
        return min(int((~corpus.noise[start : group[0]]).sum()), 3)

    return [index for group in sorted(groups, key=depth) for index in group]
