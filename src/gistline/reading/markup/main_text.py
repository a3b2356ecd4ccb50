"""Which of a web page's passages are its main text.

trafilatura chooses well, but its copy of the text loses the layout of tables and code, and it stops at the end of the
first container. So each passage is numbered, and only the numbers are taken from what it returns.
"""

import re
import warnings
from collections import Counter
from functools import cache
from itertools import chain
from typing import NamedTuple

from lxml.html import HtmlElement

from gistline.reading.markup.passages import Node, Passage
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
_ADVERT_BOX = re.compile(r"(?<!\S)(?:ads?|advert(?:isement|ising)?|sponsored)(?:[-_](?!free)\S*)?(?!\S)", re.IGNORECASE)
_LONGEST_ADVERT = 500  # characters; a larger box with such a name may wrap the article
_SHORT_PARAGRAPH = 60  # characters; a shorter one beside the article may be a label
_MAIN_SHARE = 0.2
"""A kind of container holds the article if it has this share of the chosen text."""


class _Setting(NamedTuple):
    """What is around an element."""

    article: HtmlElement | None = None
    words: frozenset[str] = frozenset()
    """Such as "sidebar", in the names of the elements that hold it."""
    advert: HtmlElement | None = None


class _Place(NamedTuple):
    """What the containers of one article have in common, and others on the page do not."""

    setting: _Setting
    tag: str
    name: str
    """The first class, without a number or variant."""


def main_passages(page: HtmlElement, passages: list[Passage]) -> tuple[list[Passage], str]:
    """The main passages, and any text that the page holds only in its metadata. The page is changed on the way."""
    passages = [passage for passage in passages if passage.nodes and not _ADVERT.fullmatch(tidy(passage.text))]
    containers = [_container(passage.element) for passage in passages]
    places = _places(containers)
    plain = {at for at, passage in enumerate(passages) if _is_plain_text(passage)}
    chosen, text = _extracted(page, passages)
    if not chosen:
        return ([], text) if is_prose(text) else ([passages[at] for at in sorted(plain)], "")
    sizes: Counter[_Place] = Counter()
    for at in chosen:
        sizes[places[at]] += len(passages[at].text)
    setting = sizes.most_common(1)[0][0].setting
    main = {place for place, size in sizes.items() if size >= _MAIN_SHARE * sizes.total()}
    if setting.article is not None:  # There, a container of any kind counts if it holds several paragraphs.
        counts = Counter((containers[at], places[at]) for at in plain if is_prose(tidy(passages[at].text)))
        main |= {place for (_, place), count in counts.items() if count > 1 and place.setting == setting}
    # An opening or a last part often has a container of its own beside the main one.
    parents = {containers[at].getparent() for at in chosen if places[at] in main} - {None, page.find("body")}
    beside = {at for at in plain if places[at].setting == setting and containers[at].getparent() in parents}
    joining = {at for at in plain if places[at] in main} | {at for at in beside if _is_paragraph(passages[at])}
    # Labels and credits stand before and after an article, so only a sentence may extend it.
    ends = chosen | {at for at in joining if _is_sentence(passages[at])}
    kept = ends | joining.intersection(range(min(ends), max(ends)))
    # A heading may have a container to itself, and belongs with the text that it opens.
    for at in reversed(range(min(ends), max(ends))):
        if at + 1 in kept and at in plain and passages[at].kind == "heading" and places[at].setting == setting:
            kept.add(at)
    return [passages[at] for at in sorted(kept) if places[at].setting.advert in (None, setting.advert)], ""


def _extracted(page: HtmlElement, passages: list[Passage]) -> tuple[set[int], str]:
    """The numbers of the passages that trafilatura chooses, and its text."""
    for number, passage in enumerate(passages):
        node = max(passage.nodes, key=lambda node: len(getattr(*node).strip()))
        setattr(*node, "\u2e3b" + "".join(chr(_BRAILLE + byte) for byte in number.to_bytes(3)) + getattr(*node))
    found = trafilatura.bare_extraction(page, include_comments=False)
    text = "" if found is None or isinstance(found, dict) else "\n".join(found.body.itertext())
    numbers = (int.from_bytes(bytes(ord(cell) - _BRAILLE for cell in cells)) for cells in _NUMBER.findall(text))
    return {number for number in numbers if number < len(passages)}, text


def _container(element: HtmlElement) -> HtmlElement:
    return next(
        (outer for outer in chain([element], element.iterancestors()) if outer.tag not in _TEXT_BLOCKS), element
    )


def _places(containers: list[HtmlElement]) -> list[_Place]:
    @cache
    def setting(element: HtmlElement | None) -> _Setting:
        if element is None:
            return _Setting()
        outer, names = setting(element.getparent()), f"{element.tag} {element.get('class', '')} {element.get('id', '')}"
        return _Setting(
            element if element.tag in ("article", "main") else outer.article,
            outer.words.union(_BESIDE_THE_TEXT.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", names).lower())),
            element if _ADVERT_BOX.search(names) and len(element.text_content()) < _LONGEST_ADVERT else outer.advert,
        )

    names = (re.sub(r"\d+|--.*", "", "".join(container.get("class", "").split()[:1])) for container in containers)
    return [_Place(setting(container), container.tag, name) for container, name in zip(containers, names, strict=True)]


def _is_sentence(passage: Passage) -> bool:
    """Whether a passage is one, or is code or a table under a header."""
    return passage.kind == "code" or passage.header_rows > 0 or SENTENCE_END.search(tidy(passage.text)) is not None


def _is_paragraph(passage: Passage) -> bool:
    return passage.element.tag == "p" and len(tidy(passage.text)) > _SHORT_PARAGRAPH and _is_sentence(passage)


def _is_linked(node: Node) -> bool:
    element, side = node
    return any(link.get("href") for link in ([element] if side == "text" else []) + [*element.iterancestors("a")])


def _is_plain_text(passage: Passage) -> bool:
    """Whether a passage is more than links, a byline or the like, or a label that stands loose in its container."""
    linked = sum(len(getattr(*node)) for node in passage.nodes if _is_linked(node))
    is_loose = passage.element.tag not in _TEXT_BLOCKS and not _is_sentence(passage)
    is_aside = passage.element.tag in _TEXT_BLOCKS and _BESIDE_THE_TEXT.search(passage.element.get("class", "").lower())
    return linked * 2 < len(passage.text) and not (is_loose or is_aside)
