"""Results as text. Lines are not wrapped, so that a sentence can be searched for and copied whole."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistline.rendering.listings import Result
from gistline.rendering.outline import outline
from gistline.rendering.sections import DETAIL, Quote, Section

Span = tuple[str, str]
"""Text, and the style that a terminal gives it."""


class Line(NamedTuple):
    margin: str = ""
    spans: Sequence[Span] = ()


def render(result: Result, form: str, *, with_sources: bool = False, title: str | None = None) -> str:
    lines = lay_out(result, form, with_sources=with_sources, title=title)
    return "".join(f"{margin}{''.join(text for text, _ in spans)}\n" for margin, spans in lines)


def lay_out(result: Result, form: str, *, with_sources: bool, title: str | None) -> Iterator[Line]:
    """The lines, each with a margin that wrapping keeps clear."""
    title, sections, subtitles = outline(result, with_sources=with_sources, title=title)
    yield Line("", [(title, "bold")])
    yield from (Line("", [(subtitle, "")]) for subtitle in subtitles)
    for section in sections:
        yield Line()
        yield from _section(section, form)


def _section(section: Section, form: str) -> Iterator[Line]:
    indent = "   " if section.heading else ""
    if section.heading:
        size = f" ({section.size})" if section.size else ""
        yield Line("", [(section.heading, "bold cyan" if section.quotes else "bold"), (size, "")])
    if section.terms:
        yield Line(indent, [(section.terms, "dim italic")])
    if form == "point" or any(quote.laid_out or quote.number for quote in section.quotes):
        for quote in section.quotes:
            bullet = f"{quote.number}." if quote.number else "•"
            yield from _block(quote, indent) if quote.laid_out else [Line(f"{indent}{bullet} ", _cited(quote))]
    elif section.quotes:
        yield Line(indent, [span for quote in section.quotes for span in [(" ", ""), *_cited(quote)]][1:])
    yield from (Line(indent + DETAIL * note.startswith(DETAIL), [(note.lstrip(), "")]) for note in section.notes)
    yield from _table(section.table, indent)
    for part in section.parts:
        yield Line()
        yield from _section(part, form)


def _table(rows: Sequence[Sequence[str]], indent: str) -> Iterator[Line]:
    """Each row's figures in turn. Columns would not survive wrapping, beside names as long as a sentence."""
    for name, *figures in rows:
        yield Line(indent, [(f"{name}: {' → '.join(figures)}", "")])


def _block(quote: Quote, indent: str) -> list[Line]:
    spans = [*((row, "") for row in quote.text.split("\n")), (f"[{quote.citation}]", "dim")]
    return [Line(f"{indent}    ", [span]) for span in spans]


def _cited(quote: Quote) -> list[Span]:
    spans = [
        (quote.text, ""),
        (quote.size and f" ({quote.size})", "bold"),
        (quote.example and f", as in “{quote.example}”", ""),
        (quote.citation and f" [{quote.citation}]", "dim"),
    ]
    return [span for span in spans if span[0]]
