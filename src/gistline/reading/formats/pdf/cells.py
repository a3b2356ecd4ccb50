"""A table's lines as a header and rows of cells."""

import math
import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from gistline.reading.formats.pdf.drawing import Drawing
from gistline.reading.formats.pdf.lines import HYPHEN, Line
from gistline.reading.grid import Cell, Row
from gistline.reading.prose import space_between, tidy

_FIGURE = re.compile(
    r"(?!(?:19|20)\d\d$)[$€£¥]? ?[-−+(<>~]*[$€£¥]?(?:\d(?:[\d,. ]*\d)?|\.\d+|[—–-])"
    r" ?[%)x*kKMB]{0,2}(?: ?(?:%|pts|bps))?"
)
_SIGNS = frozenset("$€£¥")
_EQUATION = re.compile(r"=.*\(\d{1,2}\)$|\(\d{1,2}\).* = ")
_MARKER = re.compile(r"[^\w\s$€£¥#%—–]|o|\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)]|\[\d{1,3}\]|\d{1,2}(?:\.\d{1,2})+\.")
_UNITS = re.compile(r"\((?:[$€£¥] ?|\w+ )?in (?:thousands|millions|billions|percent).*\)", re.IGNORECASE)
_SHORT_CELL = 25  # characters; the lines in columns of prose are longer
_HEADER_LINES = 8  # the most that a header usually has


class Span(NamedTuple):
    """A cell's text on one line."""

    text: str
    left: float
    right: float
    y: float
    size: float


Column = tuple[float, float]


def is_figure(text: str) -> bool:
    """Whether a cell is a number, other than a year, or the dash that stands for none."""
    return _FIGURE.fullmatch(text) is not None


def cells_of(line: Line, least_gap: float = 0.7) -> list[Span]:
    """A line cut at its gaps, of which the least is in ems."""
    cells: list[Span] = []
    text, left, right = line.words[0].text, line.words[0].left, line.words[0].right
    for word in line.words[1:]:
        joint = _joint(text, word.text, (word.left - right) / line.size, least_gap, not cells)
        if joint is None:
            cells.append(Span(text, left, right, line.y, line.size))
            text, left, right = word.text, word.left, word.right
        else:
            text, right = text + joint + word.text, max(word.right, right)
    return [*cells, Span(text, left, right, line.y, line.size)]


def _joint(cell: str, word: str, gap: float, least_gap: float, is_first: bool) -> str | None:
    """What joins a word to the cell before it, or None if it opens another.

    A bullet stays with its text, and a currency or percent sign with its figure. Two figures may stand close.
    """
    if (cell in _SIGNS and is_figure(word)) or (word in ("%", ")") and is_figure(cell)):
        return ""
    if gap >= least_gap:
        return " " if is_first and _MARKER.fullmatch(cell) and not is_figure(word) else None
    if (word == "$" or (gap > 0.45 and is_figure(word))) and is_figure(cell):
        return None
    return " " * (abs(gap) > 0.12)


def grid_of(lines: list[list[Line]], drawing: Drawing) -> list[Row] | None:
    """The header and rows of the lines of a table, which come row by row. None if they are no table."""
    rows = [sorted((cell for line in row for cell in cells_of(line)), key=lambda cell: cell.left) for row in lines]
    is_formula = len(rows) < 6 and _EQUATION.search(" ".join(cell.text for row in rows for cell in row))
    if is_formula or sum(len(row) > 1 for row in rows) < 2:
        return None
    depth = _header_depth(rows, [all(line.bold for line in row) for row in lines])
    columns = _columns(rows[depth:] if any(len(row) > 1 for row in rows[depth:]) else rows)
    for cell in (cell for row in reversed(rows[:depth]) for cell in row if len(row) > 1):
        if cell.right < columns[0][0] or cell.left > columns[-1][1] + cell.size:  # A head with nothing under it.
            columns = sorted([*columns, (cell.left, cell.right)])
    if len(columns) < 2 or not _is_grid(rows[depth:], columns):
        return None
    body = _unwrapped([_by_column(row, columns) for row in rows[depth:]], columns)
    header = [_header(rows[:depth], columns, drawing)] if depth else []
    return [[Cell(text) for text in row] for row in header + body]


