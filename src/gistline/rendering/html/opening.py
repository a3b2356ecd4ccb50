"""The opening of a briefing's page: its headline, what moved, and the findings as one chart of bars."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from gistline.rendering import directions, feedback, movement, trends, wording
from gistline.rendering.directions import Direction
from gistline.rendering.html import charts
from gistline.rendering.html.keys import IssueKeys
from gistline.rendering.html.quotes import Quote, Quoter
from gistline.results import NOW, Briefing, Issue

_UNFOLDED = 8  # findings of each kind, which with the head of the page fill one printed sheet
_LEAST_FOLDED = 3  # fewer would take no less room folded


class Bar(NamedTuple):
    """A finding, or one side of a theme."""

    issue: Issue
    number: int | None
    label: str
    """Empty where the quote says it."""
    quote: Quote | None
    key: str
    rows: int
    share: float
    direction: Direction | None
    rating: str
    effect: str


class Line(NamedTuple):
    """One line of what moved, with the rows that it counts."""

    item: movement.Item
    subject: str
    key: str
    rows: int
    chart: charts.Chart | None


class Opening:
    """What comes before a briefing's issues."""

    def __init__(self, briefing: Briefing, quote: Quoter) -> None:
        self._briefing, self._quote = briefing, quote
        self.keys = IssueKeys(briefing)
        self._kinds = feedback.by_kind(briefing)
        self.stated = [finding for group in self._kinds.values() for finding in group]
        self.trend = trends.table(briefing)
        self.has_directions = directions.are_known(briefing)
        self.empty_findings = feedback.empty_findings(briefing)

    @cached_property
    def groups(self) -> dict[str, list[Bar]]:
        """The findings under each kind's heading or, where there are none, the leading themes of each side."""
        if self.stated:
            return {heading: list(map(self._finding, group)) for heading, group in self._kinds.items()}
        sides = {
            heading: [self._side(theme, side) for theme in feedback.leading_themes(self._briefing, side)]
            for side, heading in feedback.SIDES.items()
        }
        return {heading: bars for heading, bars in sides.items() if bars}

    @cached_property
    def largest(self) -> float:
        """The share that a bar of full length stands for."""
        return max((bar.share for bars in self.groups.values() for bar in bars), default=0) or 1

    @cached_property
    def lead(self) -> Bar | None:
        """The biggest problem."""
        problems = self.groups.get(feedback.KINDS["problem"]) or self.groups.get(feedback.SIDES["complaints"])
        return problems[0] if problems else None

    @property
    def lead_words(self) -> str:
        """What follows the biggest problem's count: which way it is moving, and what it does to the rating."""
        if not (lead := self.lead):
            return ""
        briefing, plural = self._briefing, lead.rows != 1
        said = [f"say{'s' * (not plural)} this." if lead.number else f"complain{'s' * (not plural)} of this."]
        if lead.direction:
            is_bare = not lead.direction.figures and not movement.is_compared(briefing)
            said.append(f"{lead.direction}{f' by {briefing.by}' * is_bare}.")
        if lead.rating:
            change = feedback.rating_effect(briefing, lead.issue) or 0
            size, verb = feedback.effect_size(briefing, change), "raises" if change > 0 else "lowers"
            effect = f", which {verb} the overall rating by {size}" * bool(size)
            said.append(f"{'They are' if lead.number else 'The theme is'} {lead.rating}{effect}.")
        return " ".join(said)

    @cached_property
    def lead_chart(self) -> charts.Chart | None:
        return next(iter(self.charts_of(self.lead.issue)), None) if self.lead else None

    @property
    def lead_theme(self) -> Bar | None:
        """The complaints in the biggest problem's theme, where they are more than that one finding."""
        lead = self.lead
        theme = next((each for each in self._briefing.issues if lead and lead.issue in each.points), None)
        return self._side(theme, "complaints") if lead and theme and len(theme.complaints) > lead.rows else None

    @property
    def worst_theme(self) -> Bar | None:
        """The complaints in the theme that has the most, unless that is the biggest problem's."""
        if not ((lead := self.lead) and lead.number):
            return None
        worst = max(self._briefing.issues, key=lambda theme: (len(theme.complaints), lead.issue in theme.points))
        return None if lead.issue in worst.points else self._side(worst, "complaints")

    @property
    def rising(self) -> Bar | None:
        """After the biggest problem, the largest one that is new or on the rise."""
        others = self.groups.get(feedback.KINDS["problem"], [])[1:]
        return next((bar for bar in others if bar.direction and bar.direction.is_rising), None)

    @property
    def moves_with_mix(self) -> bool:
        return any(bar.direction and bar.direction.is_with_mix for bars in self.groups.values() for bar in bars)

    @staticmethod
    def folded(bars: Sequence[Bar]) -> list[Bar]:
        """The small findings of one kind that have not moved. They would push the other kinds off the first page."""
        still = [bar for bar in bars[_UNFOLDED:] if not (bar.direction and bar.direction.sign)]
        return still if len(still) >= _LEAST_FOLDED else []

    @property
    def since_last_period(self) -> dict[str, list[Line]]:
        return self._lines(movement.since_last_period(self._briefing))

    @property
    def across_values(self) -> dict[str, list[Line]]:
        return self._lines(movement.across_values(self._briefing))

    @property
    def rating_move(self) -> str:
        """The clearest move of the rating across `by`. One since the period before is among the key figures."""
        briefing = self._briefing
        if not briefing.rating_changes or movement.is_compared(briefing):
            return ""
        clearest = briefing.rating_changes[0]
        figure, _, move = movement.rating_shift(briefing, replace(clearest, moved=clearest.moved[:1])).partition(": ")
        return f"{figure} of all {wording.noun(briefing)}s: {move}."

    def charts_of(self, issue: Issue) -> list[charts.Chart]:
        """An issue's share in each remembered period, and at each value of `by`."""
        drawn = [charts.history] * movement.is_compared(self._briefing) + [charts.breakdown]
        return [chart for draw in drawn if (chart := draw(self._briefing, issue, self.keys))]

    def _finding(self, finding: feedback.Finding) -> Bar:
        issue = finding.issue
        label, quote = issue.label * (not finding.is_quote), self._quote(finding.statement)
        return self._bar(issue, label, quote, self.keys.of(issue), issue.documents)._replace(number=finding.number)

    def _side(self, theme: Issue, side: str) -> Bar:
        rows = getattr(theme, side)
        quote = self._quote(example) if (example := feedback.example(theme, rows)) else None
        return self._bar(theme, theme.label, quote, self.keys.side(theme, side), rows)

    def _bar(self, issue: Issue, label: str, quote: Quote | None, key: str, rows: Sequence[str]) -> Bar:
        share, direction = feedback.share_of(issue, rows), directions.of(self._briefing, issue)
        rating, effect = feedback.rated(self._briefing, issue.rating), feedback.effect(self._briefing, issue)
        return Bar(issue, None, label, quote, key, len(rows), share, direction, rating, effect)

    def _lines(self, blocks: Sequence[movement.Block]) -> dict[str, list[Line]]:
        return {heading: list(map(self._line, items)) for heading, items in blocks}

    def _line(self, item: movement.Item) -> Line:
        briefing, issue = self._briefing, item.issue
        if item.flood is not None:
            return Line(item, "", f"flood-{item.flood}", len(briefing.floods[item.flood].documents), None)
        if issue is None:
            return Line(item, "", "", 0, None)
        count = len(issue.documents) if item.value == NOW else issue.counts[item.value]
        is_drawn = item.value != NOW and not item.is_detail
        chart = charts.breakdown(briefing, issue, self.keys) if is_drawn else None
        return Line(item, movement.subject(briefing, issue), self.keys.of(issue, item.value), count, chart)
