"""How deep each heading of a PDF lies, going by how it is set and numbered, and which is the title."""

import re
from itertools import groupby, takewhile

from gistline.reading.formats.pdf.lines import Line
from gistline.reading.prose import SENTENCE_END, tidy

_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.? ")
_DEEPEST = 6  # levels, as in HTML
_LONG_FILE = 5  # pages, from which the first may be a cover
_SENTENCE = 30  # characters; a shorter line with a full stop may be a name, such as "Acme Inc."
_LONGEST_TITLE = 200  # characters
_MOST_PARTS = 2  # of a title, such as a form's name and its filer's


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


def title_under_letterhead(page: list[Line], size: float) -> str | None:
    """The lines of at least a size that come before a first page's first sentence, such as a form's and its filer's."""
    opening = takewhile(lambda line: len(line.text) < _SENTENCE or not SENTENCE_END.search(line.text), page)
    runs = [[*run] for is_large, run in groupby(opening, lambda line: line.size >= size) if is_large]
    parts = [tidy(" ".join(line.text for line in run)) for run in runs]
    if len(parts) > _MOST_PARTS or any(_NUMBER.match(part) or not any(map(str.isalpha, part)) for part in parts):
        return None
    title = ", ".join(parts)
    return title if 0 < len(title) <= _LONGEST_TITLE else None


def _prominence(line: Line) -> tuple[int, bool, bool, bool, bool]:
    return round(line.size), line.coloured, line.bold, line.text.isupper(), not line.italic
