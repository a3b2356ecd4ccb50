"""Which statements of minutes are quoted: for each matter what was decided, what is to be done, and why."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from gistline.budgets.budget import Budget
from gistline.budgets.selection import Selection, cut_to_fit
from gistline.describing.quotes.selection import Telling
from gistline.grouping.base import Grouping
from gistline.index.core import Index
from gistline.minutes.items import LEAST_WORTH, Item, minutes_of
from gistline.minutes.matters import importance
from gistline.minutes.statements import Statement
from gistline.results import Sentence
from gistline.support.arrays import Floats, Mask
from gistline.text import exact
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten, join

_EARLIER_MEETING = 0.85
"""What a statement keeps if its matter came up again, since the reader wants to know where things stand."""
_ON_SUBJECT = 0.7
"""The cosine with its matter under which a statement loses in proportion. A decision or an open action never does."""
_OFF_SUBJECT = 0.2
"""The least that it keeps for that."""
_FULL_LENGTH = 16
"""In words. A shorter statement is less often clear alone, and loses by the square root."""
_FURTHER = 0.95
"""What it keeps for each better one of its matter."""
_SAME_ROLE = {"decided": 0.9, "to do": 0.7, None: 0.6}
"""What it keeps again for each of those that has its role."""
_SAME_ITEM = 0.6
"""And again for each of those in its own item, which often says one thing twice."""
_AFTER_FIRST = 0.75
"""The most that a further quote scores beside its matter's first, so that a like matter's decision comes before it."""
_IN_SUMMARY = 0.6
"""What a further quote keeps in a summary, which is too short to go deep into any matter."""
_BACKGROUND = 2.0
"""What a matter's best plain statement gains, since a decision is seldom clear without one."""


class Quote(NamedTuple):
    score: float
    statement: Statement
    item: Item

    def marked(self, sentence: Sentence) -> Sentence:
        """The quoted sentence, with its role and under its item's title."""
        return replace(sentence, role=self.statement.role, heading=self.item.name or None)


def tell(index: Index, grouping: Grouping, budget: Budget, per_issue: int | None) -> Telling:
    """Share a budget among a briefing's matters."""
    items, starts = {item.first: item for item in minutes_of(index.corpus).items}, grouping.units.bounds[:, 0]
    matters = [[items[start] for start in starts[group.units].tolist()] for group in grouping.groups]
    quoted, _ = quote(index, matters, budget, grouping.seen, per_issue)
    told = {
        group.id: tuple(_past_label(each, group.label) for each in own)
        for group, own in zip(grouping.groups, quoted, strict=True)
        if own
    }
    return Telling(told, join([flatten(each.text) for own in told.values() for each in own]))


def _past_label(sentence: Sentence, label: str) -> Sentence:
    """A quote without the run-in title that its matter's label repeats, as in "Bus shelter: The pane is mended"."""
    found = re.match(rf"(?:\S+ \| )?{re.escape(label)}(?: #\d+|[*_]*:[*_]*|\s[-–—|])\s+(?=\S)", sentence.text)
    if not found:
        return sentence
    return replace(sentence, text=sentence.text[found.end() :], start=sentence.start + found.end())


def ranked(index: Index, items: Sequence[Item], seen: Mask | None = None) -> list[Quote]:
    """One matter's statements, best first. A score says how much one adds to those before it."""
    if not items:
        return []
    latest = max((item.document for item in items), key=lambda each: _when(index, each))
    subject = exact.directions(np.sum([[item.title_vector + item.body_vector] for item in items], axis=0))[0]
    quotes = [
        Quote(_merit(index.corpus, statement, subject, is_latest=item.document == latest), statement, item)
        for item in items
        for statement in item.statements
        if statement.worth >= LEAST_WORTH and (seen is None or not seen.item(statement.first))
    ]
    roles, within, scored = Counter[str | None](), Counter[tuple[str | None, int]](), []
    for each in sorted(quotes, key=lambda each: -each.score):
        role = each.statement.role
        factor = _SAME_ROLE[role] ** roles[role] if role or roles[role] else _BACKGROUND
        scored.append(each._replace(score=each.score * factor * _SAME_ITEM ** within[role, each.item.first]))
        roles[role] += 1
        within[role, each.item.first] += 1
    # Whatever else is quoted of a matter, a decision on it is.
    scored.sort(key=lambda each: -each.score)
    lead = next((each for each in scored if each.statement.role == "decided"), None)
    scored.sort(key=lambda each: each is not lead)
    return [each._replace(score=each.score * _FURTHER**place) for place, each in enumerate(scored)]


