"""MHTML: a web page saved as one file, with its pictures and styles."""

import io
from collections.abc import Iterator
from dataclasses import replace

from gistline.document import Document, Skipped
from gistline.reading import mime
from gistline.reading.file import File, damaged
from gistline.reading.formats import html


def read(file: File) -> Iterator[Document | Skipped]:
    archive = mime.parse(file.content())
    # Frames and adverts are pages too, and come after the main one.
    parts = [part for root in mime.root_of(archive) for part in root.walk()] + list(archive.walk())
    page = next((part for part in parts if part.get_content_subtype() in ("html", "xhtml+xml")), None)
    if page is None:
        raise damaged("a saved web page")
    address = mime.header(archive, "snapshot-content-location") or mime.header(page, "content-location")
    for item in html.read(File(io.BytesIO(mime.bytes_in(page)), "html", charset=page.get_content_charset())):
        if isinstance(item, Document) and not item.link and address.startswith(("http://", "https://")):
            item = replace(item, link=address)
        yield item