def continued(earlier: list[Row], table: list[Row]) -> list[Row]:
    """A table that opens a page with figures, under the header of the one that closed the page before."""
    has_header = not any(is_figure(cell.text) for cell in table[0][1:])
    return table if has_header or len(table[0]) != len(earlier[0]) else [earlier[0], *table]


def _header_depth(rows: list[list[Span]], bold: list[bool]) -> int:
    """How many lines the header has. A table of words whose header is not in bold has none, but for its first row."""
    first = next((at for at, row in enumerate(rows) if any(is_figure(cell.text) for cell in row[1:])), len(rows))
    label_end = rows[first][0].right if first < len(rows) else math.inf
    labelled = [at for at, row in enumerate(rows[:first]) if len(row) > 1 and row[0].left < label_end]
    if bold[0] and False in bold:
        plain = bold.index(False)
        first = min(first, plain) if first > _HEADER_LINES or plain in labelled else first
    elif len(labelled) > 2 and first < len(rows):  # Rows with no figure come before the first that has one.
        first = labelled[1]
    first += first < len(rows) and _UNITS.fullmatch(rows[first][-1].text) is not None
    if first >= len(rows) or first > _HEADER_LINES + 4:
        return 0
    # A label on a line of its own opens the body.
    edge = min((row[1].left for row in rows[first:] if len(row) > 1), default=0)
    while (
        first > 1
        and len(rows[first - 1]) == 1
        and rows[first - 1][0].right < edge
        and not _UNITS.match(rows[first - 1][0].text)
    ):
        if bold[first - 1] and rows[first - 1][0].y - rows[first - 2][0].y < rows[first - 1][0].size:
            break
        first -= 1
    return first


def _columns(rows: list[list[Span]]) -> list[Column]:
    """The fullest rows set the columns. The cells of others widen them, unless they would join two."""
    columns: list[Column] = []
    for row in sorted(rows, key=len, reverse=True):
        for cell in row:
            met = _met(cell.left, cell.right, columns)
            if not met and (len(row) > 1 or not columns):
                columns = sorted([*columns, (cell.left, cell.right)])
            elif len(met) == 1 and (len(row) > 1 or met[0] == 0):
                columns[met[0]] = min(columns[met[0]][0], cell.left), max(columns[met[0]][1], cell.right)
    return columns


def _met(left: float, right: float, columns: list[Column]) -> list[int]:
    return [at for at, (start, end) in enumerate(columns) if left < end and start < right]


def _nearest(cell: Span, columns: list[Column]) -> int:
    return min(range(len(columns)), key=lambda at: max(columns[at][0] - cell.right, cell.left - columns[at][1]))


def _is_grid(rows: list[list[Span]], columns: list[Column]) -> bool:
    """Whether cells keep to their columns, and some column has short ones, as columns of prose do not."""
    cells = [cell for row in rows if len(row) > 1 for cell in row]
    strays = sum(len(_met(cell.left, cell.right, columns)) > 1 for cell in cells)
    lengths: list[list[int]] = [[] for _ in columns]
    for cell in cells:
        lengths[_nearest(cell, columns)].append(len(cell.text))
    has_short = any(
        median(found) < _SHORT_CELL and len(found) * 3 * len(columns) >= len(cells) for found in lengths if found
    )
    return has_short and strays * 5 <= len(cells) and len(cells) * 4 >= len(columns) * sum(len(row) > 1 for row in rows)


def _by_column(row: list[Span], columns: list[Column]) -> dict[int, Span]:
    placed: dict[int, Span] = {}
    for cell in row:
        at = (_met(cell.left, cell.right, columns) or [_nearest(cell, columns)])[0]
        placed[at] = (
            placed[at]._replace(text=f"{placed[at].text} {cell.text}", right=cell.right) if at in placed else cell
        )
    return placed


