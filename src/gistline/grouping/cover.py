"""Greedy weighted set cover: each theme starts from the term that covers the most units which are still uncovered."""

from collections.abc import Callable, Sequence

import numpy as np

from gistline.grouping.base import Group
from gistline.index import grammar, idf, terms
from gistline.index.core import Index
from gistline.index.phrases import NAME_SHARE, Term, best_first
from gistline.index.units import Units
from gistline.index.vagueness import vagueness
from gistline.support.arrays import Floats, Ints, Mask, ranges

_VOCABULARY = 3000  # the commonest phrases, which bounds the time
_MOST_TERMS = 6  # of a theme
_VAGUE = 0.8  # the score of `vagueness` above which a word only judges or fills space
_MIN_UNCOVERED = 0.5  # the share of a seed's units that must be uncovered
_MAX_OVERLAP = 0.25  # the share of a term's occurrences that may be inside the terms of earlier themes
_MIN_COOCCURRENCE = 0.65  # the share of a further term's units that must hold the theme's first terms
_NOUN_PHRASE = 0.5
"""The score of `grammar.noun_phrase_scores` above which a phrase reads as one."""
_COVERED_CREDIT = 0.25  # what a covered unit still counts for early on, so that large themes may overlap
_MANY_UNCOVERED = 0.3  # the share of uncovered units at which that credit ends
_QUERY_SHARE = 0.8  # a theme that holds this share of the query's units covers none of them
_COMMON_WORD = 0.04  # the share of ordinary articles that use it
_EXTENSION = 1.9  # the fewest units that hold a phrase which extends one of a theme's terms
_EXTENSION_SHARE = 0.04  # and the least share of the theme's units
_COMPANION = 3.5  # the fewest for an unrelated phrase, which may share a few units by chance
_COMPANION_SHARE = 0.1  # and the least share
_EXTENSION_COOCCURRENCE = 0.8  # the share of an extension's units that must hold the theme's first terms
_LEAST_LIFT = 2  # times as often as chance, a further term must be found with them
_COMPANIONS_READ = 30  # the best further terms that are tried
_PRIOR_WORDS = 300  # the strength of the Dirichlet prior in naive Bayes
_ROUNDS = 3  # of expectation maximisation, after which few units move


class Vocabulary:
    """The commonest phrases of some units. The arrays here have a column for each."""

    def __init__(self, index: Index, units: Units) -> None:
        self.index, self.units, phrases, corpus = index, units, index.phrases, index.corpus
        counts = phrases.matrix(units.of, len(units))
        frequency = np.diff(counts.indptr) * ~phrases.fragments
        self.numbers = best_first(frequency * (frequency >= min(2, frequency.max(initial=0))))[:_VOCABULARY]
        self.frequency, self.sizes = frequency[self.numbers], phrases.sizes[self.numbers]
        self.matrix = counts[:, self.numbers].sign().tocsr()
        """Whether each unit holds each phrase."""
        self.noun_phrase = grammar.noun_phrase_scores(phrases, self.numbers)
        first = phrases.tokens[phrases.bounds[self.numbers]]
        self.first_words, self.last_words = corpus.terms[first], corpus.terms[first + self.sizes - 1]
        self.spelled = [text.lower() for text in map(corpus.spelling, first.tolist(), self.sizes.tolist())]
        self.commonness = idf.background(phrases)[0]
        """For each word of the corpus."""
        # Copies of one text count in a theme's size, but are no evidence that its words belong together.
        # Units with the same phrases get the same sum of random numbers, and others do not.
        fingerprints = self.matrix @ np.random.default_rng(0).random(len(first))
        self.uniqueness = 1 / _copies(fingerprints).astype(np.float32)
        self.distinct_frequency = self.uniqueness @ self.matrix

    def vague(self) -> Mask:
        """Whether each phrase ends in a word that only judges or fills space."""
        words, columns = np.unique(self.last_words, return_inverse=True)
        return vagueness(self.index.vectors.blended[words])[columns] > _VAGUE

    def fuller(self, term: Term, share: float, usable: Mask) -> Term:
        """A word as part of the phrase in which it stands for at least a share of its units, if there is one."""
        words = self.index.corpus.terms[term.tokens[0] :][: term.size]
        holds = np.isin(self.first_words, words[:1]) | np.isin(self.last_words, words[-1:])
        holds &= usable & (self.noun_phrase > _NOUN_PHRASE) & (self.sizes > term.size)
        holds &= self.frequency >= max(2, share * np.count_nonzero(self.units.mentions([term])))
        longer = map(self.index.phrases.term, self.numbers[best_first(holds * self.frequency * self.sizes)])
        return next((each for each in longer if terms.within(term.text, each.text)), term)


