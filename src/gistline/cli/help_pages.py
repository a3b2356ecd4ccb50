"""A command's help: its own flags first, then the shared ones under headings, then examples."""

from collections.abc import Callable
from typing import Any

import click

OWN = "Options"
FILTERS = "Filters"
BUDGET = "Budget for the quotes (give at most one)"
OUTPUT = "Output"
TABLES = "Tables (each row is a document)"
LANGUAGE = "Language"
CLASSIC = "Classic methods"
_ORDER = (OWN, FILTERS, BUDGET, OUTPUT, TABLES, LANGUAGE, CLASSIC)

PATHS = (
    "A PATH is a file, a folder, an http(s) address, or - for standard input. Text, Markdown, PDF, Word, slides, "
    "web pages, feeds, mail, captions, CSV, Excel and JSON are all read."
)


class _Flag(click.Option):
    def __init__(self, *names: Any, section: str, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.section = section


class _Command(click.Command):
    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        if any(each.name == "paths" for each in self.params):
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(PATHS)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        flags = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for section in _ORDER:
            own = [each for each in flags if getattr(each, "section", OWN) == section]
            if rows := [row for each in own if (row := each.get_help_record(ctx))]:
                with formatter.section(section):
                    formatter.write_dl(rows)


def flag(section: str, *names: str, **settings: Any) -> Callable[[Any], Any]:
    """As `click.option`, for a flag that is listed under a heading."""
    return click.option(*names, cls=_Flag, section=section, **settings)


def examples(*lines: str) -> str:
    """The end of a command's help, which click prints as it is written."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def subcommand(name: str, *shown: str) -> Callable[[Callable[..., Any]], click.Command]:
    """As `click.command`, with some lines of examples."""
    return click.command(name, cls=_Command, epilog=examples(*shown))
