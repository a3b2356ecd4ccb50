"""MHTML: a web page saved as one file, with its pictures and styles."""

import io
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message

from gistline.document import Document, Skipped
from gistline.reading import mime
from gistline.reading.file import File, damaged
from gistline.reading.formats import html


def page_in(archive: Message) -> tuple[str, str]:
    """The main page's address and its HTML."""
    # Frames and adverts are pages too, and come after the main one.
    parts = [part for root in mime.root_of(archive) for part in root.walk()] + list(archive.walk())
    page = next((part for part in parts if part.get_content_subtype() in ("html", "xhtml+xml")), None)
    if page is None:
        raise damaged("a saved web page")
    address = mime.header(archive, "snapshot-content-location") or mime.header(page, "content-location")
    # The style sheets say which classes are hidden or struck out.
    styles = "".join(mime.text_in(part) for part in archive.walk() if part.get_content_type() == "text/css")
    return address, f"{mime.text_in(page)}<style>{styles.replace('</', '')}</style>"


def read(file: File) -> Iterator[Document | Skipped]:
    archive = mime.parse(file.content())
    address, markup = page_in(archive)
    for item in html.read(File(io.BytesIO(markup.encode()), "html")):
        if isinstance(item, Document) and not item.link and address.startswith(("http://", "https://")):
            item = replace(item, link=address)
        yield item
    if mime.is_cut_short(archive):
        yield Skipped("", "its end is missing; get a whole copy")
