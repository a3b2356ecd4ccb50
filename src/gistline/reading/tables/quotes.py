"""Whether the lines between two quotes are one cell, as CSV has it, or rows between two stray quotes."""

import re
from collections.abc import Sequence
from functools import cached_property

from gistline.reading.tables.header import Cells

OFTEN_UNQUOTED = "\t|"
"""Databases and scripts write these with no quoting, so a quote may be only a character."""
_DIGITS = re.compile(r"\d+")
_THOUSANDS = re.compile(r"\d{3}\b")
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_BEYOND_CHANCE = 3
"""So many lines of prose do not each happen to look like a row."""
_MOST = 0.8  # of the lines must look like rows
_SHORT_VALUE = 30  # characters, as in a name or a category
_INCHES = re.compile(r'\d"$')


class Quotes:
    """Judges by how a file's first lines are quoted, and by what their columns hold."""

    def __init__(self, head: Sequence[str], separator: str, width: int) -> None:
        """`width` is the number of cells in a row."""
        self._head, self._separator, self.width = head, separator, width
        self.doubted: str | None = None
        """The first line of the first cell that could as well have been rows."""

    @cached_property
    def _plain_lines(self) -> list[str]:
        """The lines that no quoted cell runs into or out of."""
        spanning = re.compile(rf'(?<![^{re.escape(self._separator)}\n])"(?:[^"]|"")*+(?:"|\Z)')
        marked = spanning.sub(lambda cell: "\0" if "\n" in cell[0] else cell[0], "".join(self._head))
        return [line for line in marked.split("\n") if line and "\0" not in line]

    @cached_property
    def _is_quoted(self) -> bool:
        """Whether a cell on one line is in quotes because it has to be, so a program that knows CSV wrote the file."""
        mark = re.escape(self._separator) if self.width > 1 else "[,;]"
        quoted = re.compile(rf'(?:^|{mark})"((?:[^"]|"")*+)"(?={mark}|$)')
        cells = (cell for line in self._head for cell in quoted.findall(line))
        marks = {found for cell in cells for found in re.findall(f'"|{mark}', cell)}
        if self.width == 1:  # A comma is no reason for quotes if other lines have one without them.
            marks -= {found for line in self._plain_lines if line[0] != '"' for found in line}
        return bool(marks)

    @cached_property
    def _is_bare(self) -> bool:
        return not self._is_quoted and any(map(self._lacks_quotes, self._plain_lines))

    @cached_property
    def _values(self) -> list[set[str]]:
        """Each column's cells in the plain lines under the header."""
        rows = [row for line in self._plain_lines if len(row := line.split(self._separator)) == self.width][1:]
        return [*map(set, zip(*rows, strict=True))] or [set()] * self.width

    @cached_property
    def _longest(self) -> list[int]:
        return [max([_SHORT_VALUE, *map(len, values)]) for values in self._values]

    def are_rows(self, lines: list[str]) -> bool:
        """Whether lines that quotes would make one row are each a whole row."""
        rows = [line.rstrip("\n").split(self._separator) for line in lines if line.strip()]
        if not rows or any(len(row) < self.width for row in rows) or any('""' in line for line in lines):
            return False
        if self._separator in OFTEN_UNQUOTED:
            return self._start_alike(rows)
        opening = next((at for at, cell in enumerate(rows[0][: self.width]) if cell.startswith('"')), None)
        if opening is None or len(rows) < 2 or rows[0][-1].rstrip().endswith(":"):
            return False
        # The text may hold separators of its own, so the cells after it are counted from the end.
        others = [*range(opening), *range(opening + 1 - self.width, 0)]
        if _have_numbers_in_line(rows, others):
            return True
        if self._is_quoted or sum(self._fits(row, others) for row in rows) < _MOST * len(lines):
            return False
        # The first line's cells before the quote, and the last line's after it, are in place either way.
        inner = [(row, at) for at in others for row in (rows[1:] if at >= 0 else rows[:-1]) if row[at]]
        is_familiar = bool(inner) and all(row[at] in self._values[at] for row, at in inner)
        if self._is_bare or is_familiar or (inner and len(rows) >= _BEYOND_CHANCE):
            return True
        # In a table of one column any line looks like a row, so only the closing quote can tell.
        if not others and _INCHES.search(lines[-1].rstrip()):
            return True
        self.doubted = self.doubted or lines[0].strip()
        return False

    def _fits(self, row: Cells, others: list[int]) -> bool:
        """Whether a line looks like a row. In prose a space follows a comma, and in a row it does not."""
        after = [at if at < 0 else at + 1 for at in others]
        if any(row[at - 1][-1:].isdigit() and _THOUSANDS.match(row[at]) for at in after):
            return False
        return all(len(row[at]) <= self._longest[at] for at in others) and all(row[at][:1] != " " for at in after)

    def _start_alike(self, rows: list[Cells]) -> bool:
        if any(len(row) > self.width for row in rows):
            return False
        # The rest of a quoted cell would stand in the first column, and look unlike the value above it.
        firsts = {(bool(row[0].strip()), row[0][:1].isdigit(), " " in row[0] and len(row[0]) > 40) for row in rows}
        return len(firsts) == 1 or rows[0][0].startswith('"')

    def _lacks_quotes(self, line: str) -> bool:
        """Whether a program that knows CSV would have put some of a line in quotes."""
        cells = line.rstrip("\n").split(self._separator)
        return len(cells) > self.width or any('"' in cell and not _QUOTED.fullmatch(cell.strip()) for cell in cells)


def _have_numbers_in_line(rows: list[Cells], places: list[int]) -> bool:
    """Whether numbers, dates or codes line up in some columns, as the lines of prose never do."""
    shapes = [{_DIGITS.sub("0", row[at]) for row in rows if row[at]} for at in places]
    values = sum(len(shape) == 1 and "0" in min(shape) for shape in shapes)
    is_filled = any(all(_DIGITS.search(row[at]) for row in rows) for at in places)
    return is_filled and values * (len(rows) - 1) > 1
