"""What a comparison knows of each row, and the figures that it states."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import numpy as np

from gistline.describing.comparison import BLANK, Breakdown
from gistline.results import NOW, Period
from gistline.support.arrays import Floats, Ints, Mask

_LOW = 0.4  # of the scale from its worst end: one or two stars of five, or up to four of ten
_Rating = TypeVar("_Rating", float, Floats)
Scale = tuple[float, float]
"""The worst rating and the best."""


class Evidence(NamedTuple):
    """An entry for each row of a table, or of two periods' tables in turn."""

    counted: Mask
    weighed: Mask
    """It is counted, and is not a further copy in a flood."""
    members: Mapping[str, Ints]
    """The rows of each code, by its id."""
    words: Ints
    bare: Ints
    """1 for bare praise, -1 for bare blame, and otherwise 0."""
    ratings: Floats
    """From 0 for the worst to 1 for the best, or NaN."""

    @property
    def lows(self) -> Floats:
        """1 for a low rating and 0 for another, or NaN."""
        return np.where(np.isnan(self.ratings), np.nan, self.ratings <= _LOW + 1e-9)

    def having(self, id: str) -> Mask:
        return np.bincount(self.members[id], minlength=len(self.counted)) > 0

    def then(self, later: "Evidence") -> "Evidence":
        """These rows followed by others, with the codes that both have."""
        shift = len(self.counted)
        members = {id: np.concatenate([rows, later.members[id] + shift]) for id, rows in self.members.items()}
        pairs = zip(self._fields, self, later, strict=True)
        return Evidence(members=members, **{name: np.concatenate([a, b]) for name, a, b in pairs if name != "members"})


class Comparison(NamedTuple):
    """Rows by a column's values, or by two periods."""

    rows: Evidence
    split: Breakdown
    compared: Mask
    """The counted rows that have a value."""
    tested: Mapping[str, Ints]
    """By each code that is tested, the rows that are evidence of a change."""
    before: Period | None = None
    """Of two periods, the earlier one's figures, which are exact even where `rows` has only a sample of it."""
    backed: frozenset[str] = frozenset()
    """The findings whose point has surged in any words, so that their own rise needs no correction for many tests."""

    @classmethod
    def of_periods(cls, earlier: Evidence, now: Evidence, tested: Mapping[str, Ints], before: Period) -> "Comparison":
        rows, numbers = earlier.then(now), np.repeat([0, 1], [len(earlier.counted), len(now.counted)])
        return cls(rows, Breakdown("period", ("before", NOW), numbers), rows.counted, tested, before)

    @classmethod
    def across(cls, rows: Evidence, split: Breakdown) -> "Comparison":
        """Rows with a blank cell are compared with none."""
        blank = split.numbers == len(split.values) - 1 if split.values[-1] == BLANK else False
        # The rows that are not counted may have values that were left out.
        numbered = split._replace(numbers=split.numbers * rows.counted)
        return cls(rows, numbered, rows.counted & np.logical_not(blank), rows.members)

    @property
    def weighed(self) -> Mask:
        return self.compared & self.rows.weighed

    @property
    def at(self) -> int | None:
        """The one value that is told of, if the other is the past."""
        return 1 if self.before else None

    def tally(self, rows: Ints) -> Ints:
        """How many of some rows are weighed at each value."""
        return self.split.tally(rows[self.weighed[rows]])

    def means(self, numbers: Floats | Mask, value: int, among: Mask | None = None) -> tuple[float, float]:
        """Their mean at a value and at the others. NaN stands for a missing number, and for no mean."""
        known, here = (self.compared if among is None else among) & ~np.isnan(numbers), self.split.numbers == value
        own, others = numbers[known & here], numbers[known & ~here]
        return float(own.mean()) if len(own) else np.nan, float(others.mean()) if len(others) else np.nan

    def shares(self, id: str, value: int) -> tuple[float, float]:
        """A code's share at a value, and its usual share."""
        share, usual = self.means(self.rows.having(id), value)
        exact = self.before.counts.get(id) if self.before else None
        return share, exact / self.before.rows if self.before and exact is not None else usual


def on_scale(part: _Rating, scale: Scale) -> _Rating:
    """A rating from 0 to 1 as one on a scale."""
    return scale[0] + part * (scale[1] - scale[0])


def off_scale(rating: _Rating, scale: Scale) -> _Rating:
    return (rating - scale[0]) / (scale[1] - scale[0])
