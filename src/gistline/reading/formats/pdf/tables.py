"""Finding a page's tables: runs of lines, in the order drawn, that stand side by side with gaps between them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from gistline.reading.formats.pdf.cells import Span, cells_of, grid_of, is_figure
from gistline.reading.formats.pdf.drawing import Drawing
from gistline.reading.formats.pdf.layout import mended, rows_of
from gistline.reading.formats.pdf.lines import Line
from gistline.reading.prose import SENTENCE_END

_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|FIGURE|TABLE|图|表)\s*[\dIVX]+")
_CELL_LINES = 8
"""The most lines in a cell that wraps."""
_WIDE_SPACE = 0.45  # in type sizes; a line with no wider space is prose
_PIECE_GAP = 0.5  # in type sizes; pieces of a row that are further apart are separate cells
_SAME_ROW = 0.9  # in type sizes; lines whose baselines are nearer stand side by side
_CELL_GAP = 1.2  # in type sizes; a wider gap parts two cells, not two words
_ROW_GAP = 3.6  # in type sizes; a line further down is no longer in the table
_HEADER_GAP = 2.4  # in type sizes; a line further up is no longer its header


def with_tables(page: list[Line], drawing: Drawing, *, typed: bool) -> list[Line]:
    """A page's pieces, with one line in place of those of each table. Code is no table, however it lines up."""
    lines = mended(page)
    found: list[tuple[list[Line], Line]] = []
    taken = 0
    for start, end in _runs(lines, typed):
        start, end = _widened(lines, max(start, taken), end, taken)
        for part in _parted(lines[start:end]):
            if grid := grid_of(rows_of(part), drawing):
                left, right = min(line.left for line in part), max(line.right for line in part)
                top = min(part, key=lambda line: line.y)
                found.append((part, replace(top, text="table", left=left, right=right, words=[], table=grid)))
                taken = end
    if not found:
        return page
    tables = {id(word): table for part, table in found for line in part for word in line.words}
    kept = {id(table): table for table in (tables.get(id(piece.words[0]), piece) for piece in page)}
    return list(kept.values())


def _runs(lines: list[Line], typed: bool) -> Iterator[tuple[int, int]]:
    """Each stretch from a line with several cells to the last such line that no prose parts from it."""
    start = last = -1
    for at, line in enumerate(lines):
        is_row = (typed or not line.fixed) and _is_row(line, lines[max(at - 2 * _CELL_LINES, 0) : at + 2 * _CELL_LINES])
        if start >= 0 and (at - last > _CELL_LINES or _interrupts(line, lines[start:at], lines[last], is_row)):
            yield start, last + 1
            start = -1
        if is_row:
            start, last = at if start < 0 else start, at
    if start >= 0:
        yield start, last + 1


def _is_row(line: Line, near: list[Line]) -> bool:
    widest_space = max([after.left - before.right for before, after in pairwise(line.words)], default=0)
    if widest_space > _WIDE_SPACE * line.size and len(cells_of(line, _CELL_GAP)) > 1:
        return True
    top, bottom = line.y - _SAME_ROW * line.size, line.y + _SAME_ROW * line.size
    gaps = [max(other.left - line.right, line.left - other.right) for other in near if top < other.y < bottom]
    return max(gaps, default=0) > _PIECE_GAP * line.size


def _interrupts(line: Line, run: list[Line], row: Line, is_row: bool) -> bool:
    bottom = max(other.y for other in run[-4 * _CELL_LINES :])
    if (
        line.y - bottom > _ROW_GAP * line.size
        or line.y < run[0].y - _CELL_LINES * line.size
        or _CAPTION.match(line.text)
    ):
        return True
    if is_row:
        return False
    cells = [cell for other in run[-4 * _CELL_LINES :] if abs(other.y - row.y) < row.size for cell in cells_of(other)]
    first, *rest = sorted(cells, key=lambda cell: cell.left)
    is_sentence = len(line.words) > 5 and (line.text.endswith(":") or SENTENCE_END.search(line.text) is not None)
    crosses = bool(rest) and line.right > rest[0].left + line.size and (len(line.text) > 60 or is_sentence)
    is_among_figures = (
        bool(rest) and is_figure(rest[-1].text) and SENTENCE_END.search(line.text) and len(line.words) > 8
    )
    return line.left < first.right and bool(crosses or is_among_figures)


def _widened(lines: list[Line], start: int, end: int, least: int) -> tuple[int, int]:
    """A run with the heads over it and the last lines of its cells, which have no neighbours on their rows."""
    rows = [
        sorted((cell for line in row for cell in cells_of(line)), key=lambda c: c.left)
        for row in rows_of(lines[start:end])
    ]
    if not any(len(row) > 1 for row in rows):
        return start, end
    widest = max(reversed(rows), key=len)
    top, bottom = min(line.y for line in lines[start:end]), max(line.y for line in lines[start:end])
    for at in reversed(range(least, start)):
        line = lines[at]
        # A label may stand between the heads and the first row, but is taken only with a head above it.
        is_label = start - at < 3 and line.left < widest[0].left + 2 * line.size and line.right < widest[1].left
        if _is_head(line, top, widest) and not _is_title(line, lines[max(at - 4, 0) : at], widest[1]):
            start = at
        elif not (is_label and -line.size < top - line.y < _HEADER_GAP * line.size):
            break
        top = min(top, line.y)
    while end < len(lines) and (line := lines[end]).y - bottom < 1.4 * line.size and line.y > top:
        is_within = sum(cell.left < line.right and line.left < cell.right for cell in widest) < 2
        if not is_within or not (line.text[0].islower() or line.left > widest[0].right):
            break
        end, bottom = end + 1, max(bottom, line.y)
    return start, end


def _is_head(line: Line, top: float, row: list[Span]) -> bool:
    if not -_CELL_LINES * line.size < top - line.y < _HEADER_GAP * line.size or _CAPTION.match(line.text):
        return False
    if line.y > top - 0.5 * line.size:  # Drawn before its neighbours, but no higher.
        return row[0].left - 3 * line.size < line.left and line.right < row[-1].right + line.size
    is_centred = abs(line.left + line.right - row[0].left - row[-1].right) < 2 * line.size and line.left < row[1].left
    is_apart = is_centred and top - line.y > 1.5 * line.size
    is_over_figures = line.left > row[0].right and line.left + line.right > 2 * (row[1].left - line.size)
    return is_over_figures and not is_apart and not SENTENCE_END.search(line.text)


def _is_title(line: Line, above: list[Line], figure: Span) -> bool:
    """Whether a line ends a centred title, whose longer lines reach over the rows' labels."""
    centred = takewhile(lambda other: abs(other.left + other.right - line.left - line.right) < line.size, above[::-1])
    return any(other.left < figure.left - 3 * line.size and len(other.text) > 30 for other in centred)


def _parted(run: list[Line]) -> Iterator[list[Line]]:
    """The tables in a run. After rows of figures, a bold row of words over those figures heads another table."""
    rows = rows_of(run)
    start, last, edge = 0, -1, 0.0
    for at, row in enumerate(rows):
        cells = [cell for line in row for cell in cells_of(line)]
        if figures := [cell for cell in cells[1:] if is_figure(cell.text)]:
            edge, last = figures[0].left if last < start else min(edge, figures[0].left), at
        elif last >= start and cells[-1].right > edge and all(line.bold for line in row):
            yield [line for row in rows[start : last + 1] for line in row]
            start = at
    yield [line for row in rows[start:] for line in row]
