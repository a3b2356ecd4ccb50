"""The marks of the page's charts, as plain numbers. Each has the key of the list that it opens."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from gistline.index.groups import PERIODS, by_period
from gistline.rendering import trends, wording
from gistline.rendering.html.keys import IssueKeys
from gistline.results import NOW, Briefing, Issue, Timeline

_MOST_PERIODS = 36  # columns of a trend: three years of months, each still wide enough to click
_MOST_VALUES = 8  # bars of a breakdown, which then is no taller than the quotes beside it
MOST_SPANS = 90  # columns of a timeline's volume: a quarter's days, across the whole page
_LEAST_SPANS = 3  # two columns show no rise and fall, and push the days down the page
_MOST_NAMED = 6  # periods whose names fit side by side under the narrowest chart
_FEW = 20  # a share of fewer documents is drawn faintly, and seldom sets the scale
_MOST_WRITTEN = 8  # values that fit side by side above the narrowest chart
_LONGEST_GAP = 6  # more empty periods in a row are drawn as one, so that a stray date cannot fill the chart


class Mark(NamedTuple):
    key: str
    name: str
    size: float
    """From 0 to 1, of the chart's full height or width."""
    figure: str
    documents: int
    style: str = ""
    value: str = ""
    """What is written above a column, where there is room."""


class Chart(NamedTuple):
    caption: str
    marks: Sequence[Mark]
    is_trend: bool
    key: Mapping[str, str]
    """What each style that occurs means."""
    left_out: int = 0

    @property
    def axis(self) -> list[str]:
        """The names under a trend: all where they fit, and otherwise the first and the last."""
        names = [mark.name for mark in self.marks]
        return names if len(names) <= _MOST_NAMED else [names[0], names[-1]]


def tone(issue: Issue, number: int, largest: int) -> list[Mark]:
    """An issue's complaints, neutral rows and praise, as parts of the `largest` issue's width."""
    size = len(issue.documents)
    sides = {
        "complaints": ("complaints", len(issue.complaints)),
        "neutral": ("neither", size - len(issue.complaints) - len(issue.praise)),
        "praise": ("praise", len(issue.praise)),
    }
    return [
        Mark(f"{side}-{number}", name, count / largest, wording.percent(count / size), count, side)
        for side, (name, count) in sides.items()
        if count
    ]


def breakdown(briefing: Briefing, issue: Issue, keys: IssueKeys) -> Chart | None:
    """An issue's share for each value of `by`: any that changed, and the latest periods or its commonest values."""
    totals = {value: total for value, total in briefing.totals.items() if total}
    changed = {change.value for change in briefing.changes if change.issue.id == issue.id} - {NOW}
    periods = list(filter(wording.is_period, totals))
    is_trend = len(periods) > 1 and len(periods) >= len(totals) - 1
    if is_trend:
        earliest = min((at for at, value in enumerate(periods) if value in changed), default=len(periods))
        chosen = periods[max(min(earliest, len(periods) - _MOST_PERIODS), 0) :]
    else:
        order = sorted(totals, key=lambda value: (value not in changed, not issue.counts.get(value), -totals[value]))
        chosen = [value for value in totals if value in order[:_MOST_VALUES]]
    marks = {}
    for value in chosen:
        count, style = issue.counts.get(value, 0), "changed" if value in changed else "few" * (totals[value] < _FEW)
        share = count / totals[value]
        marks[value] = Mark(keys.of(issue, value), wording.period(value), share, wording.percent(share), count, style)
    drawn = _with_gaps(briefing, marks) if is_trend else list(marks.values())
    left_out = len(periods if is_trend else totals) - len(marks)
    return _shares(briefing, drawn, briefing.by or "", is_trend=is_trend, left_out=left_out)


def history(briefing: Briefing, issue: Issue, keys: IssueKeys) -> Chart | None:
    """An issue's share in each remembered period. Only this period's rows can be opened."""
    marks = []
    for place, period in enumerate(briefing.periods):
        if (share := trends.share(period, issue)) is None:
            marks.append(Mark("", trends.name(briefing, place), 0, "not counted", 0, "empty"))
        else:
            marks.append(Mark("", trends.name(briefing, place), share, wording.percent(share), 0))
    changed = any(each.value == NOW and each.issue.id == issue.id for each in briefing.changes)
    marks[-1] = marks[-1]._replace(key=keys.of(issue), documents=len(issue.documents), style="changed" * changed)
    return _shares(briefing, marks[-_MOST_PERIODS:], "period", is_trend=True, left_out=len(marks) - _MOST_PERIODS)


