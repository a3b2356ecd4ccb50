"""Building a document's text a paragraph at a time."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal

from gistline.document import Block, Document
from gistline.reading.grid import Row, laid_out
from gistline.reading.inline import resolved

Kind = Literal["heading", "code", "table", "caption"]

UNSPACED = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
"""The characters of Chinese and Japanese, between which a line break stands for nothing."""
SENTENCE_END = re.compile(r"[.!?。！？…।؟][\"'”’»)\]）」』]*$")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_UNSPACED_BREAK = f"(?<=[{UNSPACED}])[ \t]*+\n\\s*+(?=[{UNSPACED}])"  # Slow to compile, and seldom needed.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u200b\u2060\ufeff\ue000-\uf8ff\ufffc]")
_LETTER = re.compile(r"[^\W_]")
_OWN_MARKER = re.compile(r"\d\d?[.)]|[a-z]\)")
_PROSE_CELL = 120  # characters, past which a cell is prose even without a full stop
_LONGEST_CELL = 300  # characters; a table with a longer cell only lays out text
_LONGEST_HEADING = 200  # characters, from which it is a paragraph


def unwrapped(text: str) -> str:
    """Text without the line breaks that fall between Chinese or Japanese characters."""
    return re.sub(_UNSPACED_BREAK, "", text) if "\n" in text and not text.isascii() and _UNSPACED.search(text) else text


def tidy(text: str) -> str:
    """Text on one line, with single spaces and nothing invisible. A hyphen that may not break is a plain one."""
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", unwrapped(resolved(text))).replace("\u2011", "-")
    return " ".join(text.split()) if "  " in text or not text.isprintable() else text.strip()


def space_between(left: str, right: str) -> str:
    """What joins two lines of one paragraph."""
    return "" if _UNSPACED.match(left[-1:]) or _UNSPACED.match(right[:1]) else " "


def _marker(number: str) -> str:
    """What opens a list item, so that it is split as one. A full stop after a letter would end a sentence."""
    number = re.sub(r"^([A-Za-z]+)\.$", r"\1)", number)
    return number if _OWN_MARKER.fullmatch(number) else f"- {number}".rstrip()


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
        self._nested: list[int] = []
        self._next = 0
        self._level = 0

    def add(self, text: str, kind: Kind | None = None, *, item: bool = False, number: str = "") -> None:
        """Add a paragraph, or a list item with any number that it has. One with no letter or digit is left out."""
        text = resolved(text).strip("\n").rstrip() if kind == "code" else tidy(text)
        if _LETTER.search(text):
            self.add_exact(f"{_marker(tidy(number))} {text}" if item and not kind else text, kind)

    def add_heading(self, text: str, level: int | None = None, *, may_be_title: bool = True) -> None:
        """Add a heading. One of level 1 that opens the document is its title, and no part of its text.

        Without a level, as when it is only set in bold, it comes under the last heading that had one.
        """
        text = tidy(text)
        is_first = not self._paragraphs
        if len(text) >= _LONGEST_HEADING:  # A heading's style is sometimes only for looks.
            self.add(text)
        elif level == 1 and may_be_title and is_first and self.title is None:
            self.title = text or None
        elif _LETTER.search(text) and not (is_first and text == self.title):
            self.add_exact(text, "heading", level or self._level + 1)
            self._level = level or self._level

    def add_table(self, rows: Sequence[Row], header_rows: int = 0) -> None:
        """Add a table as one block: the header and then a row a line, with " | " between cells.

        `header_rows` is how many the format marks as such. Where a table only lays out text, its cells are paragraphs.
        """
        rows = [[cell._replace(text=tidy(cell.text)) for cell in row] for row in rows]
        while len(rows) > 2 and len(rows[0]) == 1 and rows[0][0].columns > 1 and not is_prose(rows[0][0].text):
            self.add(rows.pop(0)[0].text, "caption")
            header_rows -= 1
        grid = laid_out(rows, header_rows)
        if not grid:
            return
        has_header = (header_rows > 0 or len(grid) > 2) and not any(map(is_prose, grid[0]))
        if has_header and len(grid[0]) > 1 and all(len(cell) <= _LONGEST_CELL for row in grid for cell in row):
            self._add_rows(grid)
            return
        for is_text, run in groupby(grid, lambda row: len(row) == 1 or any(map(is_prose, row))):
            if is_text:
                for row in run:
                    for cell in dict.fromkeys(row):
                        self.add(cell, None if len(row) == 1 or is_prose(cell) else "table")
            else:
                self._add_rows(list(run))

    def _add_rows(self, grid: list[list[str]]) -> None:
        lines = (" | ".join(cell.replace("|", "¦") for cell in row).rstrip("| ") for row in grid)
        text = "\n".join(" ".join(line.split()) for line in lines if line)
        if _LETTER.search(text):
            self.add_exact(text, "table")

    def add_exact(self, text: str, kind: Kind | None = None, level: int = 0) -> None:
        if kind:
            self._blocks.append(Block(self._next, self._next + len(text), kind, level))
        self._paragraphs.append(text)
        self._next += len(text) + 2

    def nest(self) -> None:
        """Mark the next paragraph as one of a list within a list."""
        self._nested.append(self._next)

    def turn_to(self, page: int, offset: int = 0) -> None:
        """Start a page, counted from 1, this far into the next paragraph."""
        self._pages += [self._next + offset] * (page - len(self._pages))

    def document(self, id: str = "", **fields: Any) -> Document:
        """The document. With nothing but a title, as a feed's entry may have, that is its text."""
        if not self._paragraphs:
            return Document(self.title or "", id, **fields)
        text = "\n\n".join(self._paragraphs)
        pages = tuple(min(start, len(text)) for start in self._pages)
        return Document(
            text, id, self.title, blocks=tuple(self._blocks), nested=tuple(self._nested), pages=pages, **fields
        )
