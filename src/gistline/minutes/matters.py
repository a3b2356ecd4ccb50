"""A briefing's matters: the items of minutes, joined across meetings, named by their titles and ranked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gistline.grouping import key_terms
from gistline.grouping.base import Grouping
from gistline.grouping.scope import grouped
from gistline.index.core import Index
from gistline.minutes.items import Item, units_of, wanted
from gistline.minutes.linking import linked

_EXCLUSIVITY = 0.7
"""How much a key term gains by being used for no other matter."""
_UNTITLED = 0.5
"""What an item counts for if the minutes gave it no title."""
_REFERENCE = re.compile(r"\s*[\[(]?#\d+[\])]?$")


def matters(index: Index, start: Grouping) -> Grouping | None:
    """The matters of the documents that take part, or None if they have no item to quote."""
    documents = np.isin(np.arange(len(index.sizes)), start.units.documents)
    items = wanted(index.corpus, documents, start.relevance, start.seen)
    if not items:
        return None
    units, members = units_of(index.corpus, items), linked(index.corpus, items)
    clusters = np.zeros(len(items), np.int64)
    for cluster, own in enumerate(members):
        clusters[own] = cluster
    weights = np.array(list(map(weight, items)))
    ranked = np.argsort(-np.bincount(clusters, weights).round(6), kind="stable")
    groups = key_terms.groups(key_terms.TermWeights(index, units), clusters, ranked, weights, _EXCLUSIVITY)
    labels = [_label([items[each] for each in members[cluster]]) for cluster in ranked.tolist()]
    # A title that an earlier matter has gives way to a key phrase.
    named = [
        group._replace(label="" if label in labels[:place] else label)
        for place, (group, label) in enumerate(zip(groups, labels, strict=True))
    ]
    return grouped(replace(start, units=units), "matters", named)


def weight(item: Item) -> float:
    """How much an item matters: the worth of its best statement, and with diminishing returns that of all."""
    worths = [statement.worth for statement in item.statements]
    return float(max(worths) + np.log1p(sum(worths))) * (1 if item.title else _UNTITLED)


def title_of(item: Item) -> str:
    """An item's title, without the number of a ticket. Empty if it has none."""
    return _REFERENCE.sub("", item.title.text) if item.title else ""


def _label(items: Sequence[Item]) -> str:
    """The commonest title, and the shortest among equals."""
    uses = Counter(filter(None, map(title_of, items)))
    return min(uses, key=lambda title: (-uses[title], len(title)), default="")
