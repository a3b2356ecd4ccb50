"""Summarization by latent semantic analysis (Gong & Liu 2001, section 3.2).

The k-th sentence is the one with the largest index value in the k-th right singular vector of the terms-by-sentences
matrix A. The paper leaves these open:

- Each vector is turned so that its entry of largest magnitude is positive.
- A vector passes over sentences that are already taken or do not fit.
- The relevance measure goes on when the rank runs out, after 100 vectors, or if the decomposition fails.
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods import relevance, weighting
from gistline.summarizing.methods.matrix import Matrix
from gistline.summarizing.methods.picking import Picker, levelled
from gistline.support.arrays import Floats
from gistline.text.corpus import Corpus

MOST_VECTORS = 100
_DECIMALS = 8  # Of a reported score. Later digits depend on how the linear algebra library shares out its work.
_MOST_DENSE = 160  # Sentences.
_NEGLIGIBLE = 1e-11  # A squared singular value, as a share of the largest.


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take one sentence for each of the strongest topics."""
    matrix, scheme = Matrix(corpus, selection.allowed), weighting.scheme_of(options)
    weights = weighting.weigh(matrix, scheme)
    picker = Picker(selection)
    used, wanted = 0, _likely_picks(selection)
    while True:
        vectors = singular_vectors(matrix, weights, wanted)
        for vector in vectors[used:]:
            if (taken := picker.take(vector)) is None:
                return
            selection.scores[taken] = round(selection.scores[taken], _DECIMALS)
            if picker.done:
                return
        if picker.remaining().max() < 0:
            return
        if len(vectors) < wanted or wanted == MOST_VECTORS:
            break
        used, wanted = wanted, min(3 * wanted, MOST_VECTORS)
    relevance.fill(selection, matrix, weights, scheme)


def _likely_picks(selection: Selection) -> int:
    """A guess at how many vectors the budget will use. A low one costs only time."""
    size = {"sentences": 1, "chars": 130}.get(selection.budget.unit, 22)
    return min(int(selection.room // size) + (size > 1), MOST_VECTORS)


def singular_vectors(matrix: Matrix, weights: Floats, count: int) -> Floats:
    """Up to `count` right singular vectors as rows, the strongest first. They are the eigenvectors of AᵀA."""
    solve = _dense if matrix.sentence_count <= _MOST_DENSE else _sparse
    try:
        squares, columns = solve(matrix, weights, count)
    except (np.linalg.LinAlgError, RuntimeError):  # ARPACK's errors are RuntimeErrors.
        return np.empty((0, matrix.sentence_count))
    rank = np.count_nonzero(squares > _NEGLIGIBLE * squares[-1])
    vectors = columns.T[::-1][: min(rank, count)]
    peaks = vectors[np.arange(len(vectors)), levelled(np.abs(vectors)).argmax(axis=1)]
    oriented: Floats = vectors * np.sign(peaks)[:, None]
    return oriented


def _dense(matrix: Matrix, weights: Floats, count: int) -> tuple[Floats, Floats]:
    # The routine itself, since the checks in `scipy.linalg.eigh` take as long as an article's decomposition.
    from scipy.linalg.lapack import dsyevx

    size = matrix.sentence_count
    rows = np.zeros((size, matrix.term_count))
    rows[matrix.sentences, matrix.terms] = weights
    rows = rows.compress(matrix.spreads > 1, axis=1)
    products = rows @ rows.T
    # The terms that no two sentences share add only to the diagonal.
    products.flat[:: size + 1] = matrix.by_sentence(weights * weights)
    squares, vectors, found, _, failures = dsyevx(products.T, range="I", il=max(size - count, 0) + 1, iu=size)
    if failures or found < min(count, size):
        raise np.linalg.LinAlgError
    return squares[:found], vectors[:, :found]


def _sparse(matrix: Matrix, weights: Floats, count: int) -> tuple[Floats, Floats]:
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import LinearOperator, eigsh

    size = matrix.sentence_count
    rows = csr_array((weights, matrix.terms, matrix.bounds), (size, matrix.term_count))
    columns = rows.T
    product = LinearOperator((size, size), lambda vector: rows @ (columns @ vector), dtype=np.float64)
    squares, vectors = eigsh(product, count, which="LA", tol=1e-10, rng=0)
    order = squares.argsort(kind="stable")
    return squares[order], vectors[:, order]
