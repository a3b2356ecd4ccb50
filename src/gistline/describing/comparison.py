"""Comparing issues across a column's values: their counts, and the differences that chance does not explain."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from gistline.describing.significance import binomial_test, significant
from gistline.errors import OptionError
from gistline.index.columns import Columns
from gistline.index.groups import PERIODS
from gistline.support.arrays import Floats, Ints, Mask

BLANK = "(blank)"
FALSE_ALARM_RATE = 0.05
"""The chance of reporting any issue's change where there is none."""
MOST_VALUES_TOLD = 3
"""Of the values at which one thing differs."""
_SURGE = 3  # times its usual share, as when a fault is new
_SURGE_ALARM_RATE = 0.7 * FALSE_ALARM_RATE  # Surges matter most, and rest on the fewest rows.
_LEAST_ODDS_RATIO = 1.25  # in a large table a smaller difference can be certain, and still not matter
_FALL_WEIGHT = 0.5  # a fall ranks beside a rise only if it is far clearer
QUARTILES = 0.25, 0.5, 0.75
_MOST_VALUES = 5000  # of a column; more would be slow to test and too many to read
_PERIODS = (("day", 21), ("week", 183))  # each with the longest span, in days, that it is chosen for
_LEAST_PER_PERIOD = 20  # documents on average; with fewer, even a tenfold rise may pass for chance
_LEAST_PERIODS = 4  # that a longer period must leave, to show a trend


class Breakdown(NamedTuple):
    """The documents by the values of a column."""

    by: str
    values: tuple[str, ...]
    numbers: Ints
    """Each document's place in `values`."""

    def tally(self, documents: Ints | Mask) -> Ints:
        return np.bincount(self.numbers[documents], minlength=len(self.values))

    def named_counts(self, documents: Ints | Mask) -> dict[str, int]:
        return dict(zip(self.values, self.tally(documents).tolist(), strict=True))

    def of(self, kept: Mask) -> "Breakdown":
        """Without the values that none of some documents has. The other documents must not be tallied."""
        used = self.tally(kept) > 0
        return (
            self
            if kept.all()
            else Breakdown(self.by, tuple(compress(self.values, used)), (used.cumsum() - 1)[self.numbers])
        )


class Difference(NamedTuple):
    log_p: float
    issue: int
    value: int
    share: float
    usual: float
    holds: bool
    """Most of it remains within the strata."""


class _Tallies(NamedTuple):
    """An issue's documents by value, beside all documents and those that the strata would give it."""

    issue: int
    counts: Ints
    totals: Ints
    expected: Floats


def breakdown(columns: Columns, by: str) -> Breakdown:
    values, numbers = columns.groups(by)
    if len(values) > _MOST_VALUES:
        raise OptionError(
            f"There are {len(values):,} different values of {by!r}, and at most {_MOST_VALUES:,} can be compared; "
            "choose a column that many rows share, or a longer period."
        )
    if (numbers < 0).any():
        return Breakdown(by, (*values, BLANK), np.where(numbers < 0, len(values), numbers))
    return Breakdown(by, values, numbers)


def trend(columns: Columns, kept: Mask) -> Breakdown | None:
    """The breakdown by the period that suits the span and number of some documents, if they fall on several days."""
    if columns.dates is None or not (dated := kept & ~np.isnat(columns.dates)).any():
        return None
    span = np.ptp(columns.dates[dated].astype("datetime64[D]").astype(np.int64))
    period = next((period for period, longest in _PERIODS if span <= longest), "month")
    for longer in PERIODS[PERIODS.index(period) + 1 :]:
        now, then = (len(np.unique(columns.groups(each).numbers[dated])) for each in (period, longer))
        if dated.sum() < _LEAST_PER_PERIOD * now and then >= _LEAST_PERIODS:
            period = longer
    values, numbers = columns.groups(period)
    return breakdown(columns, period) if np.ptp(numbers[dated]) and len(values) <= _MOST_VALUES else None


def length_strata(sizes: Floats | Ints, general: Mask) -> Ints:
    """For each document, 0 if it has no subject, and otherwise its quartile of length, from 1."""
    strata: Ints = (1 + np.quantile(sizes, QUARTILES).searchsorted(sizes)) * ~general
    return strata


def differences(
    split: Breakdown,
    members: Sequence[Ints],
    counted: Mask,
    strata: Ints,
    at: int | None = None,
    backed: Sequence[int] = (),
) -> list[Difference]:
    """Where each issue's share of the `counted` documents differs from its share elsewhere, the clearest first.

    Each pair of an issue and a value is tested, or only the value `at`. A difference is also tried within the `strata`,
    such as those of `length_strata`: a wave of longer reviews, or of bare praise, moves every issue's share and says
    nothing of any one. Other evidence says that the issues in `backed` rose, so each of those is tested as if alone.
    """
    known = slice(len(split.values) - (split.values[-1] == BLANK))
    table = np.stack([split.tally(counted & (strata == stratum))[known] for stratum in range(strata.max() + 1)])
    totals = table.sum(axis=0)
    if np.count_nonzero(totals) < 2 or not members:
        return []
    own = [documents[counted[documents]] for documents in members]
    counts = np.stack([split.tally(documents)[known] for documents in own])
    tested = totals > 0 if at is None else np.arange(len(totals)) == at
    passed, found = _beyond_chance(counts, totals, tested), []
    for issue in backed:
        passed[issue] |= tested & binomial_test(counts[issue], totals)[1]
    for issue in np.flatnonzero(passed.any(axis=1)).tolist():
        rates = np.bincount(strata[own[issue]], minlength=len(table)) / np.maximum(table.sum(axis=1), 1)
        tallies = _Tallies(issue, counts[issue], totals, (rates[:, None] * table).sum(axis=0))
        # A low baseline is told as the others' rises, unless they differ from it only when taken together.
        low = baseline(totals) & (counts[issue] * totals.sum() < counts[issue].sum() * totals)
        found += _standing_out(tallies, tested & ~low, passed[issue]) or _standing_out(tallies, low, passed[issue])
    return sorted(found, key=lambda each: each.log_p * (1 if each.share > each.usual else _FALL_WEIGHT))


