"""Continuous LexRank (Erkan & Radev 2004).

Sentences are linked by the cosine of their tf-idf vectors and ranked by PageRank. With those vectors as the rows of X,
the links are X·Xᵀ less its diagonal, so each step is two passes over the sparse X. Two rules follow the ranking:
short sentences go last, and after them those too like one already taken.
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods import weighting
from gistline.summarizing.methods.graph import pagerank
from gistline.summarizing.methods.matrix import Matrix
from gistline.summarizing.methods.picking import Picker
from gistline.support.arrays import Floats
from gistline.text.corpus import Corpus

FEWEST_WORDS = 9
"""The paper's length cutoff."""
MOST_ALIKE = 0.5
"""The cosine above which a sentence repeats one already taken."""


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the most central sentences. Those that go last score below 0."""
    matrix = Matrix(corpus, selection.allowed)
    weights = weighting.weigh(matrix, "ntc")
    # The ranks add up to no more than the number of sentences.
    handicap = len(corpus)
    scores = centrality(matrix, weights) - handicap * (corpus.words < FEWEST_WORDS)
    demoted = scores - 2 * handicap
    picker = Picker(selection)
    while not picker.done and (taken := picker.take(scores)) is not None:
        alike = (_cosines(matrix, weights, taken) > MOST_ALIKE + 1e-9).nonzero()[0]
        scores[alike] = demoted[alike]


def centrality(matrix: Matrix, weights: Floats) -> Floats:
    """Each sentence's LexRank, given the entries of the sentences' unit vectors."""
    shared = (matrix.spreads > 1)[matrix.terms]
    sentences, terms, weights = matrix.sentences[shared], matrix.terms[shared], weights[shared]
    size = matrix.sentence_count
    own = np.bincount(sentences, weights * weights, size)

    def spread(scores: Floats) -> Floats:
        by_term = np.bincount(terms, weights * scores[sentences])
        passed: Floats = np.bincount(sentences, weights * by_term[terms], size) - own * scores
        return passed

    return pagerank(spread, size)


def _cosines(matrix: Matrix, weights: Floats, sentence: int) -> Floats:
    own = matrix.entries_of(sentence)
    terms = matrix.terms[own]
    others = matrix.holding(terms.tolist())
    products = weights[others] * weights[own].repeat(matrix.spreads[terms])
    return np.bincount(matrix.sentences[others], products, matrix.sentence_count).astype(np.float64, copy=False)
