"""An HTML tree as a list of paragraphs, headings, code and tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import starmap

from lxml import etree
from lxml.html import HtmlElement

from gistline.reading.grid import Cell, Row, span_of
from gistline.reading.inline import CUT
from gistline.reading.numbering import integer, numeral
from gistline.reading.prose import Kind, Prose

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_KINDS: dict[str, Kind] = {
    **dict.fromkeys((*_LEVELS, "summary", "dt"), "heading"),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    "pre": "code",
}
_BLOCKS = {
    *("p", "div", "section", "article", "main", "header", "footer", "aside", "center", "address", "details", "hr"),
    *("blockquote", "figure", "ul", "ol", "li", "dl", "dd", "body", "form", "fieldset", "table", "tr", "td", "th"),
    *_KINDS,
}
BREAK = "\u2028"
"""Stands for a `br` in a passage's text."""
# One line break after a full stop ends a paragraph; elsewhere it takes two.
_PARAGRAPH_END = re.compile(f"(?<=[.!?。！？:：”])[ \n]*+{BREAK}|{BREAK}[^\\S{BREAK}]*+{BREAK}|{BREAK}(?=\\s*+[-•*] )")
_ROWS = etree.XPath("tr | thead/tr | tbody/tr | tfoot/tr")
_TERM_WORDS = 8  # A `dt` with more is a sentence, not a heading.
_CELL_PARAGRAPHS = 3
"""A cell with more lines than this lays out a page."""

Node = tuple[HtmlElement, str]
"""Where a piece of text is kept: an element, and "text" or "tail"."""


@dataclass(slots=True)
class Passage:
    element: HtmlElement
    """The innermost block that holds it."""
    nodes: list[Node]
    text: str
    kind: Kind | None = None
    item: bool = False
    rows: list[Row] = field(default_factory=list)
    header_rows: int = 0
    number: str = ""

    def add_to(self, prose: Prose) -> None:
        if self.kind == "table":
            prose.add_table(self.rows, self.header_rows)
        elif self.kind == "heading":
            prose.add_heading(self.text, _LEVELS.get(self.element.tag))
        elif self.kind == "code":
            prose.add(self.text.replace(BREAK, "\n").replace("\xa0", " "), "code")
        else:
            if self.item and sum(1 for _ in self.element.iterancestors("ul", "ol")) > 1:
                prose.nest()
            for at, text in enumerate(_PARAGRAPH_END.split(self.text.strip()) if BREAK in self.text else [self.text]):
                prose.add(text.replace(BREAK, "\n"), self.kind, item=self.item, number="" if at else self.number)


def passages_of(root: HtmlElement) -> Iterator[Passage]:
    for line_break in root.iter("br"):
        line_break.text = BREAK
    nodes: list[Node] = []
    blocks: list[HtmlElement] = []
    numbers = dict(pair for ordered in root.iter("ol") for pair in _numbers(ordered))
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        is_block = tag in _BLOCKS or element is root or (tag == "code" and _is_on_own_lines(element))
        if is_block and nodes:
            yield from _paragraph(nodes, blocks, numbers)
            nodes = []
        if event == "end":
            if is_block:
                blocks.pop()
            if element.tail:
                nodes.append((element, "tail"))
            continue
        if is_block:
            blocks.append(element)
        if is_block and tag != "p" and (whole := _whole(element)):
            yield from whole
            walk.skip_subtree()
        elif element.text and tag != "script":
            nodes.append((element, "text"))


def _numbers(ordered: HtmlElement) -> Iterator[tuple[HtmlElement, str]]:
    """Each item of an `ol` that is shown, with its number."""
    items = [item for item in ordered.iterchildren("li") if item.text != CUT or len(item)]
    step = 1 if ordered.get("reversed") is None else -1
    count = integer(ordered.get("start"), 1 if step > 0 else len(items)) - step
    for item in items:
        count = integer(item.get("value"), count + step)
        yield item, numeral(count, ordered.get("type", "1")) + "."


