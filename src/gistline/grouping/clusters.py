"""Clusters of pieces: spherical k-means from the heaviest words, and then agglomerative merging."""

import numpy as np
from scipy import sparse

from gistline.grouping.space import Space, directions, lengths, on_grid, summing
from gistline.index.phrases import best_first
from gistline.text.flags import Floats, Ints

_SEEDS, _CANDIDATES = 40, 400
_SEED_COSINE = 0.8  # a word this near to a seed is no seed
_HEAVY, _FRESH, _CREDIT = 1.0, 0.3, 0.0
_FACTUAL_CREDIT = 0.5
_ROUNDS = 2
_MERGE = 0.45  # the likeness from which two clusters are one theme
_SHARED = 0.4  # how much of the likeness that comes from identical words is discounted
_TIGHTNESS, _USUAL_TIGHTNESS = 1.0, 0.6  # clusters whose pieces are much alike have to be nearer
_SIZE, _USUAL_SIZE = 0.1, 0.015  # and so do large ones
_SYNONYMS = 0.57
_MOST = 30
_MODEL = 1.0  # the weight of a sentence model's vector, beside that of the words


def piece_vectors(space: Space, pieces: Ints) -> Floats:
    """The vectors of some pieces, with those of the sentence model if there is one."""
    vectors = space.matrix[pieces] @ space.vectors
    if space.encoded is not None:
        both = np.hstack([vectors, _MODEL * lengths(vectors)[:, None] * space.encoded[pieces]])
        vectors = both / np.sqrt(1 + _MODEL**2)
    return on_grid(vectors)


def clusters(space: Space) -> Ints:
    """The cluster of each sampled piece, or -1 for one with no subject."""
    matrix = space.matrix[space.sample]
    usable = (matrix @ space.fit.astype(np.float32) > 0).nonzero()[0]
    found = np.full(len(space.sample), -1)
    if len(seeds := _seeds(space, matrix)):
        matrix, vectors = matrix[usable], piece_vectors(space, space.sample[usable])
        nearest = (matrix @ (space.vectors @ space.vectors[seeds].T)).argmax(axis=1)
        nearest = np.unique(k_means(vectors, nearest, _ROUNDS), return_inverse=True)[1]
        found[usable] = _merged(nearest, vectors, (summing(nearest, nearest.max() + 1) @ matrix).toarray(), space)
    return found


def k_means(vectors: Floats, nearest: Ints, rounds: int) -> Ints:
    """Each vector's cluster, some rounds on from a first guess."""
    for _ in range(rounds):
        nearest = (vectors @ directions(summing(nearest, nearest.max() + 1) @ vectors).T).argmax(axis=1)
    return nearest


def _seeds(space: Space, matrix: sparse.csr_array) -> Ints:
    """The words that weigh most in the pieces that earlier seeds leave unexplained."""
    repeated = space.frequency >= min(2, (space.frequency * space.fit).max())
    candidates = best_first(matrix.sum(axis=0) * space.fit * repeated)[:_CANDIDATES]
    vectors, columns, seeds = space.vectors[candidates], matrix[:, candidates].T.tocsr(), list[int]()
    novelty, unexplained = np.ones(len(candidates)), np.ones(matrix.shape[0])
    mass = columns.sum(axis=1) ** _HEAVY * space.frequency[candidates] ** (1 - _HEAVY)
    holding = columns.sign()
    while len(seeds) < _SEEDS:
        fresh = holding @ unexplained
        gains = mass * novelty * fresh / space.frequency[candidates] * (fresh >= _FRESH * space.frequency[candidates])
        if not gains.any():
            break
        seeds.append(seed := int(gains.argmax()))
        novelty *= np.sqrt((1 - vectors @ vectors[seed] / _SEED_COSINE).clip(0, 1))
        unexplained[holding.indices[holding.indptr[seed] : holding.indptr[seed + 1]]] *= max(
            _CREDIT, space.factual * _FACTUAL_CREDIT
        )
    return candidates[seeds]


def _merged(nearest: Ints, vectors: Floats, words: Floats, space: Space) -> Ints:
    """The clusters after the most alike have been merged, pair by pair. `words` has each one's mass of each word."""
    count = len(words)
    sums, sizes = summing(nearest, count) @ vectors, np.bincount(nearest, lengths(vectors))
    # Sums of these entries give the same for any union of clusters.
    dots, shared = (np.einsum("id,jd->ij", each, each).astype(np.float64) for each in (sums, words))
    if space.encoded is not None:
        shared /= 1 + _MODEL**2
    reach, owners, alive = lengths(sums).astype(np.float64), np.arange(count), np.ones(count, np.bool_)
    while alive.sum() > 1:
        norms, shares, tightness = np.sqrt(dots.diagonal()), sizes / sizes[alive].sum(), reach / sizes
        likeness = (dots - _SHARED * shared) / np.outer(norms, norms)
        likeness -= _TIGHTNESS * (np.add.outer(tightness, tightness) / 2 - _USUAL_TIGHTNESS)
        likeness -= _SIZE * np.log(np.outer(shares, shares) / np.add.outer(shares, shares) / _USUAL_SIZE).clip(0)
        # However tight, clusters that are led by synonyms have one subject.
        heads = space.subjects.vectors[(words * space.fit).argmax(axis=1)]
        synonyms = np.einsum("id,jd->ij", heads, heads) - _SYNONYMS - space.factual
        likeness = np.maximum(likeness, np.where(synonyms > 0, _MERGE + synonyms, -1))
        likeness[~np.triu(np.outer(alive, alive), 1)] = -np.inf
        kept, gone = divmod(int(likeness.argmax()), count)
        if likeness[kept, gone] < _MERGE and alive.sum() <= _MOST:
            break
        for each in (dots, dots.T, shared, shared.T, sizes, reach, words):
            each[kept] += each[gone]
        owners[owners == gone], alive[gone] = kept, False
    return np.unique(owners, return_inverse=True)[1][nearest]
