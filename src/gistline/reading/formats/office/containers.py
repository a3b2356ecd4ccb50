"""The two containers of office files: ZIP archives of XML, and Microsoft's older compound files."""

import builtins
import io
import posixpath
import struct
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree
from lxml.etree import Element

from gistline.reading.file import CHUNK, Unreadable, check_expansion, check_nodes, damaged, elements_in, locked

COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
"""The signature that opens one."""
_MEDIA_TYPES = {"opendocument.text": "odt", "opendocument.presentation": "odp", "opendocument.spreadsheet": "ods"}
_MAIN_FOLDERS = {"word/": "docx", "ppt/": "pptx", "xl/": "xlsx", "META-INF/container.xml": "epub"}
_MAIN_STREAMS = {"WordDocument": "doc", "PowerPoint Document": "ppt", "Workbook": "xls", "Book": "xls"}
_KIND = "an office document"


def kind_of(content: bytes) -> str | None:
    """The usual suffix of a container with this content. None if it is broken, or of another kind."""
    try:
        if content.startswith(COMPOUND_FILE):
            with compound_file(content) as streams:
                return next((kind for name, kind in _MAIN_STREAMS.items() if streams.exists(name)), None)
        archive = Archive(content)
        media_type = archive.bytes("mimetype").decode("latin-1") if "mimetype" in archive else ""
    except Unreadable:
        return None
    kinds = [kind for name, kind in _MEDIA_TYPES.items() if name in media_type]
    kinds += [kind for start, kind in _MAIN_FOLDERS.items() if archive.holds(start)]
    return kinds[0] if kinds else None


@contextmanager
def compound_file(content: bytes) -> Iterator[Any]:
    """An opened compound file. A record that runs past its stream's end is damage."""
    import olefile  # It takes longer to import than a .docx takes to read.

    try:
        with olefile.OleFileIO(io.BytesIO(content)) as streams:
            yield streams
    except (OSError, struct.error):
        raise damaged(_KIND) from None


class _Allowance:
    """What has been unpacked from a file of some size. A part that is read twice counts twice."""

    def __init__(self, packed: int) -> None:
        self._packed = packed
        self._size = self._nodes = 0

    def spend(self, size: int = 0, nodes: int = 0) -> None:
        self._size += size
        self._nodes += nodes
        check_expansion(self._size, self._packed)
        check_nodes(self._nodes, self._packed)


class Archive:
    """A ZIP archive whose parts are named in any letter case. What is unpacked from it is held to the limits."""

    def __init__(self, content: bytes, within: "Archive | None" = None) -> None:
        """An archive `within` another shares that one's limits."""
        self._allowance: _Allowance = within._allowance if within else _Allowance(len(content))
        try:
            self._zip = ZipFile(io.BytesIO(content))
        except (BadZipFile, ValueError, NotImplementedError):
            raise damaged(_KIND) from None
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}
        self._unpacked: set[str] = set()

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._parts

    def holds(self, start: str) -> bool:
        return any(path.startswith(start.lower()) for path in self._parts)

    def check_sizes(self) -> None:
        """Refuse an archive that understates the size of a part, before another library unpacks it."""
        for path in self._parts:
            if path.endswith((".xml", ".rels", ".bin")) and path not in self._unpacked:
                deque(self._chunks(path), 0)

    def _chunks(self, path: str) -> Iterator[bytes]:
        """A part, up to the size that it declares. If there is more, its checksum fails."""
        part = self._parts.get(path.lower())
        if part is not None and part.flag_bits & 1:
            raise locked()
        # Office files allow no other method, and no other can be stopped partway.
        if part is None or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged(_KIND)
        try:
            with self._zip.open(part) as stream:
                yield from iter(partial(stream.read, CHUNK), b"")
        except (BadZipFile, EOFError, zlib.error, ValueError, NotImplementedError):
            raise damaged(_KIND) from None

    def bytes(self, path: str) -> bytes:
        content = io.BytesIO()
        for chunk in self._chunks(path):
            self._allowance.spend(size=content.write(chunk))
        self._unpacked.add(path.lower())
        return content.getvalue()

    def markup(self, path: str) -> builtins.bytes:
        """A part that is to become a tree, whose cost is in its elements and attributes rather than its size."""
        content = self.bytes(path)
        self._allowance.spend(nodes=elements_in(content) + content.count(b"="))
        return content

    def xml(self, path: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(self.markup(path), parser)
        except etree.XMLSyntaxError as error:
            if "XML_PARSE_HUGE" in str(error):
                raise Unreadable("its XML is nested too deep or has too long a text; save it as plain text") from None
            raise damaged(_KIND) from None
        # A fallback repeats its neighbour for older programs.
        etree.strip_elements(root, "{*}Fallback", etree.Entity, with_tail=False)
        return root

    def related(self, path: str, *kinds: str) -> dict[str, str]:
        """The parts of some kinds that a part of an Office Open XML file refers to, by their ids."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", name + ".rels")
        return {
            link.get("Id"): beside(path, link.get("Target", ""))
            for link in (self.xml(listing) if listing in self else ())
            if link.get("Type", "").rpartition("/")[2] in kinds
        }

    def main_part(self, usual: str) -> str:
        return next(iter(self.related("", "officeDocument").values()), usual)


def beside(path: str, target: str) -> str:
    """The part that a link in another part leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(target.partition("#")[0]))).lstrip("/")


def name_of(element: Element) -> str:
    """An element's tag without its namespace, which differs between versions of a format."""
    return _local(element.tag)


def attributes_of(element: Element | None) -> dict[str, str]:
    return {} if element is None else {_local(name): value for name, value in element.items()}


def values_of(element: Element | None) -> dict[str, str]:
    """The `val` of each child, which is how Word writes settings. A child without one is a switch that is on."""
    return {name_of(child): attributes_of(child).get("val", "1") for child in (() if element is None else element)}


@lru_cache(maxsize=4096)
def _local(name: str) -> str:
    return name.rpartition("}")[2]
