"""`gistline summarize`."""

from typing import Any

from gistline.calls import summarize
from gistline.cli import options
from gistline.cli.help_pages import CLASSIC, subcommand
from gistline.cli.streams import Output, load
from gistline.support import progress


@subcommand(
    "summarize",
    "gistline summarize report.pdf",
    "gistline summarize a.txt b.docx --sentences 5 -o summary.md",
    "gistline summarize minutes.docx --query 'What was decided on pay?'",
    "cat article.txt | gistline summarize --chars 500 --format plain",
)
@options.input_options
@options.output_options
@options.form_option
@options.known_option
@options.filter_options
@options.model_option
@options.summary_options
@options.issue_options(CLASSIC)
def command(
    paths: tuple[str, ...], column: str | None, output: str | None, format: str | None, form: str, **flags: Any
) -> None:
    """Pick the sentences that best sum up one document or many.

    With no budget, a summary has at most 100 words. For many documents on different subjects, use brief.
    """
    target, chosen = Output.of(output, format, form), options.library_options(flags | {"column": column})
    documents = load(paths, column, outputs=[target.path], also_read=options.files_named(flags))
    with progress.showing("Summarizing"):
        summary = summarize(documents, **chosen)
    target.show(summary)
