"""Does a comparison of two periods notice what is new, and keep quiet when nothing is?

Usage: python -m benchmarks.periods DATA [TABLE...]
DATA holds points.jsonl.gz, whose rows have their `points`. Each TABLE is a large export of an app's reviews, in which
faults are planted. docs/periods.md defines the measures.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gistline import Briefing, Document, Issue, brief, read
from training.data import records

CUTS, POINTS, PERIOD_ROWS = 6, 5, 5000
SIZES = (30, 15, 0)  # the least rows of each band of points
# Invented faults, each as ten people might report it.
FAULTS = Path(__file__).with_name("invented_faults.txt").read_text("utf-8").split("\n\n")


def cut(rows: Sequence[Document], seed: int, most: int) -> tuple[list[Document], list[Document]]:
    """Two random periods of equal size."""
    size = min(len(rows) // 2, most)
    drawn = random.Random(seed).sample(rows, 2 * size)
    return drawn[:size], drawn[size:]


def rises(briefing: Briefing) -> list[Issue]:
    return [change.issue for change in briefing.changes if change.share > change.usual]


def names(issues: Sequence[Issue], rows: Collection[str]) -> bool:
    """Whether at least half the rows of some issue are among some rows."""
    return any(2 * sum(id in rows for id in issue.documents) >= len(issue.documents) for issue in issues)


def untouched(rows: Sequence[Document], size: str) -> Iterator[tuple[str, bool]]:
    for seed in range(CUTS):
        earlier, later = cut(rows, seed, PERIOD_ROWS)
        briefing = brief(later, known=earlier, kind="feedback")
        yield f"{size} tables untouched: no change", not briefing.changes
        yield f"{size} tables untouched: no new finding", all(each.status != "new" for each in briefing.findings)
        yield (
            f"{size} tables untouched: no move in the rating or mix",
            not briefing.rating_changes + briefing.mix_changes,
        )


def withheld(folder: Path) -> Iterator[tuple[str, bool]]:
    """Each of a table's commonest points is taken out of the earlier period in turn."""
    for case in records(folder, "points"):
        rows = [Document(each["text"], f"r{number}") for number, each in enumerate(case["documents"])]
        makers = defaultdict(set)
        for row, each in zip(rows, case["documents"], strict=True):
            for point in each["points"]:
                makers[point].add(row.id)
        specific = (ids for point, ids in makers.items() if case["points"][point] != "general")
        earlier, later = cut(rows, 0, PERIOD_ROWS)
        for ids in sorted((ids for ids in specific if 10 * len(ids) <= len(rows)), key=len, reverse=True)[:POINTS]:
            briefing = brief(later, known=[row for row in earlier if row.id not in ids], kind="feedback")
            band = next(least for least in SIZES if sum(row.id in ids for row in later) >= least)
            yield f"withheld point of {band} rows or more: a rise", names(rises(briefing), ids)
        yield from untouched(rows, "small")


def planted(path: str) -> Iterator[tuple[str, bool]]:
    rows = [replace(row, id=f"r{number}") for number, row in enumerate(read(path))]
    earlier, later = cut(rows, 0, PERIOD_ROWS)
    known = brief(earlier, kind="feedback")
    for fault in FAULTS:
        reports = [Document(text, f"planted {number}") for number, text in enumerate(fault.splitlines())]
        briefing, ids = brief(later + reports, known=known), {each.id for each in reports}
        new = [each for each in (*briefing.findings, *briefing.issues) if each.status == "new"]
        yield "ten planted reports: a rise", names(rises(briefing), ids)
        yield "ten planted reports: a rise, or new", names(rises(briefing) + new, ids)
    yield from untouched(rows, "large")


def main(folder: Path, tables: Sequence[str]) -> None:
    trials = Counter([*withheld(folder), *(trial for path in tables for trial in planted(path))])
    for measure in sorted({measure for measure, _ in trials}):
        print(measure, f"{trials[measure, True]} of {trials[measure, True] + trials[measure, False]}", sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
