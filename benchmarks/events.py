"""Is each event one story, on one day and from day to day?

Usage: python -m benchmarks.events DATA WORK
WORK is where `training.events` left the judges that were each fitted without one set of feeds. Every day is briefed by
the judge that has not seen its set. This also writes WORK/audit.md, a sample of the output for a blind audit.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.briefings import measures
from gistline import Briefing, Document, Issue, brief
from gistline.grouping.base import ID_BYTES
from gistline.grouping.known import fingerprint
from training.events import piles

LEADING = 10
AUDITED_MARKS = 100
ITEMS_SHOWN = 4
TEASER_WORDS = 45


class Day(NamedTuple):
    name: str
    alone: Briefing
    updates: list[tuple[Briefing, Briefing]]
    """Each of the two briefings before it, and the day's with that one as known."""


class Mark(NamedTuple):
    day: str
    later: Issue
    earlier_label: str
    earlier_items: tuple[str, ...]


def briefed(days: dict[str, piles.Pile]) -> list[Day]:
    found: list[Day] = []
    for name, pile in days.items():
        items = [item for _, item in pile]
        found.append(Day(name, brief(items), [(day.alone, brief(items, known=day.alone)) for day in found[-2:]]))
    return found


def main_event(issue: Issue, truth: dict[str, str]) -> str:
    return Counter(truth[id] for id in issue.documents).most_common(1)[0][0]


def twins(briefing: Briefing, truth: dict[str, str]) -> list[tuple[Issue, Issue]]:
    """The pairs of leading stories that are mostly on one event."""
    pairs = combinations(briefing.issues[:LEADING], 2)
    return [(one, other) for one, other in pairs if main_event(one, truth) == main_event(other, truth)]


def marks(day: Day) -> Iterator[Mark]:
    """Each continuing story, with the story or the lone item whose id it has. A second branch has neither."""
    for before, update in day.updates:
        earlier = {fingerprint(item)[: 2 * ID_BYTES]: (item.title or "", (item.id,)) for item in before.sources}
        earlier |= {issue.id: (issue.label, issue.documents) for issue in before.issues}
        for issue in update.issues:
            if issue.status == "continuing" and issue.id in earlier:
                yield Mark(day.name, issue, *earlier[issue.id])


def scores(days: list[Day], truth: dict[str, str]) -> dict[str, float]:
    right, related, found = [], [], []
    for before, update in (pair for day in days for pair in day.updates):
        known = {truth[item.id] for item in before.sources}
        subjects = {piles.subject(event) for event in known}
        for issue in update.issues:
            event, marked = main_event(issue, truth), issue.status == "continuing"
            right += [event in known] * marked
            related += [piles.subject(event) in subjects] * marked
            found += [marked] * (event in known)
    grouping = [measures(day.alone, {item.id: truth[item.id] for item in day.alone.sources})[0] for day in days]
    return {
        "grouping": fmean(grouping),
        "twins": sum(len(twins(day.alone, truth)) for day in days),
        "continuing marks": len(right),
        "on a known event": fmean(right),
        "on a known subject": fmean(related),
        "known events marked": fmean(found),
    }


def listed(ids: tuple[str, ...], items: dict[str, Document], most: int) -> str:
    shown = [items[id] for id in ids[:most]]
    return "".join(f"- {each.title} -- {' '.join(each.text.split()[:TEASER_WORDS])}\n" for each in shown)


def audit(days: list[Day]) -> Iterator[str]:
    items = {item.id: item for day in days for item in day.alone.sources}
    sample = random.Random(0).sample([mark for day in days for mark in marks(day)], AUDITED_MARKS)
    yield "# Part 1\n\nFor each pair: does the later story carry on the earlier one, or is it another story?\n"
    for number, (name, later, label, earlier) in enumerate(sample, 1):
        yield f"## Pair {number} ({name})\n\nEarlier: **{label}**\n\n{listed(earlier, items, ITEMS_SHOWN)}"
        yield f"Later: **{later.label}**\n\n{listed(later.documents, items, ITEMS_SHOWN)}"
    yield "# Part 2\n\nFor each day: which of its stories, if any, report the same event as each other?\n"
    for day in days:
        yield f"## {day.name}\n"
        for number, issue in enumerate(day.alone.issues[:LEADING], 1):
            yield f"Story {number}: **{issue.label}**\n\n{listed(issue.documents, items, ITEMS_SHOWN - 1)}"


def main(folder: Path, work: Path) -> None:
    every_day = []
    for half, name in enumerate(piles.FEEDS):
        piles.use(piles.fold(work, half))
        labelled = piles.days(folder, name)
        days = briefed(labelled)
        truth = {item.id: event for pile in labelled.values() for event, item in pile}
        print(name, *(f"{measure} {value:.3g}" for measure, value in scores(days, truth).items()), sep="\t")
        every_day += days
    (work / "audit.md").write_text("\n".join(audit(every_day)), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
