"""Documents by the value of a column, with the values in the order that a person would list them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.errors import OptionError
from gistline.index.ratings import Ratings
from gistline.reading.tables import dates
from gistline.reading.tables.cells import cell_text
from gistline.reading.tables.columns import listed
from gistline.reading.tables.ratings import rating_of

PERIODS = ("day", "week", "month")
_NUMBER = re.compile(r"[-+]?\d{1,300}(?:\.\d+)?")
_VERSION = re.compile(r"\D*\d+\.\d+\.\d{1,3}\b")
_EXACT_FLOATS = 2**53  # From here on, one float stands for several whole numbers.
_WEEKDAY_OF_DAY_ZERO = 3
"""NumPy counts days from a Thursday."""


class Groups(NamedTuple):
    values: tuple[str, ...]
    numbers: NDArray[np.intp]
    """Each document's place in `values`, or -1 where it has no value."""


def by_cell(cells: Sequence[str]) -> Groups:
    """Cells that differ only in letter case or spacing are one value, under its commonest spelling."""
    keys = {cell: _key(cell) for cell, _ in Counter(cells).most_common()}
    spellings: dict[str, str] = {}
    for cell, key in keys.items():
        if key:
            spellings.setdefault(key, " ".join(cell.split()))
    values = _in_order(list(spellings.values()))
    places = {_key(value): at for at, value in enumerate(values)}
    numbers = {cell: places.get(key, -1) for cell, key in keys.items()}
    return Groups(tuple(values), np.fromiter(map(numbers.__getitem__, cells), np.intp, len(cells)))


def by_period(moments: NDArray[np.datetime64], period: str) -> Groups:
    """By day, by month, or by ISO week, which starts on Monday."""
    starts = moments.astype("datetime64[M]" if period == "month" else "datetime64[D]")
    if period == "week":
        starts = starts - ((starts.astype(np.int64) + _WEEKDAY_OF_DAY_ZERO) % 7).astype("timedelta64[D]")
    values, numbers = _numbered(starts, ~np.isnat(starts))
    if period == "week":
        return Groups(tuple("{}-W{:02}".format(*date.isocalendar(day)) for day in values.tolist()), numbers)
    return Groups(tuple(map(str, values)), numbers)


def by_rating(ratings: Ratings) -> Groups:
    if ratings.written is not None:
        return by_cell(ratings.written.tolist())
    values, numbers = _numbered(ratings.values, ~np.isnan(ratings.values))
    return Groups(tuple(ratings.words.get(value) or cell_text(value) for value in values.tolist()), numbers)


def members(groups: Groups, name: str, wanted: Sequence[object]) -> NDArray[np.bool_]:
    """Which documents have any of some values. None or "" stands for a blank."""
    if any(isinstance(value, float) and abs(value) >= _EXACT_FLOATS for value in wanted):
        raise OptionError(f"A float that large has lost digits; give the value for {name!r} as text or a whole number.")
    keys = {_key(cell_text(value)) for value in wanted}
    places = [at for at, value in enumerate(map(_key, groups.values)) if {value, value.removesuffix(".0")} & keys]
    # Failing that, a number matches however it is written. Text does not, since "1.10" and "1.1" are two versions.
    numbers = {Decimal(str(+value)) for value in wanted if isinstance(value, int | float)}
    places = places or [at for at, v in enumerate(groups.values) if _NUMBER.fullmatch(v) and Decimal(v) in numbers]
    found = np.isin(groups.numbers, places + [-1] * ("" in keys))
    if not found.any():
        asked = " or ".join(repr(cell_text(value)) for value in wanted[:5]) or "an empty list of values"
        raise OptionError(f"No row has {asked} for {name!r}; give one of {listed(groups.values)}.")
    return found


def _key(cell: str) -> str:
    return " ".join(cell.casefold().split())


def _numbered(values: NDArray[Any], known: NDArray[np.bool_]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    numbers = np.full(len(values), -1, np.intp)
    distinct, numbers[known] = np.unique(values[known], return_inverse=True)
    return distinct, numbers


def _in_order(values: list[str]) -> list[str]:
    """By size, date, month or step of a scale if all the values have one; else with runs of digits as numbers."""
    values = sorted(values, key=_natural)
    if all(map(_NUMBER.fullmatch, values)):
        return values if are_versions(values) else sorted(values, key=float)
    if any(map(_VERSION.match, values)):
        return values
    order = dates.order_of(values)
    for rank in (lambda value: dates.iso(value, order), dates.month_number, _step):
        if all(map(rank, values)):
            ranks: Mapping[str, Any] = {value: rank(value) for value in values}
            return sorted(values, key=ranks.__getitem__)
    return values


def are_versions(values: list[str]) -> bool:
    """Whether numbers such as 1.9 and 1.10 are versions. Amounts have equally many decimals, or no zero at the end."""
    decimals = [value.partition(".")[2] for value in values]
    return len(set(map(len, decimals))) > 1 and any(len(part) > 1 and part.endswith("0") for part in decimals)


def _step(value: str) -> int | None:
    rating = rating_of(value)
    return rating.step if rating and rating.number is None else None


def _natural(value: str) -> tuple[list[tuple[int, str]], str]:
    parts = re.split(r"([0-9]+)", value.casefold())
    return [(len(part.lstrip("0")), part.lstrip("0")) if at % 2 else (0, part) for at, part in enumerate(parts)], value