def _shares(briefing: Briefing, marks: Sequence[Mark], by: str, *, is_trend: bool, left_out: int) -> Chart | None:
    """A chart of marks whose sizes are still shares."""
    if len(marks) < 2 or not any(mark.size for mark in marks):
        return None
    noun = wording.noun(briefing)
    few, solid = ([mark.size for mark in marks if mark.style in styles] for styles in (("few",), ("", "changed")))
    # Where most marks are faint, cutting them off at the height of the rest would draw unequal shares alike.
    top = (max(solid) if len(solid) >= len(few) else 0) or max(few)
    meanings = {"changed": "Differs beyond chance", "few": f"Under {_FEW} {noun}s"}
    key = {mark.style: meanings.get(mark.style) or mark.figure.capitalize() for mark in marks if mark.style}
    scaled = [mark._replace(size=min(mark.size / top, 1)) for mark in marks]
    written = _with_values(scaled, [mark.figure.replace("under ", "<").replace("over ", ">") for mark in marks])
    return Chart(f"Its share of {noun}s, by {by}", written, is_trend, key, left_out)


def _with_values(marks: Sequence[Mark], values: Sequence[str]) -> list[Mark]:
    """Write as many values as fit: first the changes, the last and the highest."""
    room, last = ceil(len(marks) / _MOST_WRITTEN), len(marks) - 1
    filled = [at for at, mark in enumerate(marks) if mark.style != "empty"]
    written: list[int] = []
    for at in sorted(filled, key=lambda at: (marks[at].style != "changed", at != last, -marks[at].size)):
        # A value that is wider than its column would run into a taller neighbour.
        is_clear = room == 1 or all(each.size <= marks[at].size for each in marks[max(at - 1, 0) : at + 2])
        if (is_clear or marks[at].style == "changed" or at == last) and all(abs(at - n) >= room for n in written):
            written.append(at)
    return [mark._replace(value=values[at] * (at in written)) for at, mark in enumerate(marks)]


def _with_gaps(briefing: Briefing, marks: Mapping[str, Mark]) -> list[Mark]:
    """The marks of some days, weeks or months, with an empty one for each between them that has no rows."""
    if (unit := (briefing.by or "").casefold()) not in PERIODS:
        return list(marks.values())
    drawn, figure = list(marks.values())[:1], f"no {wording.noun(briefing)}s"
    for before, value in pairwise(marks):
        days = np.arange(_first_day(before), _first_day(value))
        missing = list(map(wording.period, by_period(days, unit).values[1:]))
        names = [f"{missing[0]} to {missing[-1]}"] if len(missing) > _LONGEST_GAP else missing
        drawn += [*(Mark("", name, 0, figure, 0, "empty") for name in names), marks[value]]
    return drawn


def _first_day(period: str) -> np.datetime64:
    return np.datetime64(datetime.date.fromisoformat(period).isoformat() if "W" in period else period, "D")


class Span(NamedTuple):
    """Some days in a row, and the ids of the articles published on them."""

    first: datetime.date
    last: datetime.date
    documents: Sequence[str]

    @property
    def name(self) -> str:
        return wording.span([str(self.first), str(self.last)])


def spans(timeline: Timeline) -> list[Span]:
    """From the first article to the last, in equal steps that are few enough to draw."""
    if not timeline.volume:
        return []
    first, last = min(timeline.volume), max(timeline.volume)
    step = (last - first).days // MOST_SPANS + 1
    counts = [0] * ((last - first).days // step + 1)
    for day, count in timeline.volume.items():
        counts[(day - first).days // step] += count
    found = []
    for place, end in enumerate(accumulate(counts)):
        start = first + datetime.timedelta(place * step)
        days = min(step - 1, (last - start).days)
        found.append(Span(start, start + datetime.timedelta(days), timeline.documents[end - counts[place] : end]))
    return found


def volume(timeline: Timeline) -> Chart | None:
    """The coverage over time, with the timeline's days marked."""
    found = spans(timeline)
    if len(found) < _LEAST_SPANS:
        return None
    top, noun = max(len(span.documents) for span in found) or 1, wording.noun_of(timeline.sources)
    marks = []
    for place, span in enumerate(found):
        count, is_chosen = len(span.documents), any(span.first <= day.date <= span.last for day in timeline.days)
        marks.append(
            Mark(f"span-{place}", span.name, count / top, wording.counted(count, noun), count, "changed" * is_chosen)
        )
    written = _with_values(marks, [f"{mark.documents:,}" * bool(mark.documents) for mark in marks])
    return Chart(f"Coverage, in {noun}s", written, True, {"changed": "A day in this timeline"})
