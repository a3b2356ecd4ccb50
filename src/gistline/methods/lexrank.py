"""Continuous LexRank (Erkan & Radev 2004).

Sentences are linked by the cosine of their tf-idf vectors and ranked by PageRank. With those vectors as the rows of X,
the links are X·Xᵀ less its diagonal, so each step is two passes over the sparse X.
"""

import numpy as np

from gistline.methods import weighting
from gistline.methods.graph import pagerank
from gistline.methods.matrix import Matrix
from gistline.options import Options
from gistline.selection import Selection
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the most central sentences."""
    selection.take_best(centrality(Matrix(corpus, selection.allowed)))


def centrality(matrix: Matrix) -> Floats:
    """Each sentence's LexRank."""
    shared = (matrix.spreads() > 1)[matrix.terms]
    sentences, terms = matrix.sentences[shared], matrix.terms[shared]
    weights = weighting.weigh(matrix, "ntc")[shared]
    size = matrix.sentence_count
    own = np.bincount(sentences, weights * weights, size)

    def spread(scores: Floats) -> Floats:
        by_term = np.bincount(terms, weights * scores[sentences])
        passed: Floats = np.bincount(sentences, weights * by_term[terms], size) - own * scores
        return passed

    return pagerank(spread, size)
