"""`gistline ask`."""

import re
from os.path import lexists
from pathlib import Path
from typing import Any

import click

import gistline
from gistline.cli import options
from gistline.cli.help_pages import subcommand
from gistline.cli.streams import Output, load, say
from gistline.errors import OptionError
from gistline.support import progress


@subcommand(
    "ask",
    "gistline ask 'When does the lease renew?' contracts/",
    "gistline ask 'What was revenue for the quarter?' report.pdf --words 60",
    "gistline ask 'How do I resume a batch?' docs/ --tokens 500 --format plain",
)
@click.argument("question")
@options.input_options
@click.option("--quick", is_flag=True, help="Match words alone, which is faster and misses more.")
@options.output_options
@options.budget_options
@options.filter_options
@options.model_option
@options.cache_option
@options.text_options
def command(
    question: str,
    paths: tuple[str, ...],
    column: str | None,
    quick: bool,
    output: str | None,
    format: str | None,
    **flags: Any,
) -> None:
    """Find the passages that answer a question, best first.

    With no budget, an answer has at most 150 words. It says so when its passages may not answer the question, and is
    empty for one on another subject.
    """
    if not question.strip():
        raise OptionError("The question is blank; give one, and then the paths.")
    if lexists(question) and paths and not lexists(paths[-1]) and re.search(r"[\s?？]", paths[-1]):
        raise OptionError(f"There is no file {paths[-1]!r}; give the question first, and then the paths.")
    if lexists(question) and not paths and Path(question).suffix:
        raise OptionError(f"There is a file {question!r}, but no question; give one first, and then the paths.")
    if len(paths) > 1 and all(word.isalpha() and not lexists(word) for word in (question, paths[0])):
        raise OptionError(f"There is no file {paths[0]!r}; put the whole question in quotes, and then give the paths.")
    target, chosen = Output.of(output, format), options.library_options(flags)
    documents = load(paths, column, outputs=[target.path], also_read=options.files_named(flags))
    with progress.showing("Searching"):
        answer = gistline.ask(documents, question, quick=quick, **chosen)
    target.show(answer)
    if target.format == "plain" and (note := answer.caveat or answer.reason):
        say(note)
