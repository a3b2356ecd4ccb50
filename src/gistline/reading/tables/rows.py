"""One document for each row of a grid, or each record."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import fields, make_dataclass
from functools import lru_cache
from itertools import chain, islice
from urllib.parse import unquote

from gistline.document import Document, Skipped
from gistline.reading.file import Roles
from gistline.reading.tables import dates
from gistline.reading.tables.cells import cells_of, prose_of
from gistline.reading.tables.columns import is_answer, is_missing
from gistline.reading.tables.header import Cells, distinct, split_header
from gistline.reading.tables.roles import roles_of
from gistline.reading.tables.row import Header, Row

SAMPLE = 1000
"""The columns' roles are judged on this many rows, so that the rest can stream."""
_MAX_JUDGED_COLUMNS = 2000  # Records that are keyed by ids could give millions.
_TOTAL = re.compile(r"\s*(?:grand |sub)?totals?:?\s*", re.IGNORECASE)
_PARTITION = re.compile(r"([^\W\d][\w .-]*)=(.*)")

_Unfrozen = make_dataclass(
    "_Unfrozen",
    [(each.name, each.type, copy(each)) for each in fields(Document)],
    slots=True,
    repr=False,
    eq=False,
)
"""`Document`'s fields without its freezing, which makes one five times as slow to build: a third of a row's time."""


class Merged(str):
    """The value of a merged cell, in the rows under its first."""

    __slots__ = ()


def partition_of(path: str) -> dict[str, str]:
    """The columns that the folders just above a file stand for, as in reviews/year=2024/country=GB/part-0.parquet."""
    cells: dict[str, str] = {}
    for folder in reversed(re.split(r"[/\\]", path)[:-1]):
        if (found := _PARTITION.fullmatch(folder)) is None:
            break
        cells = {found[1]: unquote(found[2]).replace("__HIVE_DEFAULT_PARTITION__", "")} | cells
    return cells


def from_grid(
    grid: Callable[[], Iterable[Cells]], wanted: Roles, path: str = "", separator: str = " "
) -> Iterator[Document]:
    """The rows under a header that has to be found. `grid` gives the rows from the start, each time it is called.

    Rows are numbered as a spreadsheet shows them, so titles, the header and empty rows all count.
    """

    def filled() -> Iterator[tuple[int, Cells]]:
        return ((number, row) for number, row in enumerate(grid(), 1) if "".join(row).strip())

    rows = filled()
    numbered = list(islice(rows, SAMPLE))
    head = [row for _, row in numbered]
    if not head:
        return
    names, labels, headers, start = split_header(head, wanted.text)
    width = len(names)
    partition = {name: cell for name, cell in partition_of(path).items() if name not in names}
    added = list(partition.values())
    sample = [row + [""] * (width - len(row)) for row in head[start:]]
    # Rows that are too long have their cells out of place, and would mislead.
    sample = [row[:width] + added for row in [row for row in sample if not any(row[width:])] or sample]
    names, labels = [*names, *partition], [*labels, *partition]
    roles = roles_of(names, sample, wanted, labels)
    texts = [names.index(name) for name in roles.texts]

    def body(numbered: Iterable[tuple[int, Cells]]) -> Iterator[tuple[int, Cells]]:
        for number, row in numbered:
            if row in headers:
                continue
            row = (row if len(row) == width else _fitted(row, width, texts[0], separator)) + added
            has_text = False
            for at in texts:
                if type(row[at]) is Merged:
                    row[at] = ""  # It was said once, however many rows it spans.
                has_text = has_text or bool(row[at].strip())
            if has_text or not any(map(_TOTAL.fullmatch, row[:2])):
                yield number, row

    rest = body(chain(numbered[start:], rows))
    if roles.date and _is_unsettled(roles, (row[names.index(roles.date)] for row in sample)):
        at = names.index(roles.date)
        roles = _settled(roles, (row[at] for _, row in rest))
        rest = body(islice(filled(), start, None))
    header = Header(names, roles)
    for number, row in rest:
        yield _document(header, number, row)


def _fitted(row: Cells, width: int, text: int, separator: str) -> Cells:
    """A row of the header's width. Cells to spare come from separators in a text that was not put in quotes."""
    spare = max((at + 1 - width for at in range(width, len(row)) if row[at].strip()), default=0)
    row = row + [""] * (width - len(row))
    return [*row[:text], separator.join(row[text : text + spare + 1]), *row[text + spare + 1 : width + spare]]


