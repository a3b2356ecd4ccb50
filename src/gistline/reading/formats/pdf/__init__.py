"""PDF: lines with their places, less the page furniture, in reading order, joined into paragraphs."""

import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress

import pypdfium2 as pdfium

from gistline.document import Document, Skipped
from gistline.reading.file import CHUNK, File, Unreadable, check_expansion, damaged, locked
from gistline.reading.formats.pdf.drawing import Drawing, drawing_of
from gistline.reading.formats.pdf.layout import in_reading_order, without_furniture
from gistline.reading.formats.pdf.lines import Line, is_typed, lines_of
from gistline.reading.formats.pdf.paragraphs import prose_of
from gistline.reading.formats.pdf.tables import with_tables

# PDFium may be used by one thread at a time.
_LOCK = threading.Lock()
_DEFLATED = re.compile(rb"stream\r?\n(?=[\x48\x58\x68\x78])")
_OCR = "run OCR on it first, with OCRmyPDF for example"
_SHORT_FILE = 4  # pages; so short a file has no cover to spare
_STAMP = 150
"""The most characters in a stamp."""
_MARGIN = 0.12  # of a page's height, at the top and the bottom, where stamps are put


def read(file: File) -> Iterator[Document | Skipped]:
    content = file.content()
    _check_streams(content)
    pages, drawings, scanned = _pages(content)
    # PDFium recovers what it can of a cut file, and shows the rest as blank pages.
    if not all(pages) and b"%%EOF" not in content.rstrip(b"\0")[-2048:]:
        raise damaged("a PDF")
    letters = sum(len(line.text) for page in pages for line in page)
    if not letters or len(scanned) == len(pages):
        raise Unreadable(f"it is a scan or a picture, with no text of its own; {_OCR}")
    garbled = [number for number, page in enumerate(pages, 1) if _is_garbled(page)]
    if _is_garbled([line for page in pages for line in page]):
        raise Unreadable(f"its fonts do not say which letters they draw, so it has no text to copy; {_OCR}")
    pages = [[] if number in garbled else page for number, page in enumerate(without_furniture(pages), 1)]
    typed = is_typed(pages)
    pages = [with_tables(page, drawing, typed=typed) for page, drawing in zip(pages, drawings, strict=True)]
    yield prose_of([in_reading_order(page) for page in pages]).document()
    # A picture for the cover of a long file is no loss.
    if scanned and (scanned != [1] or len(pages) <= _SHORT_FILE):
        yield Skipped("", f"scans or pictures fill {_counted(scanned, len(pages))}, and were not read; {_OCR}")
    if garbled:
        yield Skipped("", f"the fonts do not say which letters they draw on {_counted(garbled, len(pages))}; {_OCR}")


def _is_garbled(lines: list[Line]) -> bool:
    return sum(line.text.count("\ufffd") for line in lines) * 3 > sum(len(line.text) for line in lines)


def _counted(numbers: list[int], total: int) -> str:
    listed = ", ".join(map(str, numbers[:10])) + ", …" * (len(numbers) > 10)
    return f"{len(numbers)} of its {total} pages ({listed})"


def _check_streams(content: bytes) -> None:
    """Measure what PDFium would unpack into memory, which is every compressed stream but the pictures."""
    size, view, at = 0, memoryview(content), 0
    while stream := _DEFLATED.search(content, at):
        at = stream.end()
        if b"/Image" in content[max(at - 500, 0) : at].rpartition(b"obj")[2]:
            continue
        unpacker = zlib.decompressobj()
        with suppress(zlib.error):
            while not unpacker.eof and (packed := view[at : at + CHUNK // 256]):
                size += len(unpacker.decompress(packed))
                check_expansion(size, len(content))
                at += len(packed) - len(unpacker.unused_data)


def _pages(content: bytes) -> tuple[list[list[Line]], list[Drawing], list[int]]:
    """Each page's lines and drawing, and the numbers of the pages that are only pictures."""
    pages, drawings, scanned = [], [], []
    with _LOCK:
        try:
            document = pdfium.PdfDocument(content)
        except pdfium.PdfiumError as error:
            is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
            raise locked() if is_locked else damaged("a PDF") from None
        with closing(document):
            for number in range(1, len(document) + 1):
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                    drawings.append(drawing_of(page))
                    pages.append(lines_of(text, number, drawings[-1]))
                    if drawings[-1].is_picture and _is_stamp(pages[-1], page):
                        scanned.append(number)
    return pages, drawings, scanned


def _is_stamp(lines: list[Line], page: pdfium.PdfPage) -> bool:
    """Whether the text on a picture is no more than a court, an archive or a scanner puts on it."""
    _, bottom, _, top = page.get_bbox()
    margin = _MARGIN * (top - bottom)
    inner = sum(len(line.text) for line in lines if bottom + margin < -line.y < top - margin)
    width, height = page.get_size()
    # A slide may be a few words on a photograph.
    return inner < (_STAMP if height > width else 1) and sum(len(line.text) for line in lines) < 3 * _STAMP
