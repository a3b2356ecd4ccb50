"""HTML to a tree, however deep its unclosed tags nest it."""

import re
from collections import Counter
from functools import cache

from lxml import etree, html
from lxml.html import HtmlElement

_DEEP = 200
"""The depth at which a page is folded. libxml2 stops reading at 2,048, and recursive code fails long before."""
_DEEPEST = 400  # the depth at which it is folded even if no tag is left open
_UNCLOSED = 20
"""A tag that is open this many times over is one that the page never closes."""
_IS_DEEP = etree.XPath(f"boolean({'/*' * _DEEP})")
_NAME = re.compile(r"[a-z][a-z\d-]*")
# lxml parses control characters, but refuses to move text that holds them.
_CONTROLS = bytes.maketrans(bytes([*range(1, 9), 11, 12, *range(14, 32)]), b" " * 28)
_NO_CHARACTER = re.compile(rb"\xef\xbf[\xbe\xbf]")
_CONTROL_ENTITY = re.compile(
    rb"&#0*+(?:[1-8]|1[124-9]|2\d|3[01]|6553[45]|[xX]0*+(?i:[1-8bcef]|1[\da-f]|fff[ef])(?![a-fA-F]))(?!\d);?"
)
# A browser shows what follows these, and libxml2 drops it.
_PAGE_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
# lxml.html's own lookup runs Python for each element, to give forms and their fields classes of their own.
_PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(element=HtmlElement))
_compiled = cache(etree.XPath)


def parsed(markup: str, without: str | None = None) -> HtmlElement:
    """The tree of a page or a fragment, less the elements that an XPath finds."""
    content = markup.encode("utf-8", "replace").translate(_CONTROLS, b"\0")
    content = _PAGE_END.sub(b"", _CONTROL_ENTITY.sub(b" ", _NO_CHARACTER.sub(b" ", content)))
    root = etree.fromstring(content, _PARSER)
    if root is None:
        return html.Element("html")
    if content.count(b"<") > _DEEP // 2 and _IS_DEEP(root):
        root = etree.fromstring(content, etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_FoldingBuilder()))
    for element in _compiled(without)(root) if without else ():
        if element is not root:
            element.drop_tree()
    return root


class _FoldingBuilder:
    """A parser's target that closes the inner half of the open elements whenever there are too many."""

    def __init__(self) -> None:
        self._builder = etree.TreeBuilder(parser=html.HTMLParser())
        self._open: list[tuple[str, int]] = []
        """The elements that are open in the tree, each with its depth in the page."""
        self._counts: Counter[str] = Counter()
        self._depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag if _NAME.fullmatch(tag) else "span"
        if len(self._open) >= (_DEEP if self._counts[tag] >= _UNCLOSED else _DEEPEST):
            while len(self._open) > _DEEP // 2:
                self._close_innermost()
        self._depth += 1
        self._open.append((tag, self._depth))
        self._counts[tag] += 1
        self._builder.start(tag, {name: value for name, value in attributes.items() if _NAME.fullmatch(name)})

    def end(self, tag: str) -> None:
        if self._open[-1][1] == self._depth:
            self._close_innermost()
        elif _NAME.fullmatch(tag):  # It was closed early, but its end may still part two paragraphs.
            self._builder.start(tag, {})
            self._builder.end(tag)
        self._depth -= 1

    def data(self, text: str) -> None:
        if self._open:
            self._builder.data(text)

    def close(self) -> HtmlElement:
        while self._open:
            self._close_innermost()
        return self._builder.close()

    def _close_innermost(self) -> None:
        tag, _ = self._open.pop()
        self._counts[tag] -= 1
        self._builder.end(tag)
