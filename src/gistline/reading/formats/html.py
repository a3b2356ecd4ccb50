"""A web page's main text."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File, Unreadable
from gistline.reading.markup import parsed
from gistline.reading.markup.main_text import main_passages
from gistline.reading.markup.passages import passages_of
from gistline.reading.markup.styles import apply_styles
from gistline.reading.prose import Prose, tidy, unwrapped

_CLUTTER = (
    "//figcaption | //sup[contains(@class, 'reference')] | //*[contains(@class, 'mw-editsection')]"
    " | //*[@role='note' or @role='navigation'] | //a[contains(@class, 'headerlink')]"
    " | //table[contains(@class, 'navbox') or contains(@class, 'infobox')] | //*[@id='toc'] | //ol[@class='references']"
    " | //*[@class='katex-html'] | //a[. = '#' or . = '¶']"
)
_DATES = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date' or @name='pubdate']"
    "/@content | //article//time/@datetime"
)
_GATE = re.compile(
    r"checking (?:your browser|if the site connection)|^just a moment\W*(?:$|\.\.\.|…)|enable javascript and cookies"
    r"|(?:verify(?:ing)?|confirm|prove|making sure) (?:that )?you(?: are|.re) (?:a human|human|not a (?:ro)?bot)"
    r"|(?:complete|solve) the (?:security check|captcha)|^(?:attention required!|one moment, please)",
    re.IGNORECASE,
)
_GATE_WORDS = 100
"""A longer page is about such checks, and not one itself."""
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"(\d{4}-\d\d-\d\d)')


def read(file: File) -> Iterator[Document]:
    source = unwrapped(text_of(file))
    page = parsed(source, without=_CLUTTER)
    _uncover_formulas(page)
    link = _first(page, "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    date = _first(page, _DATES)[:10] or "".join(_PUBLISHED.findall(source)[:1])
    declared = _first(page, "//meta[@property='og:title']/@content") or _first(page, "//head/title/text()")
    apply_styles(page)
    _check_is_no_gate(page, declared)
    prose = Prose(_title(page, declared))
    passages, embedded = main_passages(page, list(passages_of(page)))
    if not passages and not embedded:
        raise Unreadable("the page has no main text; if scripts draw it, save it from a browser once it has loaded")
    for passage in passages:
        passage.add_to(prose)
    for paragraph in embedded.splitlines():
        prose.add(paragraph)
    yield prose.document(link=link if link.startswith(("http://", "https://")) else None, date=date or None)


def _check_is_no_gate(page: HtmlElement, title: str) -> None:
    """A site that turns programs away answers with a few words that say so."""
    words = " ".join([title, *page.itertext()]).split()
    if len(words) < _GATE_WORDS and _GATE.search(" ".join(words)):
        raise Unreadable("it is a site's check for a browser, not the page or the feed; save that from a browser")


def _uncover_formulas(page: HtmlElement) -> None:
    """Wikipedia shows a picture of each formula, and hides the MathML that says what it is."""
    for cover in page.xpath("//*[contains(@class, 'mwe-math-mathml')]"):
        cover.attrib.clear()


def _first(page: HtmlElement, path: str) -> str:
    return next(filter(None, map(tidy, page.xpath(path))), "")


def _title(page: HtmlElement, declared: str) -> str:
    """The headline, without the site's name that the window's title adds to it."""
    headlines = [text for heading in page.iter("h1") if (text := tidy(heading.text_content()))]
    within = max((text for text in headlines if text in declared), key=len, default="")
    return within if len(within) * 3 > len(declared) else declared or "".join(headlines[:1])
