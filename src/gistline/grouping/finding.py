"""Which way of finding issues suits a collection. A new way is a function that returns groups, and a line here."""

from dataclasses import replace

import numpy as np

from gistline.errors import OptionError
from gistline.grouping import anchors, concept_space, edits, sections, stories, subthemes
from gistline.grouping.base import Group, Grouping, Kind
from gistline.index.core import Index
from gistline.index.scoring import Relevance
from gistline.index.units import passages, whole
from gistline.options import Choices
from gistline.text.flags import Ints, Mask

_FEWEST_WORDS = 300  # a shorter story has no sub-themes


def find(index: Index, choices: Choices, seen: Mask | None = None) -> Grouping:
    """A collection's issues. Only what is about the query takes part, and has a sentence that is not `seen`."""
    stated = choices.get("kind")
    census = index.census(stated == "feedback" if stated else index.is_feedback)
    start = Grouping("stories", census, whole(index.corpus, census.counted), ())
    if query := choices.get("query"):
        relevance, chosen = about(index, query, start.units.of, len(start.units))
        start = replace(start, units=start.units.only(chosen), relevance=relevance)
    if seen is not None:
        start = _unseen(index, start, seen)
        if not len(start.units):
            return start
        # What is new on one subject is an update to its story, however few articles bring it.
        stated = stated or ("stories" if len(index.sizes) > 1 else None)
    if choices.get("method") == "concept-space":
        return _with(start, "concepts", concept_space.key_issues(index, start.units, choices))
    if stated in (None, "sections"):
        # One long text says more by its parts, and so do articles that are all on one subject.
        divisible = bool(stated) or index.sizes[start.units.documents].sum() >= _FEWEST_WORDS
        if not stated and len(start.units) > 1 and (groups := stories.stories(index, start, unless_one=divisible)):
            return _with(start, "stories", groups)
        if parts := _sections(index, start) or (_subthemes(index, start) if divisible else None):
            return parts
    return _with(start, "stories", stories.stories(index, start))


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
        raise OptionError(f"No document is about the query {query!r:.60}; try other words.")
    return relevance, chosen


def _unseen(index: Index, start: Grouping, seen: Mask) -> Grouping:
    units = start.units
    fresh = index.shown & ~seen & (units.of >= 0)
    return replace(start, units=units.only(units.mask(units.of[fresh])[:-1]), seen=seen)


def _sections(index: Index, start: Grouping) -> Grouping | None:
    if start.census.counted.sum() > 1 or start.relevance:
        return None
    parts = sections.headed_parts(index.corpus, start.census.counted)
    return _with(replace(start, units=parts), "sections", sections.sections(index, parts)) if parts else None


def _subthemes(index: Index, start: Grouping) -> Grouping | None:
    start = replace(start, units=passages(index.corpus, np.isin(np.arange(len(index.sizes)), start.units.documents)))
    if (asked := _asked(start)) is not None and asked.any():
        start = replace(start, units=start.units.only(asked))
    groups = subthemes.subthemes(index, start.units, _asked(start))
    return _with(start, "subthemes", groups) if len(groups) > 1 else None


def _asked(start: Grouping) -> Mask | None:
    """Whether each unit holds a word of the query."""
    return start.units.mask(start.units.holding(start.relevance.tokens))[:-1] if start.relevance else None


def _with(start: Grouping, kind: Kind, groups: list[Group]) -> Grouping:
    return replace(start, kind=kind, groups=edits.marked(groups))
