"""A briefing's matters: the items of minutes, joined across meetings, named by their titles and ranked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gistline.grouping import key_terms
from gistline.grouping.base import Group, Grouping
from gistline.grouping.scope import grouped
from gistline.index.core import Index
from gistline.minutes.items import Item, minutes_of, units_of, wanted
from gistline.minutes.linking import linked
from gistline.text.corpus import Corpus

_EXCLUSIVITY = 0.7
"""How much a key term gains by being used for no other matter."""
_UNTITLED = 0.6
"""What an item counts for if the minutes gave it no title."""
_PASSING_NEWS = 0.2
"""What it counts for if it settles nothing either, as an announcement does not."""
_RECURRENCE = 0.6
"""What each of a matter's items counts for in its rank, beside the weightiest."""


def matters(index: Index, start: Grouping) -> Grouping | None:
    """The matters of the documents that take part, or None if they have no item to quote."""
    documents = np.isin(np.arange(len(index.sizes)), start.units.documents)
    items = wanted(index.corpus, documents, start.relevance, start.seen)
    if not items:
        return None
    units, found = units_of(index.corpus, items), ranked_matters(index.corpus, items)
    ranks = {item.first: rank for rank, own in enumerate(found) for item in own}
    clusters, weights = np.array([ranks[item.first] for item in items]), np.array(list(map(weight, items)))
    term_weights, people = key_terms.TermWeights(index, units), minutes_of(index.corpus).people
    groups = key_terms.groups(term_weights, clusters, np.arange(len(found)), weights, _EXCLUSIVITY)
    labels = list(map(label_of, found))
    # A title that an earlier matter has gives way to a key phrase.
    named = [
        _without_people(group, people)._replace(label="" if label in labels[:place] else label)
        for place, (group, label) in enumerate(zip(groups, labels, strict=True))
    ]
    return grouped(replace(start, units=units), "matters", named)


def ranked_matters(corpus: Corpus, items: list[Item]) -> list[list[Item]]:
    """The items of each matter, the most important matter first."""
    found = [[items[place] for place in own] for own in linked(corpus, items)]
    return sorted(found, key=lambda own: -round(importance(own), 6))


def importance(matter: Sequence[Item]) -> float:
    """A matter's rank: more for what was settled, and for coming up again."""
    weights = list(map(weight, matter))
    return max(weights) + _RECURRENCE * (sum(weights) - max(weights))


def weight(item: Item) -> float:
    """How much an item matters: the worth of its best statement, and with diminishing returns that of all."""
    worths = [statement.worth for statement in item.statements]
    untitled = _UNTITLED if any(statement.role for statement in item.statements) else _PASSING_NEWS
    said = 2 * max(worths) ** 2 + np.log1p(sum(worths)) / 2
    return float(said / np.sqrt(item.alike)) * (1 if item.title else untitled)


def label_of(matter: Sequence[Item]) -> str:
    """The commonest title, and among equals that of the weightiest item. Empty if no item has one."""
    uses = Counter(item.name for item in sorted(matter, key=weight, reverse=True) if item.name)
    return max(uses, key=uses.__getitem__, default="")


def _without_people(group: Group, people: set[str]) -> Group:
    """Those who attend speak on every matter, so their names stand for none."""
    terms = tuple(term for term in group.terms if people.isdisjoint(term.text.split()))
    return group._replace(terms=terms or group.terms)
