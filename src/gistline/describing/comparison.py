"""Comparing issues across a column's values: their counts, and the differences that chance does not explain."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from gistline.errors import OptionError
from gistline.index.columns import Columns
from gistline.text.flags import Floats, Ints, Mask

BLANK = "(blank)"
FALSE_ALARM_RATE = 0.05
"""The chance of reporting any change at all where there is none."""
_LEAST_RATIO = 1.25  # in a large table a smaller difference can be certain, and still not matter
_MOST_CHANGES_AN_ISSUE = 3
_FALL_WEIGHT = 0.5  # a fall ranks beside a rise only if it is far clearer
_QUARTILES = 0.25, 0.5, 0.75
_MOST_VALUES = 5000
_PERIODS = (("day", 21), ("week", 183))  # each with the longest span, in days, that it is chosen for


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
    """The breakdown by the period that suits the span of some documents' dates, if they fall on several days."""
    if columns.dates is None or not (dated := kept & ~np.isnat(columns.dates)).any():
        return None
    span = np.ptp(columns.dates[dated].astype("datetime64[D]").astype(np.int64))
    period = next((period for period, longest in _PERIODS if span <= longest), "month")
    values, numbers = columns.groups(period)
    return breakdown(columns, period) if np.ptp(numbers[dated]) and len(values) <= _MOST_VALUES else None


def length_strata(sizes: Floats | Ints, general: Mask) -> Ints:
    """For each document, 0 if it has no subject, and otherwise its quartile of length, from 1."""
    strata: Ints = (1 + np.quantile(sizes, _QUARTILES).searchsorted(sizes)) * ~general
    return strata


def differences(split: Breakdown, members: Sequence[Ints], counted: Mask, strata: Ints) -> list[Difference]:
    """Where each issue's share of the `counted` documents differs from its share elsewhere, the clearest first.

    Each pair of an issue and a value is tested, with Bonferroni's correction for their number. A difference must also
    hold within the `strata`, such as those of `length_strata`: a wave of longer reviews, or of bare praise, moves every
    issue's share and says nothing of any one.
    """
    known = slice(len(split.values) - (split.values[-1] == BLANK))
    table = np.stack([split.tally(counted & (strata == stratum))[known] for stratum in range(strata.max() + 1)])
    totals = table.sum(axis=0)
    compared = int(np.count_nonzero(totals))
    if compared < 2:
        return []
    # With two values, one's rise and the other's fall are the same comparison.
    threshold = np.log(FALSE_ALARM_RATE / (len(members) * (compared if compared > 2 else 1)))
    # A value that holds most of the documents is what the others are compared with.
    baseline = (2 * totals > totals.sum()) & (compared > 2)
    found = []
    for issue, documents in enumerate(members):
        own = documents[counted[documents]]
        counts = split.tally(own)[known]
        rates = np.bincount(strata[own], minlength=len(table)) / np.maximum(table.sum(axis=1), 1)
        tallies = _Tallies(issue, counts, totals, (rates[:, None] * table).sum(axis=0))
        # A low baseline is told as the others' rises, unless they differ from it only when taken together.
        low = baseline & (counts * totals.sum() < counts.sum() * totals)
        found += _standing_out(tallies, ~low, threshold) or _standing_out(tallies, low, threshold)
    return sorted(found, key=lambda each: each.log_p * (1 if each.share > each.usual else _FALL_WEIGHT))


def _standing_out(tallies: _Tallies, eligible: Mask, threshold: float) -> list[Difference]:
    """One issue's differences at the eligible values. `threshold` is the log of the highest p-value that counts."""
    issue, counts, totals, expected = tallies
    stated = _binomial_test(counts, totals)[0]
    found, rest = [], totals > 0
    # A value that stands out is set aside, so that it does not make all the others differ the other way.
    for _ in range(min(_MOST_CHANGES_AN_ISSUE, rest.sum() - 1, eligible.sum())):
        overall, rises = _binomial_test(counts * rest, totals * rest)
        adjusted, rises_too = _binomial_test(counts * rest, expected * rest)
        log_p = np.maximum(overall, adjusted) * (eligible & (rises == rises_too))
        value = int(np.lexsort((~rises, log_p.round(6)))[0])
        share = float(counts[value] / max(totals[value], 1))
        usual = float((counts.sum() - counts[value]) / max(totals.sum() - totals[value], 1))
        if log_p[value] >= threshold or (share > usual) != rises[value]:
            break
        # A change is stated against all the other values, and so has to hold against them too.
        if stated[value] < threshold and max(share, usual) >= _LEAST_RATIO * min(share, usual):
            found.append(Difference(float(max(log_p[value], stated[value])), issue, value, share, usual))
        rest[value] = False
    return found


def _binomial_test(counts: Ints, totals: Ints | Floats) -> tuple[Floats, Mask]:
    """For each value, the log of a two-sided p-value for its part of the counts, and whether that part is high.

    If the value makes no difference, each of an issue's documents has it as often as any document does.
    """
    from scipy.special import bdtr, bdtrc, rel_entr

    size, chance = int(counts.sum()), totals / (totals.sum() or 1)
    rises = counts > size * chance
    tail = np.where(rises, bdtrc(counts - 1, size, chance), bdtr(counts, size, chance))
    # Where the tail is too small for a float, Chernoff's bound on it still tells the clearer change.
    bound = -(rel_entr(counts, size * chance) + rel_entr(size - counts, size * (1 - chance)))
    with np.errstate(divide="ignore"):
        return np.where(tail > 0, np.log(np.minimum(2 * tail, 1)), bound), rises
