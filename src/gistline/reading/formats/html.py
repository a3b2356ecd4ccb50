"""A web page's main text."""

import re
import warnings
from collections.abc import Iterator

from lxml import etree
from lxml.html import HtmlElement

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File, Unreadable
from gistline.reading.markup import add_element, parsed
from gistline.reading.prose import Prose, tidy, unwrapped

with warnings.catch_warnings():
    # Its downloader, which is never used here, warns of a missing extra.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

_CLUTTER = (
    "//rt | //rp | //figcaption | //sup[contains(@class, 'reference')] | //*[contains(@class, 'mw-editsection')]"
    " | //*[@role='note' or @role='navigation'] | //a[contains(@class, 'headerlink')]"
    " | //table[contains(@class, 'navbox') or contains(@class, 'infobox')] | //*[@id='toc'] | //ol[@class='references']"
    " | //annotation | //*[@class='katex-html'] | //a[. = '#' or . = '¶']"
)
_DATES = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date' or @name='pubdate']"
    "/@content | //article//time/@datetime"
)
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"(\d{4}-\d\d-\d\d)')


def read(file: File) -> Iterator[Document]:
    source = unwrapped(text_of(file))
    page = parsed(source, without=_CLUTTER)
    _spell_out_formulas(page)
    prose = Prose(_title(page))
    link = _first(page, "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    date = _first(page, _DATES)[:10] or "".join(_PUBLISHED.findall(source)[:1])
    found = trafilatura.bare_extraction(page, include_comments=False)
    if found is None or isinstance(found, dict):
        raise Unreadable("the page has no main text; if scripts draw it, save it from a browser once it has loaded")
    etree.strip_tags(found.body, "hi", "ref")
    add_element(prose, found.body)
    yield prose.document(link=link if link.startswith(("http://", "https://")) else None, date=date or None)


def _spell_out_formulas(page: HtmlElement) -> None:
    """Leave each short formula's symbols as text, so that its sentence has no hole."""
    for formula in page.xpath("//*[contains(@class, 'mwe-math-element')] | //math"):
        symbols, tail = "".join(formula.text_content().split()), formula.tail
        formula.clear()
        formula.tag, formula.text, formula.tail = "span", symbols * (len(symbols) < 30), tail


def _first(page: HtmlElement, path: str) -> str:
    return next(filter(None, map(tidy, page.xpath(path))), "")


def _title(page: HtmlElement) -> str:
    """The headline, without the site's name that the window's title adds to it."""
    declared = _first(page, "//meta[@property='og:title']/@content") or _first(page, "//head/title/text()")
    headlines = [text for heading in page.iter("h1") if (text := tidy(heading.text_content()))]
    within = max((text for text in headlines if text in declared), key=len, default="")
    return within if len(within) * 3 > len(declared) else declared or "".join(headlines[:1])
