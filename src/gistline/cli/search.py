"""`gistline search`."""

import re
from collections.abc import Sequence
from os.path import lexists
from typing import Any

import click

from gistline.cli import options
from gistline.cli.help_pages import subcommand
from gistline.cli.streams import Output, load
from gistline.collection import Collection
from gistline.document import Document
from gistline.errors import InputError, OptionError
from gistline.grouping.plans import METHODS
from gistline.options import Analysis
from gistline.rendering.listings import Matches
from gistline.results import Issue, Sentence
from gistline.summarizing.summary import split
from gistline.support import progress


@subcommand(
    "search",
    "gistline search 'flood barrier' articles/",
    "gistline search --issue 2 articles/ --limit 50",
    "gistline search --sentence 'The river peaked at' articles/",
)
@click.argument("subject")
@options.input_options
@click.option("--issue", is_flag=True, help="SUBJECT is an issue of the briefing: its rank or its label.")
@click.option("--sentence", is_flag=True, help="SUBJECT is a sentence of the input, or a part of one.")
@click.option(
    "--limit", type=click.IntRange(1), default=10, metavar="N", help="The most paragraphs. The default is 10."
)
@options.output_options
@options.query_option
@options.model_option
@options.cache_option
@options.method_option(METHODS)
@options.text_options
@options.issue_options()
def command(
    subject: str,
    paths: tuple[str, ...],
    column: str | None,
    issue: bool,
    sentence: bool,
    limit: int,
    output: str | None,
    format: str | None,
    **flags: Any,
) -> None:
    """Trace a term, a sentence or an issue back to its paragraphs.

    SUBJECT is a term unless --issue or --sentence says otherwise. Give the options that you gave to brief, to search
    the same issues.
    """
    if issue and sentence:
        raise OptionError("--issue and --sentence cannot go together; give one.")
    if not subject.strip():
        raise OptionError("There is nothing to search for; give a term, a sentence or an issue.")
    if paths and lexists(subject) and not lexists(paths[-1]) and not re.search(r"[/.]|^-$", paths[-1]):
        raise OptionError(f"There is no file {paths[-1]!r}; give what to search for first, and then the paths.")
    target, choices = Output.of(output, format), options.library_options(flags)
    documents = load(paths, column, outputs=[target.path], also_read=options.files_named(flags))
    with progress.showing("Searching"):
        collection = Collection(documents, **{name: choices.pop(name, None) for name in Analysis.__annotations__})
        briefing = collection.brief(**choices) if issue or choices else None
        sought: Sentence | Issue | str = subject
        if briefing and issue:
            sought = _issue(subject, briefing.issues)
            subject = sought.label
        elif sentence:
            sought = _sentence(subject, documents)
            subject = sought.text
        found = (briefing or collection).search(sought, limit=limit + 1)
    target.show(Matches(subject, found[:limit], documents, documents.skipped, more=len(found) > limit))


def _issue(subject: str, issues: Sequence[Issue]) -> Issue:
    for rank, issue in enumerate(issues, 1):
        if subject.strip().casefold() in (str(rank), issue.label.casefold()):
            return issue
    raise OptionError(f"There is no issue {subject!r} among the {len(issues)} found; give a rank or label from brief.")


def _sentence(subject: str, documents: Sequence[Document]) -> Sentence:
    """The first sentence in which the words begin, however their white space is laid out."""
    words = re.compile(r"\s+".join(map(re.escape, subject.split())), re.IGNORECASE)
    for document in documents:
        if found := words.search(document.text):
            for sentence in split(document):
                if sentence.end > found.start():
                    return sentence
    raise InputError(f"No sentence holds {subject!r:.60}; copy its words exactly, without the citation.")
