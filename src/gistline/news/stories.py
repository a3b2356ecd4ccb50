"""Stories in a pile of articles: the reports of each event, ranked by how widely and how lately it was reported."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from gistline.budgets.sharing import QUOTED_ISSUES
from gistline.grouping import key_terms, linkage
from gistline.grouping.base import Group, Grouping
from gistline.grouping.key_terms import TermWeights
from gistline.index import idf, recency
from gistline.index.core import Index
from gistline.index.units import Units
from gistline.news.headlines import Headlines
from gistline.news.similarity import Similarity
from gistline.reading.teasers import with_stock_teaser
from gistline.support.arrays import Floats, Ints, Mask

_SAME_STORY = 0.063  # the mean corrected cosine at which groups join
_SAME_SUBJECT = 0.04
_LARGEST_STORY_SHARE, _ONE_SUBJECT_SHARE = 0.4, 0.88
_LARGE_STORY = 5  # articles
_KEY_WORD_SHARE = 0.59  # of a large story's articles, which a word must be in to identify it
_OWN_SHARE = 0.3  # of the articles with both such words, which must be in the story already
_EXCLUSIVITY = 0.4
_STALEST = 0.1  # what the oldest report counts for, beside the newest
_SAME_OUTLET_POWER = 0.35  # seven reports from one outlet count as much as two outlets
_FRESH_MEMBER_POWER = 0.5


def stories(index: Index, start: Grouping, *, unless_one: bool = False) -> list[Group]:
    """The stories among some articles, ranked. With `unless_one`, there are none if nearly all are on one subject."""
    units, days, outlets = _without_stock_teasers(index, start.units), recency.days(index), _outlets(index)
    weights, chance = TermWeights(index, units), idf.chance_cosine(index.corpus)
    similarity = Similarity(weights, days[units.documents], np.unique(outlets[units.documents], True, True)[2])
    vectors = similarity.vectors
    story, doubtful = linkage.cluster(vectors, _SAME_STORY, chance, similarity.evidence)
    # Such a group is more often chance than a story, so each of its articles stands alone.
    story = np.unique(np.where(doubtful, len(story) + np.arange(len(story)), story), return_inverse=True)[1]
    if not np.isnan(days).all():
        # Without dates, a name and a word, such as a leader's and "election", may run for years.
        story = _with_angles(similarity, story)
    if unless_one and np.bincount(story).max() >= _LARGEST_STORY_SHARE * len(story):
        subject, _ = linkage.cluster(vectors, _SAME_SUBJECT, chance)
        if np.bincount(subject).max() >= _ONE_SUBJECT_SHARE * len(subject):
            return []

    freshness = np.maximum(recency.freshness(days[units.documents]), _STALEST)
    ranked = _ranked(start, story, doubtful, _prominence(start, story, freshness, outlets))
    worth = _centrality(vectors, story) * freshness**_FRESH_MEMBER_POWER
    headlines, groups = Headlines(index, units, days, similarity), []
    for group in key_terms.groups(weights, story, ranked, worth, _EXCLUSIVITY):
        headline = headlines.best(group.units, worth)
        groups.append(group._replace(headline=headline, label=headline or ""))
    return groups


def _without_stock_teasers(index: Index, units: Units) -> Units:
    """Such an item is judged by its headline alone."""
    stock = np.isin(index.corpus.sentence_documents, with_stock_teaser(index.corpus.documents))
    return replace(units, of=np.where(stock & index.shown, -1, units.of))


def _outlets(index: Index) -> Ints:
    """A number for each document's outlet. One that has none is its own, as each is where only one is named."""
    names = [document.outlet for document in index.corpus.documents]
    several = len(set(filter(None, names))) > 1
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, n) if name and several else n for n, name in enumerate(names)])


def _with_angles(similarity: Similarity, story: Ints) -> Ints:
    """Each article's story, once large ones have taken in the smaller ones that use both their key name and key word.

    The reports of a great event go into its cause, its victims and so on, and may share only "Beirut" and "explosion".
    """
    sizes, vectors = np.bincount(story), similarity.vectors
    joined, columns = np.arange(len(sizes)), vectors.tocsc()
    sums, holders = linkage.pooled(vectors, story), linkage.pooled(vectors.sign(), story)
    usual = sums * (sparse.diags_array(1 / sizes) @ holders >= _KEY_WORD_SHARE)
    for large in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= _LARGE_STORY)].tolist():
        own = slice(*usual.indptr[large : large + 2])
        words = usual.indices[own][np.argsort(-usual.data[own], kind="stable")]
        keys = [*words[similarity.names[words]][:1], *words[~similarity.names[words]][:1]]
        if joined[large] == large and len(keys) == 2:
            with_name, with_word = (columns.indices[slice(*columns.indptr[key : key + 2])] for key in keys)
            both = np.bincount(story[np.intersect1d(with_name, with_word)], minlength=len(sizes))
            if both[large] >= _OWN_SHARE * both.sum():
                joined[(joined == np.arange(len(sizes))) & (sizes < sizes[large]) & (2 * both >= sizes)] = large
    return np.unique(joined[story], return_inverse=True)[1]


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


def _ranked(start: Grouping, story: Ints, doubtful: Mask, prominence: Floats) -> Ints:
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
    echoed = np.bincount(story, doubtful) > 0
    ranked = np.lexsort((-np.bincount(story, units.words), ~echoed, -prominence))
    if len(ranked) <= QUOTED_ISSUES:
        return ranked
    few = 2 * sizes[sizes > 1].sum() < len(story)
    fits = np.arange(len(ranked)) < QUOTED_ISSUES
    kept: Ints = ranked[((sizes > 1) | reprinted)[ranked] | ((few | echoed[ranked]) & fits)]
    return kept