def _merit(corpus: Corpus, statement: Statement, subject: Floats, *, is_latest: bool) -> float:
    """A statement's worth as a quote on the matter whose meaning is `subject`."""
    worth = statement.worth * (1 if is_latest else _EARLIER_MEETING)
    length = np.sqrt(min(corpus.words[statement.first : statement.last + 1].sum() / _FULL_LENGTH, 1))
    if statement.role == "decided" or (statement.role and is_latest):
        return worth if statement.role == "decided" else float(worth * length)
    closeness = np.clip((minutes_of(corpus).vectors[statement.first] * subject).sum() / _ON_SUBJECT, _OFF_SUBJECT, 1)
    return float(worth * closeness * length)


def quote(
    index: Index,
    matters: Sequence[Sequence[Item]],
    budget: Budget,
    seen: Mask | None = None,
    most: int | None = None,
    *,
    as_summary: bool = False,
) -> tuple[list[tuple[Sentence, ...]], str]:
    """Each matter's quotes, in the order of the meetings, within a budget that all share; and their joined text.

    Matters are opened in the order given, until one does not fit. In a summary, which has no labels, each comes under
    its title, and the text of one meeting keeps its order.
    """
    lists = [ranked(index, own, seen)[:most] for own in matters]
    # A reader who asks for three sentences does not mean two titles and one sentence.
    titles = [_title(own) if as_summary and budget.unit != "sentences" else None for own in lists]
    in_order = [sorted(own, key=lambda each: (_when(index, each.item.document), each.statement.first)) for own in lists]
    firsts = [[title, *(each.statement.first for each in own)] for title, own in zip(titles, in_order, strict=True)]
    places = {first: place for place, first in enumerate(chain(*firsts))}
    selection = Selection(index.corpus, budget, index.shown)
    if not as_summary or len(index.sizes) > 1:
        selection.arrange = lambda kept: sorted(kept, key=places.__getitem__)
    offers, opened, is_closed = _offers(matters, lists, _IN_SUMMARY if as_summary else 1), set(), False
    for score, matter, (first, last, *_) in offers:
        if matter in opened:
            selection.offer_run(first, last, score, matter)
        elif not is_closed:
            is_closed = not selection.offer_run(first, last, score, matter, under=titles[matter])
            opened.update([] if is_closed else [matter])
    kept, text = selection.finish()
    taken = {first: selection.sentence(first) for first in kept}
    if offers and not taken:
        score, _, statement = offers[0]
        taken[statement.first] = cut_to_fit(index.corpus, statement.first, score, budget)
        text = flatten(taken[statement.first].text)
    quoted = []
    for title, own in zip(titles, in_order, strict=True):
        statements = [each.marked(taken[each.statement.first]) for each in own if each.statement.first in taken]
        named = [replace(taken[title], kind="heading", heading=None)] if title in taken else []
        quoted.append((*named, *statements))
    return quoted, text


def _offers(
    matters: Sequence[Sequence[Item]], lists: list[list[Quote]], depth: float
) -> list[tuple[float, int, Statement]]:
    """Every statement with its score and its matter, best first. No matter opens before one that is listed above it.

    `depth` weighs each matter's further quotes against other matters' first.
    """
    sizes = [*accumulate((importance(own) if own else 0.0 for own in reversed(matters)), max)][::-1]
    offers = [
        (size * (1 if each is own[0] else depth * min(each.score / own[0].score, _AFTER_FIRST)), matter, each.statement)
        for matter, (size, own) in enumerate(zip(sizes, lists, strict=True))
        for each in own
    ]
    return sorted(offers, key=lambda offer: -round(offer[0], 6))


def _title(quotes: Sequence[Quote]) -> int | None:
    """The sentence that is the title of the best quote's item, if one is."""
    title = quotes[0].item.title if quotes else None
    return title.sentence if title and title.sentence not in quotes[0].item.body else None


def _when(index: Index, document: int) -> tuple[str, int]:
    """A key that puts meetings in order of date, and those without one last, as they were given."""
    return ("NaT" if index.columns.dates is None else str(index.columns.dates[document])), document
