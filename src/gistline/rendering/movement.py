"""What has moved, since the period before or across a column, put into words once for every format."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistline.rendering import wording
from gistline.rendering.safety import line
from gistline.rendering.wording import counted, is_good_or_bad, is_period, percent, period
from gistline.results import NOW, Briefing, Cause, Change, Flood, Issue, MixChange, RatingChange

_MOST_ACROSS = 4  # issues whose differences across a column are shown; the workbook has them all
_MOST_SHIFTS = 2  # of the rating, and of the mix, across a column
_MOST_FLOODS = 3  # more would push the findings down the page
_MOST_EXPLAINED = 3  # shares listed under a change of the mix, which may move every theme at once
_LONGEST_FLOOD = 120  # characters of its text that are quoted


class Item(NamedTuple):
    """One line of what moved."""

    words: str
    issue: Issue | None = None
    """What the words are said of."""
    value: str = NOW
    """Which of the issue's rows they count: all, or those with one value of `by`."""
    flood: int | None = None
    """The place of the flood that they count."""
    is_detail: bool = False
    """It explains the line above."""


class Block(NamedTuple):
    heading: str
    items: Sequence[Item]


def is_compared(briefing: Briefing) -> bool:
    return len(briefing.periods) > 1


def comparison(briefing: Briefing) -> str:
    """What this period is compared with."""
    if not is_compared(briefing):
        return "This is the first period, so there is none to compare it with" * bool(briefing.periods)
    before = briefing.periods[-2]
    when = wording.span(before.dates) or "the period before"
    return f"Compared with {counted(before.rows, wording.noun(briefing))} of {when}"


def subject(briefing: Briefing, issue: Issue) -> str:
    """A finding is quoted. Beside findings, a theme says that it is one."""
    if is_finding(briefing, issue):
        return f"“{issue.label}”"
    return issue.label + " (theme)" * bool(briefing.findings)


def is_finding(briefing: Briefing, issue: Issue) -> bool:
    return any(point.id == issue.id for theme in briefing.issues for point in theme.points)


def sentence(briefing: Briefing, item: Item) -> str:
    return line(f"{subject(briefing, item.issue)}: {item.words}" if item.issue else item.words)


def since_last_period(briefing: Briefing) -> list[Block]:
    """What is up, down and new, and then the rating, floods and the mix."""
    if not is_compared(briefing):
        return []
    noun, new = wording.noun(briefing), new_issues(briefing)
    changes = [each for each in briefing.changes if each.value == NOW and each.issue.status != "new"]
    changes.sort(key=lambda each: not is_finding(briefing, each.issue))
    ratings = [each for each in briefing.rating_changes if each.value == NOW]
    mixes = [each for each in briefing.mix_changes if each.value == NOW]

    def item(issue: Issue, share: float, usual: float | None) -> Item:
        size = f"{percent(share)} ({counted(len(issue.documents), noun)})"
        return Item(f"{size}, {'not counted before' if usual is None else f'from {percent(usual)}'}", issue)

    blocks = [
        Block("Up", [item(each.issue, each.share, each.usual) for each in changes if each.share > each.usual]),
        Block("Down", [item(each.issue, each.share, each.usual) for each in changes if each.share < each.usual]),
        Block("New", [item(each, each.share, share_before(briefing, each)) for each in new]),
        Block("The rating", [said for each in ratings for said in _rating(briefing, each)]),
        *floods(briefing),
        Block(f"The mix of {noun}s", [said for each in mixes for said in _mix(briefing, each)]),
    ]
    quiet = Block("Since the period before", [Item("Nothing has moved by more than chance would explain.")])
    return [block for block in blocks if block.items] or [quiet]


def across_values(briefing: Briefing) -> list[Block]:
    """What differs across `by`. Floods are listed here unless the comparison of periods has them."""
    flooded = [] if is_compared(briefing) else floods(briefing)
    if not briefing.by or not briefing.issues:
        return flooded
    changes = [each for each in briefing.changes if each.value != NOW]
    ratings = [each for each in briefing.rating_changes if each.value != NOW]
    mixes = [each for each in briefing.mix_changes if each.value != NOW]
    shown = clearest(briefing)[:_MOST_ACROSS]
    items = [Item(shift(briefing, each), each.issue, each.value) for each in shown]
    items += [item for each in ratings[:_MOST_SHIFTS] for item in _rating(briefing, each)]
    items += [item for each in mixes[:_MOST_SHIFTS] for item in _mix(briefing, each)]
    if more := len(changes) - len(shown) + len(ratings[_MOST_SHIFTS:]) + len(mixes[_MOST_SHIFTS:]):
        items.append(Item(f"The workbook and JSON list {counted(more, 'more change')}."))
    if not items and not is_compared(briefing) and not flooded:
        items.append(Item(f"Nothing differs by {briefing.by} more than chance would explain."))
    across = "What changed" if any(map(is_period, briefing.totals)) else "What differs"
    heading = f"{'Within this period' if is_compared(briefing) else across}, by {briefing.by}"
    return [*([Block(heading, items)] if items else []), *flooded]


def floods(briefing: Briefing) -> list[Block]:
    items = [Item(flood(briefing, each), flood=at) for at, each in enumerate(briefing.floods[:_MOST_FLOODS])]
    if more := len(briefing.floods[_MOST_FLOODS:]):
        items.append(Item(f"The workbook and JSON list {counted(more, 'more flood')}."))
    return [Block("Floods of one text", items)] if items else []


