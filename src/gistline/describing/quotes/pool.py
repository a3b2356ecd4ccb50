"""The sentences from which an issue's quotes are chosen, with what the factors look up about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from gistline.grouping.base import Group, Grouping
from gistline.index import recency
from gistline.index.core import Index
from gistline.index.phrases import Term, tokens_of
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import flags
from gistline.text.corpus import Corpus

_DAYS = WeakKeyDictionary[Index, Floats]()


@dataclass(frozen=True, eq=False)
class Pool:
    """The sentences of some of an issue's units."""

    index: Index
    grouping: Grouping
    group: Group
    units: Ints
    """The units that were read, best first."""
    sentences: Ints
    """Unit by unit."""

    @property
    def corpus(self) -> Corpus:
        return self.index.corpus

    @cached_property
    def owners(self) -> Ints:
        """Each sentence's place in `units`."""
        order = self.units.argsort()
        return order[self.units[order].searchsorted(self.grouping.units.of[self.sentences])]

    @cached_property
    def tokens(self) -> Ints:
        """Sentence by sentence."""
        return ranges(self.corpus.sentence_bounds[self.sentences], self.corpus.sentence_bounds[self.sentences + 1])

    @cached_property
    def rows(self) -> Ints:
        """Each token's place in `sentences`."""
        return np.arange(len(self.sentences)).repeat(self.corpus.lengths[self.sentences])

    @cached_property
    def terms(self) -> Ints:
        """The content words that the sentences hold, ascending."""
        return self.corpus.terms[self.examples]

    @cached_property
    def examples(self) -> Ints:
        """A token of each of `terms`."""
        tokens = self.tokens[self._content]
        return tokens[np.unique(self.corpus.terms[tokens], return_index=True)[1]]

    @cached_property
    def words(self) -> sparse.csr_array:
        """Sentences by `terms`, with 1 where the sentence holds the word."""
        count, columns = len(self.terms), self.terms.searchsorted(self.corpus.terms[self.tokens[self._content]])
        rows, columns = np.divmod(np.unique(self.rows[self._content] * count + columns), max(count, 1))
        bounds = rows.searchsorted(np.arange(len(self.sentences) + 1))
        return sparse.csr_array((np.ones(len(rows), np.float32), columns, bounds), shape=(len(self.sentences), count))

    @cached_property
    def _content(self) -> Mask:
        content: Mask = self.corpus.flags[self.tokens] & flags.WIDE_STOP == 0
        return content

    @property
    def days(self) -> Floats:
        """When each of the corpus's documents was published, or NaN."""
        if self.index not in _DAYS:
            _DAYS[self.index] = recency.days(self.index)
        return _DAYS[self.index]

    def holds(self, terms: Sequence[Term]) -> Mask:
        """Whether each sentence holds one of the terms."""
        return np.isin(self.sentences, self.corpus.token_sentences[tokens_of(terms)], kind="table")


def penalties(flaws: Iterable[tuple[Mask, float]]) -> Floats:
    """For each sentence, the product of the factors of the flaws that it has."""
    factors: Floats = np.prod([np.where(flaw, factor, 1) for flaw, factor in flaws], axis=0)
    return factors
