"""Results as text, Markdown, JSON, HTML, CSV or a workbook."""

from importlib import import_module
from typing import Literal, NamedTuple, overload

from gistline.errors import OptionError
from gistline.rendering.listings import Result


class Format(NamedTuple):
    """A module of this package with a function `render(result, form)`, and the file endings that ask for it."""

    module: str
    suffixes: tuple[str, ...]
    is_for_readers: bool = False
    """It is made to be sent on, so its function also takes `with_sources` and `title`. The others are exact data."""


FORMATS = {
    "text": Format("text", (".txt",), is_for_readers=True),
    "plain": Format("plain", ()),
    "markdown": Format("markdown", (".md", ".markdown"), is_for_readers=True),
    "json": Format("records", (".json",)),
    "html": Format("pages", (".html", ".htm"), is_for_readers=True),
    "csv": Format("spreadsheet", (".csv",)),
    "xlsx": Format("workbook", (".xlsx",), is_for_readers=True),
}
FORMS = ("point", "passage")
TABLES = (
    "issues",
    "findings",
    "points",
    "changes",
    "rating_changes",
    "mix_changes",
    "floods",
    "periods",
    "breakdown",
    "rows",
    "mentions",
    "sentences",
)
"""A briefing's."""

TextFormat = Literal["text", "plain", "markdown", "json", "html", "csv"]


@overload
def render(
    result: Result,
    format: TextFormat = ...,
    form: str = ...,
    *,
    with_sources: bool = ...,
    title: str | None = ...,
    table: str | None = ...,
) -> str: ...
@overload
def render(
    result: Result,
    format: str,
    form: str = ...,
    *,
    with_sources: bool = ...,
    title: str | None = ...,
    table: str | None = ...,
) -> str | bytes: ...
def render(
    result: Result,
    format: str = "text",
    form: str = "point",
    *,
    with_sources: bool = False,
    title: str | None = None,
    table: str | None = None,
) -> str | bytes:
    """A result in one of `FORMATS`, as bytes for a workbook. The form lists sentences, or runs them together.

    Text, Markdown, pages and workbooks take a `title`, and mask the personal details in feedback. `with_sources` lifts
    that, and gives a page whole documents, ids and links, and a workbook every column. `table` chooses a CSV's table.
    """
    for kind, choice, choices in (("format", format, FORMATS), ("form", form, FORMS)):
        if choice not in choices:
            raise OptionError(f"There is no {kind} {choice!r}; choose one of {', '.join(choices)}.")
    check_extras(format, title, table)
    options: dict[str, object] = (
        {"with_sources": with_sources, "title": title} if FORMATS[format].is_for_readers else {}
    )
    if table:
        options["table"] = table
    rendered: str | bytes = import_module(f"{__name__}.{FORMATS[format].module}").render(result, form, **options)
    return rendered


def check_extras(format: str, title: str | None, table: str | None) -> None:
    if title and not FORMATS[format].is_for_readers:
        titled = ", ".join(name for name, kind in FORMATS.items() if kind.is_for_readers)
        raise OptionError(f"The {format} format has no title; choose one of {titled}, or leave the title out.")
    if table and format != "csv":
        raise OptionError(f"A table is chosen only for csv, not for {format}; a workbook holds them all.")
