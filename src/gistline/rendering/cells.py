"""The numbers and dates that a table's cells spell, for workbooks and data frames."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice

from gistline.index.groups import are_versions
from gistline.reading.tables import dates
from gistline.reading.tables.ratings import rating_of
from gistline.rendering.comparisons import Rows
from gistline.rendering.listings import Result
from gistline.rendering.tables import columns_for

Value = int | float | datetime
Values = dict[str, Value]
"""What a column's cells stand for. A cell that is not among them is text."""

_SAMPLE = 200  # the filled cells by which a column is taken for text
_EXACT_DIGITS = 15  # all that a spreadsheet keeps of a number
_LONGEST = 60  # No number or date is longer.
_NUMBER = re.compile(r"[-+−]?(?:[0-9]{1,3}(?:,[0-9]{3})+(?=\.)|[0-9]+)(?:\.[0-9]+|,[0-9]{1,2})?(?:[eE][-+][0-9]{1,2})?")
_CODE = re.compile(r"[-+]?0[0-9]|\+[0-9]{7}")
"""A postcode or a telephone number, which would lose its first character."""
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_NAMES_CODES = re.compile(r"(?i:version|release|build|phone|(?<![a-z])(?:id|zip|ver)(?![a-z]))|[a-z]I[dD]\b")
_QUOTED = ("text", "quote", "words", "issue_words", "finding_words", "citation", "document", "heading", "title")
_LABELS = (
    "decided",
    "to_do",
    "discussed",
    "watched",
    "issue",
    "theme",
    "point",
    "finding",
    "findings",
    "cause",
    "period",
)
_WHOLE_DAY = len("2024-05-31")
_CLOCK_TIME = len("2024-05-31T09:30:00")


def typed(result: Result, make: Callable[[], Rows], *, mixed: bool) -> Rows:
    """A table whose columns of numbers or dates hold those. Unless they may be `mixed` with text, all cells must fit.

    The exceptions are the columns of ratings and dates that the result used, where any other cell is a missing value.
    """
    header, distinct = _distinct(make())
    ratings, days = columns_for(result, "rating"), columns_for(result, "date")
    prose = {*_QUOTED, *_LABELS, *columns_for(result, "text", "title", "id")}
    columns: dict[int, Values] = {}
    for place, cells in distinct.items():
        name = str(header[place])
        if name in days:
            values = _dates_as_read(result, name) or _dates(cells)
        elif name in ratings:
            values = _ratings(cells)
        else:
            values = {} if name in prose or _NAMES_CODES.search(name) else _numbers(cells) or _dates(cells)
            values = values if len(values) == len(cells) or (mixed and 2 * len(values) >= len(cells)) else {}
        if values:
            columns[place] = values
    yield header
    for row in islice(make(), 1, None):
        converted = list(row)
        for place, values in columns.items():
            if isinstance(cell := row[place], str):
                converted[place] = values.get(cell, cell if mixed else None)
        yield converted


def _distinct(rows: Rows) -> tuple[Sequence[object], dict[int, set[str]]]:
    """The header, and the different cells of each column that has digits and may not be prose."""
    header = next(rows)
    found: dict[int, set[str]] = {place: set() for place in range(len(header))}
    for row in rows:
        for place, cells in list(found.items()):
            if isinstance(cell := row[place], str) and cell.strip() and cell not in cells:
                cells.add(cell)
                if len(cells) == _SAMPLE and 2 * sum(map(_may_be_value, cells)) < _SAMPLE:
                    del found[place]
    return header, found


def _may_be_value(cell: str) -> bool:
    return len(cell) <= _LONGEST and any(map(str.isdecimal, cell))


def _numbers(cells: Collection[str]) -> Values:
    """None are numbers if any would lose something: a leading zero, a 16th digit, or the zero of version 1.10."""
    written = {cell: cell.strip().replace("−", "-") for cell in cells if _NUMBER.fullmatch(cell.strip())}
    plain = {cell: text.replace(",", "" if "." in text else ".") for cell, text in written.items()}
    decimals = [text for text in plain.values() if "." in text]
    longest = max((len(text.partition(".")[0].lstrip("+-")) for text in plain.values()), default=0)
    if are_versions(decimals) or any(map(_CODE.match, plain.values())) or longest > _EXACT_DIGITS:
        return {}
    are_whole = all(text.lstrip("+-").isdecimal() for text in plain.values())
    return {cell: int(text) if are_whole else float(text) for cell, text in plain.items()}


def _ratings(cells: Collection[str]) -> Values:
    """Ratings such as "4,5" and "4 stars". A scale of words stays as it is."""
    numbers = {cell: rating.number for cell in cells if (rating := rating_of(cell)) and rating.number is not None}
    are_whole = all(float(number).is_integer() for number in numbers.values())
    return {cell: int(number) if are_whole else float(number) for cell, number in numbers.items()}


def _dates_as_read(result: Result, name: str) -> Values:
    """The reader has settled the order of day and month, perhaps on the user's word."""
    return dict(_moments((str(each.columns.get(name)), each.date) for each in result.sources if name in each.columns))


def _dates(cells: Collection[str]) -> Values:
    dated = sorted(cell for cell in cells if len(cell) <= _LONGEST and _YEAR.search(cell) and not cell.isdecimal())
    if not any(map(dates.is_date, dated[:_SAMPLE])):
        return {}
    order = dates.order_of(dated)
    return dict(_moments((cell, dates.iso(cell, order)) for cell in dated if not _NUMBER.fullmatch(cell)))


def _moments(read: Iterable[tuple[str, str | None]]) -> Iterator[tuple[str, datetime]]:
    """Each cell's day and time by its own clock, since a spreadsheet has no time zones."""
    for cell, iso in read:
        if iso and len(iso := str(iso)) >= _WHOLE_DAY:
            with suppress(ValueError):
                yield cell, datetime.fromisoformat(iso[:_CLOCK_TIME])
