"""Clusters of statements: spherical k-means from the heaviest words, and then agglomerative merging."""

import numpy as np
from scipy import sparse

from gistline.feedback.space import PRIOR, Space
from gistline.index.phrases import best_first
from gistline.support.arrays import Floats, Ints
from gistline.text.exact import directions, lengths

_SEEDS = 40  # more found no more of the themes that people coded
_SEEDS_ROOT = 0.6  # but a large sample has this many times the root of its size
_SAME_SEED = 0.85  # a word with this cosine to a seed is no seed
_CREDIT = 0.3  # what a statement still counts for once it has a seed
_ROUNDS = 4  # of k-means
_MERGE = 0.48  # the likeness from which two clusters are one theme
_USUAL_TIGHTNESS = 0.6  # clusters whose statements are more alike than this have to be nearer, by as much
_PAIRS = PRIOR**2  # of statements, for which every cluster is taken to be that tight
_SIZE_COST = 0.2  # and so do large ones, by this for each e-fold
_USUAL_SIZE = 0.015  # past this share of the statements


def clusters(space: Space) -> Ints:
    """The cluster of each statement, or -1 for one with no telling word."""
    found, usable = np.full(len(space.statements), -1), space.matrix @ space.telling.astype(np.float32) > 0
    vectors, centres = space.statements[usable], space.words[_seeds(space)]
    for _ in range(_ROUNDS):
        nearest = np.unique((vectors @ centres.T).argmax(axis=1), return_inverse=True)[1]
        centres = directions(summing(nearest) @ vectors)
    found[usable] = _merged(nearest, vectors)
    return found


def summing(groups: Ints) -> sparse.csr_array:
    """The matrix that adds up the rows of another by their groups. Those of group -1 are left out."""
    rows = (groups >= 0).nonzero()[0]
    shape = groups.max() + 1, len(groups)
    return sparse.csr_array((np.ones(len(rows), np.float32), (groups[rows], rows)), shape=shape)


def _seeds(space: Space) -> Ints:
    """The words that weigh most in the statements that earlier seeds leave unexplained."""
    candidates = best_first(space.matrix.sum(axis=0) * space.telling)
    vectors, columns, seeds = space.words[candidates], space.matrix[:, candidates].T.tocsr(), list[int]()
    novelty, unexplained = np.ones(len(candidates)), np.ones(space.matrix.shape[0])
    while (
        len(seeds) < max(_SEEDS, _SEEDS_ROOT * len(unexplained) ** 0.5)
        and (gains := novelty * (columns @ unexplained)).any()
    ):
        seeds.append(seed := int(gains.argmax()))
        novelty *= np.sqrt((1 - vectors @ vectors[seed] / _SAME_SEED).clip(0, 1))
        unexplained[columns.indices[columns.indptr[seed] : columns.indptr[seed + 1]]] *= _CREDIT
    return candidates[seeds]


def _merged(nearest: Ints, vectors: Floats) -> Ints:
    """The clusters after the most alike have been merged, pair by pair."""
    sums, sizes = (summing(nearest) @ vectors).astype(np.float64), np.bincount(nearest, lengths(vectors))
    dots = np.einsum("id,jd->ij", sums, sums)
    squares = np.bincount(nearest, lengths(vectors) ** 2)
    owners, alive = np.arange(len(sums)), np.ones(len(sums), np.bool_)
    while alive.sum() > 1:
        # The root of the mean cosine between two of a cluster's statements.
        alike = (dots.diagonal() - squares).clip(0) + _PAIRS * _USUAL_TIGHTNESS**2
        tightness = np.sqrt(alike / (sizes**2 - squares + _PAIRS))
        # The sum of a few statements is lengthened by their own noise, which would make it unlike any other.
        norms = np.sqrt(np.sqrt(dots.diagonal()) * tightness * sizes)
        likeness = dots / np.outer(norms, norms)
        likeness -= np.add.outer(tightness, tightness) / 2 - _USUAL_TIGHTNESS
        ward = np.outer(sizes, sizes) / np.add.outer(sizes, sizes) / sizes[alive].sum()
        likeness -= _SIZE_COST * np.log(ward / (_USUAL_SIZE + _PAIRS / len(vectors))).clip(0)
        likeness[~np.triu(np.outer(alive, alive), 1)] = -np.inf
        kept, gone = divmod(int(likeness.argmax()), len(sums))
        if likeness[kept, gone] < _MERGE:
            break
        for each in (dots, dots.T, sizes, squares):
            each[kept] += each[gone]
        owners[owners == gone], alive[gone] = kept, False
    return np.unique(owners, return_inverse=True)[1][nearest]
