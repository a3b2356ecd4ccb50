"""Moves in the mean rating and in the share of low ratings, and the findings that account for them."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from gistline.describing.comparison import FALSE_ALARM_RATE
from gistline.describing.significance import binomial_test
from gistline.feedback.changes import moves
from gistline.feedback.evidence import Comparison, Scale, on_scale
from gistline.results import Cause, Issue, RatingChange
from gistline.support.arrays import Floats, Mask

_LEAST_MOVE = 0.025  # of the scale, which is a tenth of a star, or in the share of low ratings
_LEAST_PART = 0.05  # of a move, for a finding to be named
_MOST_CAUSES = 3


def rating_changes(compared: Comparison, issues: Sequence[Issue], scale: Scale | None) -> tuple[RatingChange, ...]:
    """The clearest first. `issues` are the findings and themes that may account for them."""
    ratings, lows, split = compared.rows.ratings, compared.rows.lows, compared.split
    rated = compared.weighed & ~np.isnan(ratings)
    # Across the ratings themselves, each value has one rating.
    if (
        not scale
        or len(np.unique(split.numbers[rated] + ratings[rated] / 2)) == np.count_nonzero(split.tally(rated)) > 2
    ):
        return ()
    figures: dict[Literal["rating", "low_share"], Floats] = {"rating": ratings, "low_share": lows}
    found = {name: moves(compared, numbers, _LEAST_MOVE) for name, numbers in figures.items()}
    clearest = sorted((log_p, value) for each in found.values() for value, log_p in each.items())
    changes = []
    for value in dict.fromkeys(value for _, value in clearest):
        rating, usual = (on_scale(each, scale) for each in compared.means(ratings, value))
        low, usual_low = compared.means(lows, value)
        if (before := compared.before) and before.rating is not None and before.low_share is not None:
            usual, usual_low = before.rating, before.low_share
        moved = tuple(name for name in figures if value in found[name])
        causes = _causes(compared, issues, figures[moved[0]], value, rated)
        changes.append(RatingChange(split.values[value], rating, usual, low, usual_low, moved, causes))
    return tuple(changes)


def by_value(compared: Comparison, scale: Scale | None) -> tuple[dict[str, float], dict[str, float]]:
    """The mean rating, and the share of low ratings, of each value that has rated rows."""
    if not scale:
        return {}, {}
    rows, split = compared.rows, compared.split
    rated = rows.counted & ~np.isnan(rows.ratings)
    sizes = split.tally(rated)

    def means(numbers: Floats) -> dict[str, float]:
        sums = np.bincount(split.numbers[rated], numbers[rated], len(sizes))
        return {
            value: float(total / size) for value, total, size in zip(split.values, sums, sizes, strict=True) if size
        }

    return means(on_scale(rows.ratings, scale)), means(rows.lows)


def _causes(
    compared: Comparison, issues: Sequence[Issue], numbers: Floats, value: int, rated: Mask
) -> tuple[Cause, ...]:
    """A cause's part is how much of the move goes when its rows are left out of both sides, after those before it.

    Findings come first. A theme is named only where none of its findings is.
    """

    def move(among: Mask) -> float:
        return float(np.subtract(*compared.means(numbers, value, among)))

    totals, whole = compared.split.tally(rated), move(rated)
    rows = {issue.id: compared.rows.having(issue.id) for issue in issues}
    moved = [
        issue
        for issue in issues
        if binomial_test(compared.split.tally((own := compared.tested[issue.id])[rated[own]]), totals)[0][value]
        < np.log(FALSE_ALARM_RATE / 2)
    ]
    causes, rest, left = list[Cause](), rated, 1.0
    while len(causes) < _MOST_CAUSES:
        named = {cause.issue.id for cause in causes}
        others = (each for each in moved if named.isdisjoint(code.id for code in (each, *each.points)))
        parts = ((each, left - np.clip(move(rest & ~rows[each.id]) / whole, 0, None)) for each in others)
        if not (large := [(each, float(part)) for each, part in parts if part >= _LEAST_PART]):
            break
        issue, part = max(large, key=lambda pair: (pair[0].kind is not None, pair[1]))
        causes.append(Cause(issue, *compared.shares(issue.id, value), part))
        rest, left = rest & ~rows[issue.id], left - part
    return tuple(sorted(causes, key=lambda cause: -cause.part))
