"""HTML to paragraphs: parsed into a tree, cut down to what a reader sees, and walked."""

from lxml.html import HtmlElement

from gistline.reading.markup.passages import passages_of
from gistline.reading.markup.styles import apply_styles
from gistline.reading.markup.tree import parsed
from gistline.reading.prose import Prose

__all__ = ["add_element", "add_html", "parsed"]


def add_html(prose: Prose, markup: str, without: str | None = None) -> None:
    """Add all that a piece of HTML shows, less the elements that an XPath finds."""
    add_element(prose, parsed(markup, without))


def add_element(prose: Prose, root: HtmlElement, stylesheet: str = "") -> None:
    """Add all that an element shows. The element is changed on the way."""
    apply_styles(root, stylesheet)
    for passage in passages_of(root):
        passage.add_to(prose)