def from_records(
    records: Callable[[], Iterable[object]], wanted: Roles, path: str = ""
) -> Iterator[Document | Skipped]:
    """Records, which may differ in their fields. `records` gives them from the start, each time it is called.

    They are numbered from 1. A `Skipped` among them keeps its number and is passed on.
    """
    partition = partition_of(path)

    def flat() -> Iterator[Mapping[str, str] | Skipped]:
        for record in records():
            if isinstance(record, Skipped):
                yield record
            elif any((cells := cells_of(record)).values()):
                for name, cell in partition.items():
                    cells.setdefault(name, cell)
                yield cells
            else:
                yield {}

    rows = flat()
    head = list(islice(rows, SAMPLE))
    rows = chain(head, rows)
    sample = [cells for cells in head if not isinstance(cells, Skipped)]
    names = list(islice(dict.fromkeys(chain.from_iterable(sample)), _MAX_JUDGED_COLUMNS))
    roles = roles_of(names, [[cells.get(name, "") for name in names] for cells in sample], wanted)
    if roles.date and _is_unsettled(roles, (cells.get(roles.date, "") for cells in sample)):
        name = roles.date
        roles = _settled(roles, (cells.get(name, "") for cells in rows if not isinstance(cells, Skipped)))
        rows = flat()
    header_of = lru_cache(maxsize=SAMPLE)(lambda names: Header(names, roles))
    for number, cells in enumerate(rows, 1):
        if isinstance(cells, Skipped):
            yield cells
        elif cells:
            yield _document(header_of(tuple(cells)), number, list(cells.values()))


def from_columns(
    names: Sequence[str],
    batches: Callable[[], Iterable[Sequence[Sequence[str]]]],
    wanted: Roles,
    path: str = "",
    *,
    keep_empty: bool = False,
) -> Iterator[Document]:
    """Rows that come as batches of columns, numbered from 1. `batches` gives them from the start on each call."""
    partition = {name: cell for name, cell in partition_of(path).items() if name not in names}
    names, added = distinct([*names, *partition]), tuple(partition.values())

    def body() -> Iterator[tuple[int, Sequence[str]]]:
        rows = enumerate(chain.from_iterable(zip(*batch, strict=True) for batch in batches()), 1)
        return ((number, row + added) for number, row in rows if keep_empty or any(row))

    sample = [row for _, row in islice(body(), SAMPLE)]
    roles = roles_of(names, sample, wanted)
    if roles.date and _is_unsettled(roles, (row[names.index(roles.date)] for row in sample)):
        at = names.index(roles.date)
        roles = _settled(roles, (row[at] for _, row in body()))
    header = Header(names, roles)
    for number, row in body():
        yield _document(header, number, row)


def _is_unsettled(roles: Roles, cells: Iterable[str]) -> bool:
    """Whether the sample leaves open if the day or the month comes first, so that later rows have to tell."""
    return roles.date_order is None and any(map(dates.has_order, cells))


def _settled(roles: Roles, cells: Iterable[str]) -> Roles:
    return roles._replace(date_order=dates.order_of(cells))


def _document(header: Header, number: int, cells: Sequence[str]) -> Document:
    roles = header.roles
    id, title, link, date = map(str.strip, header.fields([*cells, ""]))
    if roles.more_texts:
        text, parts = _joined((name, prose_of(cells[at])) for name, at in header.texts)
    else:
        text, parts = "" if header.text is None else prose_of(cells[header.text]), ()
    document = _Unfrozen(
        text,
        id or (f"row {number}" if roles.id else str(number)),
        prose_of(title) if title else None,
        link=link or None,
        date=dates.iso(date, roles.date_order) or (None if is_missing(date) else date) if date else None,
        row=number,
        columns=Row(header, cells),
        parts=parts,
    )
    document.__class__ = Document
    return document  # type: ignore[no-any-return]


def _joined(cells: Iterable[tuple[str, str]]) -> tuple[str, tuple[tuple[str, int, int], ...]]:
    """The answers among some named cells as one text, and where each stands in it."""
    text, parts = "", []
    for name, cell in cells:
        if is_answer(cell):
            text = f"{text}\n\n{cell}" if text else cell
            parts.append((name, len(text) - len(cell), len(text)))
    return text, tuple(parts)
