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
    """It is made to be sent on, so its function also takes `with_sources`. The others are data, and are exact."""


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

TextFormat = Literal["text", "plain", "markdown", "json", "html", "csv"]


@overload
def render(result: Result, format: TextFormat = ..., form: str = ..., *, with_sources: bool = ...) -> str: ...
@overload
def render(result: Result, format: str, form: str = ..., *, with_sources: bool = ...) -> str | bytes: ...
def render(result: Result, format: str = "text", form: str = "point", *, with_sources: bool = False) -> str | bytes:
    """A result in one of `FORMATS`, as bytes for a workbook. The form lists sentences, or runs them together.

    Text, Markdown, pages and workbooks mask the personal details in feedback. `with_sources` lifts that, and gives a
    page whole documents, ids and links, and a workbook every column.
    """
    for kind, choice, choices in (("format", format, FORMATS), ("form", form, FORMS)):
        if choice not in choices:
            raise OptionError(f"There is no {kind} {choice!r}; choose one of {', '.join(choices)}.")
    options = {"with_sources": with_sources} if FORMATS[format].is_for_readers else {}
    rendered: str | bytes = import_module(f"{__name__}.{FORMATS[format].module}").render(result, form, **options)
    return rendered
