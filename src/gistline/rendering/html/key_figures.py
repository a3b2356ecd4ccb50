"""The figures of a whole table of feedback, which stand in a row at the head of its page."""

from collections.abc import Callable
from typing import NamedTuple

from gistline.rendering import feedback, movement, wording
from gistline.rendering.wording import counted, percent
from gistline.results import NOW, Briefing, Period


class KeyFigure(NamedTuple):
    value: str
    name: str
    note: str
    is_worse: bool = False
    """Than in the period before, beyond chance."""


class _Rate(NamedTuple):
    """A figure in this period, and in the one before if there is one."""

    now: float
    before: float | None
    written: Callable[[float], str]
    is_clear: bool
    """The two differ beyond chance."""
    high_is_good: bool

    def figure(self, name: str, note_if_alone: str) -> KeyFigure:
        if self.before is None:
            return KeyFigure(self.written(self.now), name, note_if_alone)
        has_risen = self.now > self.before
        word = ("Up" if has_risen else "Down") if self.is_clear else "No clear change"
        is_worse = self.is_clear and has_risen != self.high_is_good
        return KeyFigure(self.written(self.now), name, f"{word} from {self.written(self.before)}", is_worse)


def key_figures(briefing: Briefing) -> list[KeyFigure]:
    """How many rows there are, how they rate, and how many report a problem."""
    count, noun = wording.extent(briefing).split(" ")
    return [KeyFigure(count, noun, wording.span(briefing.dates)), *_ratings(briefing), *_problems(briefing)]


def _ratings(briefing: Briefing) -> list[KeyFigure]:
    if briefing.rating is None or not briefing.scale:
        return []
    before = briefing.periods[-2] if movement.is_compared(briefing) else Period((), 0)
    moved = {figure for change in briefing.rating_changes if change.value == NOW for figure in change.moved}
    if wording.is_good_or_bad(briefing):
        positive = _Rate(briefing.rating, before.rating, percent, is_clear=bool(moved), high_is_good=True)
        return [positive.figure("of ratings positive", "")]
    worst, best = briefing.scale
    mean = _Rate(briefing.rating, before.rating, "{:.2f}".format, is_clear="rating" in moved, high_is_good=best > worst)
    low = _Rate(briefing.low_share or 0, before.low_share, percent, is_clear="low_share" in moved, high_is_good=False)
    lowest = "Rated 1 or 2" if briefing.scale == (1, 5) else "In the scale’s worst two fifths"
    return [
        mean.figure(wording.scale(briefing.scale), "Mean rating"),
        low.figure("low ratings", lowest),
    ]


def _problems(briefing: Briefing) -> list[KeyFigure]:
    problems = [each.issue for each in feedback.by_kind(briefing).get(feedback.KINDS["problem"], ())]
    if len(problems) < 2:
        return []
    rows = list({id for each in problems for id in each.documents})
    share, size = percent(feedback.share_of(problems[0], rows)), counted(len(rows), wording.noun(briefing))
    return [KeyFigure(share, "name a problem below", f"{size}, {len(problems):,} problems")]
