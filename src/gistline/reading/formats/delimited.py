"""CSV and TSV."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from gistline.document import Document
from gistline.reading.decoding import lines_of
from gistline.reading.file import SIZE_LIMIT, File, Unreadable
from gistline.reading.tables import columns
from gistline.reading.tables.header import Row
from gistline.reading.tables.rows import from_grid

_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\x1f"
_SAMPLE = 200

csv.field_size_limit(max(csv.field_size_limit(), SIZE_LIMIT))


def read(file: File) -> Iterator[Document]:
    lines = lines_of(file)
    head = list(islice(lines, _SAMPLE))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\n', head[0])):
        separator, head = declared[1], head[1:]
    else:
        separator = _separator(head, file.wanted.text)
    # Where the header has a space after each separator, so do the rows, and a quote may follow it.
    spaced = any(f'{separator} "' in line and not line.count(f'{separator}"') for line in head[:30])
    yield from from_grid(_rows(chain(head, lines), separator, spaced), file.wanted.text, separator + " " * spaced)


def is_table(file: File) -> bool:
    """Whether text that is not named as a table is one: it starts with a header that names a text column."""
    head = list(islice(lines_of(file), _SAMPLE))
    separator = _separator(head, file.wanted.text)
    rows = [row for row in csv.reader(head, delimiter=separator) if row]
    if file.wanted.text:
        return any(columns.position(row, file.wanted.text) is not None for row in rows[:30])
    if len(rows) < 3 or len(rows[0]) < 2 or any(len(name) > 40 or name[:1] == " " for name in rows[0]):
        return False
    return any(map(columns.is_known, rows[0])) and sum(len(row) == len(rows[0]) for row in rows) >= 0.9 * len(rows)


def _separator(head: list[str], wanted: str | None) -> str:
    """The one that cuts the most lines into the same number of cells."""
    first = next((line.strip().strip('"') for line in head if line.strip()), "")
    if not any(mark in first for mark in _SEPARATORS) and (first == wanted or columns.is_known(first)):
        following = [line for line in head if line.strip()][1:6]
        if not any(columns.is_known(cell) for line in following for cell in re.split(r"[\t,;|\n]", line)):
            return _ONE_COLUMN
    fits = {separator: _fit(head, separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= 0.4 else _ONE_COLUMN


def _fit(head: list[str], separator: str) -> float:
    rows = [row for row in csv.reader(head, delimiter=separator, skipinitialspace=True) if "".join(row).strip()]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    header = next(row for row in rows if len(row) > 1)
    named = any(map(columns.is_known, header)) and all(len(name) < 40 for name in header)
    # Prose has commas too, with a space after each.
    tight = any(
        re.search(re.escape(separator) + r"[^ \d]|\d" + re.escape(separator) + r"\d", line) for line in head[:30]
    )
    share = (max(widths.values()) + widths.total()) / 2 / len(rows)
    return share * (1 if tight or named or share == 1 else 0.3) + 0.5 * named + 0.001 * min(len(header), 20)


def _rows(source: Iterable[str], separator: str, spaced: bool) -> Iterator[Row]:
    """Strict CSV. Where that fails the record's first line is read by itself, so a stray quote swallows no row."""
    lines = iter(source)
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (line := returned.popleft() if returned else next(lines, None)) is not None:
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True):
                taken.clear()
                yield row
        except csv.Error as error:
            if "end of data" in str(error) and separator in ",;" and not taken[-1].endswith("\n") and len(taken) < 20:
                raise Unreadable("it is cut short inside a quoted cell; get a whole copy") from None
            returned.extendleft(reversed(taken[1:]))
            yield _loose_row(taken[0].rstrip("\n"), separator)
            taken.clear()
        else:
            return


def _loose_row(line: str, separator: str) -> Row:
    """The cells of a line whose quotes are not doubled: a quote counts only if its mate ends the cell."""
    mark = re.escape(separator)
    cells = re.findall(rf'{mark}(?:"((?:(?!{mark}").)*?)"(?={mark}|$)|([^{mark}]*))', separator + line)
    return [quoted.replace('\\"', '"').replace('""', '"') or bare for quoted, bare in cells]
