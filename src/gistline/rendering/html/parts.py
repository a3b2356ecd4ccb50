"""A document's text, or some stretches of it, cut into the parts that the pane draws."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gistline.document import Document
from gistline.rendering import citations
from gistline.rendering.html.marking import Span, joined, whole_sentences
from gistline.rendering.safety import UNSAFE
from gistline.results import Paragraph

_SHORT_ROW = 700  # characters; a row that is no longer is never cut


class Part(NamedTuple):
    """A paragraph, or what there is of it on one page or in one stretch."""

    start: int
    text: str
    number: int | None
    """The paragraph's number. Without one, the part stands for text that is left out."""
    place: str = ""
    """The page or time, where it changes."""
    kind: str = ""


class Passage(NamedTuple):
    """A span that a page shows, and how much of the text next to it goes with it."""

    start: int
    end: int
    paragraphs: int
    """The most paragraphs on each side, besides its own."""
    characters: int
    """The most characters on each side."""


def is_short_row(document: Document) -> bool:
    return document.row is not None and len(document.text) <= _SHORT_ROW


def parts_of(document: Document, paragraphs: Sequence[Paragraph], passages: Sequence[Passage] | None) -> list[Part]:
    """The parts of some passages and their neighbours, or of the whole text."""
    text = document.text
    found = [paragraph for paragraph in paragraphs if paragraph.start < paragraph.end]
    found = found or [Paragraph(text, document.id, 0, len(text))]
    bounds = [0, *(_line_start(text, before.end, p.start) for before, p in pairwise(found)), len(text)]
    widened = [_widened(passage, text, bounds) for passage in passages or ()]
    stretches = [(0, len(text))] if passages is None or is_short_row(document) else joined(widened)
    # A speaker's name is only the start of a paragraph.
    kinds: dict[int, str] = {block.start: block.kind for block in document.blocks if block.kind != "speaker"}
    if citations.headline(document):
        kinds.setdefault(0, "heading")
    parts: list[Part] = []
    marked, reached = "", 0
    for start, end in _cut(stretches, sorted({*bounds, *document.pages})):
        if text[reached:start].strip():
            parts.append(Part(reached, "", None))
        reached = end
        # One character for one, so that offsets hold.
        if not (held := UNSAFE.sub(" ", text[start:end]).rstrip()):
            continue
        index = bisect_right(bounds, start) - 1
        paragraph = found[index]
        mark = f"Page {document.page_at(max(start, paragraph.start))}" if document.pages else ""
        mark = mark if paragraph.time is None else citations.position(paragraph, document)
        kind = kinds.get(paragraph.start) or kinds.get(bounds[index]) or ""
        parts.append(Part(start, held, paragraph.paragraph, "" if mark == marked else mark, kind))
        marked = mark
    return [*parts, Part(reached, "", None)] if text[reached:].strip() else parts


def _widened(passage: Passage, text: str, bounds: list[int]) -> Span:
    first = max(bisect_right(bounds, passage.start) - 1 - passage.paragraphs, 0)
    last = min(bisect_left(bounds, passage.end) + passage.paragraphs, len(bounds) - 1)
    reach = max(passage.start - passage.characters, 0), passage.end + passage.characters
    start, end = whole_sentences(text, reach, (passage.start, passage.end))
    return max(start, bounds[first]), min(end, bounds[last])


def _cut(stretches: Sequence[Span], cuts: list[int]) -> Iterator[Span]:
    for start, end in stretches:
        yield from pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])


def _line_start(text: str, low: int, start: int) -> int:
    """Where a paragraph's line starts, so that a bullet stays with its item."""
    return text.rfind("\n", low, start) + 1 or start
