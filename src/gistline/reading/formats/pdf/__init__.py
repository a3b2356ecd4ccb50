"""PDF: lines with their places, less the page furniture, in reading order, joined into paragraphs."""

import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress

import pypdfium2 as pdfium

from gistline.document import Document, Skipped
from gistline.reading.file import CHUNK, File, Unreadable, check_expansion, damaged, locked
from gistline.reading.formats.pdf.layout import in_reading_order, without_furniture
from gistline.reading.formats.pdf.lines import Line, lines_of
from gistline.reading.formats.pdf.paragraphs import prose_of

# PDFium may be used by one thread at a time.
_LOCK = threading.Lock()
_DEFLATED = re.compile(rb"stream\r?\n(?=[\x48\x58\x68\x78])")
_OCR = "run OCR on it first, with OCRmyPDF for example"


def read(file: File) -> Iterator[Document | Skipped]:
    content = file.content()
    _check_streams(content)
    pages, scanned = _pages(content)
    # PDFium recovers what it can of a cut file, and shows the rest as blank pages.
    if not all(pages) and b"%%EOF" not in content.rstrip(b"\0")[-2048:]:
        raise damaged("a PDF")
    letters = sum(len(line.text) for page in pages for line in page)
    if not letters or (len(scanned) == len(pages) and letters < 40 * len(pages)):
        raise Unreadable(f"it is a scan or a picture, with no text; {_OCR}")
    if sum(line.text.count("\ufffd") for page in pages for line in page) * 3 > letters:
        raise Unreadable(f"its fonts do not say which letters they draw, so it has no text to copy; {_OCR}")
    yield prose_of([in_reading_order(page) for page in without_furniture(pages)]).document()
    # A picture for a cover is no loss.
    if len(scanned) * 5 > len(pages) and scanned != [1]:
        yield Skipped("", f"{len(scanned)} of its {len(pages)} pages are scans with no text and were left out; {_OCR}")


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


def _pages(content: bytes) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that are only pictures."""
    pages, scanned = [], []
    with _LOCK:
        try:
            document = pdfium.PdfDocument(content)
        except pdfium.PdfiumError as error:
            is_locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
            raise locked() if is_locked else damaged("a PDF") from None
        with closing(document):
            for number in range(1, len(document) + 1):
                with closing(document[number - 1]) as page, closing(page.get_textpage()) as text:
                    pages.append(lines_of(text, number))
                    if text.count_chars() < 40 and _is_picture(page):
                        scanned.append(number)
    return pages, scanned


def _is_picture(page: pdfium.PdfPage) -> bool:
    width, height = page.get_size()
    pictures = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE, pdfium.raw.FPDF_PAGEOBJ_FORM], max_depth=1)
    areas = ((right - left) * (top - bottom) for left, bottom, right, top in (p.get_bounds() for p in pictures))
    return bool(sum(areas) * 2 > width * height)
