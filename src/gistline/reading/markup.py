"""HTML elements to paragraphs. The names that trafilatura gives to elements are understood too."""

import re

from lxml import etree, html
from lxml.html import HtmlElement

from gistline.reading.prose import Kind, Prose, tidy

_UNSEEN = {"script", "style", "template", "noscript", "svg", "rt", "rp", "title", "meta", "button", "select", "nav"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "head", "summary"}
_KINDS: dict[str, Kind] = {"figcaption": "caption", "caption": "caption", "dt": "heading"}
_BLOCKS = {
    *("p", "div", "section", "article", "main", "header", "footer", "aside", "center", "address", "details", "hr"),
    *("blockquote", "quote", "figure", "ul", "ol", "list", "li", "item", "dl", "dd", "pre", "body"),
    *("table", "tr", "row", "td", "th", "cell", *_HEADINGS, *_KINDS),
}
_HIDDEN = re.compile(r"display\s*:\s*none|mso-hide\s*:\s*all")
_BREAK = "\u2028"
# One line break after a full stop ends a paragraph; elsewhere it takes two.
_PARAGRAPH_END = re.compile(
    f"(?<=[.!?。！？:：”])[ \n]*+{_BREAK}|{_BREAK}[^\\S{_BREAK}]*+{_BREAK}|{_BREAK}(?=\\s*+[-•*] )"
)


def parsed(markup: str, without: str | None) -> HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.replace("\0", "").encode("utf-8", "replace"), parser)
    if root is None:
        return html.Element("html")
    for element in root.xpath(without) if without else ():
        if element is not root:
            element.drop_tree()
    return root


def add_html(prose: Prose, markup: str, without: str | None = None) -> None:
    """Add all that a piece of HTML shows, less the elements that an XPath finds."""
    root = parsed(markup, without)
    etree.strip_elements(root, "head")
    add_element(prose, root)


def add_element(prose: Prose, root: HtmlElement) -> None:
    """Add an element's content. There is no recursion, since unclosed tags nest a page very deep."""
    run: list[str] = []
    blocks: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        is_block = tag in _BLOCKS or element is root or _is_code(element)
        if is_block:
            _flush(prose, run, blocks)
        if event == "end":
            if is_block:
                blocks.pop()
            run.append(element.tail or "")
            continue
        if is_block:
            blocks.append(tag)
        if _is_unseen(element) or (is_block and _add_whole(prose, element)):
            walk.skip_subtree()
        else:
            run.append(_BREAK if tag in ("br", "lb") else element.text or "")


def _is_unseen(element: HtmlElement) -> bool:
    if element.tag == "sup":
        return re.fullmatch(r"\s*\[[^\]]{1,20}\]\s*", "".join(element.itertext())) is not None
    return element.tag in _UNSEEN or _HIDDEN.search(element.get("style", "")) is not None


def _is_code(element: HtmlElement) -> bool:
    if element.tag != "code":
        return bool(element.tag == "pre")
    return element.getparent().tag in ("body", "quote", "div") or "\n" in (element.text or "").strip()


def _add_whole(prose: Prose, element: HtmlElement) -> bool:
    """Add an element that is one paragraph whatever it holds, and say whether it was one."""
    if _is_code(element):
        prose.add(_text(element), "code")
    elif element.tag in _HEADINGS:
        prose.add_heading(_text(element), top="h1" in (element.tag, element.get("rend")))
    elif element.tag in ("tr", "row") and len(element) > 1 and all(map(_is_simple, element)):
        prose.add_row([_text(cell) for cell in element])
    else:
        return False
    return True


def _is_simple(cell: HtmlElement) -> bool:
    inner = cell.iterdescendants("p", "div", "table", "li", "br", "lb", *_HEADINGS)
    return next(inner, None) is None or next(inner, None) is None


def _text(element: HtmlElement) -> str:
    etree.strip_elements(element, *_UNSEEN, with_tail=False)
    for line_break in element.iter("br", "lb"):
        line_break.text = "\n"
    return "".join(element.itertext())


def _flush(prose: Prose, run: list[str], blocks: list[str]) -> None:
    text = "".join(run)
    run.clear()
    if tidy(text):
        item = "li" in blocks[-2:] or "item" in blocks[-2:]
        for paragraph in _PARAGRAPH_END.split(text):
            prose.add(paragraph.replace(_BREAK, "\n"), _KINDS.get(blocks[-1]), item=item)
