"""The terms that stand for clusters of units, such as stories or a report's sections."""

from itertools import pairwise

import numpy as np

from gistline.grouping import linkage
from gistline.grouping.base import Group
from gistline.index import grammar, idf, terms
from gistline.index.core import Index
from gistline.index.phrases import NAME_SHARE, Phrases, Term
from gistline.index.units import Units
from gistline.support.arrays import Floats, Ints
from gistline.text import flags

MOST_TERMS = 6
_LEADING = 30  # clusters; later ones are only listed
_FEWER_TERMS = 3  # for those
_EARLY_BONUS = 2  # what a use in a unit's first word counts for, beyond a late one
_EARLY_TOKENS = 60  # how quickly that bonus fades
_REPEAT_POWER = 0.65  # sublinear term frequency
_SPREAD_POWER = 1.5  # of the share of the cluster's units that use a phrase
_LENGTH_WEIGHTS = np.array([0, 1, 1.5, 1.6])  # by a phrase's words
_SINGLE_USE_WEIGHT = 0.4  # for a word that the pile has only once
_LONGER_FORM_SHARE = 0.3  # of a phrase's score, from which a longer phrase that holds it takes its place
_PROMINENT = 3  # the first terms, which are completed to whole names


class TermWeights:
    """How much each of some units uses each phrase. An early use counts for more, and a repeat for less."""

    def __init__(self, index: Index, units: Units) -> None:
        self.index, self.units, phrases = index, units, index.phrases
        starts = index.corpus.sentence_bounds[units.bounds[units.of, 0]]
        into = (phrases.tokens - starts[phrases.sentences]).clip(0).astype(np.float32)
        self.matrix = phrases.matrix(units.of, len(units), 1 + _EARLY_BONUS * np.exp(-into / _EARLY_TOKENS))
        """Units by phrases."""
        self.matrix.data **= _REPEAT_POWER
        self.frequency: Ints = np.diff(self.matrix.indptr[: phrases.word_count + 1])
        """How many units hold each word."""
        self.idf = idf.idf(phrases, self.frequency, len(units))


def groups(weights: TermWeights, cluster: Ints, ranked: Ints, centrality: Floats, exclusivity: float) -> list[Group]:
    """Some clusters as groups, given each unit's cluster and how central it is there.

    `exclusivity` is the power of a phrase's share of all its units that are in the cluster.
    """
    members = np.split(np.lexsort((-centrality, cluster)), np.bincount(cluster).cumsum()[:-1])
    scores = _best_phrases(weights, cluster, ranked, exclusivity)
    owners = np.append(cluster, -1).astype(np.int32)[weights.units.of][weights.index.phrases.sentences]
    found = []
    for place, (each, own) in enumerate(zip(ranked.tolist(), scores, strict=True)):
        chosen = _terms(weights.index.phrases, owners, each, own, MOST_TERMS if place < _LEADING else _FEWER_TERMS)
        first = weights.units.bounds.item(members[each][0], 0)
        found.append(Group(tuple(chosen or [terms.opening(weights.index, first)]), members[each]))
    return found


def _best_phrases(weights: TermWeights, cluster: Ints, ranked: Ints, exclusivity: float) -> list[dict[int, float]]:
    """For each cluster, the phrases that most of its units use, early and often, and others do not."""
    phrases, words, sizes = weights.index.phrases, weights.index.corpus.terms, np.bincount(cluster)
    # Counted in the units alone, so that a reprint changes nothing.
    uses = np.bincount(phrases.numbers[weights.units.of[phrases.sentences] >= 0], minlength=len(phrases.counts))
    usable = ((uses > 1) | (phrases.sizes == 1)) & ~phrases.fragments & (uses > 0)
    columns = usable.nonzero()[0]
    counts = weights.matrix[:, columns].tocsr()
    scores, holders = linkage.pooled(counts, cluster), linkage.pooled(counts.sign(), cluster)
    spread = holders.data / sizes.repeat(np.diff(holders.indptr))
    own = holders.data / np.bincount(holders.indices, holders.data)[holders.indices]
    holders.data = spread**_SPREAD_POWER * own**exclusivity
    scores = scores * holders

    first, size = phrases.tokens[phrases.bounds[columns]], phrases.sizes[columns]
    worth = (weights.idf[words[first]] + weights.idf[words[first + size - 1]]) / 2 * _LENGTH_WEIGHTS[size]
    scores.data *= (worth * np.where(uses[columns] > 1, 1, _SINGLE_USE_WEIGHT))[scores.indices]

    # Grammar is slow to judge, so only a shortlist is.
    best = linkage.strongest(scores[ranked], 5 * MOST_TERMS)
    distinct, which = np.unique(columns[best.indices], return_inverse=True)
    best.data *= grammar.noun_phrase_scores(phrases, distinct)[which]
    best = linkage.strongest(best, 4 * MOST_TERMS)
    pairs = list(zip(columns[best.indices].tolist(), best.data.tolist(), strict=True))
    return [dict(pairs[start:end]) for start, end in pairwise(best.indptr.tolist())]


def _terms(phrases: Phrases, owners: Ints, cluster: int, scores: dict[int, float], most: int) -> list[Term]:
    """A cluster's best phrases that share no word, each in the longest form that it often takes.

    `owners` holds the cluster of each occurrence of a phrase.
    """
    corpus = phrases.corpus
    chosen: list[Term] = []
    named = False
    words = {phrase: set(phrases.words(phrase)) for phrase in scores}
    while words and len(chosen) < most:
        best = next(iter(words))
        least = _LONGER_FORM_SHARE * scores[best]
        phrase = next((each for each in words if words[best] < words[each] and scores[each] >= least), best)
        tokens, size = phrases.occurrences(phrase), phrases.sizes.item(phrase)
        own = tokens[owners[phrases.bounds.item(phrase) : phrases.bounds.item(phrase + 1)] == cluster]
        is_name = phrases.capitalised.item(phrase) > NAME_SHARE
        term = Term(phrases.spelling(own, size), tokens, size)
        if (is_name or corpus.flags[own[0]] & flags.UNSPACED) and (size > 1 or len(chosen) < _PROMINENT or not named):
            term = terms.completed(phrases, term, own)
        if not any(terms.alike(term.text, other.text) for other in chosen):
            chosen.append(term._replace(weight=scores[best]))
            named |= is_name
        used = words[phrase] | phrases.words_of(term)
        words = {each: held for each, held in words.items() if used.isdisjoint(held)}
    return terms.unrepeated(chosen)
