"""DrawingML, which Word and PowerPoint share: the text of shapes, tables, SmartArt and charts."""

import re
from collections.abc import Iterator
from contextlib import suppress

from lxml.etree import Element

from gistline.reading.formats.office.body import Block, Look, Paragraph, Table, TableCell
from gistline.reading.formats.office.containers import Archive, attributes_of, name_of
from gistline.reading.formulas import from_office_math
from gistline.reading.grid import span_of
from gistline.reading.numbering import Counts, Level, integer
from gistline.reading.symbols import private_as_drawn
from gistline.reading.tables import dates
from gistline.reading.tables.cells import cell_text

ON = ("1", "true")
_FURNITURE = ("sldNum", "ftr", "hdr", "dt", "sldImg")
_OBJECTS = ("OLEObject", "oleObj", "objectEmbed")
_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PERCENT_FORMAT = re.compile(r"0(?:\.(0+))?%")
_DATE_FORMAT = re.compile(r"yy|mmm|m[/.-]d|d[/.-]m")
_MOST_SERIES = 255  # Office's own limit
_MOST_FIGURES = 100_000
"""A chart of more is a picture of data, and is reported as not read."""


class Drawings:
    """Reads the drawings in one part of a file."""

    def __init__(self, archive: Archive, path: str) -> None:
        self._archive = archive
        self._parts = archive.related(path, "diagramData", "chart", "chartEx")
        self.unread = 0
        """How many objects were met that cannot be read."""

    def blocks(self, element: Element, *, item: bool) -> Iterator[Block]:
        """All that an element shows."""
        name = name_of(element)
        if name in ("sp", "grpSp", "graphicFrame") and attributes_of(element.find("*/{*}cNvPr")).get("hidden") in ON:
            return
        if name == "tbl":
            yield _table(element)
        elif name in ("sp", "pt"):
            role = attributes_of(element.find("{*}nvSpPr/{*}nvPr/{*}ph")).get("type")
            if role not in _FURNITURE:
                yield from _paragraphs(element, int(role in ("title", "ctrTitle")), item and role != "subTitle")
        elif is_embedded(element):
            yield from self._embedded(attributes_of(element), name)
        else:
            for child in element:
                yield from self.blocks(child, item=item)

    def _embedded(self, links: dict[str, str], name: str) -> Iterator[Block]:
        # Each part is read once, however often it is shown.
        path = self._parts.pop(links.get("dm") or links.get("id", ""), "")
        if path not in self._archive:
            self.unread += 1
        elif name == "relIds":
            yield from self.blocks(self._archive.xml(path), item=True)
        else:
            yield from self._chart(self._archive.xml(path))

    def _chart(self, chart: Element) -> Iterator[Block]:
        """Its title and those of its axes as a caption, and its figures as a table with a column for each series."""
        titles = (" ".join(_texts(title)) for title in chart.iter("{*}title"))
        yield _plain("; ".join(filter(None, titles)), "caption")
        series = [_series(each) for each in chart.iter("{*}ser")] or [_series(each) for each in chart.iter("{*}data")]
        labels = sorted({key for _, points in series for key in points})
        if not labels or len(series) > _MOST_SERIES or len(labels) * len(series) > _MOST_FIGURES:
            self.unread += 1
            return
        rows = [["", *(name for name, _ in series)]]
        rows += [[label, *(points.get((at, label), "") for _, points in series)] for at, label in labels]
        yield Table([[TableCell([_plain(cell)]) for cell in row] for row in rows], header_rows=1)


def is_embedded(element: Element) -> bool:
    """Whether an element stands for a diagram, a chart or another program's object."""
    return name_of(element) in ("relIds", "chart", *_OBJECTS)


def struck_out(shape: Element) -> Iterator[tuple[str, bool]]:
    """Each character of a shape's text as a .ppt spells it, and whether it is struck out."""
    for number, paragraph in enumerate(shape.iter("{*}p")):
        yield from [("\r", False)] * (number > 0)
        for run in paragraph.iter("{*}r", "{*}fld", "{*}br"):
            yield from ((character, _is_struck(run)) for character in run.findtext("{*}t", "\v"))


def _is_struck(run: Element) -> bool:
    return attributes_of(run.find("{*}rPr")).get("strike", "noStrike") != "noStrike"


