"""The sheets of XLS and XLSB files, after Microsoft's [MS-XLS] and [MS-XLSB]. Only fonts are read, and not values."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, dropwhile, pairwise, takewhile
from struct import iter_unpack, unpack_from
from typing import NamedTuple

from gistline.reading.formats.office.containers import Archive
from gistline.reading.tables.sheets.sheet import Font, Sheet, shown_text

Record = tuple[int, bytes]
"""A type and a body."""
_STRUCK = 0x8  # among a font's flags
_SHIFTS = {1: 1, 2: -1}


class _Xlsb:
    """The types of its records, and a flag of its strings."""

    ROW, VALUES, SHARED_VALUE, STRING, FONT, STYLE, SHEET, CELL_STYLES = 0, range(2, 12), 7, 19, 43, 47, 156, 617
    RICH = 0x1


class _Xls:
    """The types of its records, and the flags of its strings."""

    END, FONT, CONTINUE, SHEET, NUMBERS, STYLE, STRINGS, SHARED_VALUE = 0xA, 0x31, 0x3C, 0x85, 0xBD, 0xE0, 0xFC, 0xFD
    PASSWORD = 0x2F
    VALUES = (0x6, SHARED_VALUE, 0x203, 0x204, 0x205, 0x27E)
    WIDE, PHONETIC, RICH = 0x1, 0x4, 0x8


class _String(NamedTuple):
    units: bytes
    """In UTF-16, by whose units the runs count."""
    runs: Sequence[tuple[int, ...]]
    """Where each starts, and its font. Any text before the first is in the cell's font."""


class _Styles(NamedTuple):
    fonts: dict[int, Font]
    """Those that are struck out, raised or lowered, by number."""
    of_cells: list[int]
    """The font of each cell style."""
    strings: dict[int, _String]
    """The shared strings that have runs, by number."""

    def note(self, sheet: Sheet, row: int, column: int, style: int, shared: int | None = None) -> None:
        """Note how a cell is shown, if that is not as it is stored."""
        own = self.of_cells[style] if style < len(self.of_cells) else -1
        if string := self.strings.get(-1 if shared is None else shared):
            parts = [
                (str(string.units[2 * start : 2 * end], "utf-16-le", "replace"), self.fonts.get(font, Font()))
                for (start, font), (end, _) in pairwise([(0, own), *string.runs, (len(string.units), own)])
                if start < end
            ]
            text = shown_text(parts)
        else:
            text = "" if self.fonts.get(own, Font()).is_struck else None
        if text is not None:
            sheet.shown.setdefault(row, {})[column] = text


def _font(body: bytes, shift_at: int) -> Font:
    return Font(bool(body[2] & _STRUCK), _SHIFTS.get(body[shift_at], 0))


def _marked(fonts: Sequence[Font]) -> dict[int, Font]:
    return {number: font for number, font in enumerate(fonts) if font != Font()}


def _number(body: bytes, at: int = 0, size: int = 4) -> int:
    return int.from_bytes(body[at : at + size], "little")


def xlsb_sheets(archive: Archive) -> Iterator[tuple[str, Sheet]]:
    def records(kind: str) -> list[Record]:
        return [each for path in archive.related(book, kind).values() for each in _xlsb_records(archive.bytes(path))]

    book = "xl/workbook.bin"
    formats = records("styles")
    fonts = _marked([_font(body, 6) for kind, body in formats if kind == _Xlsb.FONT])
    of_cells = dropwhile(lambda record: record[0] != _Xlsb.CELL_STYLES, formats)
    styles = _Styles(fonts, [_number(body, 4, 2) for kind, body in of_cells if kind == _Xlsb.STYLE], {})
    strings = (body for kind, body in (records("sharedStrings") if fonts else ()) if kind == _Xlsb.STRING)
    for number, body in enumerate(strings):
        if body[0] & _Xlsb.RICH:
            end = 5 + 2 * _number(body, 1)
            runs = body[end + 4 :][: 4 * _number(body, end)]
            styles.strings[number] = _String(body[5:end], [*iter_unpack("<HH", runs)])

    names = {}
    for body in (body for kind, body in _xlsb_records(archive.bytes(book)) if kind == _Xlsb.SHEET):
        end = 12 + 2 * _number(body, 8)
        names[body[12:end].decode("utf-16-le", "replace")] = body[end + 4 :].decode("utf-16-le", "replace")
    for id, path in archive.related(book, "worksheet").items():
        yield names.get(id, path), _xlsb_sheet(archive.bytes(path), styles)


