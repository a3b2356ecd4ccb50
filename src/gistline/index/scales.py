"""Which scale each rating is on, where the rows come from several tables or state several scales."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gistline.reading.file import Roles
from gistline.reading.tables.ratings import Scale, rating_of, scale_of

Cell = tuple[int, str]
"""The number of a column, and a cell in it."""

_CHANCE = 0.05
"""A table has a shorter scale than the rest if its ratings would all be so low by no more than this chance."""


class RatingColumn(NamedTuple):
    origin: str | None
    roles: Roles

    @property
    def label(self) -> str:
        return self.roles.rating_label or self.roles.rating or ""


class Part(NamedTuple):
    """Some cells that are on one scale."""

    scale: Scale
    values: dict[Cell, float]
    is_assumed: bool = False
    """Its ratings would fit a shorter scale, but are too few to tell."""


def scaled_parts(columns: Sequence[RatingColumn], counts: Mapping[Cell, int]) -> list[Part]:
    """The cells that are ratings, by scale. One that is only inferred yields to a longer one that fits as well."""
    by_column: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for (column, cell), count in counts.items():
        by_column[column][cell] = count
    parts, words = [], []
    for column, cells in by_column.items():
        label = columns[column].label
        if (scale := scale_of(label, cells)) and scale.is_words:
            words += [(column, cell) for cell in cells]
        else:
            found = (_part(label, [(column, cell) for cell in own], counts) for own in _by_top(cells))
            parts += [part for part in found if part and not part.scale.is_words]
    parts = [_widened(part, parts, counts) for part in parts]
    # Words mean the same in any table, so they share one scale.
    return [*parts, shared] if words and (shared := _part("", words, counts)) else parts


def _by_top(cells: Counter[str]) -> Iterable[list[str]]:
    """A column's ratings by the top that they state. If most state one, the others are taken to share it."""
    ratings = {cell: rating for cell in cells if (rating := rating_of(cell))}
    tops: Counter[int | None] = Counter()
    for cell, rating in ratings.items():
        tops[rating.top] += cells[cell]
    groups: defaultdict[int | None, list[str]] = defaultdict(list)
    for cell, rating in ratings.items():
        if not rating.top or (rating.number or 0) <= rating.top:
            groups[rating.top or tops.most_common(1)[0][0]].append(cell)
    return groups.values()


def _part(label: str, keys: Sequence[Cell], counts: Mapping[Cell, int]) -> Part | None:
    cells: Counter[str] = Counter()
    for key in keys:
        cells[key[1]] += counts[key]
    scale = scale_of(label, cells)
    if scale is None or not scale.values:
        return None
    return Part(scale, {key: scale.values[key[1]] for key in keys if key[1] in scale.values})


def _length(part: Part) -> tuple[float, float]:
    return part.scale.high, -part.scale.low


def _widened(part: Part, parts: Sequence[Part], counts: Mapping[Cell, int]) -> Part:
    """A part on the longest scale, if nothing shows that its own is another."""
    own, other = part.scale, max(parts, key=_length).scale
    if bool(own.low_is_best) != bool(other.low_is_best) or min(part.values.values()) < other.low:
        return part
    if own.high < other.high:
        rest = [
            (value, counts[key])
            for each in parts
            if each.scale.high == other.high
            for key, value in each.values.items()
        ]
        # Laplace's rule keeps a few high ratings from ruling out low ones.
        low_share = (sum(count for value, count in rest if value <= own.high) + 1) / (sum(n for _, n in rest) + 2)
        if own.is_stated or low_share ** sum(counts[key] for key in part.values) < _CHANCE:
            return _starting_alike(part, parts)
    return Part(own._replace(low=other.low, high=other.high), part.values, is_assumed=own.high < other.high)


def _starting_alike(part: Part, parts: Sequence[Part]) -> Part:
    """A table in which nobody gave 0 is on the scale of one that ends where it does and has a 0."""
    low = min(each.scale.low for each in parts if each.scale.high == part.scale.high)
    return part._replace(scale=part.scale._replace(low=low))


def converted(value: float, source: Scale, target: Scale) -> float:
    """The rating that stands as far from the worst to the best on another scale."""
    if source.ends == target.ends:
        return value
    share = (value - source.low) / (source.high - source.low)
    share = share if bool(source.low_is_best) == bool(target.low_is_best) else 1 - share
    return target.low + share * (target.high - target.low)
