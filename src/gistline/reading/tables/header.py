"""Finding the header among a table's first rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gistline.reading.tables.columns import is_known, is_missing, plain, position, word_count

Cells = list[str]

_VALUE = re.compile(r"\s*[-+$€£]?\d[\d\s.,:/%TZ+-]*")
_UNIT = re.compile(r"\s*(?:[(\[].{0,12}[)\]]|\W*)\s*")
_DEPTH = 30  # rows, among which the header is sought
_CODE = re.compile(r"(?=\D*\d)[\w-]+")
_NO_ANSWER = re.compile(r"\W*(?:unknown|unsure|no|not|never|prefer|don.t|anonymous|pending|other|tbd)\b", re.IGNORECASE)
_QUESTION_CODE = re.compile(r"(?:Q|QID|V)\d+\w*")
_ANSWER_KINDS = ("Response", "Open-Ended Response")
"""What SurveyMonkey writes under a question."""


class Heading(NamedTuple):
    names: list[str]
    labels: list[str]
    """Each column's question, where a second header row gives one."""
    rows: list[Cells]
    """The header's rows as written, since files that were joined repeat them."""
    start: int
    """The index of the first row of data."""


def split_header(rows: Sequence[Cells], wanted: str | None) -> Heading:
    """The header among a table's first rows, none of which is empty."""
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
        names = distinct([""] * max(map(_extent, rows[first:])))
        return Heading(names, names, [], first)
    # The row that was found may be the second of a survey's two.
    if at > first and _filled(rows[at - 1]) > 1 and _is_survey(rows[at - 1], rows[at]):
        at -= 1
    width = max(_extent(rows[at]), min(len(rows[at]), max(map(_extent, rows[at:]))))
    names, labels, start = rows[at][:width], [""] * width, at + 1
    if start + 1 < len(rows) and _is_second_header(rows[at], rows[start], rows[start + 1 :]):
        names, labels = _joined(names, (rows[start] + labels)[:width])
        start += 1
    if start < len(rows) and (_is_import_row(rows[start]) or (usual > 1 and all(map(_UNIT.fullmatch, rows[start])))):
        start += 1
    return Heading(distinct(names), labels, list(rows[at:start]), start)


def _is_import_row(row: Cells) -> bool:
    """Whether a row is the third of a Qualtrics header."""
    return any(cell.startswith('{"ImportId"') for cell in row)


def _is_survey(header: Cells, row: Cells) -> bool:
    """Whether a row holds the questions for the codes above it, or the kinds of answer to the questions above it."""
    if any(map(_VALUE.fullmatch, row)):
        return False
    pairs = [(name.strip(), cell.strip()) for name, cell in zip(header, row, strict=False)]
    return any(
        (cell in _ANSWER_KINDS and " " in name)
        or (_QUESTION_CODE.fullmatch(name) and cell.endswith(("?", "？")))
        or (name != cell and " " in cell and name.casefold() == plain(cell).replace(" ", ""))
        for name, cell in pairs
    )


def _is_second_header(header: Cells, row: Cells, below: Sequence[Cells]) -> bool:
    """Whether the row under a header describes the columns too, and is no answer."""
    if _is_import_row(below[0]) or _is_survey(header, row):
        return True
    if any(map(_VALUE.fullmatch, row)) or _is_import_row(row) or len(below) < 2:
        return False
    # Words that stand over a column of numbers, dates or codes are its label.
    over_values = [
        cell
        for at, cell in enumerate(row)
        if word_count(cell) and not (is_missing(cell.strip()) or _NO_ANSWER.match(cell) or _CODE.fullmatch(cell))
        if (
            cells := [
                other[at] for other in below if at < len(other) and other[at].strip() and other not in (header, row)
            ]
        )
        if all(_VALUE.fullmatch(lower) or _CODE.fullmatch(lower) for lower in cells)
    ]
    asks = any(cell.rstrip().endswith(("?", "？")) for cell in row)
    fills_gaps = any(cell.strip() and not name.strip() for name, cell in zip(header[1:], row[1:], strict=False))
    restates = any(
        len(name) > 2 and f" {plain(name)} " in f" {plain(cell)} " and cell.count(" ") < 3
        for name, cell in zip(header, row, strict=False)
    )
    return max(len(set(over_values)), restates) + (asks or fills_gaps) > 1 or any(map(is_known, over_values))


def _joined(header: Cells, second: Cells) -> tuple[Cells, Cells]:
    """Names and labels from two header rows. A name that spans several columns is joined to each one's label."""
    names, labels, group = [], [], ""
    for at, (name, label) in enumerate(zip(header, second, strict=True)):
        group, label = name.strip() or group, "" if label in _ANSWER_KINDS else " ".join(label.split())
        names.append(f"{group} - {label}".strip(" -") if label and not name.strip() else name)
        is_first_of_group = at + 1 < len(header) and not header[at + 1].strip()
        labels.append(f"{group} - {label}" if label and is_first_of_group else label if name.strip() else "")
    return names, labels


def _filled(row: Cells) -> int:
    return len(row) - [*map(str.strip, row)].count("")


def _extent(row: Cells) -> int:
    """The number of cells up to the last that is filled."""
    extent = len(row)
    while extent and not row[extent - 1].strip():
        extent -= 1
    return extent


def _names_all(row: Cells, rows: Sequence[Cells]) -> bool:
    return _filled(row) == 1 and is_known("".join(row)) and all(_filled(other) == 1 for other in rows)


def _may_follow(header: Cells, above: Sequence[Cells]) -> bool:
    """Whether the rows above a header could be a title, export details or group names, rather than data."""
    full = [row for row in above if _filled(row) >= _filled(header) and not row[0].rstrip().endswith(":")]
    return not full or (any(map(is_known, header)) and all(word_count(cell) <= 6 for row in full for cell in row))


def _is_labels(row: Cells, below: Sequence[Cells]) -> bool:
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


def distinct(header: Cells) -> list[str]:
    """A name of its own for each column."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
