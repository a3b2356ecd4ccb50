"""What moved in a briefing, as tables: its changes, its ratings, its floods and its periods."""

from collections.abc import Iterator, Sequence

from gistline.rendering import feedback, movement, trends, wording
from gistline.results import NOW, Briefing, Change, Issue

Rows = Iterator[Sequence[object]]
"""A header, and then the rows."""


def changes(briefing: Briefing) -> Rows:
    """Every share that moved, whatever is new, and then the shares that moved only with the mix of rows."""
    yield ["issue", "value", "count", "share", "usual", "finding", "kind", "change", "id"]

    def row(issue: Issue, value: str, shares: tuple[float, float | None], words: str, change: str) -> list[object]:
        count = len(issue.documents) if value == NOW else issue.counts[value]
        said = movement.sentence(briefing, movement.Item(words, issue))
        return [issue.label, value, count, *shares, said, _kind(briefing, issue), change, issue.id]

    def moved(change: Change, reason: str = "") -> list[object]:
        way, words = "up" if change.share > change.usual else "down", movement.shift(briefing, change)
        return row(change.issue, change.value, (change.share, change.usual), words + reason, way + reason)

    yield from (moved(each) for each in briefing.changes if each.value != NOW or each.issue.status != "new")
    for issue in movement.new_issues(briefing):
        shares = issue.share, movement.share_before(briefing, issue)
        yield row(issue, NOW, shares, f"new, at {wording.percent(issue.share)}", "new")
    yield from (moved(each, " with the mix") for mix in briefing.mix_changes for each in mix.explains)


def rating_changes(briefing: Briefing) -> Rows:
    """A row for each finding that accounts for part of a move, or one for a move that none accounts for."""
    yield [
        "value",
        "rating",
        "usual_rating",
        "low_share",
        "usual_low_share",
        "moved",
        "cause",
        "share",
        "usual",
        "part",
    ]
    for change in briefing.rating_changes:
        move = [
            change.value,
            change.rating,
            change.usual_rating,
            change.low_share,
            change.usual_low_share,
            change.moved,
        ]
        causes: list[list[object]] = [[each.issue.label, each.share, each.usual, each.part] for each in change.causes]
        yield from ([*move, *cause] for cause in causes or [[None] * 4])


def mix_changes(briefing: Briefing) -> Rows:
    yield ["value", "kind", "share", "usual", "finding"]
    for change in briefing.mix_changes:
        yield [change.value, change.kind, change.share, change.usual, movement.mix_shift(briefing, change)]


def floods(briefing: Briefing) -> Rows:
    yield ["text", "count"]
    yield from ([flood.text, len(flood.documents)] for flood in briefing.floods)


def periods(briefing: Briefing) -> Rows:
    """A row for each remembered period, and a column for each finding and theme, of its count."""
    codes = _codes(briefing, [id for period in briefing.periods for id, count in period.counts.items() if count])
    yield _header(["period", "first_day", "last_day", "all", "rating", "low_share"], codes)
    for place, period in enumerate(briefing.periods):
        figures = [*(period.dates or (None, None)), period.rows, period.rating, period.low_share]
        yield [trends.name(briefing, place), *figures, *(period.counts.get(each.id) for each in codes)]


def breakdown(briefing: Briefing) -> Rows:
    """A row for each value of `by`, and a column for each issue and finding, of its count."""
    codes, is_rated = _codes(briefing), bool(briefing.ratings)
    yield _header([briefing.by or "value", "all", *["rating", "low_share"] * is_rated], codes)
    for value, total in briefing.totals.items():
        ratings = [briefing.ratings.get(value), briefing.low_shares.get(value)] * is_rated
        yield [value, total, *ratings, *(each.counts.get(value, 0) for each in codes)]


def _header(first: Sequence[str], codes: Sequence[Issue]) -> list[str]:
    """A header in which no name comes twice."""
    header: list[str] = []
    for name in (*first, *(each.label for each in codes)):
        header.append(unused(name, header))
    return header


def unused(name: str, header: Sequence[str]) -> str:
    taken = {str(column).casefold() for column in header}
    while name.casefold() in taken:
        name = f"gistline_{name}"
    return name


def _codes(briefing: Briefing, counted: Sequence[str] = ()) -> list[Issue]:
    """The issues and then their findings, if they are listed or were `counted` in some period."""
    every, ids = [*briefing.issues, *(point for theme in briefing.issues for point in theme.points)], set(counted)
    return [each for each in every if each.id in ids or feedback.is_listed(briefing, each)]


def _kind(briefing: Briefing, issue: Issue) -> str:
    return (issue.kind or "finding") if movement.is_finding(briefing, issue) else wording.issue_nouns(briefing)[0]
