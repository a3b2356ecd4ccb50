"""How deep each heading of a PDF lies, going by how it is set and numbered."""

import re

from gistline.reading.formats.pdf.lines import Line

_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? ")
_DEEPEST = 6
_LONG_FILE = 5


def levels_of(headings: list[Line]) -> list[int]:
    """A level from 1 for the first line of each heading: it lies under each earlier one that stands out more."""
    # The many sizes on a cover are no part of the outline.
    is_long = bool(headings) and headings[-1].page >= _LONG_FILE
    used = {_prominence(heading) for heading in headings if heading.page > 1 or not is_long}
    levels = []
    above: list[tuple[tuple[int, ...], int]] = []
    for heading in headings:
        number = _NUMBER.match(heading.text)
        rank = _prominence(heading), -number[1].count(".") if number else 0
        while above and above[-1] <= rank:
            above.pop()
        levels.append(min(len(above) + 1, _DEEPEST))
        above += [rank] * (rank[0] in used)
    return levels


def _prominence(line: Line) -> tuple[int, bool, bool, bool, bool]:
    return round(line.size), line.coloured, line.bold, line.text.isupper(), not line.italic
