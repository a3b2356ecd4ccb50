"""Results as text, Markdown, JSON, HTML or CSV."""

from importlib import import_module
from typing import NamedTuple

from gistline.errors import OptionError
from gistline.rendering.listings import Result


class Format(NamedTuple):
    """A module of this package with a function `render(result, form)`, and the file endings that ask for it."""

    module: str
    suffixes: tuple[str, ...]


FORMATS = {
    "text": Format("text", (".txt",)),
    "plain": Format("plain", ()),
    "markdown": Format("markdown", (".md", ".markdown")),
    "json": Format("records", (".json",)),
    "html": Format("pages", (".html", ".htm")),
    "csv": Format("spreadsheet", (".csv",)),
}
FORMS = ("point", "passage")


def render(result: Result, format: str = "text", form: str = "point") -> str:
    """A result in one of `FORMATS`. The form says whether sentences are listed or run together."""
    for kind, choice, choices in (("format", format, FORMATS), ("form", form, FORMS)):
        if choice not in choices:
            raise OptionError(f"There is no {kind} {choice!r}; choose one of {', '.join(choices)}.")
    rendered: str = import_module(f"{__name__}.{FORMATS[format].module}").render(result, form)
    return rendered
