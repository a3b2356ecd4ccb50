"""Stories in a pile of articles: the reports of each event, ranked by how widely and how lately it was reported."""

import numpy as np
from scipy import sparse

from gistline.budgets.sharing import QUOTED_ISSUES
from gistline.grouping import key_terms, linkage
from gistline.grouping.base import Group, Grouping
from gistline.index import recency
from gistline.index.core import Index
from gistline.news import reports
from gistline.news.events import events
from gistline.news.headlines import Headlines
from gistline.news.judge import Judge
from gistline.support.arrays import Floats, Ints

_SAME_SUBJECT = 0.1  # the chance of being one event from which two groups are at least on one subject
_LARGEST_STORY_SHARE = 0.4  # of a pile, from which it may all be on that story's subject
_ONE_SUBJECT_SHARE = 0.88  # of a pile, from which it is
_EXCLUSIVITY = 0.4  # as in `key_terms.groups`
_STALEST = 0.1  # what the oldest report counts for, beside the newest
_SAME_OUTLET_POWER = 0.35  # seven reports from one outlet count as much as two outlets
_FRESH_MEMBER_POWER = 0.5  # of freshness, in the order of a story's articles


def stories(index: Index, start: Grouping, *, unless_one: bool = False) -> list[Group]:
    """The stories among some articles, ranked. With `unless_one`, there are none if nearly all are on one subject."""
    similarity, days, outlets = reports.similarity_of(index, start.units), recency.days(index), reports.outlets(index)
    weights, units, vectors = similarity.weights, similarity.weights.units, similarity.vectors
    judge = Judge(reports.reports_in(similarity))
    story = events(judge)
    if unless_one and np.bincount(story).max() >= _LARGEST_STORY_SHARE * len(story):
        subject = linkage.cluster(story, judge.reports.links(), judge, _SAME_SUBJECT)
        if np.bincount(subject).max() >= _ONE_SUBJECT_SHARE * len(subject):
            return []

    freshness = np.maximum(recency.freshness(days[units.documents]), _STALEST)
    ranked = _ranked(start, story, _prominence(start, story, freshness, outlets))
    worth = _centrality(vectors, story) * freshness**_FRESH_MEMBER_POWER
    headlines, groups = Headlines(index, units, days, similarity), []
    for group in key_terms.groups(weights, story, ranked, worth, _EXCLUSIVITY):
        headline = headlines.best(group.units, worth)
        groups.append(group._replace(headline=headline, label=headline or ""))
    return groups


def _centrality(vectors: sparse.csr_array, story: Ints) -> Floats:
    """Each article's dot product with the sum of its story's."""
    centres = linkage.pooled(vectors, story)
    centres.sort_indices()
    entries = vectors.tocoo()
    products = entries.data * centres[story[entries.row], entries.col] if entries.nnz else entries.data
    return np.bincount(entries.row, products, len(story)).round(5).astype(np.float64, copy=False)


def _prominence(start: Grouping, story: Ints, freshness: Floats, outlets: Ints) -> Floats:
    """For each story, the freshness of each outlet's latest report, summed, with a little more for earlier ones."""
    documents, census = start.units.documents, start.census
    # An outlet carries a story by reprinting it too.
    sources = start.units.corpus.documents
    copies = census.reprints[np.isin(census.originals[census.reprints], documents)]
    others = [sources[each].outlet not in (None, sources[census.originals[each]].outlet) for each in copies]
    copies = copies[np.array(others, np.bool_)]
    articles = np.concatenate([np.arange(len(story)), documents.searchsorted(census.originals[copies])])
    carriers = outlets[np.concatenate([documents, copies])]
    articles, carriers = np.unique([articles, carriers], axis=1)

    pairs, pair = np.unique(story[articles] * len(outlets) + carriers, return_inverse=True)
    latest = np.zeros(len(pairs))
    np.maximum.at(latest, pair, freshness[articles])
    carried = latest * (np.bincount(pair, freshness[articles]) / latest) ** _SAME_OUTLET_POWER
    return np.bincount(pairs // len(outlets), carried).round(5).astype(np.float64, copy=False)


def _ranked(start: Grouping, story: Ints, prominence: Floats) -> Ints:
    """The stories, most prominent first. A lone article is one if it was reprinted, or the page has room for it."""
    sizes, units, census = np.bincount(story), start.units, start.census
    sources = units.corpus.documents
    # The same item saved twice is no sign that anyone else ran it.
    copied = [
        original
        for copy, original in zip(census.reprints.tolist(), census.originals[census.reprints].tolist(), strict=True)
        if not sources[copy].outlet or sources[copy].outlet != sources[original].outlet
    ]
    reprinted = np.bincount(story, np.isin(units.documents, copied)) > 0
    ranked = np.lexsort((-np.bincount(story, units.words), -prominence))
    if len(ranked) <= QUOTED_ISSUES:
        return ranked
    few = 2 * sizes[sizes > 1].sum() < len(story)
    fits = np.arange(len(ranked)) < QUOTED_ISSUES
    kept: Ints = ranked[((sizes > 1) | reprinted)[ranked] | (few & fits)]
    return kept
