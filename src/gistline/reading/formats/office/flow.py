"""Paragraphs and tables from a flat stream of text and marks, which is how RTF and .doc store them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gistline.reading.formats.office.body import Block, Look, Paragraph, Table, TableCell
from gistline.reading.formulas import from_equation_field

_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5})\b(?:.*\\f\s*"([^"]*)")?', re.DOTALL)
_EQUATION_FIELD = re.compile(r"\s*EQ\s(.{1,2000})", re.DOTALL | re.IGNORECASE)
_OBJECT_FIELD = re.compile(r"\s*(?:EMBED|LINK)\s")
_INNER_LINK = re.compile(r"\s*HYPERLINK\s+(?:\\l|\"#)")


class ParagraphFormat(NamedTuple):
    style: str = ""
    level: int = 0
    item: bool = False
    in_table: bool = False
    number: str = ""


def drawn_by(instruction: str, look: Look) -> tuple[str, Look] | None:
    """What a field shows, if Word draws that from its instruction and not from a stored result."""
    if symbol := _SYMBOL_FIELD.match(instruction):
        return chr(int(symbol[1])), look._replace(font=symbol[2] or look.font)
    if equation := _EQUATION_FIELD.match(instruction):
        return from_equation_field(equation[1]), look
    return None


class Flow:
    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._paragraph = Paragraph()
        self._cell: list[Block] = []
        self._row: list[TableCell] = []
        self._table = Table()
        self._edges: list[Sequence[int]] = []
        self._instructions: list[str] = []
        """Of each open field."""
        self._shown = 0
        """How many of the open fields, from the outermost, have reached their results."""
        self.unread = 0
        """How many objects were met that cannot be read."""

    def write(self, text: str, look: Look) -> None:
        if self._shown < len(self._instructions):
            self._instructions[-1] += text
        elif not self._instructions:
            self._paragraph.write(text, look)
        elif not drawn_by(self._instructions[-1], look):
            self._paragraph.write(text, look._replace(inner_link=any(map(_INNER_LINK.match, self._instructions))))

    def open_field(self) -> None:
        self._instructions.append("")

    def start_result(self) -> None:
        self._shown += self._shown == len(self._instructions) - 1

    def close_field(self, look: Look) -> None:
        instruction = self._instructions.pop() if self._instructions else ""
        if drawn := drawn_by(instruction, look):
            self._paragraph.write(*drawn)
        self.unread += _OBJECT_FIELD.match(instruction) is not None
        self._shown = min(self._shown, len(self._instructions))

    def end_paragraph(self, format: ParagraphFormat) -> None:
        paragraph, self._paragraph = self._paragraph, Paragraph()
        paragraph.style, paragraph.level, paragraph.item, in_table, paragraph.number = format
        if in_table:
            self._cell.append(paragraph)
        else:
            self._end_table()
            self._blocks.append(paragraph)

    def end_cell(self, format: ParagraphFormat) -> None:
        self.end_paragraph(format._replace(in_table=True))
        self._row.append(TableCell(self._cell))
        self._cell = []

    def end_row(self, edges: Sequence[int], continued: Sequence[bool], *, is_header: bool) -> None:
        """End a row, given each cell's right edge and whether it continues the cell above."""
        for cell, continues in zip(self._row, continued, strict=False):
            cell.continues = continues
        self._table.add_row(self._row, is_header=is_header)
        self._edges.append(edges)
        self._row = []

    def blocks(self) -> list[Block]:
        self.end_paragraph(ParagraphFormat())
        return self._blocks

    def _end_table(self) -> None:
        if self._row:
            self.end_row((), (), is_header=False)
        if self._table.rows:
            self._table.span_by_edges(self._edges)
            self._blocks.append(self._table)
            self._table, self._edges = Table(), []
        self._blocks += self._cell
        self._cell = []
