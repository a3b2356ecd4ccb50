"""What every office format is read into: paragraphs and tables, which are then made prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from gistline.document import Skipped
from gistline.reading.grid import Cell, Row
from gistline.reading.inline import CUT, shifted
from gistline.reading.prose import SENTENCE_END, Prose, tidy
from gistline.reading.symbols import as_drawn, is_fixed_width

_CAPTION = re.compile(r"\s*(?:Figure|Fig\.|Table|图|表)\s*\d+(?:[.-]\d+)?\s*[:.：–—]")
_PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.!?。！？:：])[ ]*+\n")
_HEADING_STYLE = re.compile(r"heading ?([1-9])|title")
_CODE_STYLE = re.compile(r"\bcode\b|sourcecode|preformatted|verbatim")
_CONTENTS_STYLE = re.compile(r"(?:toc|contents) ?\d")
_TYPED_BULLET = re.compile(r"^\s*[•●▪■◦·➢]\s+")
_NUDGE = 3  # half-points, by which text is moved only to align it
_ENDING = 8  # characters, which hold a sentence's last mark and the quotes after it
_CELL_PARAGRAPHS = 3
"""A cell with more paragraphs than this lays out a page, even under a header."""


class Look(NamedTuple):
    """How a run of text is set."""

    left_out: bool = False
    """Hidden, struck out or deleted."""
    shift: int = 0
    """Positive for a superscript, negative for a subscript."""
    bold: bool = False
    font: str = ""
    inner_link: bool = False


@dataclass(slots=True)
class Paragraph:
    style: str = ""
    """The name of its style."""
    level: int = 0
    """Its level in the outline, from 1, if it has one."""
    item: bool = False
    number: str = ""
    """What the program numbers it, such as "4.2" or "(a)"."""
    runs: list[tuple[str, Look]] = field(default_factory=list)

    def write(self, text: str, look: Look) -> None:
        if text:
            self.runs.append((CUT if look.left_out else as_drawn(text, look.font) if look.font else text, look))

    @property
    def text(self) -> str:
        return "".join(shifted(text, look.shift) for text, look in self.runs)

    @property
    def numbered(self) -> str:
        """Its text, after any number."""
        return f"{self.number} {self.text}".lstrip()

    @property
    def looks(self) -> list[Look]:
        """Those of its visible runs."""
        return [look for text, look in self.runs if not look.left_out and not text.isspace()]


@dataclass(slots=True)
class TableCell:
    blocks: "list[Block]"
    columns: int = 1
    rows: int = 1
    continues: bool = False
    """It is the lower part of the cell above it."""


@dataclass(slots=True)
class Table:
    rows: list[list[TableCell]] = field(default_factory=list)
    header_rows: int = 0

    def add_row(self, cells: list[TableCell], *, is_header: bool = False) -> None:
        self.header_rows += is_header and self.header_rows == len(self.rows)
        self.rows.append(cells)

    def span_by_edges(self, edges: Sequence[Sequence[int]]) -> None:
        """Set how many columns each cell spans, given the right edge of each cell in each row."""
        grid = max(edges, key=len, default=())
        for cells, rights in zip(self.rows, edges, strict=True):
            reached = 0
            for cell, right in zip(cells if len(rights) < len(grid) else (), rights, strict=False):
                column = min(range(len(grid)), key=lambda at: abs(grid[at] - right)) + 1
                cell.columns, reached = max(column - reached, 1), column


Block = Paragraph | Table


def shift_of(half_points: int) -> int:
    """The shift of text that was moved off its line by hand. A point or so only aligns it."""
    return (half_points > _NUDGE) - (half_points < -_NUDGE)


def level_of(outline: int | None) -> int:
    """A paragraph's level from Word's number for it, which counts from 0 and is 9 for body text."""
    return outline + 1 if outline is not None and 0 <= outline < 9 else 0


def objects_left_out(count: int) -> Iterator[Skipped]:
    """The notice of what another program made and a file only holds, if there is any."""
    if count:
        objects = "an embedded object" if count == 1 else f"{count:,} embedded objects"
        yield Skipped(
            "", f"left out {objects}, such as a chart, a sheet or a formula; if that matters, save the file as PDF"
        )


def add_blocks(prose: Prose, blocks: Sequence[Block], *, typed: bool | None = None) -> None:
    """Add a body. `typed` says that its prose is in a typewriter font, which then is no sign of code."""
    if typed is None:
        typed = _is_typed([block for block in blocks if isinstance(block, Paragraph)])
    code: list[str] = []
    for block in blocks:
        if isinstance(block, Paragraph) and (_is_code(block, typed) or (code and not block.looks)):
            code.append(block.text)
            continue
        if code:
            prose.add("\n".join(code), "code")
            code = []
        if isinstance(block, Table):
            _add_table(prose, block, typed)
        else:
            _add_paragraph(prose, block)
    prose.add("\n".join(code), "code")


def add_slide(prose: Prose, number: int, blocks: Sequence[Block]) -> None:
    """Add a slide, with its title first wherever it was drawn."""
    prose.turn_to(number)
    titles = [block for block in blocks if isinstance(block, Paragraph) and block.level]
    prose.add_heading(" ".join(title.text for title in titles), 1, may_be_title=number == 1)
    add_blocks(prose, [block for block in blocks if isinstance(block, Table) or not block.level], typed=False)


def _is_fixed_width(paragraph: Paragraph) -> bool:
    looks = paragraph.looks
    return bool(looks) and all(is_fixed_width(look.font) for look in looks)


def _is_typed(paragraphs: list[Paragraph]) -> bool:
    sentences = [each for each in paragraphs if each.runs and SENTENCE_END.search(each.runs[-1][0][-_ENDING:])]
    return sum(map(_is_fixed_width, sentences or paragraphs)) * 2 > len(sentences or paragraphs)


def _is_code(paragraph: Paragraph, typed: bool) -> bool:
    return not typed and (_CODE_STYLE.search(paragraph.style.lower()) is not None or _is_fixed_width(paragraph))


def _add_paragraph(prose: Prose, paragraph: Paragraph) -> None:
    text, looks, style = paragraph.text, paragraph.looks, paragraph.style.lower()
    if not looks or _CONTENTS_STYLE.fullmatch(style):
        return
    text, bullets = _TYPED_BULLET.subn("", text)
    item, named = paragraph.item or bool(paragraph.number) or bullets > 0, _HEADING_STYLE.fullmatch(style)
    if named or paragraph.level:
        prose.add_heading(paragraph.numbered, int(named[1] or 1) if named else paragraph.level)
    elif len(text) < 150 and all(look.inner_link for look in looks):
        return  # An entry in a table of contents.
    elif style == "caption" or _CAPTION.match(text):
        prose.add(paragraph.numbered, "caption")
    # Many people make a heading with the bold button.
    elif len(text) < 100 and not item and all(look.bold for look in looks) and not SENTENCE_END.search(tidy(text)):
        prose.add_heading(text)
    else:
        for at, part in enumerate(_PARAGRAPH_END.split(text.strip()) if "\n" in text else [text]):
            prose.add(part, item=item, number="" if at else paragraph.number)


def _add_table(prose: Prose, table: Table, typed: bool) -> None:
    rows = [[_paragraphs(cell) for cell in row] for row in table.rows]
    top = [paragraph for cell in (rows[0] if rows else ()) for paragraph in cell or ()]
    has_header = table.header_rows > 0 or all(look.bold for paragraph in top for look in paragraph.looks)
    most = _CELL_PARAGRAPHS if has_header else 1
    is_grid = [len(row) > 1 or (len(row) == 1 and row[0].columns > 1) for row in table.rows]
    is_simple = [
        wide and all(cell is not None and len(cell) <= most for cell in row)
        for wide, row in zip(is_grid, rows, strict=True)
    ]
    for simple, group in groupby(range(len(rows)), is_simple.__getitem__):
        numbers = list(group)
        chosen = [table.rows[number] for number in numbers]
        if simple:
            prose.add_table(list(_grid(chosen)), 0 if numbers[0] else table.header_rows or int(has_header))
        else:
            add_blocks(prose, [block for row in chosen for cell in row for block in cell.blocks], typed=typed)


def _paragraphs(cell: TableCell) -> list[Paragraph] | None:
    """A cell's paragraphs that hold text, or None if it holds another table."""
    paragraphs = [block for block in cell.blocks if isinstance(block, Paragraph)]
    return [paragraph for paragraph in paragraphs if paragraph.looks] if len(paragraphs) == len(cell.blocks) else None


def _grid(rows: list[list[TableCell]]) -> Iterator[Row]:
    above: dict[int, str] = {}
    for row in rows:
        cells, column = [], 0
        for cell in row:
            if not cell.continues:
                # A column may hold nothing but the numbers of its rows.
                lines = (each.numbered for each in cell.blocks if isinstance(each, Paragraph))
                above[column] = " ".join(lines)
            cells.append(Cell(above.get(column, ""), cell.columns, cell.rows))
            column += cell.columns
        yield cells
