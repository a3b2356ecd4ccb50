"""One document for each row of a grid, or each record."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import NamedTuple

from gistline.document import Document, Skipped
from gistline.reading.decoding import COLOUR_CODE
from gistline.reading.file import Unreadable
from gistline.reading.tables import columns
from gistline.reading.tables.header import Row, split_header

# The columns' roles are judged on this many rows, so that the rest can stream.
SAMPLE = 1000

_ODD = re.compile(r"[<&\x00-\x08\r\x0e-\x1f\xa0]")
_BREAK = re.compile(r"(?:<(?:br|/?p|/?div|/?li|/?ul|/?ol)(?: [^<>]*)?/?>\s*+)+", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|img)(?: [^<>]*=[^<>]*)?/?>|[\x00-\x08\x0e-\x1f]|_x000D_",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,8};")
_TOTAL = re.compile(r"\s*(?:grand |sub)?totals?:?\s*", re.IGNORECASE)


class Roles(NamedTuple):
    """The names of the columns that fill a document's fields."""

    text: str
    id: str | None
    title: str | None
    link: str | None
    date: str | None

    @classmethod
    def of(cls, names: Sequence[str], sample: Sequence[Sequence[str]], wanted: str | None) -> "Roles":
        if not sample:
            raise Unreadable("it has no rows of data; check the export")
        text = columns.text_column(names, sample, wanted)
        title, link, date = (
            columns.named_column(names, pattern)
            for pattern in (columns.TITLE_NAME, columns.LINK_NAME, columns.DATE_NAME)
        )
        # A title that many rows share is the product's, not the row's.
        if title is not None and len({row[title] for row in sample}) * 2 <= len(sample):
            title = None
        others = (columns.id_column(names, sample), title, link, date)
        return cls(names[text], *(None if at is None or at == text else names[at] for at in others))

    def document(self, number: int, cells: Mapping[str, str]) -> Document:
        id, title, link, date = [name and cells.get(name, "").strip() for name in self[1:]]
        return Document(
            _prose(cells.get(self.text, "")),
            id or (f"row {number}" if self.id else str(number)),
            _prose(title) if title else None,
            link=link or None,
            date=date or None,
            row=number,
            columns=cells,
        )


def from_grid(grid: Iterable[Row], wanted: str | None, separator: str = " ") -> Iterator[Document]:
    """Rows are numbered as a spreadsheet shows them, so titles, the header and empty rows all count."""
    rows = ((number, row) for number, row in enumerate(grid, 1) if "".join(row).strip())
    numbered = list(islice(rows, SAMPLE))
    head = [row for _, row in numbered]
    if not head:
        return
    names, start = split_header(head, wanted)
    width = len(names)
    header = head[start - 1] if start and names[-1] != f"column {width}" else None
    sample = [row + [""] * (width - len(row)) for row in head[start:]]
    # Rows that are too long have their cells out of place, and would mislead.
    roles = Roles.of(names, [row for row in sample if not any(row[width:])] or sample, wanted)
    text = names.index(roles.text)
    for number, row in chain(numbered[start:], rows):
        if row == header:
            continue
        if len(row) != width:
            row = _fitted(row, width, text, separator)
        if row[text].strip() or not any(map(_TOTAL.fullmatch, row[:2])):
            yield roles.document(number, dict(zip(names, row, strict=True)))


def _fitted(row: Row, width: int, text: int, separator: str) -> Row:
    """A row of the header's width. Cells to spare come from separators in a text that was not put in quotes."""
    spare = max((at + 1 - width for at in range(width, len(row)) if row[at].strip()), default=0)
    row = row + [""] * (width - len(row))
    return [*row[:text], separator.join(row[text : text + spare + 1]), *row[text + spare + 1 : width + spare]]


def from_records(records: Iterable[object], wanted: str | None) -> Iterator[Document | Skipped]:
    """Records are numbered from 1. A `Skipped` among them keeps its number and is passed on."""
    flat = (record if isinstance(record, Skipped) else _cells(record) for record in records)
    head = list(islice(flat, SAMPLE))
    sample = [cells for cells in head if not isinstance(cells, Skipped)]
    names = list(islice(dict.fromkeys(chain.from_iterable(sample)), 2000))
    roles = Roles.of(names, [[cells.get(name, "") for name in names] for cells in sample], wanted)
    for number, cells in enumerate(chain(head, flat), 1):
        if isinstance(cells, Skipped):
            yield cells
        elif any(cells.values()):
            yield roles.document(number, cells)


def _cells(record: object, prefix: str = "") -> dict[str, str]:
    """A record's values by name, with nested names joined by dots."""
    if not isinstance(record, dict):
        return {"text": cell_text(record)}
    cells: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            cells |= _cells(value, f"{prefix}{key}.")
        else:
            cells[prefix + key] = value if type(value) is str else cell_text(value)
    return cells


def cell_text(value: object) -> str:
    """A value as a spreadsheet would show it."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, list):
        if all(isinstance(item, str) for item in value):
            return ("\n\n" if any(len(item) > 40 for item in value) else ", ").join(value)
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def _prose(cell: str) -> str:
    """A cell without the HTML, colour codes and padding that exports leave in it."""
    if _ODD.search(cell) or "_x000D_" in cell:
        cell = "\n\n".join(part.strip() for part in _BREAK.split(_MARKUP.sub("", COLOUR_CODE.sub("", cell))))
        cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell).replace("\r\n", "\n").replace("\r", "\n")
        cell = cell.replace("\xa0", " ")
    return cell.strip()
