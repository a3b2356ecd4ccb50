"""The steps round every way of finding issues: which units take part, and the ids and order of the groups."""

from dataclasses import replace

import numpy as np

from gistline.errors import OptionError
from gistline.grouping import anchors, edits
from gistline.grouping.base import Group, Grouping, Kind
from gistline.index.core import Index
from gistline.index.scoring import Relevance
from gistline.index.units import whole
from gistline.options import Choices
from gistline.support.arrays import Ints, Mask


def ungrouped(index: Index, choices: Choices, seen: Mask | None = None) -> Grouping:
    """The whole documents that are about the query, and have a sentence that is not `seen`."""
    stated = choices.get("kind")
    census = index.census(stated == "feedback" if stated else index.is_feedback)
    start = Grouping("stories", census, whole(index.corpus, census.counted), ())
    if query := choices.get("query"):
        relevance, chosen = about(index, query, start.units.of, len(start.units))
        start = replace(start, units=start.units.only(chosen), relevance=relevance)
    return start if seen is None else _unseen(index, start, seen)


def grouped(start: Grouping, kind: Kind, groups: list[Group]) -> Grouping:
    return replace(start, kind=kind, groups=edits.marked(groups))


def reranked(index: Index, grouping: Grouping, choices: Choices) -> Grouping:
    """An edited grouping. Under Tang's method, an issue's documents are in the order that its terms give them."""
    if grouping.kind != "concepts":
        return grouping

    def rerank(group: Group) -> Group:
        ranked = anchors.documents(index, grouping.units, group.terms, choices.get("position"))
        others = group.units[~np.isin(group.units, ranked)]
        return group._replace(units=np.concatenate([ranked[np.isin(ranked, group.units)], others]))

    return replace(grouping, groups=tuple(map(rerank, grouping.groups)))


def about(index: Index, query: str, of: Ints, count: int) -> tuple[Relevance, Mask]:
    """Which of `count` units are about a query. `of` gives each sentence's unit."""
    relevance = index.scorer.match(query)
    chosen = relevance.about(of, count)
    if not (relevance.bears and chosen.any()):
        remedy = "try other words, or lower case if it is no name" if query.istitle() else "try other words"
        raise OptionError(f"No document is about the query {query!r:.60}; {remedy}.")
    return relevance, chosen


def _unseen(index: Index, start: Grouping, seen: Mask) -> Grouping:
    units = start.units
    fresh = index.shown & ~seen & (units.of >= 0)
    return replace(start, units=units.only(units.mask(units.of[fresh])[:-1]), seen=seen)
