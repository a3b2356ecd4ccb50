"""The arithmetic that turns the teachers' vectors into the table's."""

import numpy as np
from scipy import sparse

from gistline.meaning.table import CENTROIDS, DIMENSIONS, unit_rows

HALF_STRENGTH_FREQUENCY = 1e-3
"""Before fitting, a stem this frequent counts half as much as a rare one (Arora, Liang and Ma, 2017)."""
ROUNDS, SOLVER_STEPS = 2, 10
MAP_PENALTY, OWN_PENALTY = 3.0, 0.3
"""The ridge penalties on the map that all words share, and on each word's own departure from it."""
NEIGHBOURS, HUB_SAMPLE = 16, 3000
TEMPERATURE = 0.04
FREQUENCY_PENALTY = 0.02
"""Similarity that a translation loses for a tenfold difference in frequency."""
RETROFIT_ROUNDS, LINK_WEIGHT = 3, 3.5
CODE_BYTES = 64
KMEANS_SAMPLE, KMEANS_STEPS = 30_000, 12
BLOCK = 500


def centred(vectors: np.ndarray) -> np.ndarray:
    """Unit rows, without the direction that they all share."""
    return unit_rows(vectors - vectors.mean(axis=0))


def principal_axes(vectors: np.ndarray) -> np.ndarray:
    """The leading axes, as columns."""
    return np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :DIMENSIONS]


def ridge(inputs: np.ndarray, targets: np.ndarray, penalty: float) -> np.ndarray:
    """The linear map from inputs to targets."""
    return np.linalg.solve(inputs.T @ inputs + penalty * np.eye(inputs.shape[1], dtype=np.float32), inputs.T @ targets)


def fit_to_sentences(
    words: np.ndarray, features: np.ndarray, frequencies: np.ndarray, counts: sparse.csr_array, sentences: np.ndarray
) -> np.ndarray:
    """Word vectors whose sums point the way of the teacher's sentence vectors. A row's length is its strength.

    `words` and `sentences` are in one teacher's space, `features` is what all teachers make of each word, and
    `counts` has a row for each sentence. A linear map of the features is fitted first, so that a word in few
    sentences gains from the others. Each word may then depart from it as far as its own sentences warrant.
    """
    axes = principal_axes(np.vstack([words, sentences]))
    targets = unit_rows(sentences @ axes)
    prior = (HALF_STRENGTH_FREQUENCY / (HALF_STRENGTH_FREQUENCY + frequencies)).astype(np.float32)[:, None]
    vectors, features = prior * (words @ axes), prior * features
    for _ in range(ROUNDS):
        # Only a sum's direction matters, so each is scaled by the length that it has so far.
        lengths = np.linalg.norm(counts @ vectors, axis=1).clip(0.3)
        scaled = sparse.csr_array(sparse.diags_array(1 / lengths) @ counts)
        mapped = features @ ridge(scaled @ features, targets, MAP_PENALTY)
        vectors = mapped + _sparse_ridge(scaled, targets - scaled @ mapped, OWN_PENALTY)
        vectors /= np.median(np.linalg.norm(vectors, axis=1))
    return vectors


def _sparse_ridge(inputs: sparse.csr_array, targets: np.ndarray, penalty: float) -> np.ndarray:
    """Ridge regression by conjugate gradients with a diagonal preconditioner, for all columns at once."""
    transposed = sparse.csr_array(inputs.T)
    diagonal = (transposed.power(2).sum(axis=1) + penalty)[:, None]
    residual = transposed @ targets
    solution, direction = np.zeros_like(residual), residual / diagonal
    progress = (residual * direction).sum(axis=0)
    for _ in range(SOLVER_STEPS):
        image = transposed @ (inputs @ direction) + penalty * direction
        step = progress / (direction * image).sum(axis=0)
        solution += step * direction
        residual -= step * image
        previous, progress = progress, (residual**2 / diagonal).sum(axis=0)
        direction = residual / diagonal + progress / previous * direction
    return solution


