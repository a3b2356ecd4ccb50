"""Which of a web page's passages are its main text.

trafilatura chooses well, but its copy of the text loses the layout of tables and code, and it stops at the end of the
first container. So each passage is numbered, and only the numbers are taken from what it returns.
"""

import re
import warnings
from collections import Counter
from functools import cache

from lxml.html import HtmlElement

from gistline.reading.markup.passages import Passage
from gistline.reading.prose import SENTENCE_END, is_prose, tidy

with warnings.catch_warnings():
    # Its downloader, which is never used here, warns of a missing extra.
    warnings.filterwarnings("ignore", "SOCKS support")
    import trafilatura

# Numbers are written in Braille cells, since trafilatura takes those for punctuation and leaves them in place.
_BRAILLE = 0x2800
_NUMBER = re.compile("\u2e3b([\u2800-\u28ff]{3})")
_TEXT_BLOCKS = {"p", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre", "code", "table", "caption", "details"}
_TEXT_BLOCKS |= {"summary", "h1", "h2", "h3", "h4", "h5", "h6", "span", "font", "b", "i"}
_BESIDE_THE_TEXT = re.compile(
    r"(?<![a-z])(?:ads?|advert\w*|sponsor\w*|promo\w*|comments?|related|recommend\w*|teaser|sidebar|aside|footer|header"
    r"|newsletter|subscri\w+|share|social|cookie\w*|consent|byline|author|bio|caption|credit|menu|nav|tags|form)(?![a-z])"
)
_ADVERT = re.compile(
    r"\W*(?:advert(?:isement)?s?|sponsored(?: content| links?)?|anzeige|werbung|publicité|publicidade?|广告|広告"
    r"|(?:advertisement\W+)?(?:(?:story|article) continues (?:below|after).{0,25}|scroll to continue.{0,20}))\W*",
    re.IGNORECASE,
)
_MAIN_SHARE = 0.2
"""A kind of container holds the article if it has this share of the chosen text."""


def main_passages(page: HtmlElement, passages: list[Passage]) -> tuple[list[Passage], str]:
    """The main passages, and any text that the page holds only in its metadata. The page is changed on the way."""
    passages = [passage for passage in passages if passage.nodes and not _ADVERT.fullmatch(tidy(passage.text))]
    places = _places(passages)
    may_join = [_is_plain_text(passage) for passage in passages]
    for number, passage in enumerate(passages):
        node = max(passage.nodes, key=lambda node: len(getattr(*node).strip()))
        setattr(*node, "\u2e3b" + "".join(chr(_BRAILLE + byte) for byte in number.to_bytes(3)) + getattr(*node))
    found = trafilatura.bare_extraction(page, include_comments=False)
    text = "" if found is None or isinstance(found, dict) else "\n".join(found.body.itertext())
    chosen = {int.from_bytes(bytes(ord(cell) - _BRAILLE for cell in cells)) for cells in _NUMBER.findall(text)}
    if not chosen:
        return ([], text) if is_prose(text) else ([p for p, plain in zip(passages, may_join, strict=True) if plain], "")
    sizes: Counter[_Place] = Counter()
    for number in chosen.intersection(range(len(passages))):
        sizes[places[number]] += len(passages[number].text)
    main = {place for place, size in sizes.items() if size >= _MAIN_SHARE * sizes.total()}
    joining = {at for at, place in enumerate(places) if may_join[at] and place in main}
    # Labels and credits stand before and after an article, so only a sentence may extend it.
    ends = chosen | {at for at in joining if _is_sentence(passages[at])}
    first, last = min(ends), max(ends)
    return [p for at, p in enumerate(passages) if at in chosen or (at in joining and first <= at <= last)], ""


_Place = tuple[HtmlElement | None, str, str, frozenset[str]]


def _places(passages: list[Passage]) -> list[_Place]:
    """For each passage, what the containers of one article have in common, and others on the page do not.

    That is the `article` that they are in, their tag and first class, and any words such as "sidebar" around them.
    """

    @cache
    def setting(element: HtmlElement | None) -> tuple[HtmlElement | None, frozenset[str]]:
        if element is None:
            return None, frozenset()
        article, words = setting(element.getparent())
        return element if element.tag in ("article", "main") else article, words.union(_warning_words(element))

    places = []
    for passage in passages:
        container = passage.element
        while container.tag in _TEXT_BLOCKS and container.getparent() is not None:
            container = container.getparent()
        article, words = setting(passage.element)
        name = re.sub(r"\d+|--.*", "", "".join(container.get("class", "").split()[:1]))
        places.append((article, container.tag, name, words))
    return places


def _warning_words(element: HtmlElement) -> list[str]:
    names = f"{element.tag} {element.get('class', '')} {element.get('id', '')}"
    return _BESIDE_THE_TEXT.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", names).lower())


def _is_sentence(passage: Passage) -> bool:
    """Whether a passage is one, or is code or a table under a header."""
    return passage.kind == "code" or passage.header_rows > 0 or SENTENCE_END.search(tidy(passage.text)) is not None


def _is_plain_text(passage: Passage) -> bool:
    """Whether a passage is more than links, or a label that stands loose in its container."""
    linked = sum(len(link.text_content()) for link in passage.element.iter("a") if link.get("href"))
    is_loose = passage.element.tag not in _TEXT_BLOCKS and not _is_sentence(passage)
    return linked * 2 < len(passage.text) and not is_loose
