"""Agglomerative clustering over a graph of near neighbours, in time that grows in step with the rows."""

from collections.abc import Callable
from itertools import chain, islice, repeat

import numpy as np
from scipy import sparse

from gistline.support.arrays import Floats, Ints

_BLOCK = 1500  # the most rows whose products are held at once
_KEYS = 24  # the largest entries of a row, by which its neighbours are sought
_POSTINGS = 48  # the rows that are kept for each column
_SIZE_BITS = 32  # how finely the entries of a row are told apart
_FIRST_BARS = (0.95, 0.9, 0.8, 0.7, 0.6)  # the chance needed in the first rounds, so that sure pairs join first
_MOST_ROUNDS = 24  # of joining, so that the time has a bound
_HOPELESS = 0.02  # of the chance needed; a link under it is not judged again

Judge = Callable[[Ints, Ints], Floats]
"""Given each row's group and some pairs of groups as two rows, the chance that each pair is one group."""


def cluster(group: Ints, links: Ints, judge: Judge, least: float) -> Ints:
    """Each row's group, numbered from 0, once no two linked groups are one with a chance of `least`.

    `group` is where the rows start, and `links` holds pairs of rows as its two rows.
    """
    chances = np.full(links.shape[1], np.nan)  # of each link's two groups; NaN where one has changed
    for bar in islice(chain(_FIRST_BARS, repeat(least)), _MOST_ROUNDS):
        alive = (group[links[0]] != group[links[1]]) & ~(chances < _HOPELESS * least)
        links, chances = links[:, alive], chances[alive]
        if (stale := np.isnan(chances)).any():
            pairs, pair = distinct_pairs(group[links[:, stale]])
            chances[stale] = judge(group, pairs)[pair]
        if chances.max(initial=0) < least:
            break
        likely = chances >= np.clip(bar, least, chances.max())
        joined = _joined(np.bincount(group), group[links[:, likely]], chances[likely])
        group = joined[group]
        changed = (np.bincount(joined) > 1)[group[links]].any(axis=0)
        chances[changed & (chances >= _HOPELESS * least)] = np.nan
    return group


def distinct_pairs(pairs: Ints) -> tuple[Ints, Ints]:
    """Some pairs without repeats, the lower of each first; and where each given pair is among them."""
    count = int(pairs.max(initial=0)) + 1
    keys, places = np.unique(pairs.min(axis=0).astype(np.int64) * count + pairs.max(axis=0), return_inverse=True)
    return np.array(np.divmod(keys, count)), places


def _joined(sizes: Ints, pairs: Ints, chances: Floats) -> Ints:
    """Each group's new number. It joins its likeliest partner if that is the larger and is staying where it is."""
    own = np.arange(len(sizes))
    order = np.argsort(-chances, kind="stable")
    choosers, firsts = np.unique(pairs[:, order].T.ravel(), return_index=True)
    partner = own.copy()
    partner[choosers] = pairs[::-1, order].T.ravel()[firsts]
    mutual = partner[partner] == own
    moving = (sizes[partner] > sizes) | (mutual & (sizes[partner] == sizes) & (partner < own))
    return np.unique(np.where(moving & ~moving[partner], partner, own), return_inverse=True)[1]


def nearest(rows: sparse.csr_array, among: sparse.csr_array, count: int) -> sparse.csr_array:
    """For each row, its largest products with the rows of `among`, counting only the larger entries of both."""
    keys, postings = strongest(rows, _KEYS), strongest(strongest(among, _KEYS).T.tocsr(), _POSTINGS)
    blocks = [strongest(keys[at : at + _BLOCK] @ postings, count) for at in range(0, keys.shape[0], _BLOCK)]
    return sparse.csr_array(sparse.vstack(blocks))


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