def _unwrapped(lines: list[dict[int, Span]], columns: list[Column]) -> list[list[str]]:
    """Rows, from lines of which some only continue the cells above them."""
    starts = [line[0].y for line in lines if 0 in line and len(line) > 1]
    pitch = median([b - a for a, b in pairwise(starts)] or [0])
    rows: list[dict[int, Span]] = []
    for line in lines:
        if rows and _continues(rows[-1], line, columns, pitch):
            for at, cell in line.items():
                rows[-1][at] = cell._replace(text=_joined(rows[-1][at].text, cell.text)) if at in rows[-1] else cell
        else:
            rows.append(dict(line))
    return [
        [tidy(row[at].text).replace(HYPHEN, "-") if at in row else "" for at in range(len(columns))] for row in rows
    ]


def _continues(row: dict[int, Span], line: dict[int, Span], columns: list[Column], pitch: float) -> bool:
    first = line[min(line)]
    step = first.y - max(cell.y for cell in row.values())
    shared = [at for at in line if at in row]
    if _MARKER.fullmatch(first.text.split()[0]) and " " in first.text:
        return False
    if step > 1.5 * first.size or any(is_figure(row[at].text) and is_figure(line[at].text) for at in shared):
        return False
    if 0 not in shared:
        return not any(is_figure(row[at].text) for at in shared)
    above, label = row[0], line[0]
    if above.text.endswith(":"):
        return False
    next_word = (label.right - label.left) * len(label.text.split()[0]) / len(label.text)
    is_full = above.right + next_word + 1.5 * above.size > columns[1][0]
    is_lower = label.text[0].islower() and not above.text[0].islower()
    if len(row) == 1:
        return is_lower or is_full
    return (is_lower and (is_full or len(line) < len(row))) or (
        is_full and len(line) < len(row) and step < 0.85 * pitch
    )


def _joined(above: str, below: str) -> str:
    return above + ("" if above.endswith((HYPHEN, "-")) and len(above) > 1 else space_between(above, below)) + below


def _header(rows: list[list[Span]], columns: list[Column], drawing: Drawing) -> list[str]:
    """Each column's heads from the top down. A note of the units goes over the labels."""
    heads = [""] * len(columns)
    cells = [cell for row in rows for cell in row]
    units = [cell for cell in cells if _UNITS.fullmatch(cell.text)]
    for cell in cells:
        for at in [0] if units == [cell] else _covered(cell, cells, columns, drawing):
            heads[at] = _joined(heads[at], cell.text)
    return [tidy(head).replace(HYPHEN, "-") for head in heads]


def _covered(head: Span, heads: list[Span], columns: list[Column], drawing: Drawing) -> list[int]:
    """The columns under a head: those that its underline spans, or else those that it is centred over."""
    centre, lowest = (head.left + head.right) / 2, max(other.y for other in heads)
    beside = [other for other in heads if other.left >= head.right or other.right <= head.left]
    rule = next((rule for rule in drawing.rules_between(head.y, lowest) if rule.left < centre < rule.right), None)
    if rule and not any(
        head.y - head.size < other.y < rule.y and rule.left < other.right and other.left < rule.right
        for other in beside
    ):
        under = [at for at, (left, right) in enumerate(columns) if rule.left < (left + right) / 2 < rule.right]
        if under and under[0] > 0:
            return under
    met = _met(head.left, head.right, columns)
    row = [other for other in beside if abs(other.y - head.y) < 0.5 * head.size]
    if head.y > lowest - 0.5 * head.size:
        return met or [_nearest(head, columns)]
    if len(met) == 1:
        # Heads at even steps of three columns or more are each over the middle one of a group.
        places = sorted(at for other in (head, *row) if (at := _nearest(other, columns)) > 1)
        reach = len(columns) - 1 - max(places, default=0)
        is_grouped = met[0] in places and {b - a for a, b in pairwise(places)} == {2 * reach + 1} and places[0] > reach
        return list(range(met[0] - reach, met[0] + reach + 1)) if is_grouped else met
    taken = {at for other in row for at in _met(other.left, other.right, columns)}
    spans = [
        list(range(first, last + 1))
        for first in range(1, len(columns))
        for last in range(first + 1, len(columns))
        if abs((columns[first][0] + columns[last][1]) / 2 - centre) < 1.5 * head.size
        and not taken.intersection(range(first, last + 1))
    ]
    return min(
        spans,
        key=lambda span: abs(len(span) - (len(columns) - 1) / (len(row) + 1)),
        default=met or [_nearest(head, columns)],
    )
