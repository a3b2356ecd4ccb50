"""The watch list: the stories about the reader's own subjects come first, even those of one article."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from gistline.grouping import edits, key_terms, scope
from gistline.grouping.base import Group, Grouping, Watch
from gistline.index.core import Index
from gistline.news import subjects
from gistline.news.headlines import headlines_of
from gistline.options import Choices
from gistline.support.arrays import Ints, Mask

_EXCLUSIVITY = 0.4  # how far a lone article's terms should be its own, as for any story
_MOSTLY = 0.5  # of a story's articles; unless more are about a subject, its headline may not be


def with_watch(index: Index, found: Grouping, choices: Choices) -> Grouping:
    """The grouping with what is about each subject, and with a story for each such article that is in none."""
    is_news = found.kind == "stories"
    # Articles that the reader has seen are judged too, so that "nothing new" can be told from "nothing".
    units = scope.ungrouped(index, choices).units if is_news else found.units
    articles = subjects.Articles(index, units)
    judged = {name: subjects.Subject(articles, name) for name in _distinct(choices.get("watch") or ())}
    watch = Watch(
        about={name: np.append(each.about(), False)[units.of] for name, each in judged.items()},
        naming={name: each.naming() for name, each in judged.items()},
    )
    found = replace(found, watch=watch)
    if not is_news:
        return found
    wanted = np.any([watch.units(name, found.units) for name in judged], axis=0)
    lone = (wanted & (found.matrix.sum(axis=1) == 0)).nonzero()[0]
    return replace(found, groups=edits.marked([*found.groups, *_lone_stories(index, found, lone)]))


def marked(grouping: Grouping) -> Grouping:
    """Each group with the subjects that it is about. Its members that are about them lead, so that they are quoted."""
    if not (watch := grouping.watch):
        return grouping
    about = {name: watch.units(name, grouping.units) for name in watch.about}
    wanted = np.any(list(about.values()), axis=0)

    def mark(group: Group) -> Group:
        watched = tuple(name for name, units in about.items() if units[group.units].any())
        return group._replace(watched=watched, units=group.units[np.argsort(~wanted[group.units], kind="stable")])

    return replace(grouping, groups=tuple(map(mark, grouping.groups)))


def watched_first(grouping: Grouping) -> Grouping:
    """The subjects take turns, each with its most prominent story first, so that a small budget reaches them all.

    A story that only touches on a subject waits until the turns are over, unless the subject has no better one.
    """
    if not grouping.watch:
        return grouping
    groups = marked(grouping).groups
    queues = [_queue(groups, grouping.watch.units(name, grouping.units)) for name in grouping.watch.about]
    turns = filter(None, chain.from_iterable(zip_longest(*queues)))
    leading = dict.fromkeys([*turns, *(group.id for group in groups if group.watched)])
    places = {id: place for place, id in enumerate(leading)}
    return replace(grouping, groups=tuple(sorted(groups, key=lambda group: places.get(group.id, len(places)))))


def _queue(groups: Sequence[Group], about: Mask) -> list[str]:
    """The ids of the groups that are mostly about a subject, or else of the first that touches on it."""
    watched = [group for group in groups if about[group.units].any()]
    mostly = [group for group in watched if about[group.units].mean() > _MOSTLY]
    return [group.id for group in mostly or watched[:1]]


def _distinct(names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(" ".join(name.split()) for name in names))


def _lone_stories(index: Index, found: Grouping, articles: Ints) -> list[Group]:
    if not len(articles):
        return []
    count, headlines = len(found.units), headlines_of(index, found.units)
    weights = key_terms.TermWeights(index, found.units)
    groups = key_terms.groups(weights, np.arange(count), articles, np.ones(count), _EXCLUSIVITY)
    return [
        group._replace(headline=headlines[article] or None, label=headlines[article])
        for group, article in zip(groups, articles.tolist(), strict=True)
    ]