def clearest(briefing: Briefing) -> list[Change]:
    """Each issue's clearest difference across `by`. A theme's is left out where one of its findings has the same."""
    first: dict[str, Change] = {}
    for change in briefing.changes:
        if change.value != NOW:
            first.setdefault(change.issue.id, change)

    def is_repeat(change: Change) -> bool:
        own = (first[point.id] for point in change.issue.points if point.id in first)
        return any((each.value, each.share > each.usual) == (change.value, change.share > change.usual) for each in own)

    return [change for change in first.values() if not is_repeat(change)]


def share_before(briefing: Briefing, issue: Issue) -> float | None:
    """An issue's share in the period before, if it was counted there."""
    before = briefing.periods[-2]
    stated = (each.usual for each in briefing.changes if each.value == NOW and each.issue.id == issue.id)
    return next(stated, before.counts[issue.id] / max(before.rows, 1) if issue.id in before.counts else None)


def shift(briefing: Briefing, change: Change | MixChange) -> str:
    """Such as "0.7% in the week of 17 Jul 2023, against 2.3% at other times"."""
    return _shift(briefing, change.value, percent(change.share), percent(change.usual), change.share > change.usual)


def rating_shift(briefing: Briefing, change: RatingChange) -> str:
    """Such as "Mean rating: down to 2.91, from 3.40. Low ratings: up to 45%, from 30%"."""
    rose = change.rating > change.usual_rating
    if is_good_or_bad(briefing):
        figures = percent(change.rating), percent(change.usual_rating)
        return f"Positive ratings: {_shift(briefing, change.value, *figures, rose)}"
    low = percent(change.low_share), percent(change.usual_low_share)
    said = {
        "rating": "Mean rating: "
        + _shift(briefing, change.value, f"{change.rating:.2f}", f"{change.usual_rating:.2f}", rose),
        "low_share": f"Low ratings: {_shift(briefing, change.value, *low, change.low_share > change.usual_low_share)}",
    }
    return ". ".join(said[each] for each in change.moved)


def cause(found: Cause) -> str:
    return (
        f"accounts for {percent(found.part)} of the difference ({percent(found.share)}, against {percent(found.usual)})"
    )


def mix_shift(briefing: Briefing, change: MixChange) -> str:
    """Such as "Reviews of at most 5 words: up to 60%, from 35%"."""
    kinds = {
        "short": f"of at most {counted(change.words or 0, 'word')}",
        "bare praise": "that only praise, with no subject",
        "bare blame": "that only blame, with no subject",
    }
    return f"{wording.noun(briefing).capitalize()}s {kinds[change.kind]}: {shift(briefing, change)}"


def flood(briefing: Briefing, found: Flood) -> str:
    text = line(found.text)
    text = text if len(text) <= _LONGEST_FLOOD else f"{text[:_LONGEST_FLOOD].rstrip()}…"
    return f"{counted(len(found.documents), wording.noun(briefing))} have the same text, “{text}”"


def new_issues(briefing: Briefing) -> list[Issue]:
    """The new findings, the largest first, and any new theme that has none."""
    if not is_compared(briefing):
        return []
    new = [each for each in briefing.findings if each.status == "new"]
    bare = [theme for theme in briefing.issues if not any(point.status == "new" for point in theme.points)]
    new.sort(key=lambda each: -len(each.documents))
    return new + [theme for theme in bare if theme.status == "new" and theme.documents]


def _rating(briefing: Briefing, change: RatingChange) -> Iterator[Item]:
    yield Item(
        f"{rating_shift(briefing, change)}." + " No one finding accounts for much of that." * (not change.causes)
    )
    yield from (Item(cause(each), each.issue, change.value, is_detail=True) for each in change.causes)


def _mix(briefing: Briefing, change: MixChange) -> Iterator[Item]:
    yield Item(f"{mix_shift(briefing, change)}." + " These shares moved only with that:" * bool(change.explains))
    largest = sorted(change.explains, key=lambda each: -abs(each.share - each.usual))[:_MOST_EXPLAINED]
    yield from (Item(shift(briefing, each), each.issue, each.value, is_detail=True) for each in largest)
    if more := len(change.explains) - len(largest):
        yield Item(f"and {more:,} more, which the workbook and JSON list", is_detail=True)


def _shift(briefing: Briefing, value: str, there: str, rest: str, rose: bool) -> str:
    if value == NOW:
        return f"{'up' if rose else 'down'} to {there}, from {rest}"
    there, periods = f"{there} {place_of(briefing, value)}", list(filter(is_period, briefing.totals))
    if value in periods[-1:]:
        return f"{'up' if rose else 'down'} to {there}, from {rest} before"
    if value in periods[:1]:
        return f"{'down' if rose else 'up'} from {there} to {rest} since"
    return f"{there}, against {rest} {'at other times' if value in periods else 'elsewhere'}"


def place_of(briefing: Briefing, value: str) -> str:
    """Such as "on 4 Aug 2020" or "where version is 2.1"."""
    by, named = briefing.by or "", period(value)
    if named != value:
        return f"{'on' if named[0].isdigit() else 'in the' if 'W' in value else 'in'} {named}"
    return f"in {value}" if by.casefold() in value.casefold() else f"where {by} is {value}"
