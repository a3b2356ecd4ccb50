"""Which statements of minutes are quoted: for each matter what was decided, what is to be done, and why."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from gistline.budgets.budget import Budget
from gistline.budgets.selection import Selection, cut_to_fit
from gistline.describing.quotes.selection import Telling
from gistline.grouping.base import Grouping
from gistline.index.core import Index
from gistline.minutes.items import LEAST_WORTH, Item, items_of
from gistline.minutes.matters import title_of, weight
from gistline.minutes.statements import Statement
from gistline.results import Sentence
from gistline.support.arrays import Mask
from gistline.text.scripts import flatten

_EARLIER_MEETING = 0.85
"""What a statement keeps for each later meeting on its matter, since the reader wants to know where things stand."""
_FURTHER = 0.7
"""What a statement keeps for each better one of its matter."""
_SAME_ROLE = 0.7
"""What it keeps again for each of those that has its role."""


class Quote(NamedTuple):
    score: float
    statement: Statement
    item: Item


def tell(index: Index, grouping: Grouping, budget: Budget, per_issue: int | None) -> Telling:
    """Share a budget among a briefing's matters. Each one's quotes are in the order of the meetings."""
    items, starts = {item.first: item for item in items_of(index.corpus)}, grouping.units.bounds[:, 0]
    matters = [[items[start] for start in starts[group.units].tolist()] for group in grouping.groups]
    lists = [ranked(index, own, grouping.seen)[:per_issue] for own in matters]
    # The best statement of each watched matter is offered before all others.
    best = max((own[0].score for own in lists if own), default=0.0)
    for place, (group, own) in enumerate(zip(grouping.groups, lists, strict=True)):
        if group.watched and own:
            own[0] = own[0]._replace(score=best + 1 / (place + 1))
    quoted, text = quote(index, lists, budget)
    return Telling({group.id: own for group, own in zip(grouping.groups, quoted, strict=True) if own}, text)


def ranked(index: Index, items: Sequence[Item], seen: Mask | None = None) -> list[Quote]:
    """One matter's statements, best first. A score says how much it adds to those before it."""
    meetings = sorted({item.document for item in items}, key=lambda each: _when(index, each), reverse=True)
    recent = {document: _EARLIER_MEETING**later for later, document in enumerate(meetings)}
    quotes = [
        Quote(statement.worth * recent[item.document], statement, item)
        for item in items
        for statement in item.statements
        if seen is None or not seen.item(statement.first)
    ]
    size, roles, scored = np.sqrt(sum(map(weight, items))), Counter[str | None](), []
    for each in sorted(quotes, key=lambda each: -each.score):
        scored.append(each._replace(score=each.score * _SAME_ROLE ** roles[each.statement.role]))
        roles[each.statement.role] += 1
    scored.sort(key=lambda each: -each.score)
    return [each._replace(score=float(size * each.score * _FURTHER**place)) for place, each in enumerate(scored)]


def quote(index: Index, lists: Sequence[Sequence[Quote]], budget: Budget) -> tuple[list[tuple[Sentence, ...]], str]:
    """Of each list, the quotes that fit in a budget which all share; and their joined text."""
    offers = sorted(chain(*lists), key=lambda each: -round(each.score, 6))
    lists = [sorted(own, key=lambda each: (_when(index, each.item.document), each.statement.first)) for own in lists]
    order = {each.statement.first: place for place, each in enumerate(chain(*lists))}
    selection = Selection(index.corpus, budget, index.shown)
    selection.arrange = lambda kept: sorted(kept, key=order.__getitem__)
    for each in [each for each in offers if each.statement.worth >= LEAST_WORTH] or offers:
        selection.offer_run(each.statement.first, each.statement.last, each.score)
    kept, text = selection.finish()
    taken = {first: selection.sentence(first) for first in kept}
    if offers and not taken:
        first = offers[0].statement.first
        taken[first] = cut_to_fit(index.corpus, first, offers[0].score, budget)
        text = flatten(taken[first].text)

    def told(each: Quote) -> Sentence:
        return replace(taken[each.statement.first], role=each.statement.role, heading=title_of(each.item) or None)

    return [tuple(told(each) for each in own if each.statement.first in taken) for own in lists], text


def _when(index: Index, document: int) -> tuple[str, int]:
    """A key that puts meetings in order of date, and those without one last, as they were given."""
    return ("NaT" if index.columns.dates is None else str(index.columns.dates[document])), document
