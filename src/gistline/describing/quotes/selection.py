"""Telling issues within a budget: which of them are quoted, and with which sentences."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from gistline.budgets.budget import Budget
from gistline.budgets.selection import Selection, cut_to_fit
from gistline.budgets.sharing import QUOTED_ISSUES, share_out
from gistline.describing.quotes import scoring
from gistline.describing.quotes.features import reading_order
from gistline.grouping import anchors
from gistline.grouping.base import Group, Grouping
from gistline.index.core import Index
from gistline.options import Choices
from gistline.results import Sentence
from gistline.text.scripts import flatten

_WORDS_AN_ISSUE = 70  # a larger budget reaches more issues once each has about this many
_SHARE_POWER = 0.5  # of an issue's share, by which it gets further sentences
_UNWATCHED = 5  # places that a watch list leaves to the day's other stories


class Telling(NamedTuple):
    sentences: dict[str, tuple[Sentence, ...]]
    """By issue id, in reading order, for the issues that shared the budget."""
    text: str


def tell(index: Index, grouping: Grouping, budget: Budget, choices: Choices) -> Telling:
    """Share a budget among the top issues."""
    if not any(len(group.units) for group in grouping.groups):
        return Telling({}, "")
    by_anchors = grouping.kind == "concepts"
    groups, weights = _quoted(grouping, budget)
    if by_anchors:
        candidates = [anchors.sentences(index, grouping.units, group, choices.get("position")) for group in groups]
    else:
        candidates = [scoring.candidates(index, grouping, group) for group in groups]
    selection = Selection(index.corpus, budget, index.shown, near_copies=not by_anchors)
    taken = [
        reading_order(grouping, own)
        for group, own in zip(groups, share_out(selection, candidates, weights, choices.get("per_issue")), strict=True)
    ]
    quoted = dict(zip((group.id for group in groups), taken, strict=True))
    order = {each: place for place, each in enumerate(chain(*(quoted.get(group.id, ()) for group in grouping.groups)))}

    def arrange(kept: Iterable[int]) -> list[int]:
        return sorted(kept, key=order.__getitem__)

    selection.arrange = arrange
    kept, text = selection.finish()
    told = {
        id: tuple(selection.sentence(each) for each in own if each in selection.scores) for id, own in quoted.items()
    }
    if kept:
        return Telling(told, text)
    group, best = next(pair for pair in zip(groups, candidates, strict=True) if len(pair[1].sentences))
    start = cut_to_fit(index.corpus, best.sentences.item(0), best.scores.item(0), budget)
    return Telling(told | {group.id: (start,)}, flatten(start.text))


def _quoted(grouping: Grouping, budget: Budget) -> tuple[list[Group], list[float]]:
    """The top issues and any that the user wrote, wherever it stands in the list; and each one's weight."""
    count = max(QUOTED_ISSUES, int(budget.limit // _WORDS_AN_ISSUE)) if budget.unit == "words" else QUOTED_ISSUES
    filled = [(place, group) for place, group in enumerate(grouping.groups) if len(group.units)]
    if grouping.watch:
        filled = _within_reach(filled, max(count - _UNWATCHED, len(grouping.watch.about)))
        count = max(count, len(grouping.watch.about))
    groups = [group for place, group in filled if place < count or group.written] or [group for _, group in filled]
    return groups, [1.0 if grouping.kind == "concepts" else grouping.share(group) ** _SHARE_POWER for group in groups]


def _within_reach(placed: list[tuple[int, Group]], most: int) -> list[tuple[int, Group]]:
    """The groups without the watched ones after the first few, placed afresh."""
    passed = set([group.id for _, group in placed if group.watched][most:])
    return list(enumerate(group for _, group in placed if group.id not in passed))
