"""The sheets of an OpenDocument file."""

import io
import re
from collections.abc import Iterator, Mapping

from lxml import etree
from lxml.etree import Element

from gistline.reading.formats.office.containers import Archive, attributes_of, name_of
from gistline.reading.inline import CUT, resolved, shifted
from gistline.reading.tables.sheets.sheet import Place, Sheet

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CELL_BYTES = 100
"""What a filled cell counts for beside its text, since one may stand for a million repeats."""
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}

Styles = Mapping[str | None, int | None]
"""The styles that raise text (1), lower it (-1) or strike it out (None), by name."""


def sheets(archive: Archive) -> Iterator[tuple[str, Sheet]]:
    """Every sheet, hidden or not, since calamine loads them all."""
    styles: dict[str | None, int | None] = {}
    merged: list[tuple[Place, Place]] = []
    sheet, row = Sheet(merged), 0
    tags = (_TABLE + "table", _TABLE + "table-row", "{*}style")
    part = io.BytesIO(archive.markup("content.xml"))
    for _, element in etree.iterparse(part, tag=tags, resolve_entities=False, huge_tree=True):
        if element.tag == tags[0]:
            yield element.get(_TABLE + "name", ""), sheet
            sheet, row = Sheet(merged := []), 0
        elif element.tag == tags[1]:
            merged += _add_row(sheet, row, element, styles)
            row += _count(element, "rows-repeated")
        elif (shift := _shift(attributes_of(element.find("{*}text-properties")))) != 0:
            styles[attributes_of(element).get("name", "")] = shift
        element.clear()


def _shift(properties: Mapping[str, str]) -> int | None:
    if properties.get("text-line-through-style", "none") != "none":
        return None
    position = properties.get("text-position", "0")
    return -1 if position.startswith(("sub", "-")) else int(not position.startswith("0"))


def _add_row(sheet: Sheet, row: int, element: Element, styles: Styles) -> list[tuple[Place, Place]]:
    """Take note of a row's cells, and give the merged ranges that start in it."""
    height, column, columns, merged = _count(element, "rows-repeated"), 0, [], []
    for cell in element:
        width = _count(cell, "columns-repeated")
        if len(cell) or "value-type" in attributes_of(cell):
            columns += [column, column + width - 1]
            sheet.size += (_CELL_BYTES + sum(map(len, cell.itertext()))) * width * height
            if styles and (shown := _shown(cell, styles)) is not None:
                sheet.shown.setdefault(row, {})[column] = shown
        if (span := _count(cell, "rows-spanned")) > 1:
            merged.append(((row, column), (row + span - 1, column)))
        column += width
    if columns:
        sheet.add([row, row + height - 1], columns, len(columns) // 2)
    return merged


def _shown(cell: Element, styles: Styles) -> str | None:
    """A cell in which some text is struck out, raised or lowered. None for any other."""
    if styles.get(cell.get(_TABLE + "style-name"), 0) is None:
        return ""
    marked = "\n".join(_marked(paragraph, styles) for paragraph in cell.iterfind(_TEXT + "p"))
    return None if (text := resolved(marked)) == marked else re.sub("  +", " ", text)


def _marked(element: Element, styles: Styles) -> str:
    inner = (_marked(child, styles) + (child.tail or "") for child in element.iterchildren(etree.Element))
    text = _SPACES.get(name_of(element), element.text or "") + "".join(inner)
    shift = styles.get(element.get(_TEXT + "style-name"), 0)
    return CUT if shift is None else shifted(text, shift)


def _count(element: Element, name: str) -> int:
    count = element.get(f"{_TABLE}number-{name}", "1")
    return int(count) if count.isdecimal() else 1
