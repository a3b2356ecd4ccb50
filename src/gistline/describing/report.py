"""From a told grouping to a briefing: each issue's figures, and an account of every document."""

from dataclasses import replace
from functools import partial

import numpy as np

from gistline.describing import comparison
from gistline.describing.figures import Figures
from gistline.describing.quotes.selection import Telling
from gistline.document import Document, Skipped
from gistline.grouping import concepts, searching
from gistline.grouping.base import Group, Grouping
from gistline.index.columns import Columns
from gistline.index.core import Index
from gistline.index.ratings import Ratings
from gistline.meaning import encoder
from gistline.meaning.glossing import glossed, languages_of
from gistline.options import Choices
from gistline.results import Briefing, Issue, IssueTerm, Link, Scope
from gistline.summarizing.summary import NOTHING_NEW
from gistline.support.arrays import Ints, Mask
from gistline.text.scripts import count_words

_MOST_LINKED = 40  # issues whose terms are on the concept map
_FAINTEST_LINK = 0.1  # the least weight that the map draws
_ROWS_THAT_ORIENT = 300  # enough to tell which end of a scale is the best


def report(
    index: Index, grouping: Grouping, told: Telling, choices: Choices, skipped: tuple[Skipped, ...], scope: Scope | None
) -> Briefing:
    """The briefing."""
    census, ids, by = grouping.census, index.ids, choices.get("by")
    figures = Figures(index.columns, _ratings(index.columns), comparison.breakdown(index.columns, by) if by else None)
    taking_part = _mask(len(ids), grouping.documents(Group((), np.arange(len(grouping.units)))))
    members = list(map(grouping.documents, grouping.groups))
    issues = tuple(map(partial(_issue, index, grouping, told, figures), grouping.groups, members))
    listed = _mask(len(ids), np.concatenate([np.zeros(0, np.int64), *members]))
    if grouping.relevance:
        scope = Scope(scope.filters if scope else (), int(taking_part.sum()), scope.read if scope else len(ids))
    unseen = index.corpus.sentence_documents[slice(None) if grouping.seen is None else ~grouping.seen]
    repeats = ~_mask(len(ids), unseen)[census.originals]
    strata = comparison.length_strata(index.sizes, np.zeros(len(ids), np.bool_))
    return Briefing(
        issues=issues,
        text=told.text,
        method=choices.get("method") or "auto",
        compression_ratio=count_words(told.text) / index.word_count,
        information_loss=searching.information_loss(index, [term for each in grouping.groups for term in each.terms]),
        reprints=tuple(ids[census.reprints]),
        set_aside=tuple(ids[~census.answered]),
        unassigned=tuple(ids[census.answered & ~listed & ~repeats]),
        links=_links(grouping, told, choices.get("min_weight")),
        sources=_dated(index) if grouping.kind == "matters" else tuple(index.corpus.documents),
        skipped=skipped,
        _search=partial(searching.search, index, grouping),
        kind="sections" if grouping.kind == "subthemes" else grouping.kind,
        query=choices.get("query"),
        scope=scope,
        known=tuple(ids[repeats & census.answered]),
        watch=_watched_documents(index, grouping),
        reason=None if issues else NOTHING_NEW,
        changes=figures.changes(issues, members, taking_part & census.counted, strata),
        **figures.of_all(taking_part),
    )


def _dated(index: Index) -> tuple[Document, ...]:
    """The documents, each with the day that its name or its letterhead gives if it has no other."""
    documents, dates = index.corpus.documents, index.columns.dates
    days = ["NaT"] * len(documents) if dates is None else np.datetime_as_string(dates, "D").tolist()
    return tuple(
        each if each.date or day == "NaT" else replace(each, date=day)
        for each, day in zip(documents, days, strict=True)
    )


def _issue(index: Index, grouping: Grouping, told: Telling, figures: Figures, group: Group, documents: Ints) -> Issue:
    outlets = (index.corpus.documents[each].outlet for each in documents.tolist())
    return Issue(
        label=group.label,
        terms=tuple(IssueTerm(term.text, term.forms or (term.text,)) for term in group.terms),
        sentences=told.sentences.get(group.id, ()),
        documents=tuple(index.ids[documents]),
        share=grouping.share(group),
        id=group.id,
        outlets=tuple(dict.fromkeys(filter(None, outlets))),
        headline=group.headline,
        status=group.status,
        watched=group.watched,
        moved_in=group.moved_in,
        moved_out=group.moved_out,
        **figures.of(documents),
    )


def _watched_documents(index: Index, grouping: Grouping) -> dict[str, tuple[str, ...]]:
    """The ids of the documents about each subject, reprints included."""
    owners, originals = index.corpus.sentence_documents, grouping.census.originals
    about = grouping.watch.about if grouping.watch else {}
    return {name: tuple(index.ids[np.isin(originals, owners[sentences])]) for name, sentences in about.items()}


def _ratings(columns: Columns) -> Ratings | None:
    """The documents' ratings, with the low end as the best if their texts say so."""
    # Filtered rows may all have one rating, so the whole table has to tell.
    whole = columns.whole or columns
    if not (columns.ratings and whole.ratings) or columns.ratings.is_stated:
        return columns.ratings
    places = np.arange(0, len(whole.documents), len(whole.documents) // _ROWS_THAT_ORIENT + 1)
    texts = [whole.documents[place].text for place in places.tolist()]
    tones = encoder.read(glossed(texts, languages_of(texts))).tones
    return replace(columns.ratings, low_is_best=whole.ratings.of(places).oriented(tones).low_is_best)


def _mask(count: int, places: Ints) -> Mask:
    return np.bincount(places, minlength=count) > 0


def _links(grouping: Grouping, told: Telling, least: float | None) -> tuple[Link, ...]:
    if least is None:
        least = concepts.MIN_WEIGHT if grouping.kind == "concepts" else _FAINTEST_LINK
    quoted = [group for group in grouping.groups if group.id in told.sentences][:_MOST_LINKED]
    return concepts.links(grouping.units.corpus, [term for group in quoted for term in group.terms], least)
