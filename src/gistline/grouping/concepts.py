"""Tang's concept space: cluster weights between terms (section 5.4), and the net that groups them (5.5).

Tang, 2001, chapter 5. The co-occurrence unit is the paragraph. Equation 6 has the factor for a term's length that
Figure 5 shows was used, and weights run in the direction that the figure shows.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from gistline.index.phrases import Term, tally
from gistline.results import Link
from gistline.support.arrays import Ints, Mask
from gistline.text.corpus import Corpus

MIN_WEIGHT = 0.3
MAX_TERMS = 6
NET_THRESHOLD = 0.1
NET_SLOPE = 0.01
_MOST_ITERATIONS = 20
_EPSILON = 1e-4


def cluster_weights(counts: sparse.csc_array, sizes: Ints, least: float) -> sparse.csr_array:
    """The weight from each term j to each other term k, given paragraph-by-term counts and each term's words.

    It is Σ d_ijk / Σ d_ij, where d_ij = tf_ij² · ln(df_j · w_j) and d_ijk = min(tf_ij, tf_ik)² · ln(df_jk).
    """
    counts = counts.astype(np.float64)
    present = counts.sign()
    shared = present.T @ present
    # min(a, b)² is a sum over the counts that both reach, of each one's square less the square of the one before.
    squares, reached, rest = shared.copy(), 1.0, counts.copy()
    for level in np.unique(counts.data[counts.data > 1]).tolist():
        rest.data[rest.data < level] = 0
        rest.eliminate_zeros()
        present = rest.sign()
        squares += (level**2 - reached**2) * (present.T @ present)
        reached = level
    shared.data = np.log(shared.data)
    joint = (squares * shared).tocoo()
    own = counts.power(2).sum(axis=0) * np.log(np.maximum(np.diff(counts.indptr) * sizes, 2))
    weights = joint.data / own[joint.row]
    kept = (weights > 0) & (weights >= least) & (joint.row != joint.col)
    return sparse.csr_array((weights[kept], (joint.row[kept], joint.col[kept])), shape=joint.shape)


def relax(weights: sparse.csr_array, seed: int, free: Mask, most: int, threshold: float, slope: float) -> list[int]:
    """The free terms that a seed, held at 1, activates (equations 11 to 14): the seed, then the strongest first."""
    outputs = np.zeros(len(free))
    outputs[seed] = 1
    active = np.array([seed])
    for _ in range(_MOST_ITERATIONS):
        net = outputs[active] @ weights[active] * free
        net[seed] = np.inf
        active = np.argsort(-net, kind="stable")[: min(most, np.count_nonzero(net))]
        before, outputs = outputs, np.zeros(len(free))
        outputs[active] = (1 + np.tanh((net[active] - threshold) / slope / 2)) / 2
        if ((outputs - before) ** 2).sum() <= _EPSILON:
            break
    return list(active[outputs[active] > 0.5].tolist())


def classify(weights: sparse.csr_array, most: int, threshold: float, slope: float) -> Iterator[list[int]]:
    """Groups of terms, seeding the net with each term in turn that no earlier group has.

    A general word activates no other. It stays free for a later seed to activate, and failing that comes last, alone.
    """
    free = np.ones(weights.shape[0], np.bool_)
    for seed in range(len(free)):
        if free[seed]:
            group = relax(weights, seed, free, most, threshold, slope)
            if len(group) > 1:
                free[group] = False
                yield group
    yield from ([seed] for seed in free.nonzero()[0].tolist())


def links(corpus: Corpus, terms: Sequence[Term], least: float) -> tuple[Link, ...]:
    """The concept space of some terms."""
    terms = list({term.text: term for term in terms}.values())
    counts = tally(terms, corpus, corpus.sentence_paragraphs, len(corpus.paragraph_bounds) - 1)
    weights = cluster_weights(counts, np.array([term.size for term in terms]), least).tocoo()
    found = zip(weights.row.tolist(), weights.col.tolist(), weights.data.tolist(), strict=True)
    return tuple(Link(terms[source].text, terms[target].text, weight) for source, target, weight in found)