def _paragraph(nodes: list[Node], blocks: list[HtmlElement], numbers: dict[HtmlElement, str]) -> Iterator[Passage]:
    """The passage of some text. The first in a numbered item takes its number."""
    text = "".join(starmap(getattr, nodes))
    if text.replace(CUT, "").strip():
        items = [block for block in blocks[-2:] if block.tag == "li"]
        number = numbers.pop(items[-1], "") if items else ""
        is_sentence = blocks[-1].tag == "dt" and len(text.split()) > _TERM_WORDS
        kind = None if is_sentence else _KINDS.get(blocks[-1].tag)
        yield Passage(blocks[-1], nodes, text, kind, bool(items), number=number)


def _is_on_own_lines(element: HtmlElement) -> bool:
    """Whether a `code` element is a block, without the `pre` that should hold it."""
    if (parent := element.getparent()) is None:
        return False
    is_alone = len(parent) == 1 and not f"{parent.text or ''}{element.tail or ''}".strip()
    return is_alone and (parent.tag in ("body", "div") or element.find("br") is not None)


def _whole(element: HtmlElement) -> list[Passage]:
    """The passages of an element that is read as one, whatever it holds. Empty for any other."""
    if element.tag == "table":
        return _table(element)
    if element.tag in ("pre", "code"):
        # Highlighters may give each line a block of its own.
        for line in element.iterdescendants("div", "li"):
            if not "".join((*line.itertext(), line.tail or "")).endswith(("\n", BREAK)):
                line.tail = "\n" + (line.tail or "")
        return [Passage(element, _nodes(element), "".join(element.itertext()), "code")]
    if element.tag in _LEVELS and element.find(".//p") is None:
        return [Passage(element, _nodes(element), _spaced_text(element), "heading")]
    return []


def _table(table: HtmlElement) -> list[Passage]:
    if table.get("role") == "presentation" or next(table.iterdescendants("table", "pre", *_LEVELS), None) is not None:
        return []
    rows = [cells for row in _ROWS(table) if (cells := list(row.iterchildren("td", "th")))]
    captions = table.findall("caption")
    cells = [cell for row in rows for cell in row]
    header_rows = next((at for at, row in enumerate(rows) if not _is_header(row)), len(rows))
    most_lines = _CELL_PARAGRAPHS if header_rows else 1
    if all(len(row) < 2 for row in rows) or any(_breaks(cell) > most_lines for cell in cells):
        return []
    # A browser also shows text that strays between the cells.
    if _ink(table) > sum(map(_ink, cells + captions)):
        return []
    grid: list[Row] = [
        [Cell(_spaced_text(cell), span_of(cell.get("colspan")), span_of(cell.get("rowspan"))) for cell in row]
        for row in rows
    ]
    text = " ".join(cell.text for row in grid for cell in row)
    return [
        *(Passage(caption, _nodes(caption), _spaced_text(caption), "caption") for caption in captions),
        Passage(table, _nodes(table), text, "table", rows=grid, header_rows=header_rows),
    ]


def _is_header(row: list[HtmlElement]) -> bool:
    is_headed = all(cell.tag == "th" or not _ink(cell) for cell in row)
    return is_headed or row[0].getparent().getparent().tag == "thead"


def _breaks(cell: HtmlElement) -> int:
    blocks = (block for block in cell.iterdescendants("p", "div", "li") if block.find("p") is None and _ink(block))
    return sum(1 for _ in blocks) + sum(bool((br.tail or "").strip()) for br in cell.iter("br"))


def _ink(element: HtmlElement) -> int:
    return len("".join(element.text_content().replace(CUT, "").split()))


def _nodes(element: HtmlElement) -> list[Node]:
    texts = [(inner, "text") for inner in element.iter() if inner.text]
    return texts + [(inner, "tail") for inner in element.iterdescendants() if inner.tail]


def _spaced_text(element: HtmlElement) -> str:
    """An element's text, with a space between the blocks in it."""
    if len(element) == 0:
        return element.text or ""
    parts = []
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        text = inner.text if event == "start" else None if inner is element else inner.tail
        parts += [" " * (inner.tag in _BLOCKS), text or ""]
    return "".join(parts)
