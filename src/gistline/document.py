"""Documents: text, and what is known of where it came from."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from itertools import count, repeat
from typing import Literal, NamedTuple

from gistline.errors import InputError


class Block(NamedTuple):
    """A stretch of a document's text that its format marks as something other than prose."""

    start: int
    end: int
    kind: Literal["heading", "code", "table", "caption", "speaker"]
    level: int = 0
    """A heading's depth, from 1 for the top. It is 0 where the format does not say."""


@dataclass(frozen=True, slots=True)
class Document:
    """One text. Paragraphs are separated by a blank line, and every offset counts code points of `text`."""

    text: str
    id: str = ""
    """Unique within a source. Left empty, it becomes the document's index."""
    title: str | None = None
    """Indexed and cited, never returned as a sentence."""
    _: KW_ONLY
    origin: str | None = None
    """The path or address that it was read from."""
    link: str | None = None
    date: str | None = None
    """In ISO form wherever it could be read."""
    published: float | None = None
    """The moment of publication as a POSIX time, where the source gives one."""
    outlet: str | None = None
    """Who published it, such as a feed's title."""
    row: int | None = None
    """Its row or record number in a table. Rows are counted one by one, even where their texts are equal."""
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Every cell of its row by column name, in the table's order."""
    pages: Sequence[int] = ()
    """The offset at which each page or slide starts."""
    times: Sequence[tuple[int, float]] = ()
    """The offset at which each caption starts, with its time in seconds."""
    turns: Sequence[tuple[int, str]] = ()
    """The offset at which each turn of a conversation starts, with its speaker and any time at which it was sent."""
    blocks: Sequence[Block] = ()
    nested: Sequence[int] = ()
    """The offset at which each paragraph of a list within a list starts."""
    spans: Sequence[tuple[int, int]] | None = None
    """The caller's own sentences as (start, end), in order. They are used as they are."""
    parts: tuple[tuple[str, int, int], ...] = ()
    """Where a row was read from several text columns: each one that it answers, as (name, start, end)."""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"A document's text must be a str, not {type(self.text).__name__}; read() takes files.")
        if self.title is not None and not isinstance(self.title, str):
            raise InputError(f"A document's title must be a str or None, not {type(self.title).__name__}.")
        if not isinstance(self.id, str):
            object.__setattr__(self, "id", "" if self.id is None else str(self.id))
        reached = 0
        for start, end in self.spans or ():
            if not reached <= start < end <= len(self.text):
                raise InputError(f"The span ({start}, {end}) is empty, out of order or outside the text; correct it.")
            reached = end

    def page_at(self, offset: int) -> int | None:
        """The page that holds an offset, counted from 1."""
        return max(bisect_right(self.pages, offset), 1) if self.pages else None

    def time_at(self, offset: int) -> float | None:
        """The second at which the caption that holds an offset starts."""
        if not self.times:
            return None
        return self.times[max(bisect_right(self.times, offset, key=lambda cue: cue[0]) - 1, 0)][1]

    def turn_at(self, offset: int) -> str:
        """Who said the words at an offset, and in a chat when. Empty where that is not known."""
        number = bisect_right(self.turns, offset, key=lambda turn: turn[0])
        return self.turns[number - 1][1] if number else ""

    def column_at(self, offset: int) -> str | None:
        """Which of a row's several text columns holds an offset."""
        return next((name for name, start, end in self.parts if start <= offset < end), None)


def numbered(texts: list[str]) -> tuple[Document, ...]:
    """Texts as documents whose ids are their places. Filling in a field at a time takes a third as long."""
    documents = tuple(map(object.__new__, repeat(Document, len(texts))))
    own: dict[str, Iterable[object]] = {"text": texts, "id": map(str, count()), "columns": iter(dict, None)}
    for each in fields(Document):
        deque(map(getattr(Document, each.name).__set__, documents, own.get(each.name) or repeat(each.default)), 0)
    return documents


def distinct_ids(documents: Iterable[Document]) -> Iterator[Document]:
    """The documents, with a count added to any id that an earlier one has."""
    counts: dict[str, int] = {}
    for document in documents:
        id = document.id
        while id in counts:
            counts[document.id] += 1
            id = f"{document.id} ({counts[document.id]})"
        counts[id] = 1
        yield document if id == document.id else replace(document, id=id)


class Skipped(NamedTuple):
    """A file or address that could not be read, and why."""

    origin: str
    reason: str


class Reading(list[Document]):
    """The documents that were read, with a record of what was not."""

    def __init__(self, documents: Iterable[Document] = (), skipped: Iterable[Skipped] = ()) -> None:
        super().__init__(documents)
        self.skipped = tuple(skipped)


Source = str | Document | Iterable[str | Document]
