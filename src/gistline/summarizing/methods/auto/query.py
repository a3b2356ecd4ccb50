"""How a query, as `index.scoring` matches it, narrows a summary."""

from typing import TYPE_CHECKING

import numpy as np

from gistline.support.arrays import Floats, Mask

if TYPE_CHECKING:
    from gistline.index.scoring import Relevance

NEIGHBOURHOODS = (0, 2, 10, 40)
"""A sentence's match is pooled with that of so many sentences on each side."""
LONG_QUERY = 4
"""The model learned from queries of this many keywords or more. A shorter one narrows the summary further."""
_LEAST_KEPT = 0.02
"""The least share of its worth that a sentence keeps when nothing near it matches."""
_ON_TOPIC = 0.5
"""Under any query, a sentence loses worth if it and its surroundings match less than this share of the best."""
_NEARBY = 0.12
"""The share of a match that is lent to the sentences around it."""
_REFERRED_TO = 0.4
"""The share that is lent to the sentence that it refers back to."""


class Focus:
    """A query that bears on a corpus of one source."""

    def __init__(self, relevance: "Relevance") -> None:
        self._relevance, corpus = relevance, relevance.corpus
        self.terms: Floats = relevance.strengths.max(axis=0)
        """How well each term stands for some keyword."""
        sums, places = np.append(0, relevance.own.cumsum(dtype=np.float64)), np.arange(len(corpus))
        reach = np.array(NEIGHBOURHOODS)[:, None]
        pooled = sums[np.minimum(places + reach + 1, len(corpus))] - sums[np.maximum(places - reach, 0)]
        scales = np.vstack((pooled, relevance.sentences))
        self.scales: Floats = scales / (scales.max(axis=1, keepdims=True) + 1e-9)
        """Each neighbourhood's match, and then the scorer's own, as shares of the best."""

    def factors(self) -> Floats:
        """How much of its worth each sentence keeps."""
        own, near, around = self.scales[:3]
        focus = np.maximum(own, _NEARBY * near)
        refers = self._relevance.corpus.needs_previous_sentence
        np.maximum(focus[:-1], _REFERRED_TO * own[1:] * refers[1:], out=focus[:-1])
        floor = min(max((self._relevance.best.sum() / LONG_QUERY) ** 2, _LEAST_KEPT), 1)
        on_topic = np.clip(np.maximum(own, around) / _ON_TOPIC, _LEAST_KEPT, 1)
        factors: Floats = (floor + (1 - floor) * focus) * on_topic
        return factors

    def needed(self) -> Mask:
        """The sentences that match clearly better than any that stands on its own."""
        own, corpus = self.scales[0], self._relevance.corpus
        needed: Mask = own > 2 * (own * ~(corpus.needs_previous_sentence | corpus.noise)).max()
        return needed
