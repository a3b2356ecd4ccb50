"""Results as Markdown, in which a document's own characters make no link, image, tag or formatting."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from gistline.rendering.listings import Result
from gistline.rendering.outline import outline
from gistline.rendering.sections import DETAIL, Quote, Section

_INLINE = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)")
# The point at which a line's opening would begin a list, a rule or a heading's underline.
_OPENING = re.compile(r"^(?:(?=[-+=])|\d+(?=[.)](?: |$)))")


def render(result: Result, form: str, *, with_sources: bool = False, title: str | None = None) -> str:
    title, sections, subtitles = outline(result, with_sources=with_sources, title=title)
    opening = [f"# {_inline(title)}", *(_block(_inline(subtitle)) for subtitle in subtitles)]
    return "\n\n".join([*opening, *(block for section in sections for block in _blocks(section, form))]) + "\n"


def _blocks(section: Section, form: str, level: int = 2) -> Iterator[str]:
    if section.heading:
        yield f"{'#' * level} {_inline(section.heading)}" + (f" ({section.size})" if section.size else "")
    if section.terms:
        yield f"*{_inline(section.terms)}*"
    for (laid_out, numbered), run in groupby(section.quotes, lambda quote: (quote.laid_out, bool(quote.number))):
        if laid_out:
            yield from map(_fenced, run)
        elif numbered:
            yield "\n".join(f"{quote.number}. {_block(_cited(quote))}" for quote in run)
        else:
            quotes = list(map(_cited, run))
            yield _list(quotes) if form == "point" else _block(" ".join(quotes))
    if section.notes:
        yield _list([_inline(note) for note in section.notes])
    if section.table:
        yield _table(section.table)
    for part in section.parts:
        yield from _blocks(part, form, level + 1)


def _cited(quote: Quote) -> str:
    example, citation = quote.example and f", as in “{quote.example}”", quote.citation and f" [{quote.citation}]"
    return _inline(quote.text) + (quote.size and f" (**{quote.size}**)") + _inline(example + citation)


def _table(rows: Sequence[Sequence[str]]) -> str:
    header, *body = ([_inline(cell) for cell in row] for row in rows)
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))


def _fenced(quote: Quote) -> str:
    """The fence is longer than any run of backticks inside it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", quote.text))])
    return f"{fence}\n{quote.text}\n{fence}\n\n{_inline(f'[{quote.citation}]')}"


def _list(items: list[str]) -> str:
    return "\n".join(f"{DETAIL * item.startswith(DETAIL)}- {_block(item.lstrip())}" for item in items)


def _inline(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)


def _block(text: str) -> str:
    return _OPENING.sub(r"\g<0>\\", text)
