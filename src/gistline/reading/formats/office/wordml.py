"""WordprocessingML (ECMA-376, part 1, chapter 17) as paragraphs and tables, with its tracked changes accepted."""

from collections.abc import Iterator

from lxml.etree import Element

from gistline.reading.formats.office.body import (
    Block,
    Look,
    Paragraph,
    Table,
    TableCell,
    level_of,
    shift_of,
)
from gistline.reading.formats.office.containers import Archive, attributes_of, name_of, values_of
from gistline.reading.formats.office.drawings import Drawings, is_embedded
from gistline.reading.formats.office.flow import drawn_by
from gistline.reading.formats.office.lists import docx_lists
from gistline.reading.formulas import from_office_math
from gistline.reading.grid import span_of
from gistline.reading.numbering import integer

Properties = dict[str, str]

_OFF = ("0", "false", "off")
_LEFT_OUT = ("vanish", "strike", "dstrike", "del", "moveFrom")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SHIFTS = {"superscript": 1, "subscript": -1}


def _properties(element: Element | None) -> Properties:
    """The value of each child of a `pPr`, an `rPr` or the like."""
    found: Properties = {}
    for child in () if element is None else element:
        name, attributes = name_of(child), attributes_of(child)
        if name == "numPr":
            found |= values_of(child)
        elif name != "rFonts":
            found[name] = attributes.get("val", "1")
        elif font := attributes.get("ascii", attributes.get("asciiTheme")):
            found[name] = font
    return found


def _is_on(properties: Properties, *names: str) -> bool:
    return any(properties.get(name, "0") not in _OFF for name in names)


