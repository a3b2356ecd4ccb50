"""Telling issues within a budget: which of them are quoted, and with which sentences."""

from collections.abc import Hashable, Iterable
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gistline.budget import Budget
from gistline.describing import quotes, tone
from gistline.describing.factors import reading_order
from gistline.describing.labels import labelled_points
from gistline.grouping import anchors
from gistline.grouping.base import Group, Grouping
from gistline.grouping.points import points as points_of
from gistline.index.core import Index
from gistline.index.units import Units
from gistline.options import Choices
from gistline.results import Sentence
from gistline.selection import Selection, cut_to_fit
from gistline.sharing import QUOTED_ISSUES, Candidates, share_out
from gistline.text.scripts import flatten

_WORDS_AN_ISSUE = 70  # a larger budget reaches more issues once each has about this many
_SHARE_POWER, _THEME_SHARE_POWER = 0.5, 0.8  # of an issue's share, by which it gets further sentences
_BIGGEST_PROBLEMS = 5
_LEAST_COMPLAINT = 0.25  # of a theme's opinions, from which it is a problem

_LAST_POINTS = WeakKeyDictionary[Units, dict[Hashable, tuple[Group, ...]]]()


class Telling(NamedTuple):
    sentences: dict[str, tuple[Sentence, ...]]
    """By issue id, in reading order, for the issues that shared the budget."""
    text: str
    points: dict[str, tuple[Group, ...]]
    """By issue id, each theme's points, with their labels."""


def tell(index: Index, grouping: Grouping, budget: Budget, choices: Choices) -> Telling:
    """Share a budget among the top issues."""
    if not any(len(group.units) for group in grouping.groups):
        return Telling({}, "", {})
    by_anchors, feedback = grouping.kind == "concepts", grouping.kind == "feedback"
    points = _points(index, grouping) if feedback else {}
    groups, weights = _quoted_themes(index, grouping, budget) if feedback else _quoted(grouping, budget)

    def candidates_of(group: Group) -> Candidates:
        if by_anchors:
            return anchors.sentences(index, grouping.units, group, choices.get("position"))
        return quotes.candidates(index, grouping, group, points.get(group.id, ()))

    candidates = list(map(candidates_of, groups))
    selection = Selection(index.corpus, budget, index.shown, near_copies=not by_anchors)
    taken = [
        reading_order(grouping, own) for own in share_out(selection, candidates, weights, choices.get("per_issue"))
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
        return Telling(told, text, points)
    group, best = next(pair for pair in zip(groups, candidates, strict=True) if len(pair[1].sentences))
    start = cut_to_fit(index.corpus, best.sentences.item(0), best.scores.item(0), budget)
    return Telling(told | {group.id: (start,)}, flatten(start.text), points)


def _points(index: Index, grouping: Grouping) -> dict[str, tuple[Group, ...]]:
    """Each theme's points, with a label and a sentence of its own for each."""
    points, taken = {}, set[int]()
    for theme, own in zip(grouping.groups, _labelled_points(index, grouping), strict=True):
        stating = quotes.statements(index, grouping, theme, own, taken)
        points[theme.id] = tuple(point._replace(statement=each) for point, each in zip(own, stating, strict=True))
    return points


def _labelled_points(index: Index, grouping: Grouping) -> list[tuple[Group, ...]]:
    """An edit leaves most themes as they were, so their points are kept from the last briefing of these rows."""
    keys = [
        (g.id, g.edited, tuple(term.forms or term.text for term in g.terms), g.units.tobytes()) for g in grouping.groups
    ]
    known = _LAST_POINTS.get(grouping.units, {})
    new = {key: points_of(index, grouping, g) for key, g in zip(keys, grouping.groups, strict=True) if key not in known}
    known = known | dict(zip(new, labelled_points(index, grouping, list(new.values())), strict=True))
    _LAST_POINTS[grouping.units] = {key: known[key] for key in keys}
    return [known[key] for key in keys]


def _quoted(grouping: Grouping, budget: Budget) -> tuple[list[Group], list[float]]:
    """The top issues and any that the user wrote, wherever it stands in the list; and each one's weight."""
    count = max(QUOTED_ISSUES, int(budget.limit // _WORDS_AN_ISSUE)) if budget.unit == "words" else QUOTED_ISSUES
    filled = [(place, group) for place, group in enumerate(grouping.groups) if len(group.units)]
    groups = [group for place, group in filled if place < count or group.written] or [group for _, group in filled]
    return groups, [1.0 if grouping.kind == "concepts" else grouping.share(group) ** _SHARE_POWER for group in groups]


def _quoted_themes(index: Index, grouping: Grouping, budget: Budget) -> tuple[list[Group], list[float]]:
    """The biggest problems, which are served first, and then the top themes. A complaint weighs double."""
    complaints, problems = {}, []
    for theme in grouping.groups:
        blame, _, praise = np.bincount(tone.sides(tone.of_members(index, grouping.units, theme)) + 1, minlength=3)
        complaints[theme.id] = blame
        if blame and blame >= _LEAST_COMPLAINT * (blame + praise):
            problems.append(theme)
    problems.sort(key=lambda theme: -complaints[theme.id])
    themes = list({each.id: each for each in problems[:_BIGGEST_PROBLEMS] + _quoted(grouping, budget)[0]}.values())
    return themes, [(len(theme.units) + complaints[theme.id]) ** _THEME_SHARE_POWER for theme in themes]
