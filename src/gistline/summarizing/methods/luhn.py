"""Luhn's method (Luhn 1958), as section 2.1.1 of Tang (2001) describes it.

Significant words are frequent ones. A bracket runs from one to another with at most four other words between
neighbours, and a sentence scores as its best bracket. The stop words serve as the upper frequency cutoff.
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods.matrix import Matrix
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text.corpus import Corpus

WIDEST_GAP = 4
"""In words, between two significant words of one bracket."""
SIGNIFICANT_SHARE = 0.1
"""The lower cutoff lets in this share of the terms, and those that tie with the last; never a term used once."""


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the sentences in which frequent words stand closest together."""
    frequencies = Matrix(corpus, selection.allowed).frequencies()
    rank = int(SIGNIFICANT_SHARE * np.count_nonzero(frequencies))
    cutoff = max(np.sort(frequencies)[-1 - rank], 2)
    significant = (frequencies >= cutoff)[corpus.terms] & ~corpus.stop
    selection.take_best(significance(significant, corpus.token_sentences, WIDEST_GAP))


def significance(significant: Mask, sentences: Ints, widest_gap: int) -> Floats:
    """For each sentence, the most that (significant words)² / (all words) reaches in a bracket.

    `significant` and `sentences` describe each word.
    """
    places = significant.nonzero()[0]
    owners = sentences[places]
    opens = np.ones(len(places) + 1, np.bool_)
    opens[1:-1] = (places[1:] - places[:-1] > widest_gap + 1) | (owners[1:] != owners[:-1])
    bounds = opens.nonzero()[0]
    first, last = bounds[:-1], bounds[1:] - 1
    scores = np.zeros(sentences[-1] + 1)
    np.maximum.at(scores, owners[first], (last - first + 1) ** 2 / (places[last] - places[first] + 1))
    return scores
