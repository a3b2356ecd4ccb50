"""TextRank (Mihalcea & Tarau 2004).

Two sentences are linked by the number of terms that they share, over the sum of the logarithms of their lengths, and
ranked by PageRank. The divisor depends on the lengths alone, so each step pools scores by term and length and never
visits a pair of sentences.
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods.graph import pagerank
from gistline.summarizing.methods.matrix import Matrix
from gistline.support.arrays import Floats
from gistline.text import exact
from gistline.text.corpus import Corpus

# Factors and scores are rounded to these many bits, so that their product is the same on any number of BLAS threads.
_FACTOR_BITS = 21
_SCORE_BITS = 31


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the most central sentences."""
    selection.take_best(centrality(Matrix(corpus, selection.allowed)))


def centrality(matrix: Matrix) -> Floats:
    """Each sentence's TextRank. A length leaves out stop words, and is at least 2 so that no divisor is 0."""
    size = matrix.sentence_count
    lengths, groups = np.unique(np.maximum(matrix.by_sentence(matrix.counts), 2), return_inverse=True)
    logs = np.log(lengths)
    factors = exact.rounded(1 / (logs[:, None] + logs), 1, _FACTOR_BITS)

    links = matrix.spreads > 1
    shared = links[matrix.terms]
    sentences = matrix.sentences[shared]
    cells = (links.cumsum() - 1)[matrix.terms[shared]] * len(lengths) + groups[sentences]
    cell_count = np.count_nonzero(links) * len(lengths)
    own = np.bincount(sentences, minlength=size) * factors.diagonal()[groups]

    def spread(scores: Floats) -> Floats:
        scores = exact.rounded(scores, scores.sum(), _SCORE_BITS)
        pooled = (
            np.bincount(cells, scores[sentences], cell_count).astype(np.float64, copy=False).reshape(-1, len(lengths))
        )
        passed: Floats = np.bincount(sentences, (pooled @ factors).ravel()[cells], size) - own * scores
        return passed

    return pagerank(spread, size)
