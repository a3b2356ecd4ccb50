"""EPUB: the chapters in the order of the spine, each read as HTML with its stylesheets."""

import io
import re
from collections.abc import Iterator
from functools import cache

from gistline.document import Document, Skipped
from gistline.reading.decoding import text_of
from gistline.reading.file import File, damaged, locked
from gistline.reading.formats.office.containers import Archive, beside
from gistline.reading.markup import add_element, parsed
from gistline.reading.prose import Prose

_ENCRYPTION = "META-INF/encryption.xml"
_APPARATUS = re.compile(r"\b(?:(?:foot|end|rear)notes?|pagebreak|toc|landmarks)\b")
# A paragraph, item or row that is only a link within the book is an entry of its contents.
_CONTENTS = (
    "(//p | //li | //tr)[string-length(normalize-space()) < 150]"
    "[.//a[@href][not(contains(@href, ':'))]][not(self::tr) and not(.//text()[normalize-space()][not(ancestor::a)])"
    " or self::tr and *[1]//a[@href] and not(*[1]//text()[normalize-space()][not(ancestor::a)]) and count(*) < 3]"
)


def read(content: bytes) -> Iterator[Document | Skipped]:
    book = Archive(content)
    entry = book.xml("META-INF/container.xml").find(".//{*}rootfile")
    if entry is None:
        raise damaged("an e-book")
    listing = entry.get("full-path", "")
    package = book.xml(listing)
    items = {item.get("id"): beside(listing, item.get("href", "")) for item in package.iterfind("{*}manifest/{*}item")}
    chapters = list(dict.fromkeys(items.get(ref.get("idref"), "") for ref in package.iterfind("{*}spine/{*}itemref")))
    ciphers = book.xml(_ENCRYPTION).iter("{*}CipherReference") if _ENCRYPTION in book else ()
    if any(beside("", cipher.get("URI", "")) in chapters for cipher in ciphers):
        raise locked()

    @cache
    def stylesheet(path: str) -> str:
        return book.bytes(path).decode("utf-8-sig", "replace") if path in book else ""

    title = package.findtext("{*}metadata//{*}title", "")
    prose = Prose(None if title.lower() in ("unknown", "unknown title", "untitled") else title)
    for path in chapters:
        if path not in book:
            yield Skipped("", f"its chapter {path} is missing from the file; get a whole copy")
            continue
        page = parsed(text_of(File(io.BytesIO(book.markup(path)), "html")), without=_CONTENTS)
        for element in page.xpath("//body//*[@role or @*[name() = 'epub:type']]"):
            if _APPARATUS.search(f"{element.get('epub:type')} {element.get('role')}"):
                element.drop_tree()
        sheets = page.xpath("//link[@rel = 'stylesheet']/@href")
        add_element(prose, page, "".join(stylesheet(beside(path, sheet)) for sheet in sheets))
    yield prose.document()
