"""What a report on feedback says of its findings and themes, chosen once for every format."""

from collections.abc import Sequence
from typing import NamedTuple

from gistline.rendering.wording import is_good_or_bad, percent
from gistline.results import Briefing, Issue, Sentence

KINDS = {"problem": "Problems", "request": "Requests", "praise": "Praise", "question": "Questions"}
"""The heading of each kind of finding, in the reader's order."""
SIDES = {"complaints": "Biggest problems", "praise": "What people like"}
"""The headings that stand in for those where there are only themes."""
_OTHER_KIND = "Other findings"  # a finding that the user wrote may have no kind
_STEM = 4  # the letters by which a word of a label is known in a quote


class Finding(NamedTuple):
    """A finding that the budget reached."""

    number: int
    """From 1, through all the kinds."""
    issue: Issue
    statement: Sentence

    @property
    def is_quote(self) -> bool:
        """Whether the label is the statement, in any case. A carried or edited label may be no present row's words."""
        said = "".join(self.statement.text.casefold().split())
        label = "".join(self.issue.label.casefold().split())
        return label.startswith(said) if self.statement.cut else label == said


def by_kind(briefing: Briefing) -> dict[str, list[Finding]]:
    """Under each kind's heading, the findings whose statements their themes quote, the largest first."""
    quoted = {
        point.id
        for theme in briefing.issues
        for point in theme.points
        if any(states(sentence, point) for sentence in theme.sentences)
    }
    # The theme's copy of a statement is the one that the budget may have cut.
    quotes = {(each.document, each.start): each for theme in briefing.issues for each in theme.sentences}
    groups: dict[str, list[Finding]] = {}
    for number, issue in enumerate((each for each in in_order(briefing) if each.id in quoted), 1):
        statement = quotes[issue.sentences[0].document, issue.sentences[0].start]
        groups.setdefault(KINDS.get(issue.kind or "", _OTHER_KIND), []).append(Finding(number, issue, statement))
    return groups


def in_order(briefing: Briefing) -> list[Issue]:
    """All the findings by kind, and the largest first within each."""
    ranks = {kind: rank for rank, kind in enumerate(KINDS)}
    return sorted(briefing.findings, key=lambda each: (ranks.get(each.kind or "", len(ranks)), -len(each.documents)))


def states(sentence: Sentence, finding: Issue) -> bool:
    return any((sentence.document, sentence.start) == (each.document, each.start) for each in finding.sentences[:1])


def other_quotes(theme: Issue) -> list[Sentence]:
    """A theme's quotes, apart from those that state its findings."""
    return [each for each in theme.sentences if not any(states(each, point) for point in theme.points)]


def findings_note(theme: Issue, stated: Sequence[Finding]) -> str:
    """Such as "Includes findings 1 and 4 above, and 2 more not quoted"."""
    ids = {point.id for point in theme.points if point.documents}
    numbers = [str(finding.number) for finding in stated if finding.issue.id in ids]
    if not numbers:
        return ""
    listed = " and ".join(filter(None, [", ".join(numbers[:-1]), numbers[-1]]))
    others = f", and {len(ids) - len(numbers):,} more not quoted" * (len(ids) > len(numbers))
    return f"Includes finding{'s' * (len(numbers) > 1)} {listed} above{others}."


def is_listed(briefing: Briefing, issue: Issue) -> bool:
    """A theme or a finding with no rows is there to carry the codebook, and matters only to a user who asked for it."""
    return bool(issue.documents) or briefing.kind != "feedback" or briefing.given


def themes(briefing: Briefing) -> list[Issue]:
    return [theme for theme in briefing.issues if is_listed(briefing, theme)]


def empty_findings(briefing: Briefing) -> list[Issue]:
    """The findings that the user asked for, and that no row makes."""
    return [point for theme in briefing.issues for point in theme.points if briefing.given and not point.documents]


def leading_themes(briefing: Briefing, side: str) -> list[Issue]:
    """The leading themes of one side, "complaints" or "praise", with the most rows on that side first."""
    ids = briefing.problems if side == "complaints" else briefing.likes
    return sorted((each for each in briefing.issues if each.id in ids), key=lambda each: -len(getattr(each, side)))


def share_of(theme: Issue, side: Sequence[str]) -> float:
    """The share of all the rows that some of a theme's make up."""
    return theme.share * len(side) / len(theme.documents)


def example(theme: Issue, side: Sequence[str]) -> Sentence | None:
    """A theme's first quote from the rows of one side, favouring one that bears out its label."""
    rows, words = set(side), [word[:_STEM] for word in theme.label.casefold().split() if word != "and"]
    own = (sentence for sentence in theme.sentences if sentence.document in rows)
    return max(own, key=lambda each: all(word in each.text.casefold() for word in words), default=None)


def rated(briefing: Briefing, rating: float | None) -> str:
    """Such as "rated 1.9", or of good and bad ratings "40% positive"."""
    if rating is None:
        return ""
    return f"{percent(rating)} positive" if is_good_or_bad(briefing) else f"rated {rating:.1f}"


def tone(briefing: Briefing, theme: Issue) -> str:
    """Such as "71% complain, 12% praise, rated 1.9"."""
    sides = [(len(theme.complaints), "complain"), (len(theme.praise), "praise")]
    parts = [f"{percent(count / len(theme.documents))} {verb}" for count, verb in sides if count]
    return ", ".join(filter(None, [*parts, rated(briefing, theme.rating)]))


def rating_effect(briefing: Briefing, issue: Issue) -> float | None:
    """The mean rating of all the rows, less what it would be without an issue's."""
    if briefing.rating is None or issue.rating is None or not 0 < issue.rated < briefing.rated:
        return None
    return issue.rated * (issue.rating - briefing.rating) / (briefing.rated - issue.rated)


def effect(briefing: Briefing, issue: Issue) -> str:
    """Such as "−0.12 on the mean", or of good and bad ratings "−1.5 points overall"."""
    if not (change := rating_effect(briefing, issue)) or not (size := effect_size(briefing, change)):
        return ""
    return f"{'−' if change < 0 else '+'}{size} {'overall' if is_good_or_bad(briefing) else 'on the mean'}"


def effect_size(briefing: Briefing, change: float) -> str:
    """A move in the overall rating without its sign, or nothing if it rounds to 0."""
    figure = f"{100 * abs(change):.1f}" if is_good_or_bad(briefing) else f"{abs(change):.2f}"
    return figure + " points" * is_good_or_bad(briefing) if float(figure) else ""
