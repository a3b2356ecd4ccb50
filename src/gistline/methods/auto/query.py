"""How well terms and sentences match a query."""

import numpy as np

from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints

_NEIGHBOURS = np.array([[2], [10], [40]])


class Match:
    """A query against each source of a corpus."""

    def __init__(self, corpus: Corpus, query: str) -> None:
        firsts = corpus.document_bounds[corpus.source_bounds]
        sizes = np.diff(firsts)
        self._sources: Ints = np.arange(len(sizes)).repeat(sizes)
        self._count = len(sizes)

        asked = corpus.terms_in(query) & (corpus.flags[corpus.first_tokens] & flags.STOP == 0)
        tokens = asked[corpus.terms].nonzero()[0]
        sentences, terms = np.divmod(np.unique(corpus.token_sentences[tokens] << 32 | corpus.terms[tokens]), 1 << 32)
        found, first, holders = np.unique(terms, return_index=True, return_counts=True)
        sources = self._sources[sentences[first]]
        idf = np.log((sizes[sources] + 1) / (holders + 0.5))
        self.weights = np.zeros(len(asked))
        """Each term's share of the query, by how few sentences hold it."""
        self.weights[found] = idf / np.bincount(sources, idf)[sources]
        self.terms = np.bincount(sources, minlength=len(sizes))[self._sources]
        """For each sentence, how many of the query's content words its source holds."""

        # Whole numbers keep the running sum exact, whatever sources come before.
        own = np.bincount(sentences, (self.weights[terms] * 1e6).round(), len(corpus))
        sums, places = np.concatenate(((0,), own.cumsum())), np.arange(len(corpus))
        low = np.maximum(places - _NEIGHBOURS, firsts[self._sources])
        high = np.minimum(places + _NEIGHBOURS + 1, firsts[self._sources + 1])
        self.scales: Floats = np.array([row / (self.best_of(row) + 1) for row in (own, *(sums[high] - sums[low]))])
        """Each sentence's match as a share of the best, and the same for three widths of its neighbourhood."""

    def best_of(self, values: Floats | Ints) -> Floats:
        """For each sentence, the highest of some values in its source."""
        best = np.zeros(self._count)
        np.maximum.at(best, self._sources, values)
        return best[self._sources]
