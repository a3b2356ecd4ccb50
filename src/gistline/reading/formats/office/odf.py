"""OpenDocument text and slides, with their tracked changes accepted."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.etree import Element

from gistline.document import Document, Skipped
from gistline.reading.file import locked
from gistline.reading.formats.office.body import (
    Block,
    Look,
    Paragraph,
    Table,
    TableCell,
    add_blocks,
    add_slide,
    objects_left_out,
)
from gistline.reading.formats.office.containers import Archive, attributes_of, beside, name_of
from gistline.reading.formats.office.lists import OpenDocumentLists
from gistline.reading.formulas import from_mathml
from gistline.reading.grid import span_of
from gistline.reading.inline import CUT
from gistline.reading.prose import Prose

# Deleted text is kept under "tracked-changes", away from the body.
_NOT_BODY = {"tracked-changes", "annotation", "note", "table-of-content", "ruby-text", "title", "desc", "number"}
_NOT_BODY |= {"forms", "page-number", "script", "binary-data", "alphabetical-index", "illustration-index"}
_FURNITURE = ("page-number", "footer", "header", "date-time")
_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_SPACES = re.compile(r"[ \t\r\n]+")
_FORMULA = "embedded formula"
"""The style of a paragraph that belongs in the line that anchors it."""
_MANIFEST = "META-INF/manifest.xml"


def read(content: bytes) -> Iterator[Document | Skipped]:
    archive, prose = Archive(content), Prose()
    if _MANIFEST in archive and b"encryption-data" in archive.bytes(_MANIFEST):
        raise locked()
    root = archive.xml("content.xml")
    reader = _Reader(archive, [*([archive.xml("styles.xml")] if "styles.xml" in archive else []), root])
    for text in root.iterfind("{*}body/{*}text"):
        add_blocks(prose, list(reader.blocks(text)))
    for number, slide in enumerate(root.iterfind("{*}body/{*}presentation/{*}page"), 1):
        if reader.style("drawing-page", attributes_of(slide).get("style-name")).get("visibility") != "hidden":
            add_slide(prose, number, list(reader.blocks(slide, item=True)))
    yield prose.document()
    yield from objects_left_out(reader.unread)


def _is_left_out(name: str, attributes: dict[str, str]) -> bool:
    return (
        name in _NOT_BODY
        or attributes.get("display") == "none"
        or attributes.get("is-hidden") == "true"
        or attributes.get("class") in _FURNITURE
        or attributes.get("visibility") == "collapse"
    )


class _Reader:
    def __init__(self, archive: Archive, parts: list[Element]) -> None:
        self._archive = archive
        self._lists = OpenDocumentLists(parts)
        self.unread = 0
        """How many objects were met that cannot be read."""
        self._styles: dict[tuple[str, str | None], dict[str, str]] = {}
        for part in parts:
            for style in part.iterfind("*/{*}style"):
                own = attributes_of(style)
                properties = {name: value for child in style for name, value in attributes_of(child).items()}
                if "list-style-name" in own:
                    properties["list-style-name"] = own["list-style-name"]
                properties["parent"] = own.get("parent-style-name", "")
                if name_of(style.getparent()) == "styles":  # The others are direct formatting.
                    properties["name"] = own.get("display-name", own.get("name", ""))
                self._styles[own.get("family", ""), own.get("name")] = properties

    def style(self, family: str, name: str | None) -> dict[str, str]:
        """A style's properties, over those that it inherits."""
        properties = self._styles.get((family, name), {})
        if parent := properties.pop("parent", None):
            properties = self._styles[family, name] = self.style(family, parent) | properties
        return properties

    def blocks(self, parent: Element, *, item: bool = False, level: int = 0) -> Iterator[Block]:
        for element in parent:
            name, attributes = name_of(element), attributes_of(element)
            if _is_left_out(name, attributes):
                continue
            if name in ("p", "h"):
                own_level = span_of(attributes.get("outline-level")) if name == "h" else level
                yield from self._paragraph(element, attributes.get("style-name"), own_level, item)
            elif name == "table":
                yield self._table(element)
            elif name in ("object", "object-ole"):
                yield from self._object(attributes.get("href", ""))
            else:
                role = attributes.get("class")
                is_item = name == "list-item" or (item and name != "notes" and role != "subtitle")
                yield from self.blocks(element, item=is_item, level=level or int(role == "title"))

    def _object(self, folder: str) -> Iterator[Block]:
        """A formula, or the titles and the tables of a chart or a sheet."""
        path = beside("", f"{folder}/content.xml")
        if not folder or path not in self._archive:
            self.unread += 1
        elif name_of(root := self._archive.xml(path)) == "math":
            yield Paragraph(_FORMULA, runs=[(from_mathml(root), Look())])
        else:
            etree.strip_elements(root, "{*}object")  # Its links start from its own folder.
            for cell in root.xpath("//*[@*[local-name() = 'value'] = 'NaN']"):
                cell.clear()
            titles = ["".join(title.itertext()) for title in root.iterfind("{*}body/{*}chart//{*}title")]
            yield Paragraph("caption", runs=[("; ".join(titles), Look())])
            yield from (block for body in root.iterfind("{*}body") for block in self.blocks(body))

    def _paragraph(self, element: Element, style: str | None, level: int, item: bool) -> list[Block]:
        if attributes_of(element.find(".//{*}hidden-paragraph")).get("is-hidden") == "true":
            return []
        properties = self.style("paragraph", style)
        paragraph = Paragraph(
            properties.get("name", style or ""),
            level,
            item,
            self._lists.next(element, properties.get("list-style-name")),
        )
        frames: list[Block] = []
        self._write(element, paragraph, frames, _look(properties, Look()))
        return [paragraph, *frames]

    def _write(self, parent: Element, paragraph: Paragraph, frames: list[Block], look: Look) -> None:
        """Write the text within an element, and collect the frames that it anchors."""
        paragraph.write(_SPACES.sub(" ", parent.text or ""), look)
        for element in parent:
            name, attributes = name_of(element), attributes_of(element)
            if name == "change" or _is_left_out(name, attributes):
                paragraph.write(CUT, look._replace(left_out=True))
            elif name == "s":
                paragraph.write(" " * span_of(attributes.get("c")), look)
            elif name in _CHARACTERS:
                paragraph.write(_CHARACTERS[name], look)
            elif ":drawing:" in element.tag:
                for block in () if look.left_out else self.blocks(element):
                    if isinstance(block, Paragraph) and block.style == _FORMULA:
                        paragraph.write(block.text, look)
                    else:
                        frames.append(block)
            else:
                inner = _look(self.style("text", attributes.get("style-name")), look)
                is_link = look.inner_link or attributes.get("href", "").startswith("#")
                self._write(element, paragraph, frames, inner._replace(inner_link=is_link))
            paragraph.write(_SPACES.sub(" ", element.tail or ""), look)

    def _table(self, element: Element) -> Table:
        table = Table(header_rows=int(attributes_of(element).get("use-first-row-styles") == "true"))
        for row in element.xpath("*[local-name() = 'table-row'] | *[not(local-name() = 'table-row')]/*"):
            if name_of(row) != "table-row" or _is_left_out("", attributes_of(row)):
                continue
            cells = []
            for cell in row.iterfind("{*}table-cell"):
                spans = attributes_of(cell)
                columns, rows = (span_of(spans.get(f"number-{side}-spanned")) for side in ("columns", "rows"))
                repeats = span_of(spans.get("number-columns-repeated")) if columns == 1 else 1
                cells += [TableCell(list(self.blocks(cell)), columns, rows)] * repeats
            table.add_row(cells, is_header=name_of(row.getparent()) == "table-header-rows")
        return table


def _look(properties: dict[str, str], outer: Look) -> Look:
    look = outer
    if "text-line-through-style" in properties or "display" in properties:
        is_struck = properties.get("text-line-through-style", "none") != "none"
        look = look._replace(left_out=is_struck or properties.get("display") == "none")
    if position := properties.get("text-position"):  # "super 58%", "-33% 58%" or "0% 100%"
        look = look._replace(shift=-1 if position.startswith(("sub", "-")) else int(not position.startswith("0")))
    if weight := properties.get("font-weight"):
        look = look._replace(bold=weight in ("bold", "600", "700", "800", "900"))
    return look._replace(font=properties.get("font-name", properties.get("font-family", look.font)))
