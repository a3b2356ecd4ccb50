"""Average-link clustering of sparse unit vectors, in time that grows in step with their number.

Two groups join when their mean cosine, scaled by how tight each group is, reaches a threshold. The scaling keeps two
tight stories from one country apart, while a loosely told story still comes together.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from gistline.support.arrays import Floats, Ints, Mask

_BLOCK = 1500  # the most groups whose similarities are held at once
_NEIGHBOURHOOD = 400  # the groups compared with each other in one pass over a larger pile
_TYPICAL = 0.36  # the cosine of two articles on one story
_LOOSEST, _TIGHTNESS_POWER = 0.7, 0.4  # how far a group's tightness, as a multiple of that, moves its threshold
_USUAL_BREADTH = 2.6  # the effective number of words behind a cosine near the threshold
_NARROWEST, _BROADEST = 0.3, 3.8  # multiples of that
_ONE_WORD, _ONE_WORD_WEIGHT = 1.2, 0.75  # a cosine that rests on fewer effective words is mostly chance
_USUAL_QUANTILE = 0.35  # of a row's cosines, which is what it has with unrelated rows
_PAIR, _TRIO = 1.45, 1.2  # the threshold's multiples from which a group of two, or of three, is trusted
_FEWEST_HOSTS, _MOST_SUPPORT, _SUPPORT_POWER = 3, 10, 0.25  # how a group's size counts in a lone row's favour
_STRICTNESS = (2.5, 1.3, 1.0, 1.0)  # the threshold's multiple in each pass over a large pile
_SIZE_BITS = 32  # how finely the entries of a row are told apart

Evidence = Callable[[Floats, sparse.csr_array], Floats]
"""Corrects some groups' mean cosines. Its second argument averages anything known of the rows over each group."""


