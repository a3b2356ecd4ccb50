"""From a told grouping to a briefing: each issue's figures, and an account of every document."""

from functools import partial

import numpy as np

from gistline import searching
from gistline.describing.telling import Telling
from gistline.document import Skipped
from gistline.grouping import concepts
from gistline.grouping.base import Group, Grouping
from gistline.index.core import Index
from gistline.options import Choices
from gistline.results import Briefing, Issue, IssueTerm, Link, Scope
from gistline.text.flags import Ints
from gistline.text.scripts import count_words

_MOST_LINKED = 40
_FAINTEST_LINK = 0.1


def report(
    index: Index, grouping: Grouping, told: Telling, choices: Choices, skipped: tuple[Skipped, ...], scope: Scope | None
) -> Briefing:
    """The briefing."""
    census, ids = grouping.census, index.ids
    members = list(map(grouping.documents, grouping.groups))
    unassigned = census.answered.copy()
    unassigned[np.concatenate(members)] = False
    if grouping.relevance:
        matched = len(grouping.documents(Group((), np.arange(len(grouping.units)))))
        scope = Scope(scope.filters, matched, scope.read) if scope else Scope((), matched, len(ids))
    terms = [term for group in grouping.groups for term in group.terms]

    def issue(group: Group, documents: Ints) -> Issue:
        return Issue(
            label=group.label,
            terms=tuple(IssueTerm(term.text, term.forms) for term in group.terms),
            sentences=told.sentences.get(group.id, ()),
            documents=tuple(ids[documents]),
            share=grouping.share(group),
            id=group.id,
            moved_in=group.moved_in,
            moved_out=group.moved_out,
        )

    return Briefing(
        issues=tuple(map(issue, grouping.groups, members)),
        text=told.text,
        method=choices.get("method") or "auto",
        compression_ratio=count_words(told.text) / index.word_count,
        information_loss=searching.information_loss(index, terms),
        reprints=tuple(ids[census.reprints]),
        set_aside=tuple(ids[~census.answered]),
        unassigned=tuple(ids[unassigned]),
        links=_links(grouping, told, choices.get("min_weight")),
        sources=tuple(index.corpus.documents),
        skipped=skipped,
        _search=partial(searching.search, index, grouping),
        kind="sections" if grouping.in_passages else grouping.kind,
        query=choices.get("query"),
        scope=scope,
    )


def _links(grouping: Grouping, told: Telling, least: float | None) -> tuple[Link, ...]:
    if least is None:
        least = concepts.MIN_WEIGHT if grouping.kind == "concepts" else _FAINTEST_LINK
    quoted = [group for group in grouping.groups if group.id in told.sentences][:_MOST_LINKED]
    return concepts.links(grouping.units.corpus, [term for group in quoted for term in group.terms], least)
