"""What has to be read from a workbook's own parts, since calamine does not give it, or not before it takes memory."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO

from lxml import etree

from gistline.reading.file import CHUNK, Unreadable

SPAN_LIMIT = 2_000_000
"""The most cells from a sheet's first to its last, unless enough of them are filled. Each takes 32 bytes."""
SPARSENESS_LIMIT = 50

Place = tuple[int, int]
"""A row and a column, counted from 0."""

_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*+(?<!/)>(?!</)')
_LONG_VALUE = re.compile(rb"v>-?\d{16}")
_LONG_NUMBER = re.compile(_CELL.pattern + rb"<(?:\w+:)?v>(-?\d{16,30})<")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_BINARY_ROW, _BINARY_CELLS = 0, range(2, 12)
"""The types of XLSB's records for the start of a row, and for cells with values."""


@dataclass
class Sheet:
    merged: list[tuple[Place, Place]] | None = None
    """The first and last cell of each merged range. None where calamine is to give them."""
    long_numbers: dict[int, dict[int, str]] = field(default_factory=dict)
    """Numbers with more digits than a float keeps, by row and column."""
    _rows: tuple[int, ...] = ()
    _columns: tuple[int, ...] = ()
    _filled: int = 0

    def add(self, rows: Sequence[int], columns: Sequence[int], count: int) -> None:
        """Take note of `count` filled cells in these rows and columns."""
        rows, columns = [*self._rows, *rows], [*self._columns, *columns]
        self._rows, self._columns = (min(rows), max(rows)), (min(columns), max(columns))
        self._filled += count

    def check_span(self, name: str) -> None:
        if not self._filled:
            return
        (top, bottom), (left, right) = self._rows, self._columns
        if (bottom - top + 1) * (right - left + 1) > max(SPAN_LIMIT, SPARSENESS_LIMIT * self._filled):
            raise Unreadable(
                f"its sheet {name!r} reaches row {bottom + 1:,} and column {right + 1:,}, which is more cells than "
                "the limit for so few values; delete stray cells far from the table, or save it as CSV"
            )


def sheets_of(content: bytes) -> dict[str, Sheet]:
    """Each sheet by name. The old XLS format gives none: it cannot span more than 17 million cells."""
    if not content.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name.lower(): name for name in archive.namelist()}
        if "content.xml" in parts:
            return dict(_open_sheets(archive.open(parts["content.xml"])))
        binary = [name for key, name in parts.items() if re.fullmatch(r"xl/worksheets/[^/]+\.bin", key)]
        for name in binary:
            _binary_sheet(archive.read(name)).check_span(name.rpartition("/")[2].removesuffix(".bin"))
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts.keys():
            return {}
        book, links = (_parsed(archive.read(parts[key])) for key in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): "xl/" + link.get("Target", "").lstrip("/").removeprefix("xl/") for link in links}
        return {
            sheet.get("name"): _excel_sheet(archive.open(part))
            for sheet in book.iter("{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and (part := parts.get(targets.get(link, "").lower()))
        }


def _parsed(part: bytes) -> etree._Element:
    return etree.fromstring(part, etree.XMLParser(resolve_entities=False))


def _excel_sheet(part: IO[bytes]) -> Sheet:
    sheet, rest = Sheet(), b""
    while chunk := part.read(CHUNK):
        # Cut after a cell, so that none is split between two chunks.
        whole, end, rest = (rest[-CHUNK:] + chunk).rpartition(b"c>")
        if cells := _CELL.findall(whole + end):
            columns, rows = map(set, zip(*cells, strict=True))
            sheet.add([int(row) - 1 for row in rows], list(map(_column_number, columns)), len(cells))
        for column, row, digits in _LONG_NUMBER.findall(whole) if _LONG_VALUE.search(whole) else ():
            sheet.long_numbers.setdefault(int(row) - 1, {})[_column_number(column)] = digits.decode()
    return sheet


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _binary_sheet(part: bytes) -> Sheet:
    sheet, at, row = Sheet(), 0, 0
    rows, columns = [], []
    while at < len(part):
        kind, at = _varint(part, at)
        size, at = _varint(part, at)
        number = int.from_bytes(part[at : at + 4], "little")
        at += size
        if kind == _BINARY_ROW:
            row = number
        elif kind in _BINARY_CELLS:
            rows.append(row)
            columns.append(number)
    if rows:
        sheet.add(rows, columns, len(rows))
    return sheet


def _varint(part: bytes, at: int) -> tuple[int, int]:
    """A number of up to four bytes with seven bits in each, and where it ends."""
    number = place = 0
    for place, byte in enumerate(part[at : at + 4]):
        number |= (byte & 0x7F) << (7 * place)
        if byte < 0x80:
            break
    return number, at + place + 1


def _open_sheets(part: IO[bytes]) -> Iterator[tuple[str, Sheet]]:
    """Calamine loads all of an OpenDocument file as it opens it, so every sheet's span is checked here."""
    merged: list[tuple[Place, Place]] = []
    sheet, row = Sheet(), 0
    tags = (_TABLE + "table", _TABLE + "table-row")
    for _, element in etree.iterparse(part, tag=tags, resolve_entities=False, huge_tree=True):
        if element.tag == tags[0]:
            sheet.merged, name = merged, element.get(_TABLE + "name")
            sheet.check_span(name)
            yield name, sheet
            sheet, row, merged = Sheet(), 0, []
        else:
            height, column, columns = _count(element, "rows-repeated"), 0, []
            for cell in element:
                width = _count(cell, "columns-repeated")
                if len(cell) or any(key.endswith("}value-type") for key in cell.attrib):
                    columns += [column, column + width - 1]
                if (span := _count(cell, "rows-spanned")) > 1:
                    merged.append(((row, column), (row + span - 1, column)))
                column += width
            if columns:
                sheet.add([row, row + height - 1], columns, len(columns) // 2)
            row += height
        element.clear()


def _count(element: etree._Element, name: str) -> int:
    count = element.get(f"{_TABLE}number-{name}", "1")
    return int(count) if count.isdecimal() else 1