def translations(
    foreign: np.ndarray, foreign_idf: np.ndarray, english: np.ndarray, english_idf: np.ndarray
) -> tuple[sparse.csr_array, np.ndarray]:
    """For each foreign word, weights over its nearest English words, and how near the nearest is.

    An English word loses by being near everything, as in CSLS (Conneau and others, 2018), and by the square of its
    difference in IDF. Both penalties go into the one matrix product as extra columns.
    """
    sample = foreign[:: len(foreign) // HUB_SAMPLE + 1]
    hubness = _nearest_by_group(english, sample[: len(sample) // NEIGHBOURS * NEIGHBOURS])[1].mean(axis=1)
    queries = np.column_stack([foreign, 2 * FREQUENCY_PENALTY * foreign_idf, np.ones_like(foreign_idf)])
    candidates = np.column_stack([english, english_idf, -hubness / 2 - FREQUENCY_PENALTY * english_idf**2])
    nearest, scores = _nearest_by_group(queries, candidates)
    weights = np.exp((scores - scores.max(axis=1, keepdims=True)) / TEMPERATURE)
    weights /= weights.sum(axis=1, keepdims=True)
    bounds = np.arange(len(foreign) + 1) * NEIGHBOURS
    matrix = sparse.csr_array((weights.ravel(), nearest.ravel(), bounds), (len(foreign), len(english)))
    return matrix, scores.max(axis=1) - FREQUENCY_PENALTY * foreign_idf**2


def _nearest_by_group(queries: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The best candidate from each of NEIGHBOURS groups, and its score. That is much quicker than the best overall."""
    groups = np.arange(len(candidates)).reshape(-1, NEIGHBOURS).T
    dealt, nearest, scores = candidates[groups.ravel()].T.copy(), [], []
    for start in range(0, len(queries), BLOCK):
        similar = (queries[start : start + BLOCK] @ dealt).reshape(-1, *groups.shape)
        best = similar.argmax(axis=2)
        nearest.append(groups[np.arange(NEIGHBOURS), best])
        scores.append(np.take_along_axis(similar, best[..., None], axis=2)[..., 0])
    return np.vstack(nearest), np.vstack(scores)


def retrofit(vectors: np.ndarray, confidence: np.ndarray, links: sparse.csr_array, fixed: int) -> np.ndarray:
    """Move unit vectors towards those of their translations (Faruqui and others, 2015). The first `fixed` stay.

    The teacher misreads many a word in one language, but seldom in the same way in several. The length of a
    row that comes back says how far to trust it.
    """
    total = links.sum(axis=1)[:, None]
    pull = LINK_WEIGHT / (1 + total)
    current = confidence[:, None] * vectors
    for _ in range(RETROFIT_ROUNDS):
        moved = confidence[:, None] * vectors + pull * (links @ current)
        current[fixed:] = (moved / np.linalg.norm(moved, axis=1, keepdims=True).clip(1))[fixed:]
    return current


def balanced_axes(vectors: np.ndarray) -> np.ndarray:
    """Principal axes, dealt out so that each byte of a code has a like share of the variance (Ge and others, 2013)."""
    deal = np.arange(DIMENSIONS).reshape(-1, CODE_BYTES)
    deal[1::2] = deal[1::2, ::-1]
    return principal_axes(vectors)[:, deal.T.ravel()]


def quantize(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Product quantization: each vector's bytes, and the centroids that each byte picks from."""
    generator = np.random.default_rng(0)
    codes, centroids = [], []
    for part in np.split(vectors, CODE_BYTES, axis=1):
        sample = generator.choice(part, KMEANS_SAMPLE, replace=False)
        means = sample[:CENTROIDS].copy()
        for _ in range(KMEANS_STEPS):
            members = sparse.csr_array((np.ones(len(sample)), (_nearest(sample, means), np.arange(len(sample)))))
            used = np.flatnonzero(members.sum(axis=1))
            means[used] = (members @ sample)[used] / members.sum(axis=1)[used, None]
        codes.append(_nearest(part, means))
        centroids.append(means)
    return np.stack(codes, axis=1).astype(np.uint8), np.stack(centroids)


def _nearest(points: np.ndarray, means: np.ndarray) -> np.ndarray:
    halves = (means**2).sum(axis=1) / 2
    blocks = np.array_split(points, len(points) // 500 + 1)
    return np.concatenate([(block @ means.T - halves).argmax(axis=1) for block in blocks])
