"""PowerPoint. Its XML is read directly, since anydoc does not say which slide a text is on."""

import io
import posixpath
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree
from lxml.etree import Element

from gistline.document import Document
from gistline.reading.file import File, checked_archive
from gistline.reading.prose import Prose

_FURNITURE = ("sldNum", "ftr", "hdr", "dt", "sldImg")


def read(file: File) -> Iterator[Document]:
    prose = Prose()
    with ZipFile(io.BytesIO(checked_archive(file))) as deck:
        main = "ppt/presentation.xml"
        slides = _related(deck, main, "/slide")
        for number, entry in enumerate(_part(deck, main).iterfind("{*}sldIdLst/{*}sldId"), 1):
            path = slides[next(value for name, value in entry.items() if name.endswith("}id"))]
            prose.turn_to(number)
            diagrams, notes = _related(deck, path, "/diagramData"), _related(deck, path, "/notesSlide")
            for part in (path, *diagrams.values(), *notes.values()):
                _add_slide(prose, _part(deck, part), first=number == 1)
    yield prose.document()


def _part(deck: ZipFile, path: str) -> Element:
    root = etree.fromstring(deck.read(path), etree.XMLParser(resolve_entities=False))
    etree.strip_elements(root, "{*}Fallback")
    return root


def _related(deck: ZipFile, path: str, kind: str) -> dict[str, str]:
    """The parts of one kind that a part refers to, by their ids."""
    folder, name = posixpath.split(path)
    listing = f"{folder}/_rels/{name}.rels"
    return {
        link.get("Id"): posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")
        for link in (_part(deck, listing) if listing in deck.NameToInfo else ())
        if link.get("Type", "").endswith(kind)
    }


def _add_slide(prose: Prose, slide: Element, *, first: bool) -> None:
    shapes = slide.iter("{*}sp", "{*}tr", "{*}pt")
    for shape in sorted(shapes, key=lambda shape: _role(shape) not in ("title", "ctrTitle")):
        role = _role(shape)
        if shape.tag.endswith("}tr"):
            prose.add_row([" ".join(_paragraphs(cell)) for cell in shape.iterfind("{*}tc")])
        elif role in ("title", "ctrTitle"):
            prose.add_heading(" ".join(_paragraphs(shape)), top=first)
        elif role not in _FURNITURE:
            for paragraph in _paragraphs(shape):
                prose.add(paragraph, item=role != "subTitle" and not slide.tag.endswith("}notes"))


def _role(shape: Element) -> str | None:
    placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return None if placeholder is None else str(placeholder.get("type", "body"))


def _paragraphs(shape: Element) -> list[str]:
    return [
        "".join(run.text or "\n" * run.tag.endswith("}br") for run in p.iter("{*}t", "{*}br"))
        for p in shape.iter("{*}p")
    ]
