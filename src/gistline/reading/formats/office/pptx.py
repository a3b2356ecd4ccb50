"""PowerPoint's .pptx: the slides that are shown, with their diagrams and speaker's notes."""

from collections.abc import Iterator

from lxml.etree import Element

from gistline.document import Document, Skipped
from gistline.reading.formats.office.body import Block, Look, Paragraph, Table, TableCell, add_slide
from gistline.reading.formats.office.containers import Archive, attributes_of, name_of
from gistline.reading.grid import span_of
from gistline.reading.prose import Prose
from gistline.reading.symbols import private_as_drawn

_FURNITURE = ("sldNum", "ftr", "hdr", "dt", "sldImg")
_ON = ("1", "true")


def read(content: bytes) -> Iterator[Document | Skipped]:
    deck, prose = Archive(content), Prose()
    main = deck.main_part("ppt/presentation.xml")
    slides = deck.related(main, "slide")
    for number, entry in enumerate(deck.xml(main).iterfind("{*}sldIdLst/{*}sldId"), 1):
        path = slides.get(next((value for name, value in entry.items() if name.endswith("}id")), ""), "")
        if path not in deck:
            yield Skipped("", f"slide {number} is missing from the file; get a whole copy")
        elif (slide := deck.xml(path)).get("show", "1") in _ON:
            blocks = list(_blocks(slide, item=True))
            for kind in ("diagramData", "notesSlide"):
                parts = (deck.xml(part) for part in deck.related(path, kind).values() if part in deck)
                blocks += [block for part in parts for block in _blocks(part, item=kind != "notesSlide")]
            add_slide(prose, number, blocks)
    yield prose.document()


def _blocks(parent: Element, *, item: bool) -> Iterator[Block]:
    for element in parent:
        name = name_of(element)
        if attributes_of(element.find("*/{*}cNvPr")).get("hidden") in _ON and name in ("sp", "grpSp", "graphicFrame"):
            continue
        if name == "tbl":
            yield _table(element)
        elif name not in ("sp", "pt"):
            yield from _blocks(element, item=item)
        elif (role := attributes_of(element.find("{*}nvSpPr/{*}nvPr/{*}ph")).get("type")) not in _FURNITURE:
            yield from _paragraphs(element, int(role in ("title", "ctrTitle")), item and role != "subTitle")


def _table(element: Element) -> Table:
    table = Table(header_rows=int(attributes_of(element.find("{*}tblPr")).get("firstRow") in _ON))
    for row in element.iterfind("{*}tr"):
        cells = (cell for cell in row.iterfind("{*}tc") if cell.get("hMerge") not in _ON)
        table.add_row(
            [TableCell([*_paragraphs(c)], span_of(c.get("gridSpan")), 1, c.get("vMerge") in _ON) for c in cells]
        )
    return table


def _paragraphs(shape: Element, level: int = 0, item: bool = False) -> Iterator[Paragraph]:
    for element in shape.iter("{*}p"):
        paragraph = Paragraph(level=level, item=item)
        for run in element.iter("{*}r", "{*}fld", "{*}br"):
            properties = attributes_of(run.find("{*}rPr"))
            baseline = properties.get("baseline", "0").rstrip("%")
            look = Look(
                left_out=properties.get("strike", "noStrike") != "noStrike",
                shift=-1 if baseline.startswith("-") else int(baseline != "0"),
                font=_font(run, "latin"),
            )
            text = " " if name_of(run) == "br" and not look.font else run.findtext("{*}t", "\n")
            paragraph.write(private_as_drawn(text, _font(run, "sym")), look)
        yield paragraph


def _font(run: Element, script: str) -> str:
    return attributes_of(run.find("{*}rPr/{*}" + script)).get("typeface", "")
