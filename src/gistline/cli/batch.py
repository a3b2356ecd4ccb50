"""`gistline batch`."""

from pathlib import Path
from typing import Any

import click

from gistline import batch
from gistline.batch.formats import FORMATS
from gistline.cli import options
from gistline.cli.help_pages import subcommand
from gistline.cli.streams import say
from gistline.options import KINDS
from gistline.reading.folders import BATCH_TOTALS
from gistline.rendering.wording import counted


@subcommand(
    "batch",
    "gistline batch articles.jsonl -o summaries/ --words 60",
    "gistline batch reviews.csv --issues codebook.txt -o coded/",
    "gistline batch reviews.parquet --group-by product -o themes/ --format parquet",
    "gistline batch /data/in -o /data/out --scheduler tcp://127.0.0.1:8786",
)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@options.column_option
@click.option("-o", "--output", required=True, metavar="FOLDER", help="Where the part files go.")
@click.option("--format", type=click.Choice(list(FORMATS)), help="The default is jsonl, or the folder's ending.")
@click.option("--group-by", metavar="COLUMN", help="Write one briefing for each value of this column.")
@click.option("--workers", type=click.IntRange(1), metavar="N", help="Local processes. The default is one a core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster that has this scheduler.")
@click.option("--kind", type=click.Choice(KINDS), help="With --group-by: what each group is. Left out, it is guessed.")
@click.option("--theme", "themes", multiple=True, metavar="NAME", help="A theme to sort the rows under. Repeat it.")
@click.option("--by", metavar="COLUMN", help="With --group-by: compare across a column, or by day, week or month.")
@options.watch_option
@options.filter_options
@options.model_option
@options.summary_options
@options.issue_options()
def command(paths: tuple[str, ...], output: str, **flags: Any) -> None:
    """Summarize or sort each row, or brief each group, at any scale.

    With --issues or --theme, each row gets its themes and findings in place of a summary, and _totals.json sums them.

    A bad row becomes an error record, and the run goes on. After an interruption, the same command resumes.
    """
    settings = {name: flags[name] for name in ("format", "column", "group_by", "workers", "scheduler")}
    tally = batch.run(*paths, output=output, **settings, **options.library_options(flags))
    errors = f", {tally.errors:,} with an error. The first: {tally.first_error}" if tally.errors else "."
    say(f"{output} holds {counted(tally.records, 'record')}{errors}")
    if (summed := Path(output, BATCH_TOTALS)).exists():
        totals = batch.totals(output)
        left_out = (("as blanks or non-answers", totals.set_aside), ("for repeating an id", totals.repeated))
        notes = "".join(f" Left out {why}: {count:,}." for why, count in left_out if count)
        say(f"{summed} has the totals of {counted(totals.counted, 'row')}.{notes}")