def _xlsb_sheet(part: bytes, styles: _Styles) -> Sheet:
    sheet, rows, columns, count, row = Sheet(), set(), set(), 0, 0
    for kind, body in _xlsb_records(part):
        if kind == _Xlsb.ROW:
            row = _number(body)
        elif kind in _Xlsb.VALUES:
            rows.add(row)
            columns.add(column := _number(body))
            count += 1
            if styles.fonts:
                shared = _number(body, 8) if kind == _Xlsb.SHARED_VALUE else None
                styles.note(sheet, row, column, _number(body, 4, 3), shared)
    if count:
        sheet.add(rows, columns, count)
    return sheet


def _xlsb_records(part: bytes) -> Iterator[Record]:
    at = 0
    while at < len(part):
        kind, at = _varint(part, at)
        size, at = _varint(part, at)
        yield kind, part[at : at + size]
        at += size


def _varint(part: bytes, at: int) -> tuple[int, int]:
    """A number of up to four bytes with seven bits in each, and where it ends."""
    number = place = 0
    for place, byte in enumerate(part[at : at + 4]):
        number |= (byte & 0x7F) << (7 * place)
        if byte < 0x80:
            break
    return number, at + place + 1


def xls_sheets(stream: bytes) -> Iterator[tuple[str, Sheet]]:
    """The sheets of a workbook stream, if any font is struck out, raised or lowered."""
    book = list(_xls_records(stream, 0))
    if any(kind == _Xls.PASSWORD for kind, _ in book):
        return
    listed = [_font(body, 8) for kind, body in book if kind == _Xls.FONT and len(body) > 8]
    # No font has the number 4.
    if not (fonts := _marked([*listed[:4], Font(), *listed[4:]])):
        return
    table = [*dropwhile(lambda record: record[0] != _Xls.STRINGS, book)]
    parts = [body for _, body in (*table[:1], *takewhile(lambda record: record[0] == _Xls.CONTINUE, table[1:]))]
    of_cells = [_number(body, 0, 2) for kind, body in book if kind == _Xls.STYLE]
    styles = _Styles(fonts, of_cells, {number: each for number, each in enumerate(_xls_strings(parts)) if each.runs})
    for start, entry in {_number(body): body for kind, body in book if kind == _Xls.SHEET}.items():
        sheet = Sheet()
        for kind, body in _xls_records(stream, start):
            if kind in _Xls.VALUES:
                row, column, style = unpack_from("<3H", body)
                styles.note(sheet, row, column, style, _number(body, 6) if kind == _Xls.SHARED_VALUE else None)
            elif kind == _Xls.NUMBERS:
                row, first = unpack_from("<2H", body)
                for column, at in enumerate(range(4, len(body) - 2, 6), first):
                    styles.note(sheet, row, column, _number(body, at, 2))
        yield entry[8:].decode("utf-16-le" if _number(entry, 7, 1) & _Xls.WIDE else "latin-1", "replace"), sheet


def _xls_records(stream: bytes, at: int) -> Iterator[Record]:
    """The records from a place to the end of its part, which is the workbook's own or a sheet's."""
    while at + 4 <= len(stream):
        kind, size = unpack_from("<HH", stream, at)
        if kind == _Xls.END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _xls_strings(parts: Sequence[bytes]) -> Iterator[_String]:
    """The shared strings. Where a part ends within a text, the next says again how wide its characters are."""
    data, ends, at, end = b"".join(parts), accumulate(map(len, parts)), 8, 0
    while at + 3 <= len(data):
        left, flags = unpack_from("<HB", data, at)
        at += 3
        runs = _number(data, at, 2) if flags & _Xls.RICH else 0
        at += 2 * bool(flags & _Xls.RICH)
        phonetic = _number(data, at) if flags & _Xls.PHONETIC else 0
        at += 4 * bool(flags & _Xls.PHONETIC)
        units = b""
        while left and at < len(data):
            while end < at:
                end = next(ends)
            width = 1 + (flags & _Xls.WIDE)
            count = min(left, (end - at) // width)
            piece, at, left = data[at : at + count * width], at + count * width, left - count
            units += piece if width == 2 else piece.decode("latin-1").encode("utf-16-le")
            if left:
                flags, at = _number(data, end, 1), end + 1
        yield _String(units, [*iter_unpack("<HH", data[at : at + 4 * runs])])
        at += 4 * runs + phonetic
