"""A timeline of minutes: the meetings at which most was settled, each told by its decisions, actions and facts."""

from collections import defaultdict
from itertools import chain

import numpy as np

from gistline.budgets.budget import ONE_SENTENCE
from gistline.budgets.selection import Selection
from gistline.errors import OptionError
from gistline.index.core import Index
from gistline.index.scoring import Relevance
from gistline.minutes.items import Item, wanted
from gistline.minutes.matters import importance, ranked_matters
from gistline.minutes.quotes import Quote, ranked
from gistline.results import Issue, Sentence
from gistline.support.arrays import Ints, Mask
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten

_WEAKEST = 0.3
"""A further statement for a day must score this share of the day's first."""
_COPIED_WORDS = 12
"""A shorter statement, such as "No objections", may well be true again of something else."""


class Meetings:
    """The items of dated minutes that are about a query, or belong to one matter, by day."""

    def __init__(
        self, index: Index, days: Ints, documents: Mask, relevance: Relevance | None, matter: Issue | str | None
    ) -> None:
        """`days` has each document's day, and `documents` marks those that take part."""
        self._index = index
        items = wanted(index.corpus, documents & index.census(feedback=False).counted, None)
        if matter is not None:
            items = _items_of(index, items, matter)
        elif relevance:
            items = _about(index.corpus, items, relevance)
        by_day = defaultdict(list)
        for item in items:
            by_day[days.item(item.document)].append(item)
        self._quotes = _unrepeated(index.corpus, {day: ranked(index, by_day[day]) for day in sorted(by_day)})
        self.documents: Mask = np.isin(np.arange(len(days)), [item.document for item in items])
        told = [day for day, quotes in self._quotes.items() if quotes]
        self.ranked_days: Ints = np.array(sorted(told, key=lambda day: (-importance(by_day[day]), day)), np.int64)
        """The most important first."""
        is_found = told or not documents.any() or (relevance and relevance.reason)
        self.reason = None if is_found else "The minutes record no decision, action or fact about that."

    def select(self, day: int, count: int) -> tuple[Sentence, ...]:
        """Up to `count` statements of a day, in the order of the minutes."""
        quotes = self._quotes[day]
        selection = Selection(self._index.corpus, ONE_SENTENCE._replace(limit=count), self._index.shown)
        for score, statement, _ in quotes:
            if score >= _WEAKEST * quotes[0].score:
                selection.offer_run(statement.first, statement.last, score)
        by_first = {each.statement.first: each for each in quotes}
        return tuple(by_first[first].marked(selection.sentence(first)) for first in selection.finish()[0])


def _unrepeated(corpus: Corpus, by_day: dict[int, list[Quote]]) -> dict[int, list[Quote]]:
    """Without the statements that were copied from an earlier day's minutes."""
    first_days: dict[str, int] = {}

    def is_new(day: int, sentence: int) -> bool:
        is_short = corpus.words.item(sentence) < _COPIED_WORDS
        return is_short or first_days.setdefault(flatten(corpus.sentence_text(sentence)), day) == day

    return {day: [each for each in own if is_new(day, each.statement.first)] for day, own in by_day.items()}


def _items_of(index: Index, items: list[Item], matter: Issue | str) -> list[Item]:
    """The items of a briefing's matter, which its label or a quote finds, or of the matter that has a title."""
    label, quotes = (
        (matter, []) if isinstance(matter, str) else (matter.label, [each.text for each in matter.sentences])
    )
    found = ranked_matters(index.corpus, items)
    titled = (own for own in found if any(item.name.casefold() == label.strip().casefold() for item in own))
    quoted = (
        own for own in found if any(index.corpus.sentence_text(each) in quotes for item in own for each in item.body)
    )
    if own := next(chain(titled, quoted), None):
        return own
    raise OptionError(f"These minutes have no matter {label!r:.80}; give an item's title, or use a query.")


def _about(corpus: Corpus, items: list[Item], relevance: Relevance) -> list[Item]:
    """The items under a title that holds the query, with the rest of their matters, and other statements that do."""
    if not items or not relevance.bears:
        return []
    holds = relevance.about(np.arange(len(corpus)), len(corpus))
    found = []
    for matter in ranked_matters(corpus, items):
        named = [holds[item.first] for item in matter if item.title]
        for item in matter:
            if 2 * sum(named) > len(named) or (item.title and holds[item.first]):
                found.append(item)
            elif own := [each for each in item.statements if holds[each.first : each.last + 1].any()]:
                found.append(item._replace(statements=own))
    return sorted(found, key=lambda item: item.first)
