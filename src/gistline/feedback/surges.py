"""Points that have surged, in whatever words.

A finding counts only the rows that plainly say it, and in a small table those are too few to rule out chance. So the
statements of both periods are grouped together, blind to their period, and each whole group is tested.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.describing.comparison import BinomialTests
from gistline.feedback.coding import codes_of
from gistline.feedback.findings import Finding, drafted
from gistline.feedback.groups import Pool, clusters, eligible
from gistline.feedback.judge import LIKELY, Judge
from gistline.feedback.reading import Block, joined
from gistline.feedback.table import text_digest
from gistline.grouping.issues_file import Topic
from gistline.support.arrays import Ints

_NEAR = 0.6  # the cosine with a group's centre from which a statement counts toward it
_SURGE = 2  # times its earlier share. It is less than a finding needs, since a group has other points' rows too.


class Surges(NamedTuple):
    groups: list[Ints]
    """The rows of this period's sample that each has."""
    findings: list[Finding]
    """Of the groups that a finding can state."""


def surges(before: Block, now: Block) -> Surges:
    """The groups whose share of one period's sample has risen beyond chance since another's."""
    both, totals = joined([before, now]), np.array([len(before.texts), len(now.texts)])
    places = eligible(both.statements).nonzero()[0]
    # Groups start from the first statements, so the two periods are shuffled together.
    digests = np.array([text_digest(text) for text in both.texts])
    pool = Pool(both.statements.at(places[digests[both.statements.rows[places]].argsort(kind="stable")]))
    if not (groups := clusters(pool)):
        return Surges([], [])
    near, rows = pool.centres(groups) @ pool.vectors.T >= _NEAR, pool.statements.rows - totals[0]
    counts = np.array([np.bincount(np.unique(rows[each]) >= 0, minlength=2) for each in near])
    passed = BinomialTests.of(counts, totals, np.array([False, True])).surges(counts[:, 1:], _SURGE)[:, 0]
    own = [(each & (rows >= 0)).nonzero()[0] for each in near[passed]]
    return Surges([np.unique(rows[each]) for each in own], [each for each, _ in drafted(pool, own, now.statements)])


def backed(codebook: Sequence[Topic], groups: Sequence[Ints], now: Block) -> frozenset[str]:
    """The ids of the findings that have most of their rows in one of some groups."""
    codes = codes_of(codebook)[len(codebook) :] if groups else []
    rows = [np.unique(now.statements.rows[each]) for each in Judge(codes).chances(now.statements).T > LIKELY]
    return frozenset(
        code.id or ""
        for code, own in zip(codes, rows, strict=True)
        if any(2 * np.isin(own, group).sum() > len(own) for group in groups)
    )
