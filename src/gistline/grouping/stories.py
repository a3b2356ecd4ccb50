"""Stories in a pile of articles: clusters of documents that use the same uncommon words."""

import numpy as np
from scipy import sparse

from gistline.grouping import key_terms, linkage
from gistline.grouping.base import Group, Grouping
from gistline.grouping.key_terms import TermWeights
from gistline.index import idf
from gistline.index.core import Census, Index
from gistline.index.units import Units
from gistline.sharing import QUOTED_ISSUES
from gistline.text.flags import Floats, Ints, Mask

_IDF_POWER = 1.25
_NAME_DISCOUNT = 0.3  # two stories often share a country or a president
_WORDS_KEPT = 60
_SAME_STORY = 0.058  # the mean cosine at which groups join, in a pile of up to _SMALL_PILE articles
_SMALL_PILE = 80
_THRESHOLD_SLOPE, _THRESHOLD_RISE = 0.014, 0.032  # a larger pile holds more stories that resemble each other
_SAME_SUBJECT = 0.04
_LARGEST_STORY_SHARE, _ONE_SUBJECT_SHARE = 0.4, 0.88
_EXCLUSIVITY = 0.4


def stories(index: Index, start: Grouping, *, unless_one: bool = False) -> list[Group]:
    """The stories among some articles, ranked. With `unless_one`, there are none if nearly all are on one subject."""
    units, census = start.units, start.census
    weights = TermWeights(index, units)
    vectors, chance = _vectors(weights), idf.chance_cosine(index.corpus)
    rise = float(np.clip(_THRESHOLD_SLOPE * np.log(len(units) / _SMALL_PILE), 0, _THRESHOLD_RISE))
    story, doubtful = linkage.cluster(vectors, _SAME_STORY + rise, chance)
    # Such a pair is more often chance than a story, so each of the two stands alone.
    story = np.unique(np.where(doubtful, len(story) + np.arange(len(story)), story), return_inverse=True)[1]
    if unless_one and np.bincount(story).max() >= _LARGEST_STORY_SHARE * len(story):
        subject, _ = linkage.cluster(vectors, _SAME_SUBJECT, chance)
        if np.bincount(subject).max() >= _ONE_SUBJECT_SHARE * len(subject):
            return []
    ranked = _ranked(units, census, story, doubtful)
    return key_terms.groups(weights, story, ranked, _centrality(vectors, story), _EXCLUSIVITY)


def _vectors(weights: TermWeights) -> sparse.csr_array:
    """Each article's weightiest words that another article uses too."""
    phrases = weights.index.phrases
    words = weights.matrix[:, : phrases.word_count]
    worth = weights.idf**_IDF_POWER * (1 - _NAME_DISCOUNT * phrases.capitalised[: phrases.word_count])
    words.data *= worth.repeat(weights.frequency)
    words.data /= np.sqrt(np.bincount(words.indices, words.data**2))[words.indices]
    return linkage.strongest(words[:, weights.frequency > 1].tocsr(), _WORDS_KEPT)


def _centrality(vectors: sparse.csr_array, story: Ints) -> Floats:
    """Each article's dot product with the sum of its story's."""
    centres = linkage.pooled(vectors, story)
    centres.sort_indices()
    entries = vectors.tocoo()
    products = entries.data * centres[story[entries.row], entries.col] if entries.nnz else entries.data
    return np.bincount(entries.row, products, len(story)).round(5).astype(np.float64, copy=False)


def _ranked(units: Units, census: Census, story: Ints, doubtful: Mask) -> Ints:
    """The stories, largest first. A lone article is one if it was reprinted, or the page has room for it."""
    sizes = np.bincount(story)
    reprinted = np.bincount(story, np.isin(units.documents, census.originals[census.reprints])) > 0
    echoed = np.bincount(story, doubtful) > 0
    ranked = np.lexsort((-np.bincount(story, units.words), ~echoed, -sizes))
    if len(ranked) <= QUOTED_ISSUES:
        return ranked
    few = 2 * sizes[sizes > 1].sum() < len(story)
    fits = np.arange(len(ranked)) < QUOTED_ISSUES
    kept: Ints = ranked[((sizes > 1) | reprinted)[ranked] | ((few | echoed[ranked]) & fits)]
    return kept
