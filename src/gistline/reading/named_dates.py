"""The dates that documents give in their file names, titles or opening lines, as minutes and reports do."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from gistline.document import Document
from gistline.reading.tables import dates

_OPENING_CHARACTERS = 400
"""A letterhead ends within this many."""
_PROBED = 12
"""So many documents tell whether a collection is named by date, which spares a large one the search."""
_YEAR = r"(?:19|20)\d\d"
_DAY = r"[0-3]?\d(?:st|nd|rd|th|er)?"
_MONTH = r"[^\W\d_]{3,10}"
_GAP = r"[-\s_.,]{0,3}"
_YEAR_FIRST = re.compile(rf"(?<!\d)({_YEAR})(?:([-_./ ])(\d\d?)\2(\d\d?)|(\d\d)(\d\d)|年(\d\d?)月(\d\d?))(?!\d)")
_DAY_FIRST = re.compile(
    rf"(?<!\d)(?P<day>{_DAY}){_GAP}(?:day )?(?:of |de )?(?P<month>{_MONTH}){_GAP}(?:de )?(?P<year>{_YEAR})(?!\d)", re.I
)
_MONTH_FIRST = re.compile(rf"(?P<month>{_MONTH}){_GAP}(?P<day>{_DAY})[-\s_.,]{{1,3}}(?P<year>{_YEAR})(?!\d)", re.I)
_YEAR_LAST = re.compile(rf"(?<![\d./])([0-3]?\d)([-_./])([0-3]?\d)\2({_YEAR})(?!\d)")
_DATES_THE_TEXT = re.compile(r"\b(?:minutes|meeting|held|met|notes|date\W*:)", re.I)
_DATES_ANOTHER = re.compile(r"\b(?:next|previous|last|approv\w+)\b", re.I)
_WORDS_BESIDE_DATE = 6
"""A line with no more words than these and a date, such as a weekday, an hour and a room, is a dateline."""
_WORD = re.compile(r"[^\W\d_]{3,}")


def named_dates(documents: Sequence[Document]) -> list[str]:
    """Each document's date in ISO form, or as 03/04/2024 where day and month cannot be told apart, or else "".

    All are "" unless half the documents have one, since a lone date in a headline is seldom the day of writing.
    """
    probed = documents[:: len(documents) // _PROBED + 1]
    if 2 * sum(any(_dates_of(each)) for each in probed) < len(probed):
        return [""] * len(documents)
    found = [list(_dates_of(each)) for each in documents]
    order = _order_of(found)
    return [next(filter(None, (dates.iso(cell, order) for cell in own)), own[0]) if own else "" for own in found]


def _order_of(found: Sequence[Sequence[str]]) -> str | None:
    """Whether the day or the month comes first, if a day past 12 or a document that gives its date twice tells."""
    proved = {
        order
        for own in found
        for cell in filter(dates.is_ambiguous, own)
        for order in ("dmy", "mdy")
        if dates.iso(cell, order) in own
    }
    return proved.pop() if len(proved) == 1 else dates.order_of(cell for own in found for cell in own)


def _dates_of(document: Document) -> Iterator[str]:
    """The dates in a document's file name, in its title, and in an opening line that says when it was written."""
    if document.row is not None or document.outlet:
        return
    yield from _dates_in(PurePosixPath(document.id.replace("\\", "/")).name)
    yield from _dates_in((document.title or "")[:_OPENING_CHARACTERS])
    for line in document.text[:_OPENING_CHARACTERS].split("\n"):
        is_dateline = len(_WORD.findall(line)) <= _WORDS_BESIDE_DATE and not line.rstrip().endswith(".")
        is_heading = _DATES_THE_TEXT.match(line.lstrip("#*- ")) or (_DATES_THE_TEXT.search(line) and "." not in line)
        if (is_dateline or is_heading) and not _DATES_ANOTHER.search(line) and (first := next(_dates_in(line), None)):
            yield first
            return


def _dates_in(text: str) -> Iterator[str]:
    cells = []
    for found in _YEAR_FIRST.finditer(text):
        month, day = filter(None, found.groups()[2:])
        cells.append(f"{found[1]}-{int(month):02}-{int(day):02}")
    for found in (*_DAY_FIRST.finditer(text), *_MONTH_FIRST.finditer(text)):
        if number := dates.month_number(found["month"]):
            cells.append(f"{found['year']}-{number:02}-{int(found['day'].lower().rstrip('stndrhe')):02}")
    # Slashes, since full stops in a file's name do not show that the day comes first, as they do in a table.
    cells += [f"{found[1]}/{found[3]}/{found[4]}" for found in _YEAR_LAST.finditer(text)]
    return filter(dates.is_date, cells)
