"""Documents' ratings as numbers, and which way their scale runs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gistline.index.scales import Cell, Part, RatingColumn, converted, scaled_parts
from gistline.reading.tables.columns import is_answer
from gistline.reading.tables.ratings import WORD_STEPS, Scale, normalized, rating_of

_LONGEST_EXAMPLE = 40  # characters of a cell in a note
_MIN_CORRELATION = 0.15
_MIN_Z = 2.5
"""A scale is turned round only when tone falls as ratings rise this clearly, and by this many standard errors."""


@dataclass(frozen=True, eq=False)
class Ratings:
    values: NDArray[np.float64]
    """Each document's rating on this scale, or NaN. Words count up from the worst."""
    low: float
    high: float
    low_is_best: bool = False
    is_stated: bool = False
    """Whether the table or the user said which end is best."""
    words: Mapping[float, str] = field(default_factory=dict)
    """The table's words for each value, on a scale of words."""
    notes: tuple[str, ...] = ()
    """What a reader should be told of ratings that were left out or converted."""
    written: NDArray[np.object_] | None = None
    """Where several scales were put on this one, each document's rating on its own, such as "8 of 10"."""

    @property
    def best(self) -> float:
        return self.low if self.low_is_best else self.high

    @property
    def worst(self) -> float:
        return self.high if self.low_is_best else self.low

    @property
    def scaled(self) -> NDArray[np.float64]:
        """From -1 for the worst end of the scale to 1 for the best, or NaN."""
        return (self.values - self.worst) / (self.best - self.worst) * 2 - 1

    def oriented(self, tones: ArrayLike) -> "Ratings":
        """These ratings, with the low end as the best if the texts' tones clearly say so.

        There is one tone for each document: positive for praise, negative for a complaint, and 0 or NaN if unknown.
        """
        known = np.nan_to_num(np.asarray(tones, float))
        both = (known != 0) & ~np.isnan(self.values)
        values, known = self.values[both], known[both]
        if self.is_stated or not len(values) or not np.ptp(values) or not np.ptp(known):
            return self
        correlation = float(np.corrcoef(values, known)[0, 1])
        return replace(self, low_is_best=-correlation > max(_MIN_CORRELATION, _MIN_Z / len(values) ** 0.5))

    def of(self, kept: NDArray[np.bool_] | NDArray[np.signedinteger[Any]]) -> "Ratings":
        """Some of the documents' ratings, on the same scale."""
        return replace(self, values=self.values[kept], written=None if self.written is None else self.written[kept])


def ratings_of(columns: Sequence[RatingColumn], of_rows: Iterable[int], cells: Iterable[str]) -> Ratings | None:
    """The ratings in some cells, given which of the columns each is in.

    Each file's column has its own scale, and so have cells that state theirs. Where these differ, all the ratings are
    put on the scale that has the most.
    """
    places: dict[tuple[int, str], int] = {}
    rows = np.fromiter((places.setdefault(key, len(places)) for key in zip(of_rows, cells, strict=True)), np.intp)
    counts = dict(zip(places, np.bincount(rows).tolist(), strict=True))
    parts = scaled_parts(columns, counts)
    if not parts:
        return None
    sizes: Counter[tuple[float, float, bool]] = Counter()
    for part in parts:
        sizes[part.scale.ends] += sum(counts[key] for key in part.values)
    main = next(part.scale for part in parts if part.scale.ends == max(sizes, key=lambda ends: (sizes[ends], ends)))
    values = {key: converted(value, part.scale, main) for part in parts for key, value in part.values.items()}
    notes = [_dropped({key: count for key, count in counts.items() if key not in values})]
    words, written = _words(values), None
    if len(sizes) > 1:
        notes.append(_pooled(parts, main))
        spelled = {key: f"{value:g} of {part.scale.high:g}" for part in parts for key, value in part.values.items()}
        words, written = {}, np.array([spelled.get(key, "") for key in places], object)[rows]
    elif words and main.high < WORD_STEPS:
        steps = ", ".join(f"{words[value]!r} as {value:g}" for value in sorted(words))
        notes.append(f"A mean rating counts {steps}.")
    if assumed := [part for part in parts if part.is_assumed]:
        count = sum(counts[key] for part in assumed for key in part.values)
        notes.append(
            f"{count:,} low ratings that state no scale were taken to be out of {assumed[0].scale.high:g}; "
            "if they are not, put the scale in their column's name, such as 'Rating (1-5)'."
        )
    best = next(filter(None, (column.roles.best_rating for column in columns)), None)
    low_is_best = best == "low" if best else main.low_is_best
    return Ratings(
        np.array([values.get(key, np.nan) for key in places])[rows],
        main.low,
        main.high,
        bool(low_is_best),
        low_is_best is not None,
        words,
        tuple(filter(None, notes)),
        written,
    )


def why_unused(name: str, cells: Iterable[str]) -> tuple[str, ...]:
    """The note on a column that is called a rating and gave none, if its cells are the cause."""
    unread = (cell for cell in map(str.strip, cells) if is_answer(cell) and not rating_of(cell))
    if (example := next(unread, None)) is None:
        return ()
    shown = example[:_LONGEST_EXAMPLE]
    return (f"The column {name!r} was not used, and has cells that are no ratings, as in {shown!r}.",)


def _words(values: Mapping[Cell, float]) -> dict[float, str]:
    words: dict[float, dict[str, str]] = {}
    for (_, cell), value in values.items():
        if (rating := rating_of(cell)) and rating.number is None:
            words.setdefault(value, {}).setdefault(normalized(cell), cell.strip().rstrip("."))
    return {value: " or ".join(spellings.values()) for value, spellings in words.items()}


def _dropped(counts: Mapping[Cell, int]) -> str:
    filled = {key: count for key, count in counts.items() if is_answer(key[1].strip())}
    if not filled:
        return ""
    example = max(filled, key=filled.__getitem__)[1].strip()[:_LONGEST_EXAMPLE]
    return f"{sum(filled.values()):,} of the ratings could not be read or fit no scale, as in {example!r}."


def _pooled(parts: Sequence[Part], main: Scale) -> str:
    def named(scale: Scale) -> str:
        return "{:g} to {:g}".format(*((scale.high, scale.low) if scale.low_is_best else (scale.low, scale.high)))

    others = dict.fromkeys(named(part.scale) for part in parts if part.scale.ends != main.ends)
    return f"Ratings from {' and from '.join(others)} were converted to the others' scale, {named(main)}."
