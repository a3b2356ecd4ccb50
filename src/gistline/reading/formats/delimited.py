"""CSV and TSV."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from itertools import islice
from typing import Any

from gistline.document import Document, Skipped
from gistline.reading.decoding import lines_of
from gistline.reading.file import SIZE_LIMIT, File, Unreadable
from gistline.reading.tables import columns
from gistline.reading.tables.header import Cells
from gistline.reading.tables.quotes import OFTEN_UNQUOTED, Quotes
from gistline.reading.tables.rows import from_grid

_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\x1f"
_SAMPLE = 200  # lines, by which the separator and the quoting are judged
_DISCORD_HEADER = "AuthorID,Author,Date,Content,"
_DISCORD_NOTICES = frozenset(
    ["Pinned a message.", "Joined the server.", "Started a thread.", "Added a recipient.", "Removed a recipient."]
)
"""Discord's CSV has no types of message, so a notice is known by its words."""


def _own_csv() -> Any:
    """A copy of the standard parser that takes cells of any length. Its limit is otherwise the whole process's."""
    spec: Any = find_spec("_csv")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(SIZE_LIMIT)
    return module


csv = _own_csv()


def read(file: File) -> Iterator[Document | Skipped]:
    head = list(islice(lines_of(file), _SAMPLE))
    declared = re.fullmatch(r'"?sep=(.)"?\n', head[0]) if head else None
    separator = declared[1] if declared else _separator(head, file.wanted.text)
    # Where the header has a space after each separator, so do the rows, and a quote may follow it.
    spaced = any(f'{separator} "' in line and not line.count(f'{separator}"') for line in head[:30])
    quotes = Quotes(head[bool(declared) :], separator, _width(head, separator))

    def grid() -> Iterator[Cells]:
        rows = _rows(islice(lines_of(file), bool(declared), None), separator, spaced, quotes)
        if head and head[0].replace('"', "").startswith(_DISCORD_HEADER):
            return (["" if cell in _DISCORD_NOTICES else cell for cell in row] for row in rows)
        return rows

    yield from from_grid(grid, file.wanted, file.path, separator + " " * spaced)
    if quotes.doubted:
        yield Skipped(
            "",
            f"the lines from {quotes.doubted!r:.60} to the next quote were read as one cell, but may be rows; "
            "if they are, remove the two stray quotes",
        )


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
    fits = {mark: _fit(head, mark) if any(mark in line for line in head) else 0 for mark in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= 0.4 else _ONE_COLUMN


def _width(head: list[str], separator: str) -> int:
    """The number of cells in the header, or else in most lines, if no quote counts."""
    rows = [line.split(separator) for line in head if separator in line]
    headers = [row for row in rows[:5] if any(columns.is_known(cell.strip()) for cell in row)]
    return Counter(map(len, headers[:1] or rows)).most_common(1)[0][0] if rows else 1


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


def _rows(source: Iterable[str], separator: str, spaced: bool, quotes: Quotes) -> Iterator[Cells]:
    """Strict CSV. Where that fails the record's first line is read by itself, so a stray quote swallows no row."""
    width = quotes.width
    lines = iter(source)
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while returned:
            taken.append(returned.popleft())
            yield taken[-1]
        for line in lines:
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, skipinitialspace=spaced, strict=True):
                if (len(taken) > 1 or len(row) < width) and quotes.are_rows(taken):
                    yield from (line.rstrip("\n").split(separator) for line in taken)
                else:
                    yield row
                taken.clear()
        except csv.Error as error:
            if "end of data" in str(error) and separator in ",;" and not taken[-1].endswith("\n") and len(taken) < 20:
                raise Unreadable("it is cut short inside a quoted cell; get a whole copy") from None
            returned.extendleft(reversed(taken[1:]))
            line = taken[0].rstrip("\n")
            is_bare = separator in OFTEN_UNQUOTED and line.count(separator) + 1 == width
            yield list(map(_unquoted, line.split(separator))) if is_bare else _loose_row(line, separator)
            taken.clear()
        else:
            return


def _unquoted(cell: str) -> str:
    """A cell without the quotes around it, if every quote inside it is escaped."""
    if re.fullmatch(r'"(?:[^"\\]|""|\\.)*+"', cell):
        return cell[1:-1].replace('\\"', '"').replace('""', '"')
    return cell


def _loose_row(line: str, separator: str) -> Cells:
    """The cells of a line whose quotes are not doubled: a quote counts only if its mate ends the cell."""
    mark = re.escape(separator)
    cells = re.findall(rf'{mark}(?:"((?:(?!{mark}").)*?)"(?={mark}|$)|([^{mark}]*))', separator + line)
    return [quoted.replace('\\"', '"').replace('""', '"') or bare for quoted, bare in cells]
