"""Building a document's text a paragraph at a time."""

import re
from typing import Any, Literal

from gistline.document import Block, Document

Kind = Literal["heading", "code", "table", "caption"]

UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
"""The characters of Chinese and Japanese, between which a line break stands for nothing."""
SENTENCE_END = re.compile(r"[.!?。！？…।؟][\"'”’»)\]）」』]*$")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_UNSPACED_BREAK = re.compile(f"(?<=[{UNSPACED}])[ \t]*+\n\\s*+(?=[{UNSPACED}])")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u200b\u2060\ufeff\ue000-\uf8ff\ufffc]")
_LETTER = re.compile(r"[^\W_]")
_PROSE_CELL = 120


def unwrapped(text: str) -> str:
    """Text without the line breaks that fall between Chinese or Japanese characters."""
    return _UNSPACED_BREAK.sub("", text) if "\n" in text and not text.isascii() else text


def tidy(text: str) -> str:
    """Text on one line, with single spaces and nothing invisible."""
    return " ".join(_INVISIBLE.sub("", unwrapped(text)).split())


def space_between(left: str, right: str) -> str:
    """What joins two lines of one paragraph."""
    return "" if _UNSPACED.match(left[-1:]) or _UNSPACED.match(right[:1]) else " "


def is_prose(cell: str) -> bool:
    """Whether a table's cell holds text to be read, as where a table only lays out a page or a form."""
    return len(cell) > _PROSE_CELL or (len(cell) > 40 and SENTENCE_END.search(cell) is not None)


class Prose:
    """Paragraphs joined by blank lines, with the places of blocks and pages."""

    def __init__(self, title: str | None = None) -> None:
        self.title = tidy(title or "") or None
        self._paragraphs: list[str] = []
        self._blocks: list[Block] = []
        self._pages: list[int] = []
        self._next = 0

    def add(self, text: str, kind: Kind | None = None, *, item: bool = False) -> None:
        """Add a paragraph, or a list item. One with no letter or digit is left out."""
        text = text.strip("\n").rstrip() if kind == "code" else tidy(text)
        if _LETTER.search(text):
            self.add_exact("- " + text if item and not kind else text, kind)

    def add_heading(self, text: str, *, top: bool) -> None:
        """A top-level heading that opens the document is its title, and no part of its text."""
        text = tidy(text)
        if top and not self._paragraphs and self.title is None and 0 < len(text) < 200:
            self.title = text
        elif self._paragraphs or text != self.title:
            # A heading's style is sometimes only for looks.
            self.add(text, "heading" if len(text) < 200 else None)

    def add_row(self, cells: list[str]) -> None:
        cells = [cell for cell in map(tidy, cells) if cell]
        if any(map(is_prose, cells)):
            for cell in cells:
                self.add(cell, None if is_prose(cell) else "table")
        else:
            self.add(" | ".join(cells), "table")

    def add_exact(self, text: str, kind: Kind | None = None) -> None:
        if kind:
            self._blocks.append(Block(self._next, self._next + len(text), kind))
        self._paragraphs.append(text)
        self._next += len(text) + 2

    def turn_to(self, page: int, offset: int = 0) -> None:
        """Start a page, counted from 1, this far into the next paragraph."""
        self._pages += [self._next + offset] * (page - len(self._pages))

    def document(self, id: str = "", **fields: Any) -> Document:
        """The document. With nothing but a title, as a feed's entry may have, that is its text."""
        if not self._paragraphs:
            return Document(self.title or "", id, **fields)
        text = "\n\n".join(self._paragraphs)
        pages = tuple(min(start, len(text)) for start in self._pages)
        return Document(text, id, self.title, blocks=tuple(self._blocks), pages=pages, **fields)
