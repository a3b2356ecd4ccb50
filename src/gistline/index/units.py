"""Units: the runs of sentences that issues are made of, whether rows, articles or passages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gistline.index.phrases import Term, tokens_of
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import layout
from gistline.text.corpus import Corpus

_PASSAGE_WORDS = 70  # a longer paragraph is cut, since it seldom keeps to one sub-theme
_FEWEST_PARAGRAPHS = 4  # with fewer, no two terms would differ in where they occur


@dataclass(frozen=True, eq=False)
class Units:
    """Runs of a corpus's sentences, in order. None crosses from one document to the next."""

    corpus: Corpus
    of: Ints
    """Each sentence's unit, or -1 for one that takes no part."""
    documents: Ints
    """Each unit's document."""
    bounds: Ints
    """For each unit, its first sentence and the one after its last."""

    def __len__(self) -> int:
        return len(self.documents)

    def holding(self, tokens: Ints) -> Ints:
        """The unit of each token that is in one."""
        units = self.of[self.corpus.token_sentences[tokens]]
        return units[units >= 0]

    def mentions(self, terms: Sequence[Term]) -> Ints:
        """How many times each unit holds one of the terms."""
        return np.bincount(self.holding(tokens_of(terms)), minlength=len(self))

    def sentences(self, units: Ints) -> Ints:
        """The sentences of some units, unit by unit."""
        return ranges(*self.bounds[units].T)

    def mask(self, units: Ints) -> Mask:
        """Whether each unit is among some. A last entry, always False, answers for the unit -1."""
        chosen = np.zeros(len(self) + 1, np.bool_)
        chosen[units] = True
        return chosen

    def only(self, kept: Mask) -> "Units":
        """Some of the units, numbered afresh."""
        return runs(self.corpus, np.diff(self.of, prepend=-1) != 0, np.append(kept, False)[self.of])

    @cached_property
    def words(self) -> Floats:
        """Each unit's length."""
        return np.bincount(self.of + 1, self.corpus.words)[1:].astype(np.float64, copy=False)

    @cached_property
    def prose_words(self) -> Floats:
        """Each unit's length without headings, captions and the like. It is above 0."""
        return np.bincount(self.of + 1, self.corpus.words * ~self.corpus.noise)[1:] + 1e-6


def runs(corpus: Corpus, opens: Mask, kept: Mask) -> Units:
    """Runs of the kept sentences. One starts with each document, and wherever `opens` says."""
    run = opens.cumsum() + corpus.sentence_documents
    sentences = kept.nonzero()[0]
    first = np.diff(run[sentences], prepend=-1) != 0
    of = np.full(len(corpus), -1)
    of[sentences] = first.cumsum() - 1
    bounds = np.stack([sentences[first], sentences[np.roll(first, -1)] + 1], axis=1)
    return Units(corpus, of, corpus.sentence_documents[bounds[:, 0]], bounds)


def whole(corpus: Corpus, documents: Mask) -> Units:
    """Some documents, each as a unit."""
    return runs(corpus, np.zeros(len(corpus), np.bool_), documents[corpus.sentence_documents])


def paragraphs(units: Units) -> Units:
    """Some units' paragraphs, or their sentences if the paragraphs are too few."""
    kept = units.of >= 0
    found = runs(units.corpus, units.corpus.opens_paragraph, kept)
    return found if len(found) >= _FEWEST_PARAGRAPHS else runs(units.corpus, kept, kept)


def passages(corpus: Corpus, documents: Mask) -> Units:
    """Some documents' paragraphs, with long ones cut at a sentence and a heading joined to what follows."""
    before = corpus.words.cumsum() - corpus.words
    within = (before - before[corpus.paragraph_bounds[corpus.sentence_paragraphs]]) // _PASSAGE_WORDS
    opens = corpus.opens_paragraph | (np.diff(within, prepend=0) > 0)
    heading = (corpus.kinds == layout.HEADING) | (corpus.kinds == layout.HIDDEN)
    opens[1:] &= ~heading[:-1]
    kept = documents[corpus.sentence_documents]
    prose = kept & ~corpus.noise
    return runs(corpus, opens, prose | kept & heading if prose.any() else kept)
