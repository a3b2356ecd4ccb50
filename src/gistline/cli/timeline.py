"""`gistline timeline`."""

from typing import Any

import click

from gistline.cli import options
from gistline.cli.help_pages import subcommand
from gistline.cli.streams import Output, load
from gistline.news.timelines import DEFAULT_DAYS, DEFAULT_PER_DAY, Plan, timeline
from gistline.support import progress


@subcommand(
    "timeline",
    "gistline timeline feeds/ --story 'Fire closes the harbour'",
    "gistline timeline minutes/ --query budget",
    "gistline timeline articles.csv --days 20 --per-day 1 -o timeline.html",
    "gistline timeline project.mbox --since 2024-05 --until 2024-06",
)
@options.input_options
@options.output_options
@click.option("--days", type=click.IntRange(1), metavar="N", help=f"The most days. The default is {DEFAULT_DAYS}.")
@click.option(
    "--per-day",
    type=click.IntRange(1),
    metavar="N",
    help=f"The most sentences a day. The default is {DEFAULT_PER_DAY}.",
)
@click.option(
    "--story", metavar="HEADLINE", help="Follow one story, given its name in a briefing, or an article's id or link."
)
@options.query_option
@options.filter_options
@options.model_option
@options.text_options
def command(
    paths: tuple[str, ...],
    column: str | None,
    output: str | None,
    format: str | None,
    days: int | None,
    per_day: int | None,
    story: str | None,
    **flags: Any,
) -> None:
    """Pick the days that mattered in a story, and quote each.

    The documents need dates. Where they hold many stories, follow one with --story, or a subject with --query. Here
    --since and --until bound the days that are told; later articles may still tell of them.
    """
    target, chosen = Output.of(output, format), options.library_options(flags)
    # A bad date is refused now, before a long read.
    Plan.of(story=story, **{name: chosen.get(name) for name in ("since", "until", "query")})
    documents = load(paths, column, outputs=[target.path], also_read=options.files_named(flags))
    with progress.showing("Building the timeline"):
        result = timeline(documents, days=days, per_day=per_day, story=story, **chosen)
    target.show(result)
