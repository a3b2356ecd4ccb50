"""Which way of finding issues suits a collection. A new way is a function that returns groups, and a line here."""

from dataclasses import replace

import numpy as np

from gistline.grouping import concept_space, sections, subthemes
from gistline.grouping.base import Grouping
from gistline.grouping.scope import grouped, ungrouped
from gistline.index.core import Index
from gistline.index.units import passages
from gistline.minutes.matters import matters
from gistline.news import stories
from gistline.options import Choices
from gistline.support.arrays import Mask

_FEWEST_WORDS = 300  # a shorter story has no sub-themes


def find(index: Index, choices: Choices, seen: Mask | None = None) -> Grouping:
    """A collection's issues. Only what is about the query takes part, and has a sentence that is not `seen`."""
    stated, start = choices.get("kind"), ungrouped(index, choices, seen)
    if seen is not None and not len(start.units):
        return start
    if choices.get("method") != "concept-space" and (stated == "matters" if stated else index.is_minutes):
        if found := matters(index, start):
            return found
        stated = None
    if seen is not None:
        # What is new on one subject is an update to its story, however few articles bring it.
        stated = stated or ("stories" if len(index.sizes) > 1 else None)
    if choices.get("method") == "concept-space":
        return grouped(start, "concepts", concept_space.key_issues(index, start.units, choices))
    if stated in (None, "sections"):
        # One long text says more by its parts, and so do articles that are all on one subject.
        divisible = bool(stated) or index.sizes[start.units.documents].sum() >= _FEWEST_WORDS
        if not stated and len(start.units) > 1 and (groups := stories.stories(index, start, unless_one=divisible)):
            return grouped(start, "stories", groups)
        if parts := _sections(index, start) or (_subthemes(index, start) if divisible else None):
            return parts
    return grouped(start, "stories", stories.stories(index, start))


def _sections(index: Index, start: Grouping) -> Grouping | None:
    if start.census.counted.sum() > 1 or start.relevance:
        return None
    parts = sections.headed_parts(index.corpus, start.census.counted)
    return grouped(replace(start, units=parts), "sections", sections.sections(index, parts)) if parts else None


def _subthemes(index: Index, start: Grouping) -> Grouping | None:
    start = replace(start, units=passages(index.corpus, np.isin(np.arange(len(index.sizes)), start.units.documents)))
    if (asked := _asked(start)) is not None and asked.any():
        start = replace(start, units=start.units.only(asked))
    groups = subthemes.subthemes(index, start.units, _asked(start))
    return grouped(start, "subthemes", groups) if len(groups) > 1 else None


def _asked(start: Grouping) -> Mask | None:
    """Whether each unit holds a word of the query."""
    return start.units.mask(start.units.holding(start.relevance.tokens))[:-1] if start.relevance else None
