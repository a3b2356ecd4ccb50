"""`gistline evaluate`."""

import json
from pathlib import Path
from typing import Any

import click

from gistline.cli import options
from gistline.cli.help_pages import subcommand
from gistline.cli.streams import emit, overwrite_option, protect, say
from gistline.summarizing.methods import METHODS
from gistline.support import progress

_LONE_FIGURES = {"compression_ratio", "information_loss"}


@subcommand(
    "evaluate",
    "gistline evaluate cases.jsonl",
    "gistline evaluate cases.jsonl --method auto,lexrank,lsa --words 60",
    "gistline evaluate cases.jsonl --summaries my-model.jsonl -o scores.json",
)
@click.argument("data", metavar="DATA")
@click.option(
    "--method",
    "--methods",
    "methods",
    multiple=True,
    metavar="NAMES",
    help=f"Any of {', '.join(METHODS)}, with commas between, or all. The default is auto,lead.",
)
@click.option(
    "--summaries",
    multiple=True,
    metavar="FILE",
    help='Score summaries made elsewhere, one {"id": ..., "summary": ...} a line. Repeat it for more systems.',
)
@click.option("-o", "--output", metavar="FILE", help="Write to a file, as JSON if its name ends in .json.")
@overwrite_option
@click.option("--format", type=click.Choice(["text", "json"]), help="A table (the default) or JSON.")
@click.option("--stem/--no-stem", default=True, help="Whether ROUGE compares stems, as it does by default.")
@click.option("--count", type=int, metavar="N", help="Score the top N key phrases. The default is as many as people's.")
@options.budget_options
@options.text_options
@options.classic_options
def command(
    data: str,
    methods: tuple[str, ...],
    summaries: tuple[str, ...],
    output: str | None,
    format: str | None,
    stem: bool,
    count: int | None,
    **flags: Any,
) -> None:
    """Compare methods, or summaries made elsewhere, with people's.

    DATA is a JSON Lines file, or - for standard input, with one case a line:

    \b
      {"id": "a", "documents": [{"text": "..."}], "references": ["..."]}

    A case may also have a "query", a "language", "keyphrases", and "sentences" with "extracts", which list the
    numbers of the sentences that each person chose.
    """
    from gistline.evaluation import evaluate

    chosen = options.library_options(flags)
    protect(output, [data, *summaries, *options.files_named(flags)])
    names = [name for listed in methods for name in listed.replace(",", " ").split()]
    stems = [Path(path).name.removesuffix(".gz").removesuffix(".jsonl") for path in summaries]
    clear = len({*stems, *METHODS}) == len(stems) + len(METHODS)
    others = dict(zip(stems if clear else summaries, summaries, strict=True))
    with progress.showing("Evaluating") as bar:
        report = evaluate(data, names, summaries=others, stem=stem, count=count, progress=bar.update, **chosen)
    if all(measures.keys() <= _LONE_FIGURES for measures in report.systems.values()):
        say('Nothing was compared with what people made; give the cases "references", "extracts" or "keyphrases".')
    as_json = format == "json" or (not format and (output or "").lower().endswith(".json"))
    emit(
        (json.dumps(report.record(), indent=2) if as_json else str(report)) + "\n",
        output,
        "json" if as_json else "text",
    )
