"""Telling issues within a budget: which of them are quoted, and with which sentences."""

from collections.abc import Iterable
from typing import NamedTuple

from gistline.budget import Budget
from gistline.describing import quotes
from gistline.describing.factors import reading_order
from gistline.describing.labels import labelled_points
from gistline.grouping import anchors
from gistline.grouping.base import Group, Grouping
from gistline.grouping.points import points as points_of
from gistline.index.core import Index
from gistline.options import Choices
from gistline.results import Sentence
from gistline.selection import Selection, cut_to_fit
from gistline.sharing import QUOTED_ISSUES, Candidates, share_out
from gistline.text.scripts import flatten

_WORDS_AN_ISSUE = 70  # a larger budget reaches more issues once each has about this many


class Telling(NamedTuple):
    sentences: dict[str, tuple[Sentence, ...]]
    """By issue id, in reading order, for the issues that shared the budget."""
    text: str
    points: dict[str, tuple[Group, ...]]
    """By issue id, each theme's points, with their labels."""


def tell(index: Index, grouping: Grouping, budget: Budget, choices: Choices) -> Telling:
    """Share a budget among the top issues."""
    if not grouping.groups:
        return Telling({}, "", {})
    by_anchors, groups = grouping.kind == "concepts", _quoted(grouping, budget)
    points = _points(index, grouping) if grouping.kind == "feedback" else {}

    def candidates_of(group: Group) -> Candidates:
        if by_anchors:
            return anchors.sentences(index, grouping.units, group, choices.get("position"))
        return quotes.candidates(index, grouping, group)

    candidates = list(map(candidates_of, groups))
    selection = Selection(index.corpus, budget, index.shown, near_copies=not by_anchors)
    weights = [1.0 if by_anchors else grouping.share(group) ** 0.5 for group in groups]
    taken = [
        reading_order(grouping, own) for own in share_out(selection, candidates, weights, choices.get("per_issue"))
    ]
    order = {sentence: place for place, sentence in enumerate(each for own in taken for each in own)}

    def arrange(kept: Iterable[int]) -> list[int]:
        return sorted(kept, key=order.__getitem__)

    selection.arrange = arrange
    kept, text = selection.finish()
    told = {
        group.id: tuple(selection.sentence(each) for each in own if each in selection.scores)
        for group, own in zip(groups, taken, strict=True)
    }
    if kept:
        return Telling(told, text, points)
    group, best = next(pair for pair in zip(groups, candidates, strict=True) if len(pair[1].sentences))
    start = cut_to_fit(index.corpus, best.sentences.item(0), best.scores.item(0), budget)
    return Telling(told | {group.id: (start,)}, flatten(start.text), points)


def _points(index: Index, grouping: Grouping) -> dict[str, tuple[Group, ...]]:
    found = labelled_points(index, grouping, [points_of(index, grouping, theme) for theme in grouping.groups])
    return {theme.id: own for theme, own in zip(grouping.groups, found, strict=True)}


def _quoted(grouping: Grouping, budget: Budget) -> list[Group]:
    """The top issues, and any that the user wrote, wherever it stands in the list."""
    count = max(QUOTED_ISSUES, int(budget.limit // _WORDS_AN_ISSUE)) if budget.unit == "words" else QUOTED_ISSUES
    filled = [(place, group) for place, group in enumerate(grouping.groups) if len(group.units)]
    return [group for place, group in filled if place < count or group.written] or [group for _, group in filled]
