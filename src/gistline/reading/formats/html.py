"""A web page's main text."""

from collections.abc import Iterator

import trafilatura
from lxml import etree

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File, Unreadable
from gistline.reading.markup import Element, add_element, parsed
from gistline.reading.prose import Prose, tidy

_CLUTTER = (
    "//rt | //rp | //figcaption | //sup[contains(@class, 'reference')] | //*[contains(@class, 'mw-editsection')]"
    " | //*[@role='note' or @role='navigation'] | //a[contains(@class, 'headerlink')]"
)
_DATES = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date' or @name='pubdate']/@content"
    " | //article//time/@datetime"
)


def read(file: File) -> Iterator[Document]:
    page = parsed(text_of(file), without=_CLUTTER)
    prose = Prose(_title(page))
    link = _first(page, "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    date = _first(page, _DATES)[:10]
    found = trafilatura.bare_extraction(page, include_comments=False)
    if found is None or isinstance(found, dict):
        raise Unreadable("the page has no main text; if scripts draw it, save it from a browser once it has loaded")
    etree.strip_tags(found.body, "hi", "ref")
    add_element(prose, found.body)
    yield prose.document(link=link if link.startswith(("http://", "https://")) else None, date=date or None)


def _first(page: Element, path: str) -> str:
    return next(filter(None, map(tidy, page.xpath(path))), "")


def _title(page: Element) -> str:
    """The headline, without the site's name that the window's title adds to it."""
    declared = _first(page, "//meta[@property='og:title']/@content") or _first(page, "//head/title/text()")
    headlines = [text for heading in page.iter("h1") if (text := tidy(heading.text_content()))]
    within = max((text for text in headlines if text in declared), key=len, default="")
    return within if len(within) * 3 > len(declared) else declared or "".join(headlines[:1])
