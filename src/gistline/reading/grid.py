"""A table within a document, laid out as a header and rows of equal width."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_MAX_SPAN = 100  # rows or columns of one cell, so that a few bytes cannot ask for a huge grid
_MAX_PLACES = 1_000_000  # empty places that a grid may always have
_CURRENCY = re.compile(r"[$€£¥]")
_CLOSING = re.compile(r"\)?%?")


class Cell(NamedTuple):
    text: str
    columns: int = 1
    """How many columns it spans."""
    rows: int = 1


Row = Sequence[Cell]


def span_of(attribute: str | None) -> int:
    """The number in an attribute such as `colspan`."""
    return min(max(int(attribute[:9]), 1), _MAX_SPAN) if attribute and attribute.isdecimal() else 1


def laid_out(rows: Sequence[Row], header_rows: int = 1) -> list[list[str]]:
    """The rows that hold text, the first of them being all the header's rows in one."""
    widest = max((sum(cell.columns * cell.rows for cell in row) for row in rows), default=0)
    if widest * len(rows) > _MAX_PLACES + _MAX_SPAN * sum(map(len, rows)):  # Mostly gaps, so no grid.
        return [[cell.text] for row in rows for cell in row if cell.text]
    grid = [row for row in _placed(rows) if any(cell.text for cell in row)]
    if not grid:
        return []
    depth = header_rows if 0 < header_rows < len(grid) else 1
    # A head that spans columns has the heads of those columns under it.
    while depth < min(3, len(grid) - 1) and _is_divided(grid[depth - 1], grid[depth]):
        depth += 1
    width = max(map(len, grid))
    heads = [dict.fromkeys(row[at].text for row in grid[:depth] if at < len(row)) for at in range(width)]
    header = [" ".join(filter(None, texts)) for texts in heads]
    body = [[cell.text if cell.columns else "" for cell in row] + [""] * (width - len(row)) for row in grid[depth:]]
    return _without_spacers(header, body)


def _placed(rows: Sequence[Row]) -> list[list[Cell]]:
    """A cell for every place. One that continues its neighbour to the left spans no columns."""
    grid: list[list[Cell]] = []
    for row in rows:
        above = grid[-1] if grid else []
        hanging = {at: cell._replace(rows=cell.rows - 1) for at, cell in enumerate(above) if cell.rows > 1}
        places: list[Cell] = []
        for cell in row:
            while len(places) in hanging:
                places.append(hanging[len(places)])
            places += [cell, *[cell._replace(columns=0)] * (cell.columns - 1)]
        places += [hanging.get(at, Cell("")) for at in range(len(places), max(hanging, default=-1) + 1)]
        grid.append(places)
    return grid


def _is_divided(above: Row, row: Row) -> bool:
    return any(
        head.text and not head.columns and cell.columns and re.search(r"[^\W\d]|^(?:19|20)\d\d$", cell.text)
        for head, cell in zip(above, row, strict=False)
    )


def _without_spacers(header: list[str], body: list[list[str]]) -> list[list[str]]:
    """Accounts give a column to the currency sign, the figure and the closing bracket, all under one head."""
    columns: list[list[str]] = []
    for head, *cells in zip(header, *body, strict=True):
        if not head and not any(cells):
            continue
        pairs = list(zip(columns[-1][1:], cells, strict=True)) if columns and head == columns[-1][0] else []
        if pairs and all(not left or _CURRENCY.fullmatch(left) or _CLOSING.fullmatch(right) for left, right in pairs):
            columns[-1][1:] = [left + right for left, right in pairs]
        else:
            columns.append([head, *cells])
    return [list(row) for row in zip(*columns, strict=True)]