def baseline(totals: Ints) -> Mask:
    """Among three values or more, one that holds most of the documents is what the others are compared with."""
    most: Mask = (2 * totals > totals.sum()) & (np.count_nonzero(totals) > 2)
    return most


class BinomialTests(NamedTuple):
    """Issues by tested values: a test of each count against the rest."""

    log_p: Floats
    rises: Mask
    sizes: Ints
    chances: Floats

    @classmethod
    def of(cls, counts: Ints, totals: Ints, tested: Mask) -> "BinomialTests":
        log_p, rises = map(np.stack, zip(*(binomial_test(each, totals) for each in counts), strict=True))
        sizes, chances = np.broadcast_arrays(counts.sum(1)[:, None], totals / totals.sum())
        return cls(log_p[:, tested], rises[:, tested], sizes[:, tested], chances[:, tested])

    def surges(self, counts: Ints, factor: float) -> Mask:
        """Whether each of the tested counts is `factor` times its share elsewhere, and beyond chance."""
        log_p, rises, sizes, chances = self
        fewest = np.ceil(sizes * factor * chances / (factor * chances + 1 - chances) - 1e-9).astype(np.int64)
        log_p = log_p * (counts >= fewest) * rises
        found = significant(log_p.ravel(), sizes.ravel(), chances.ravel(), fewest.ravel(), _SURGE_ALARM_RATE)
        return found.reshape(sizes.shape)


def _beyond_chance(counts: Ints, totals: Ints, tested: Mask) -> Mask:
    """Issues by values: whether the count differs from the rest, as a surge or else as any rise or fall."""
    tests = BinomialTests.of(counts, totals, tested)
    log_p, rises, sizes, chances = tests
    # A fall is a high count elsewhere. Where two values are both tested, it is the other's rise.
    sides = [(log_p * rises, chances)]
    if np.count_nonzero(tested) != 2:
        sides.append((log_p * ~rises, 1 - chances))
    logs, odds = (np.ravel(each) for each in zip(*sides, strict=True))
    trials = np.tile(sizes.ravel(), len(sides))
    others = significant(logs, trials, odds, np.ones_like(trials), FALSE_ALARM_RATE - _SURGE_ALARM_RATE)
    passed = np.zeros(counts.shape, np.bool_)
    passed[:, tested] = tests.surges(counts[:, tested], _SURGE) | others.reshape(-1, *sizes.shape).any(axis=0)
    return passed


def _standing_out(tallies: _Tallies, eligible: Mask, passed: Mask) -> list[Difference]:
    """One issue's differences at the eligible values. Each is stated against all the others, so must have `passed`."""
    issue, counts, totals, expected = tallies
    stated, high = binomial_test(counts, totals)
    found, rest = [], totals > 0
    # A value that stands out is set aside, so that it does not make all the others differ the other way.
    for turn in range(min(MOST_VALUES_TOLD, rest.sum() - 1)):
        log_p, rises = binomial_test(counts * rest, totals * rest)
        log_p *= eligible & rest & (rises == high)
        value = int(np.lexsort((~rises, log_p.round(6)))[0])
        if log_p[value] > np.log(FALSE_ALARM_RATE / (rest.sum() if turn else 1)):
            break
        share = float(counts[value] / totals[value])
        usual = float((counts.sum() - counts[value]) / (totals.sum() - totals[value]))
        lower, higher = sorted([share, usual])
        if passed[value] and higher * (1 - lower) >= _LEAST_ODDS_RATIO * lower * (1 - higher):
            holds = _holds(counts * rest, totals * rest, expected * rest, value)
            found.append(Difference(float(max(log_p[value], stated[value])), issue, value, share, usual, holds))
        rest[value] = False
    return found


def _holds(counts: Ints, totals: Ints, expected: Floats, value: int) -> bool:
    """Whether a value's count is also unlike what the strata would give it, by over half as much."""

    def log_ratio(sizes: Ints | Floats) -> float:
        # Half a document on each side keeps the ratio finite.
        own, others = counts[value] + 0.5, counts.sum() - counts[value] + 0.5
        return float(np.log(own / (sizes[value] + 0.5) * (sizes.sum() - sizes[value] + 0.5) / others))

    crude, adjusted = log_ratio(totals), log_ratio(expected * totals.sum() / expected.sum())
    return (
        bool(binomial_test(counts, expected)[0][value] < np.log(FALSE_ALARM_RATE)) and 2 * adjusted * crude > crude**2
    )
