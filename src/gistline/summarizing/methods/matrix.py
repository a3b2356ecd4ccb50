"""The sparse terms-by-sentences matrix on which the classic methods work."""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import layout
from gistline.text.corpus import Corpus
from gistline.text.flags import STOP
from gistline.text.lazy import lazy

Entries = Ints | slice
EVERY = slice(None)
_QUICK_TO_REDO = 4000  # Entries. Up to here, finding the ones that changed costs more than redoing them all.


class Matrix:
    """One entry for each term of each sentence, in order of sentence and then of term.

    Stop words have no entries. Nor have code, tables and captions, unless a summary may hold them.
    """

    def __init__(self, corpus: Corpus, allowed: Mask) -> None:
        self.indexed = allowed | (corpus.kinds != layout.MATTER)
        """Whether each sentence counts."""
        self.sentence_count, self.term_count = len(corpus), len(corpus.first_tokens)
        keys = np.arange(0, self.sentence_count << 32, 1 << 32).repeat(corpus.lengths)
        keys |= corpus.terms
        kept = np.logical_not(corpus.flags & STOP)
        if np.count_nonzero(self.indexed) < self.sentence_count:
            kept &= self.indexed.repeat(corpus.lengths)
        keys = keys[kept.nonzero()[0]]
        keys.sort()
        self._keys = keys
        self._edges = np.empty(len(keys) + 1, np.bool_)
        self._edges[0] = self._edges[-1] = True
        np.not_equal(keys[1:], keys[:-1], out=self._edges[1:-1])
        keys = keys[self._edges[:-1].nonzero()[0]]
        self.sentences: Ints = keys >> 32
        self.terms: Ints = keys & 0xFFFFFFFF

    @lazy
    def counts(self) -> Ints:
        """How often each entry's term occurs in its sentence."""
        edges = self._edges.nonzero()[0]
        return edges[1:] - edges[:-1]

    def frequencies(self) -> Ints:
        """How often each term occurs in all."""
        return np.bincount(self._keys & 0xFFFFFFFF, minlength=self.term_count)

    @lazy
    def spreads(self) -> Ints:
        """How many sentences hold each term."""
        return np.bincount(self.terms, minlength=self.term_count)

    def by_sentence(self, values: Floats | Ints) -> Floats:
        """The sum over each sentence of a value for each entry."""
        return np.bincount(self.sentences, values, self.sentence_count).astype(np.float64, copy=False)

    def entries_of(self, sentence: int) -> slice:
        """A sentence's entries."""
        sentences = self.sentences.data
        start = bisect_left(sentences, sentence)
        return slice(start, bisect_left(sentences, sentence + 1, start))

    @lazy
    def bounds(self) -> Ints:
        """Where each sentence's entries start, and where the last one's end."""
        return self.sentences.searchsorted(np.arange(self.sentence_count + 1))

    def entries_of_each(self, sentences: Ints) -> tuple[Ints, Ints]:
        """The entries of some sentences, and where each one's start among them."""
        starts = self.bounds.take(sentences)
        lengths = self.bounds.take(sentences + 1) - starts
        firsts = lengths.cumsum() - lengths
        return np.arange(lengths.sum()) + (starts - firsts).repeat(lengths), firsts

    def holding(self, terms: list[int]) -> Ints:
        """The entries of some terms, term by term."""
        order, bounds = self._postings
        return np.concatenate([order[:0], *(order[bounds[term] : bounds[term + 1]] for term in terms)])

    @lazy
    def _postings(self) -> tuple[Ints, list[int]]:
        order = np.sort(self.terms << 32 | np.arange(len(self.terms))) & 0xFFFFFFFF
        return order, [0, *self.spreads.cumsum().tolist()]


class Totals:
    """Each sentence's sum of what its entries are worth, kept up to date as the worth of terms changes."""

    def __init__(self, matrix: Matrix, worth: Callable[[Entries], Floats]) -> None:
        self._matrix, self._worth = matrix, worth
        self.small = len(matrix.terms) <= _QUICK_TO_REDO
        """Whether an update takes the same time for any number of terms."""
        self.redo()

    def redo(self) -> None:
        """Take account of any change."""
        self._entries = self._worth(EVERY)
        self.values = self._matrix.by_sentence(self._entries)

    def update(self, terms: Ints) -> None:
        """Take account of a change to some distinct terms."""
        if self.small:
            self.redo()
        else:
            entries = self._matrix.holding(terms.tolist())
            worth = self._worth(entries)
            np.add.at(self.values, self._matrix.sentences[entries], worth - self._entries[entries])
            self._entries[entries] = worth
