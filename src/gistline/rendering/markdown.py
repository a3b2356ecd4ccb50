"""Results as Markdown, in which a document's own characters make no link, image, tag or formatting."""

import re
from collections.abc import Iterator

from gistline.rendering.listings import Result
from gistline.rendering.outline import Quote, Section, outline

_INLINE = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)")
# The point at which a line's opening would begin a list, a rule or a heading's underline.
_OPENING = re.compile(r"^(?:(?=[-+=])|\d+(?=[.)](?: |$)))")


def render(result: Result, form: str) -> str:
    title, sections = outline(result)
    return "\n\n".join([f"# {_inline(title)}", *(block for s in sections for block in _blocks(s, form))]) + "\n"


def _blocks(section: Section, form: str) -> Iterator[str]:
    if section.heading:
        yield f"## {_inline(section.heading)}" + (f" ({section.size})" if section.size else "")
    if section.terms:
        yield f"*{_inline(section.terms)}*"
    quotes = [_cited(quote) for quote in section.quotes]
    if quotes:
        yield _list(quotes) if form == "point" else _block(" ".join(quotes))
    if section.notes:
        yield _list([_inline(note) for note in section.notes])


def _cited(quote: Quote) -> str:
    return _inline(f"{quote.text} [{quote.citation}]" if quote.citation else quote.text)


def _list(items: list[str]) -> str:
    return "\n".join(f"- {_block(item)}" for item in items)


def _inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)


def _block(text: str) -> str:
    return _OPENING.sub(r"\g<0>\\", text)
