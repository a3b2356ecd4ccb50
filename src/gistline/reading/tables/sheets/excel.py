"""The sheets of XLSX files."""

import io
import re
from collections.abc import Iterator
from operator import itemgetter

from lxml import etree
from lxml.etree import Element

from gistline.reading.file import CHUNK, EXPANSION_LIMIT, SIZE_LIMIT
from gistline.reading.formats.office.containers import Archive, attributes_of
from gistline.reading.tables.sheets.sheet import SPAN_LIMIT, SPARSENESS_LIMIT, Font, Sheet, shown_text

_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^>]*+(?<!/)>(?!</)')
_SHARED = re.compile(rb't="s"[^>]*+>\s*+<(?:\w+:)?v>(\d+)')
_STRING_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si ?/>")
_MARKS = (b"<strike", b":strike", b"vertAlign")
_LONG_VALUE = re.compile(rb"v>-?\d{16}")
_ONE_LETTER_COLUMNS = 26  # A to Z
_SHIFTS = {"superscript": 1, "subscript": -1}


def sheets(archive: Archive, packed: int) -> Iterator[tuple[str, Sheet]]:
    """The visible sheets of an XLSX file of `packed` bytes."""
    book = archive.main_part("xl/workbook.xml")
    paths = archive.related(book, "worksheet")
    strings = b"".join(map(archive.markup, archive.related(book, "sharedStrings").values()))
    longest = max(map(len, strings.split(b"</si>")))
    marked = _marked_strings(strings) if _has_marks(strings) else {}
    struck = {style for path in archive.related(book, "styles").values() for style in _struck(archive.xml(path))}
    for entry in map(attributes_of, archive.xml(book).iter("{*}sheet")):
        if entry.get("id") in paths and entry.get("state", "visible") == "visible":
            part = archive.markup(paths[entry["id"]])
            sheet = Sheet() if _is_surely_small(part, longest, packed) else _measured(part, strings)
            if marked or struck or _has_marks(part) or _LONG_VALUE.search(part):
                _note_shown(sheet, part, marked, struck)
            yield entry.get("name", ""), sheet


def _has_marks(part: bytes) -> bool:
    return any(mark in part for mark in _MARKS)


def _is_surely_small(part: bytes, longest_string: int, packed: int) -> bool:
    """Whether quick upper bounds are within the limits, as most sheets' are, so that no cell need be measured."""
    span = max(SPAN_LIMIT, SPARSENESS_LIMIT * part.count(b"</v>"))
    row_digits = len(str(span // _ONE_LETTER_COLUMNS))
    is_compact = not re.search(rb' r="[A-Z](?:[A-Z]|\d{%d})' % row_digits, part)
    return is_compact and part.count(b't="s"') * longest_string <= min(SIZE_LIMIT, EXPANSION_LIMIT * packed)


def _measured(part: bytes, strings: bytes) -> Sheet:
    """A sheet's extent, and the size of the shared strings that it uses. Patterns find them faster than a parser."""
    sheet, start, lengths = Sheet(), 0, list(map(len, _STRING_END.split(strings)))
    while start < len(part):
        end = part.find(b"c>", start + CHUNK) + 1 or len(part)
        if cells := _CELL.findall(part, start, end):
            columns, rows = (set(map(itemgetter(at), cells)) for at in (0, 1))
            sheet.add((int(row) - 1 for row in rows), map(_column_number, columns), len(cells))
        sheet.size += sum(lengths[at] for at in map(int, _SHARED.findall(part, start, end)) if at < len(lengths))
        start = end
    return sheet


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _elements(part: bytes, name: str) -> Iterator[Element]:
    """A part's elements of one name. Each is dropped once it has been seen."""
    for _, element in etree.iterparse(io.BytesIO(part), tag="{*}" + name, resolve_entities=False, huge_tree=True):
        yield element
        element.clear()


def _marked_strings(strings: bytes) -> dict[str, str]:
    shown = enumerate(map(_shown, _elements(strings, "si")))
    return {str(number): text for number, text in shown if text is not None}


def _is_struck(font: Element | None) -> bool:
    strike = None if font is None else font.find("{*}strike")
    return strike is not None and strike.get("val") not in ("0", "false")


def _struck(styles: Element) -> set[str]:
    """The numbers of the cell styles whose font is struck out."""
    fonts = {str(number) for number, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    return {str(n) for n, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")) if style.get("fontId") in fonts}


def _shown(string: Element) -> str | None:
    """A string in which some run is struck out, raised or lowered. None for any other."""
    parts = []
    for run in string.iterfind("{*}r"):
        shift = _SHIFTS.get(attributes_of(run.find("{*}rPr/{*}vertAlign")).get("val", ""), 0)
        parts.append((run.findtext("{*}t", ""), Font(_is_struck(run.find("{*}rPr")), shift)))
    return shown_text(parts)


def _note_shown(sheet: Sheet, part: bytes, marked: dict[str, str], struck: set[str]) -> None:
    for row in _elements(part, "row"):
        for cell in row:
            value, kind, shown = cell.findtext("{*}v", ""), cell.get("t", "n"), None
            if kind == "s":
                shown = marked.get(value)
            elif (inline := cell.find("{*}is")) is not None:
                shown = _shown(inline)
            elif kind == "n" and re.fullmatch(r"-?\d{16,30}", value):
                shown = value
            if shown is None and len(cell) and cell.get("s") in struck:
                shown = ""
            if shown is not None and (place := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))):
                sheet.shown.setdefault(int(place[2]) - 1, {})[_column_number(place[1].encode())] = shown
