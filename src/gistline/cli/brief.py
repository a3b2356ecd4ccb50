"""`gistline brief`."""

import os
from typing import Any

import click

from gistline.calls import brief
from gistline.cli import options, remembering
from gistline.cli.help_pages import subcommand
from gistline.cli.streams import Output, emit, load, table_option
from gistline.document import Reading
from gistline.errors import OptionError
from gistline.grouping.issues_file import dump
from gistline.grouping.plans import METHODS
from gistline.options import KINDS
from gistline.results import Briefing
from gistline.support import files, progress


@subcommand(
    "brief",
    "gistline brief reviews.csv -o report.html",
    "gistline brief june.csv --known may.csv",
    "gistline brief survey.xlsx --column Comments -o coded.csv",
    "gistline brief reviews.csv --table findings -o findings.csv",
    "gistline brief reviews.csv --theme 'Late delivery' --theme Refunds",
    "gistline brief reviews.csv --by version --since 2024-05-01 -o report.xlsx",
    "gistline brief feeds.opml --memory memory.json -o today.html",
    "gistline brief feeds.opml --watch Acme --watch 'port strikes'",
    "gistline brief minutes/ -o matters.xlsx",
    "gistline brief articles/ --save-issues issues.txt    # edit the file, then:",
    "gistline brief articles/ --issues issues.txt",
)
@options.input_options
@options.output_options
@table_option
@options.form_option
@options.budget_options
@options.query_option
@click.option("--kind", type=click.Choice(KINDS), help="What the collection is. Left out, it is guessed.")
@click.option(
    "--theme",
    "themes",
    multiple=True,
    metavar="NAME",
    help="A theme of your own to sort the rows under, such as 'Late delivery'. Repeat it for each.",
)
@options.watch_option
@click.option("--by", metavar="COLUMN", help="Compare across a column, or by day, week, month, rating or outlet.")
@options.known_option
@click.option(
    "--memory",
    metavar="FILE",
    callback=options.not_blank,
    help="Tell what is new or has changed since earlier runs, which this file remembers.",
)
@options.filter_options
@options.model_option
@options.method_option(METHODS)
@options.text_options
@click.option(
    "--save-issues",
    metavar="FILE",
    callback=options.not_blank,
    help="Also write the issues to a file that you can edit, and use with --issues.",
)
@options.issue_options()
def command(
    paths: tuple[str, ...],
    column: str | None,
    output: str | None,
    format: str | None,
    form: str,
    save_issues: str | None,
    memory: str | None,
    **flags: Any,
) -> None:
    """Find what many documents say, counted, ranked and quoted.

    Reviews, tickets and survey answers give findings and themes. News gives stories. Minutes give matters, with their
    decisions and actions. A long text gives sections. All of these are called issues. With no budget, the quotes come
    to at most 500 words.
    """
    target, chosen = Output.of(output, format, form), options.library_options(flags | {"column": column})
    if save_issues and os.path.realpath(save_issues) == os.path.realpath(target.path or "-"):
        raise OptionError("The briefing and its issues would go to the same place; give --save-issues its own file.")
    also_read = options.files_named(flags)
    if memory:
        remembering.check(memory, [target.path, save_issues], chosen)
        also_read.append(memory)
    documents = load(paths, column, outputs=[target.path], issues_output=save_issues, also_read=also_read)
    if not memory:
        target.show(_briefing(documents, chosen, save_issues))
        return
    with remembering.taking_turns(memory):
        run = remembering.Run(memory, target, documents, flags | {"column": column, "save_issues": save_issues})
        chosen["known"] = run.remembered.known()
        run.finish(None if run.is_retry() else _briefing(documents, chosen, save_issues))


def _briefing(documents: Reading, chosen: dict[str, Any], save_issues: str | None) -> Briefing:
    with progress.showing("Finding the issues"):
        briefing = brief(documents, **chosen)
    if save_issues and briefing.issues:
        emit(dump(briefing.issues), save_issues, files.ISSUES)
    return briefing
