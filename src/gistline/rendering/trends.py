"""Figures over the periods that a briefing remembers."""

from collections.abc import Sequence

from gistline.rendering import feedback, movement, wording
from gistline.rendering.wording import is_good_or_bad, percent
from gistline.results import Briefing, Issue, Period

_MOST_PERIODS = 6  # columns that fit a line of text or a printed page; the workbook has them all
_MOST_ISSUES = 8  # with the ratings, a third of a printed page
_LEAST_PERIODS = 3  # two are a comparison, which the report has already
_MISSING = "–"


def name(briefing: Briefing, place: int) -> str:
    return wording.span(briefing.periods[place].dates) or f"period {place + 1}"


def share(period: Period, issue: Issue) -> float | None:
    """None if the issue was not counted in that period."""
    return period.counts[issue.id] / max(period.rows, 1) if issue.id in period.counts else None


def table(briefing: Briefing) -> list[list[str]]:
    """A header of the latest periods, and rows for their size, their rating and the leading issues' shares."""
    if len(briefing.periods) < _LEAST_PERIODS:
        return []
    places = range(len(briefing.periods))[-_MOST_PERIODS:]
    periods = briefing.periods[-_MOST_PERIODS:]
    rows = [
        ["Period", *(name(briefing, place) for place in places)],
        [f"{wording.noun(briefing).capitalize()}s", *(f"{each.rows:,}" for each in periods)],
    ]
    ratings = [each.rating for each in periods]
    if is_good_or_bad(briefing):
        rows.append(["Positive ratings", *_percents(ratings)])
    elif briefing.scale:
        rows.append(["Mean rating", *(_MISSING if each is None else f"{each:.2f}" for each in ratings)])
        rows.append(["Low ratings", *_percents([each.low_share for each in periods])])
    for issue in _leading(briefing):
        rows.append([movement.subject(briefing, issue), *_percents([share(each, issue) for each in periods])])
    return rows


def _leading(briefing: Briefing) -> list[Issue]:
    shown = [finding.issue for group in feedback.by_kind(briefing).values() for finding in group]
    return (shown or feedback.themes(briefing))[:_MOST_ISSUES]


def _percents(shares: Sequence[float | None]) -> list[str]:
    return [_MISSING if each is None else percent(each) for each in shares]