def _plain(text: str, style: str = "") -> Paragraph:
    paragraph = Paragraph(style)
    paragraph.write(text, Look())
    return paragraph


def _texts(element: Element) -> list[str]:
    """The lines of a title or a name, which is typed into the chart or taken from a cell."""
    typed = [paragraph.text for paragraph in _paragraphs(element) if paragraph.looks]
    return typed or [value.text or "" for value in element.iter("{*}v")]


def _series(series: Element) -> tuple[str, dict[tuple[int, str], str]]:
    """A series' name, and its figures by the place and the label of each."""
    name = " ".join(text for each in series.iterchildren("{*}tx") for text in _texts(each))
    labels = _points(next(series.iterchildren("{*}cat", "{*}xVal", "{*}strDim"), None))
    figures = _points(next(series.iterchildren("{*}val", "{*}yVal", "{*}numDim"), None))
    return name, {(at, labels.get(at, "")): figure for at, figure in figures.items()}


def _points(source: Element | None) -> dict[int, str]:
    """The values that a chart keeps of its cells. Labels on several levels come innermost first."""
    points: dict[int, str] = {}
    for point in () if source is None else source.iter("{*}pt"):
        holder, at = point.getparent(), integer(point.get("idx"), 0)
        value = point.findtext("{*}v") or point.text or ""
        if name_of(holder) in ("numCache", "numLit") or name_of(holder.getparent()) == "numDim":
            is_coded = name_of(holder[0]) == "formatCode"
            value = _figure(value, (holder[0].text if is_coded else holder.get("formatCode")) or "")
        points[at] = f"{value} {points.get(at, '')}".strip()
    return points


def _figure(value: str, format: str) -> str:
    with suppress(ValueError):
        if percent := _PERCENT_FORMAT.search(format):
            return f"{float(value):.{len(percent[1] or '')}%}"
        return (dates.iso(value) if _DATE_FORMAT.search(format) else None) or cell_text(float(value))
    return value


def _table(element: Element) -> Table:
    table = Table(header_rows=int(attributes_of(element.find("{*}tblPr")).get("firstRow") in ON))
    for row in element.iterfind("{*}tr"):
        cells = (cell for cell in row.iterfind("{*}tc") if cell.get("hMerge") not in ON)
        table.add_row(
            [TableCell([*_paragraphs(c)], span_of(c.get("gridSpan")), 1, c.get("vMerge") in ON) for c in cells]
        )
    return table


def _paragraphs(shape: Element, level: int = 0, item: bool = False) -> Iterator[Paragraph]:
    counts = Counts()
    for element in shape.iter("{*}p"):
        paragraph = Paragraph(level=level, item=item)
        _write(element, paragraph)
        if paragraph.looks:
            paragraph.number = _number(element, counts)
        yield paragraph


def _number(paragraph: Element, counts: Counts) -> str:
    depth = min(integer(attributes_of(paragraph.find("{*}pPr")).get("lvl"), 0), 8)
    numbering = attributes_of(paragraph.find("{*}pPr/{*}buAutoNum"))
    if not numbering:
        counts.end(depth)
        return ""
    kind = numbering.get("type", "")
    form = "({})" if kind.endswith("ParenBoth") else "{})" if kind.endswith("ParenR") else "{}."
    level = Level(form.format(f"%{depth + 1}"), _NUMERALS.get(kind[:7], "1"), integer(numbering.get("startAt"), 1))
    return counts.next({depth: level}, depth)


def _write(parent: Element, paragraph: Paragraph) -> None:
    for run in parent:
        if (name := name_of(run)) == "oMath":
            paragraph.write(from_office_math(run), Look())
        elif name not in ("r", "fld", "br"):
            _write(run, paragraph)
        else:
            baseline = attributes_of(run.find("{*}rPr")).get("baseline", "0").rstrip("%")
            look = Look(
                left_out=_is_struck(run),
                shift=-1 if baseline.startswith("-") else int(baseline != "0"),
                font=_font(run, "latin"),
            )
            text = " " if name == "br" and not look.font else run.findtext("{*}t", "\n")
            paragraph.write(private_as_drawn(text, _font(run, "sym")), look)


def _font(run: Element, script: str) -> str:
    return attributes_of(run.find("{*}rPr/{*}" + script)).get("typeface", "")
