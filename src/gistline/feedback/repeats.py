"""Rows that say nothing more: those whose id repeats, and floods of one text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b

import numpy as np

from gistline.document import Document
from gistline.feedback.moves import own_id
from gistline.feedback.table import Table, text_of
from gistline.reading.tables.row import Row
from gistline.support.arrays import Ints, Mask
from gistline.text.scripts import count_words

_ID_DIGITS = 12  # of an id's hash, so that two of a million ids hardly ever share one
_TEXT_DIGITS = 4  # of a text's hash, which only has to tell it from another under the same id
_MOST_EDITED = 0.2  # of the rows. If more have another row's id with a text of their own, the ids do not name rows.
_FEWEST_COPIES = 10  # in a flood
_FEWEST_WORDS = 3  # in a flood's text, since half of a survey may answer "Too expensive"
_RARER_BY_WORD = 4  # times. Of real reviews, under 1 in 4**n are any one text of n words.


class Ids:
    """The ids that a table's rows have in every export."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        self._ids = {row: id for row, each in enumerate(documents) if (id := _real_id(each, len(documents)))}

    @cached_property
    def marks(self) -> dict[int, str]:
        """By row: what a later period knows it by."""
        return {row: mark_of(id, self._documents[row]) for row, id in self._ids.items()}

    @cached_property
    def repeated(self) -> Mask:
        """Whether each row repeats another of the table's. Of the rows with one id, the latest stands."""
        if len(set(self._ids.values())) == len(self._ids):
            return self._mask([])
        documents, texts = self._documents, defaultdict[str, set[str]](set)
        copies, edits = list[int](), list[int]()
        for row in sorted(self._ids, key=lambda row: (documents[row].date or "", self.marks[row]), reverse=True):
            if seen := texts[self._ids[row]]:
                (copies if self.marks[row] in seen else edits).append(row)
            seen.add(self.marks[row])
        return self._repeats(copies, edits, len(self._ids))

    def among(self, known: Sequence[str]) -> Mask:
        """Whether each row repeats one that has one of some marks."""
        marks, ids = set(known), {mark[:_ID_DIGITS] for mark in known}
        shared = [row for row, mark in self.marks.items() if mark[:_ID_DIGITS] in ids] if known else []
        copies, edits = ([row for row in shared if (self.marks[row] in marks) == same] for same in (True, False))
        return self._repeats(copies, edits, min(len(self._ids), len(known)))

    def _repeats(self, copies: list[int], edits: list[int], rows: int) -> Mask:
        numbers = all(self._ids[row].isdecimal() and int(self._ids[row][:20]) <= len(self._ids) for row in edits)
        of_copies, of_edits = are_repeats(len(copies), len(edits), rows, are_numbers=numbers)
        return self._mask(copies * of_copies + edits * of_edits)

    def _mask(self, rows: list[int]) -> Mask:
        return np.bincount(np.array(rows, np.int64), minlength=len(self._documents)) > 0


def mark_of(id: str, row: Document) -> str:
    """A hash of a row's id, and then one of its text."""
    return _hash(id, _ID_DIGITS) + _hash(" ".join(text_of(row).split()), _TEXT_DIGITS)


def are_repeats(copies: int, edits: int, rows: int, *, are_numbers: bool) -> tuple[bool, bool]:
    """Whether to leave out the copies, which have another row's id and text, and the edits, which have only its id.

    `are_numbers` says that every edit's id could be a row's number.
    """
    if edits <= copies:
        return True, True
    # Numbers that mostly stand for other texts start afresh in each export.
    return (False, False) if are_numbers else (True, edits <= _MOST_EDITED * rows)


def floods(table: Table, counted: Mask) -> list[Ints]:
    """The rows of each text that is repeated far more often than people repeat each other, the commonest first."""
    rows, copies = counted.nonzero()[0], np.bincount(table.of[counted], minlength=len(table.texts))
    common = [
        text
        for text in (copies >= _FEWEST_COPIES).nonzero()[0].tolist()
        if (words := count_words(table.texts[text])) >= _FEWEST_WORDS
        and copies[text] > len(rows) * float(_RARER_BY_WORD) ** -words
    ]
    # Where several such texts are most of the rows, they are answers chosen from a list.
    if len(common) > 1 and 2 * copies[common].sum() > len(rows):
        return []
    return [rows[table.of[rows] == text] for text in sorted(common, key=lambda text: -copies[text])]


def digest(rows: Iterable[Document]) -> str:
    """Equal for the same rows in any order, from whichever of their columns they were read."""
    cells = (repr([*each.columns.values()] if type(each.columns) is Row else _fields(each)) for each in rows)
    return _hash("".join(sorted(_hash(each, _ID_DIGITS) for each in cells)), 2 * _ID_DIGITS)


def _fields(row: Document) -> tuple[object, ...]:
    return own_id(row), row.title, row.text, row.date, dict(row.columns)


def _real_id(row: Document, rows: int) -> str | None:
    """A number that a caller gave is an id too, if it is too large to be a position."""
    is_number = type(row.columns) is not Row and row.id.isdecimal() and int(row.id[:20]) > rows + 1
    return row.id if is_number else own_id(row)


def _hash(text: str, digits: int) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=digits // 2).hexdigest()
