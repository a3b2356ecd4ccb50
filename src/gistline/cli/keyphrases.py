"""`gistline keyphrases`."""

from typing import Any

import click

from gistline.cli import options
from gistline.cli.help_pages import subcommand
from gistline.cli.streams import Output, load
from gistline.phrases import keyphrases
from gistline.rendering.listings import Phrases
from gistline.support import progress


@subcommand(
    "keyphrases",
    "gistline keyphrases paper.pdf",
    "gistline keyphrases articles/ --count 25 --format json",
)
@options.input_options
@options.output_options
@click.option("--count", type=int, default=10, metavar="N", help="How many phrases. The default is 10.")
@options.text_options
def command(
    paths: tuple[str, ...], column: str | None, output: str | None, format: str | None, count: int, **flags: Any
) -> None:
    """List the key phrases of one document or many, best first."""
    target, chosen = Output.of(output, format), options.library_options(flags)
    documents = load(paths, column, outputs=[target.path], also_read=options.files_named(flags))
    with progress.showing("Finding key phrases"):
        phrases = keyphrases(documents, count=count, **chosen)
    target.show(Phrases(phrases, documents, documents.skipped))