def cluster(
    vectors: sparse.csr_array, threshold: float, chance: float = 0.0, evidence: Evidence | None = None
) -> tuple[Ints, Mask]:
    """Each row's group, numbered from 0, and whether that is a mere pair or trio that is little above the threshold.

    What a row shares with most others, up to `chance`, does not count.
    """
    group = np.arange(vectors.shape[0])
    sums, sizes, inside = vectors, np.ones(len(group)), np.zeros(len(group))
    for strictness in _STRICTNESS:
        whole = len(sizes) <= _BLOCK
        leader = np.arange(len(sizes))
        means = sparse.csr_array((1 / sizes[group], (group, np.arange(len(group)))), dtype=sums.dtype)
        for block in [leader.copy()] if whole else _neighbourhoods(sums):
            rows = sums[block]
            limit = threshold if whole else threshold * strictness
            between = (rows @ rows.T).toarray()
            np.fill_diagonal(between, 0)
            if len(block) == len(group):
                usual = np.quantile(between[:, :: len(block) // 100 + 1], _USUAL_QUANTILE, axis=1).clip(0, chance) / 2
                breadth = _breadth(rows, between)
                between -= usual.astype(between.dtype)
                between -= usual.astype(between.dtype)[:, None]
                between *= breadth
            if evidence:
                pairs = 1 if len(sizes) == len(group) else np.outer(sizes[block], sizes[block])
                between /= pairs
                between = evidence(between, means[block])
                between *= pairs
            if not whole:
                # Most groups have no partner in their block, and any that would find one later has another pass.
                scale = _scale(sizes[block], inside[block]).astype(between.dtype)
                np.fill_diagonal(between, 0)
                near = np.flatnonzero((between * scale).max(axis=1) * scale >= limit)
                block, between = block[near], between[near][:, near]
            joined, inside[block] = _agglomerate(between.copy(), sizes[block], inside[block], limit)
            if whole:
                joined = _with_strays(between, sizes, joined, limit)
            leader[block] = block[joined]
        leaders, merged = np.unique(leader, return_inverse=True)
        group = merged[group]
        sizes, inside = np.bincount(merged, sizes).astype(np.float64, copy=False), inside[leaders]
        if whole:
            break
        sums = pooled(sums, merged)
    trusted = np.select([sizes == 2, sizes == 3], [2 * _PAIR, 6 * _TRIO], -np.inf) * threshold
    return group, (inside < trusted)[group]


def _with_strays(between: Floats, sizes: Floats, leader: Ints, threshold: float) -> Ints:
    """Each group's leader, once lone rows have joined a group that they are a little like in every member.

    The tightness of a group keeps such a row out, though many small cosines are better evidence than one.
    """
    totals = np.bincount(leader, sizes, len(leader))
    lone, large = np.flatnonzero(totals[leader] == 1), np.flatnonzero(totals >= _FEWEST_HOSTS)
    if not len(large):
        return leader
    support = np.minimum(totals[large], _MOST_SUPPORT) ** _SUPPORT_POWER / totals[large]
    members = pooled(sparse.eye_array(len(leader), format="csr", dtype=between.dtype), leader)[large]
    closeness = (members @ between)[:, lone] * support[:, None]
    leader[lone] = np.where(closeness.max(axis=0) >= threshold, large[closeness.argmax(axis=0)], lone)
    return leader


def _breadth(rows: sparse.csr_array, cosines: Floats) -> Floats:
    """A factor for each cosine: below 1 if it rests on a word or two, and above if on many."""
    squares = rows.power(2)
    # The effective number of words is the cosine squared, over the sum of its terms' squares.
    factors: Floats = (squares @ squares.T).toarray()
    factors += 1e-12
    np.divide(cosines, factors, out=factors)
    factors *= cosines
    factors /= _USUAL_BREADTH
    factors.clip(_NARROWEST, _BROADEST, out=factors)
    single = factors < _ONE_WORD / _USUAL_BREADTH
    np.sqrt(np.sqrt(factors, out=factors), out=factors)
    return np.multiply(factors, _ONE_WORD_WEIGHT, out=factors, where=single)


def pooled(rows: sparse.csr_array, group: Ints) -> sparse.csr_array:
    """The sum of each group's rows."""
    return sparse.csr_array((np.ones(len(group), rows.dtype), (group, np.arange(len(group))))) @ rows


def strongest(rows: sparse.csr_array, count: int) -> sparse.csr_array:
    """A matrix of positive entries with only the `count` largest of each row, the largest first."""
    lengths = np.diff(rows.indptr)
    # Row, size and place in the row are packed into one number, which sorts many times quicker than a stable argsort.
    place_bits, row_shift = int(lengths.max(initial=0)).bit_length(), 62 - len(lengths).bit_length()
    size_bits = min(row_shift - place_bits, _SIZE_BITS)
    steps = (2**size_bits - 1) / (float(rows.data.max(initial=0)) or 1)
    keys = np.multiply(rows.data, -steps, dtype=np.float64).astype(np.int64)
    keys <<= place_bits
    keys += ((np.arange(1, len(lengths) + 1) << row_shift) - rows.indptr[:-1]).repeat(lengths)
    keys += np.arange(len(keys))
    keys.sort()
    lengths = np.minimum(lengths, count)
    bounds = np.concatenate([[0], np.cumsum(lengths)])
    firsts = rows.indptr[:-1].repeat(lengths)
    kept = firsts + (keys[firsts + np.arange(bounds[-1]) - bounds[:-1].repeat(lengths)] & (1 << place_bits) - 1)
    return sparse.csr_array((rows.data[kept], rows.indices[kept], bounds), shape=rows.shape)


def _agglomerate(between: Floats, sizes: Floats, inside: Floats, threshold: float) -> tuple[Ints, Floats]:
    """Join groups by following chains of nearest neighbours; the arguments are used up.

    `between` and `inside` sum the cosines across and within groups. Returns each group's leader, and the new `inside`.
    """
    np.fill_diagonal(between, 0)
    scale = _scale(sizes, inside).astype(between.dtype)
    leader = np.arange(len(sizes))
    chain: list[int] = []
    for first in range(len(sizes)):
        while chain or scale[first]:
            chain = chain or [first]
            last = chain[-1]
            closeness = between[last] * scale
            nearest = int(closeness.argmax())
            if closeness[nearest] * scale[last] < threshold:
                scale[chain.pop()] = 0
            elif nearest not in chain:
                chain.append(nearest)
            else:
                del chain[chain.index(nearest) :]
                kept, gone = sorted((last, nearest))
                inside[kept] += inside[gone] + 2 * between[kept, gone]
                sizes[kept] += sizes[gone]
                between[kept] += between[gone]
                between[kept, kept] = 0
                between[:, kept] = between[kept]
                scale[kept], scale[gone] = _scale(sizes[kept], inside[kept]), 0
                leader[leader == gone] = kept
    return leader, inside


def _scale(sizes: Any, inside: Any) -> Any:
    """What turns a group's summed cosines into means, corrected for its tightness."""
    tightness = (inside / sizes + _TYPICAL) / (sizes * _TYPICAL)
    return 1 / (sizes * np.maximum(tightness, _LOOSEST) ** _TIGHTNESS_POWER)


def _neighbourhoods(sums: sparse.csr_array) -> list[Ints]:
    """Blocks of rows, such that a row mostly shares one with its nearest neighbour."""
    from scipy.sparse.csgraph import connected_components, depth_first_order

    count = sums.shape[0]
    keys = strongest(sums, 16)
    keys = sparse.diags_array(1 / np.sqrt((keys * keys).sum(axis=1) + 1e-9)) @ keys
    postings = strongest(keys.T.tocsr(), 24)
    pairs = [_two_nearest(keys[at : at + _BLOCK] @ postings, at) for at in range(0, count, _BLOCK)]
    source, target = np.concatenate(pairs, axis=1)
    nearest = sparse.csr_array((np.ones(len(source)), (source, target)), shape=(count, count))
    # A walk from an extra node, tied to each connected set, lists every set in one run with its branches together.
    roots = np.unique(connected_components(nearest, directed=False)[1], return_index=True)[1]
    edges = np.concatenate([source, np.full(len(roots), count)]), np.concatenate([target, roots])
    graph = sparse.csr_array((np.ones(len(edges[0])), edges), shape=(count + 1, count + 1))
    order = depth_first_order(graph, count, directed=False, return_predecessors=False)[1:]
    return np.array_split(order.astype(np.intp), -(-count // min(_NEIGHBOURHOOD, _BLOCK)))


def _two_nearest(cosines: sparse.csr_array, first: int) -> Ints:
    """The rows, counted from `first`, and the columns of each row's two largest entries. It overwrites them."""
    lengths = np.diff(cosines.indptr)
    rows, found = lengths.nonzero()[0], []
    starts = cosines.indptr[rows]
    for _ in range(2):
        largest = np.flatnonzero(cosines.data == np.maximum.reduceat(cosines.data, starts).repeat(lengths[rows]))
        found.append(largest[largest.searchsorted(starts)])
        cosines.data[found[-1]] = 0
    return np.array([np.tile(first + rows, 2), cosines.indices[np.concatenate(found)]])