def cover(
    vocabulary: Vocabulary,
    weights: Floats,
    seed_terms: Callable[[int], list[Term]],
    *,
    least: float,
    most: int,
    asked: Mask | None = None,
) -> list[Group]:
    """Up to `most` themes, each covering `least` more units.

    `weights` says how fit each phrase is to be a seed, `seed_terms` gives a seed's terms, and `asked` marks the
    units that hold a word of the query.
    """
    units, matrix = vocabulary.units, vocabulary.matrix
    uncovered = np.ones(len(units), np.float32)
    frequency = uncovered @ matrix
    gain, weights = frequency.copy(), weights.copy()
    taken = np.zeros(len(units.corpus.terms), np.bool_)
    found: list[list[Term]] = []
    while len(found) < most:
        credited = gain + _COVERED_CREDIT * (frequency - gain) * (uncovered.mean() > _MANY_UNCOVERED)
        scores = credited * weights * (credited >= np.maximum(least, _MIN_UNCOVERED * frequency))
        if not scores.any():
            break
        seed = int(scores.argmax())
        weights[seed] = 0
        seeds = seed_terms(seed)
        if not _is_free(seeds[0], taken):
            continue
        found.append(_with_companions(vocabulary, seeds, weights > 0, taken))
        for term in found[-1]:
            taken[_tokens_of(term, taken)] = True
        holding = units.mentions(found[-1]) > 0
        if asked is None or (holding & asked).sum() < _QUERY_SHARE * asked.sum():
            gain -= (uncovered * holding) @ matrix
            uncovered[holding] = 0
    return _groups(vocabulary, found) if found else []


def _is_free(term: Term, taken: Mask) -> bool:
    return bool(taken[_tokens_of(term, taken)].mean() * term.size**0.5 <= _MAX_OVERLAP)


def _tokens_of(term: Term, tokens: Mask) -> Ints:
    return ranges(term.tokens, (term.tokens + term.size).clip(0, len(tokens)))


def _with_companions(vocabulary: Vocabulary, seeds: list[Term], usable: Mask, taken: Mask) -> list[Term]:
    """A seed's terms, and the phrases that extend them or are mostly found with them."""
    phrases, frequency = vocabulary.index.phrases, vocabulary.distinct_frequency
    holding = (vocabulary.units.mentions(seeds) > 0) * vocabulary.uniqueness
    together, size = holding @ vocabulary.matrix, holding.sum()
    own = set[int]().union(*map(phrases.words_of, seeds))
    extends = np.isin(vocabulary.first_words, list(own)) | np.isin(vocabulary.last_words, list(own))
    specific = (vocabulary.commonness[vocabulary.first_words] < _COMMON_WORD) | (vocabulary.sizes > 1)
    as_extension = together >= max(_EXTENSION, _EXTENSION_SHARE * size)
    as_companion = together >= max(_COMPANION, _COMPANION_SHARE * size)
    bound = np.where(extends, as_extension, as_companion & specific)
    bound &= ~extends | (phrases.capitalised[vocabulary.numbers] < NAME_SHARE) | (seeds[0].size < 3)
    bound &= together >= np.where(extends, _EXTENSION_COOCCURRENCE, _MIN_COOCCURRENCE) * frequency
    bound &= together >= _LEAST_LIFT * size / vocabulary.uniqueness.sum() * frequency
    bound &= usable & (vocabulary.noun_phrase > _NOUN_PHRASE)
    chosen = [term for term in seeds if _is_free(term, taken)]
    added = set[int]()
    for phrase in vocabulary.numbers[best_first(together * bound * vocabulary.sizes**0.5)[:_COMPANIONS_READ]].tolist():
        new = set(phrases.words(phrase)) - own
        if len(chosen) < _MOST_TERMS and new and added.isdisjoint(new):
            term = terms.completed(phrases, phrases.term(phrase), phrases.occurrences(phrase))
            if _is_free(term, taken):
                chosen.append(term)
                added |= phrases.words_of(term) - own
    return terms.unrepeated(chosen)


def _groups(vocabulary: Vocabulary, found: Sequence[list[Term]]) -> list[Group]:
    """Each theme with the units that hold a term: first those that are mainly about it, and the more typical first."""
    member = np.stack([vocabulary.units.mentions(each) > 0 for each in found], axis=1)
    home = _posteriors(vocabulary, member).argmax(axis=1)
    groups = []
    for theme, holding in enumerate(member.T):
        together = holding.astype(np.float32) @ vocabulary.matrix
        typical = vocabulary.matrix @ ((together - 1).clip(0) / (vocabulary.frequency + 2))
        fit = typical / (typical.max(initial=0) + 1)
        groups.append(Group(tuple(found[theme]), best_first(holding * (1 + fit + (home == theme)).round(5))))
    return groups


def _posteriors(vocabulary: Vocabulary, member: Mask) -> Floats:
    """The chance that each unit is mainly about each of its themes: naive Bayes, with the unit left out."""
    words = vocabulary.matrix
    prior = _PRIOR_WORDS * vocabulary.frequency / vocabulary.frequency.sum()
    lengths = np.diff(words.indptr)
    rows = [column.nonzero()[0] for column in member.T]
    chance = (member / np.maximum(member.sum(axis=1, keepdims=True), 1)).astype(np.float32)
    for _ in range(_ROUNDS):
        fit = np.full(member.shape, -1e9, np.float32)
        for theme, units in enumerate(rows):
            own, weight, size = words[units], chance[units, theme], lengths[units]
            totals = weight @ own
            own.data = np.log((totals[own.indices] - weight.repeat(size)).clip(0) + prior[own.indices])
            fit[units, theme] = own.sum(axis=1) - size * np.log(totals.sum() - weight * size + _PRIOR_WORDS)
        chance = np.exp((fit - fit.max(axis=1, keepdims=True)) / 2) * member
        chance /= np.maximum(chance.sum(axis=1, keepdims=True), 1e-9)
    return np.asarray(chance)


def _copies(fingerprints: Floats) -> Ints:
    """How many times each value occurs."""
    _, which, counts = np.unique(fingerprints, return_inverse=True, return_counts=True)
    return counts[which]