class Reader:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._main = archive.main_part("word/document.xml")
        self.drawings = Drawings(archive, self._main)
        self._lists = docx_lists(self._related("numbering"))
        styles = (style for sheet in self._related("styles") for style in sheet.iterfind("{*}style"))
        self._styles = {attributes_of(style).get("styleId"): style for style in styles}
        self._resolved: dict[tuple[str, str], Properties] = {}
        self._looks: dict[tuple[object, ...], Look] = {}
        self._fields: list[bool] = []
        """For each open field, whether its instruction is still being read."""
        self._instruction = ""
        self.unfinished = Paragraph()
        """One whose paragraph mark was deleted, so that it runs into the next."""

    def _related(self, kind: str) -> list[Element]:
        paths = self.archive.related(self._main, kind).values()
        return [self.archive.xml(path) for path in paths if path in self.archive]

    def body(self) -> list[Block | str]:
        """The blocks, and the paths of the files that are inserted among them."""
        inserted, root = self.archive.related(self._main, "aFChunk"), self.archive.xml(self._main)
        has_chunks = root.find(".//{*}altChunk") is not None
        body: list[Block | str] = []
        is_bare = False
        for part in root.iterfind("{*}body/*"):
            # Of several bare paragraphs in a row, one is enough.
            is_repeat, is_bare = is_bare and not len(part), not len(part)
            body += () if is_repeat else self.blocks([part])
            for chunk in part.iter("{*}altChunk") if has_chunks else ():
                body.append(inserted.get(attributes_of(chunk).get("id", ""), ""))
        return [*body, self.unfinished]

    def blocks(self, elements: Element | list[Element]) -> list[Block]:
        blocks: list[Block] = []
        for element in elements:
            name = name_of(element)
            if name == "p":
                blocks += self._paragraph(element)
            elif name == "tbl":
                blocks += [*self._finished(), self._table(element)]
            elif name in ("sdt", "sdtContent", "customXml", "ins", "moveTo", "AlternateContent", "Choice"):
                blocks += [] if _is_prompt(element) else self.blocks(element)
        return blocks

    def _finished(self) -> list[Block]:
        paragraph, self.unfinished = self.unfinished, Paragraph()
        return [paragraph] if paragraph.runs else []

    def _style(self, id: str, part: str) -> Properties:
        """The `pPr` or `rPr` of a style, over those of the styles that it is based on."""
        if (id, part) not in self._resolved:
            self._resolved[id, part] = {}  # Styles may be based on each other in a ring.
            if (style := self._styles.get(id)) is not None:
                own = _properties(style)
                inherited = self._style(own.get("basedOn", ""), part)
                self._resolved[id, part] = (
                    inherited | _properties(style.find("{*}" + part)) | {"name": own.get("name", id)}
                )
        return self._resolved[id, part]

    def _paragraph(self, element: Element) -> list[Block]:
        settings = next(element.iterchildren("{*}pPr"), None)
        own = _properties(settings)
        style = own.get("pStyle", "Normal")
        properties = self._style(style, "pPr") | own
        level = level_of(int(text) if (text := properties.get("outlineLvl", "")).isdecimal() else None)
        paragraph = Paragraph(properties.get("name", style), level)
        paragraph.item = _is_on(properties, "numId")
        paragraph.runs, self.unfinished = self.unfinished.runs, Paragraph()
        boxes: list[Block] = []
        self._write(element, paragraph, boxes, style, Look())
        if settings is not None and "rPr" in own and _has_deleted_mark(settings):
            self.unfinished = paragraph
            return boxes
        if paragraph.item:
            paragraph.number = self._lists.next(integer(properties["numId"], 0), integer(properties.get("ilvl"), 0))
        return [paragraph, *boxes]

    def _write(self, parent: Element, paragraph: Paragraph, boxes: list[Block], style: str, outer: Look) -> None:
        """Write the runs within an element, and collect the text boxes that they anchor."""
        for element in parent:
            name, look = name_of(element), outer
            if name == "r":
                self._write_run(element, paragraph, boxes, style, outer)
                continue
            if name.endswith("Pr") or name == "rt" or (name == "sdt" and _is_prompt(element)):
                continue
            if name in ("del", "moveFrom"):
                look = outer._replace(left_out=True)
            elif name == "hyperlink":
                look = outer._replace(inner_link="id" not in attributes_of(element))
            if name in ("oMath", "oMathPara"):
                paragraph.write(from_office_math(element), look)
            elif name == "fldSimple" and (drawn := drawn_by(attributes_of(element).get("instr", ""), look)):
                paragraph.write(*drawn)
            else:
                self._write(element, paragraph, boxes, style, look)

    def _write_run(self, run: Element, paragraph: Paragraph, boxes: list[Block], style: str, outer: Look) -> None:
        look = self._look({}, style, outer)
        for element in run:
            name = name_of(element)
            if name == "rPr":
                look = self._look(_properties(element), style, outer)
            elif name == "fldChar":
                self._turn_field(attributes_of(element).get("fldCharType"), paragraph, look)
            elif any(self._fields):
                self._instruction += element.text or ""
            elif name in ("t", "delText"):
                paragraph.write(element.text or "", look)
            elif name in _CHARACTERS:
                paragraph.write(_CHARACTERS[name], look._replace(font="") if name == "noBreakHyphen" else look)
            elif name == "sym":
                symbol = attributes_of(element)
                paragraph.write(chr(int(symbol.get("char", "20"), 16)), look._replace(font=symbol.get("font", "")))
            elif name == "ruby":
                self._write(element, paragraph, boxes, style, outer)
            elif not look.left_out:
                boxes += self._anchored(element)

    def _turn_field(self, stage: str | None, paragraph: Paragraph, look: Look) -> None:
        """Begin a field, go on to its result, or end it."""
        drawn, self._instruction = drawn_by(self._instruction, look), ""
        if drawn and stage != "begin":
            paragraph.write(*drawn)
        # What is drawn stands in place of any result.
        is_unread = stage == "begin" or drawn is not None
        self._fields[len(self._fields) - (stage != "begin") :] = [] if stage == "end" else [is_unread]

    def _anchored(self, element: Element) -> Iterator[Block]:
        """The text boxes, diagrams and charts in a drawing."""
        if name_of(element) == "txbxContent":
            yield from self.blocks(element)
        elif is_embedded(element):
            yield from self.drawings.blocks(element, item=False)
        elif attributes_of(element.find("{*}docPr")).get("hidden", "0") in _OFF:
            for child in element:
                yield from self._anchored(child)

    def _look(self, own: Properties, style: str, outer: Look) -> Look:
        key = (style, outer, *own.items())
        if key not in self._looks:
            properties = self._style(style, "rPr") | self._style(own.get("rStyle", ""), "rPr") | own
            position = properties.get("position", "")
            moved = shift_of(int(position)) if position.removeprefix("-").isdecimal() else 0
            self._looks[key] = outer._replace(
                left_out=outer.left_out or _is_on(properties, *_LEFT_OUT),
                shift=_SHIFTS.get(properties.get("vertAlign", ""), moved or outer.shift),
                bold=_is_on(properties, "b"),
                font=properties.get("rFonts", ""),
            )
        return self._looks[key]

    def _table(self, element: Element) -> Table:
        table = Table()
        for row in _within(element, "tr"):
            properties = _properties(row.find("{*}trPr"))
            if _is_on(properties, "del", "hidden"):
                continue
            cells = [TableCell([], span_of(properties["gridBefore"]))] if _is_on(properties, "gridBefore") else []
            for cell in _within(row, "tc"):
                merged = _properties(cell.find("{*}tcPr"))
                continues = merged.get("vMerge", "restart") != "restart"
                cells.append(
                    TableCell(self.blocks(cell) + self._finished(), span_of(merged.get("gridSpan")), 1, continues)
                )
            table.add_row(cells, is_header=_is_on(properties, "tblHeader"))
        return table


def _has_deleted_mark(settings: Element) -> bool:
    """Whether a `pPr` says that its paragraph's mark was deleted or moved away."""
    return any(_is_on(_properties(mark), "del", "moveFrom") for mark in settings.iterchildren("{*}rPr"))


def _is_prompt(control: Element) -> bool:
    """Whether a content control shows only its prompt, such as "Click here to enter text"."""
    return control.find("{*}sdtPr/{*}showingPlcHdr") is not None


def _within(parent: Element, name: str) -> Iterator[Element]:
    """The rows of a table or the cells of a row, which content controls may wrap."""
    for child in parent:
        if name_of(child) == name:
            yield child
        elif name_of(child) in ("sdt", "sdtContent", "customXml"):
            yield from _within(child, name)
