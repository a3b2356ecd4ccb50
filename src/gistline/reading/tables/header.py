"""Finding the header among a table's first rows."""

import re
from collections.abc import Sequence

from gistline.reading.tables.columns import is_known, position, word_count

Row = list[str]

_VALUE = re.compile(r"\s*[-+$€£]?\d[\d\s.,:/%TZ+-]*")
_UNIT = re.compile(r"\s*(?:[(\[].{0,12}[)\]]|\W*)\s*")
_DEPTH = 30


def split_header(rows: Sequence[Row], wanted: str | None) -> tuple[list[str], int]:
    """The columns' names, and the index of the first row of data. `rows` has no empty row."""
    widths = sorted(map(_filled, rows))
    usual = widths[len(widths) * 4 // 5]
    wide = [at for at, row in enumerate(rows[:_DEPTH]) if _filled(row) * 2 > usual or _names_all(row, rows[at:])]
    first = wide[0] if wide else 0
    at = next((at for at in wide if wanted and position(rows[at], wanted) is not None), None)
    if at is None:
        candidates = [
            at for at in wide[:10] if _is_labels(rows[at], rows[at + 1 :]) and _may_follow(rows[at], rows[first:at])
        ]
        at = max(
            candidates,
            key=lambda at: (any(map(is_known, rows[at])), min(_filled(rows[at]), usual), sum(map(is_known, rows[at]))),
            default=None,
        )
    if at is None:
        return _distinct([""] * max(map(_extent, rows[first:]))), first
    start = at + 1
    if any(cell.startswith('{"ImportId"') for row in rows[start + 1 : start + 2] for cell in row):
        start += 2  # A Qualtrics survey has two more header rows.
    elif usual > 1 and start < len(rows) and all(map(_UNIT.fullmatch, rows[start])):
        start += 1
    extents = sorted(map(_extent, rows[at:]))
    width = max(_extent(rows[at]), min(len(rows[at]), extents[-1]))
    return _distinct(rows[at][:width]), start


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _extent(row: Row) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell.strip()), default=0)


def _names_all(row: Row, rows: Sequence[Row]) -> bool:
    return _filled(row) == 1 and is_known("".join(row)) and all(_filled(other) == 1 for other in rows)


def _may_follow(header: Row, above: Sequence[Row]) -> bool:
    """Whether the rows above a header could be a title, export details or group names, rather than data."""
    full = [row for row in above if _filled(row) >= _filled(header) and not row[0].rstrip().endswith(":")]
    return not full or (any(map(is_known, header)) and all(word_count(cell) <= 6 for row in full for cell in row))


def _is_labels(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row reads as names rather than values."""
    cells = [cell.strip() for cell in row if cell.strip()]
    if len(cells) == 1:
        is_word = re.fullmatch(r"[^\W\d][\w.]{0,30}\w", cells[0]) is not None and word_count(cells[0]) <= 2
        return is_word or cells[0].endswith(("?", ":", "？")) or is_known(cells[0])
    numbers = sum(bool(_VALUE.fullmatch(cell)) for cell in cells)
    if numbers or (len(cells) == 2 and cells[0].endswith(":") and not cells[1].endswith((":", "?"))):
        return len(cells) > 2 and numbers < len(cells) and sum(map(is_known, cells)) > 1  # Years can be names.
    if any(_VALUE.fullmatch(cell) for other in below[:5] for cell in other):
        return True
    repeated = any(
        cell.strip() and cell == other for lower in below[:50] for cell, other in zip(row, lower, strict=False)
    )
    return any(map(is_known, cells)) or not (repeated or any(cell.endswith((".", "!", "。")) for cell in cells))


def _distinct(header: Row) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
