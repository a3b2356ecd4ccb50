"""How likely two articles are to tell one event: the words that they share, and what else is known of them.

Shared uncommon words are the evidence. Meaning, dates and outlets only correct it, since articles that merely mean
much the same are on one subject. docs/stories.md says how the numbers here were tuned.
"""

import math
from functools import cached_property

import numpy as np
from scipy import sparse

from gistline.grouping import linkage
from gistline.grouping.key_terms import TermWeights
from gistline.index import idf
from gistline.index.phrases import NAME_SHARE, best_first
from gistline.support.arrays import Floats, Ints, Mask

_IDF_POWER = 1.25
_NAME, _SHORT_NAME = 0.7, 1.3  # a name's weight: long articles on two stories often share a country or a president
_WORDS_KEPT = 60
_HABIT = 1.5  # the multiple of the pile that is added to the count of a word in every article of an outlet
_HABIT_PRIOR = 10  # articles, so that a small outlet has no habits
_SOME_SHORT = 0.2  # the share of short items up to which a pile counts as full articles
_SHORT_WORDS = 80  # the length at which an article is half way between a feed item and a full text
_SYNONYM, _SHORT_SYNONYM = 0.78, 0.67  # the cosine from which two words are one, as "blast" and "explosion" are
_MOST_HEADWORDS, _MOST_FOLDED, _FOLDED_AT_ONCE = 4000, 20_000, 1000

# Each of these is a term in the logarithm of a cosine's factor.
_SHORT = -0.53  # for two short items, which share a word by chance more easily
_PILE, _SHORT_PILE = -0.39, -0.28  # by the log of the pile's size: a larger pile holds more stories that look alike
_SMALL_PILE, _LARGE_PILE, _LARGE_FULL_PILE = 80, 600, 1500  # outside these, size makes no more difference
_HUB = -0.15  # by the log of a short item's neighbours: one that is like many is on a subject, such as a pandemic
_NEIGHBOUR, _USUAL_NEIGHBOURS = 0.04, 7
_DAYS_APART, _USUAL_GAP = -0.3, 0.3  # by the log of 1 + the days between short items
_OTHER_NAMES, _SHARED_NAME = -0.4, 0.02  # for short items that name different people and places
_SAME_OUTLET = -0.15  # an outlet has its own towns and turns of phrase
_MEANING, _USUAL_MEANING = 1.5, 0.3  # by the cosine of short items' vectors from the built-in table
_MODEL_MEANING, _USUAL_MODEL_MEANING = 2.5, 0.4  # by that of any articles' vectors from a sentence model

# Where words cannot match, vectors that are nearer than this add to the cosine.
_TRANSLATED, _PARAPHRASED, _ADDED = 0.58, 0.75, 0.7
_GRID = 2048  # unit vectors on this grid multiply exactly in single precision, so the number of threads cannot matter
_UNRELATED = (
    "The council has put off its vote on the new bridge.",
    "A late goal won the cup for the visitors.",
    "Astronomers have found water on a distant planet.",
    "The firm's profits fell by a third last year.",
    "Her second novel is about a family of beekeepers.",
)


class Similarity:
    """The evidence on a pile of articles."""

    def __init__(self, weights: TermWeights, days: Floats, outlets: Ints) -> None:
        """`days` and `outlets` have an entry for each article."""
        self._weights, self._days, self._outlets = weights, days, outlets
        self._index, self._units = weights.index, weights.units
        self._shortness = (1 / (1 + (self._units.words / _SHORT_WORDS) ** 2)).astype(np.float32)
        self._usual_shortness = float(np.median(self._shortness))
        self._languages = np.unique(np.array(self._index.corpus.languages)[self._units.documents], True, True)[2]
        self._dated = not np.isnan(days).all()
        self._shares_outlets = 0 < outlets.max() < len(outlets) - 1
        self._needs_meaning = bool(self._languages.any() or np.mean(self._shortness > 0.5) > _SOME_SHORT)
        """Full articles in one language share enough words to need no other evidence."""
        self._is_name = self._index.phrases.capitalised[: self._index.phrases.word_count] > NAME_SHARE
        self.vectors, self.columns = self._word_vectors()
        """Each article's weightiest words that another uses too; and each corpus term's column there, or -1."""
        votes = (self._is_name - 0.5) * weights.frequency
        self.names: Mask = np.bincount(self.columns + 1, votes, self.vectors.shape[1] + 1)[1:] > 0
        """Whether each column is a name."""
        self._named = np.sign(weights.matrix[:, self._is_name.nonzero()[0]].sum(axis=1))

    def evidence(self, cosines: Floats, means: sparse.csr_array) -> Floats:
        """As `linkage.Evidence`."""
        model = self._index.vectors.model is not None
        largest = self._by_length(_LARGE_FULL_PILE, _LARGE_PILE)
        pile = math.log(min(max(len(self._units), _SMALL_PILE), largest) / _SMALL_PILE)
        if not (model or self._needs_meaning):
            cosines *= math.exp(_PILE * pile)
            return cosines
        short, logarithm = _of_pairs(means @ self._shortness), np.full_like(cosines, _PILE * pile)
        logarithm += short * (_SHORT + _SHORT_PILE * pile + self._of_short_items(cosines, means))
        if self._shares_outlets:
            logarithm += _SAME_OUTLET * _agreement(means, self._outlets)
        centres = np.rint(means @ self._meanings * _GRID)
        meaning = centres @ centres.T / _GRID**2
        if model:
            meaning = (meaning - self._floor) / (1 - self._floor)
            logarithm += _MODEL_MEANING * (meaning - _USUAL_MODEL_MEANING)
        else:
            logarithm += _MEANING * short * (meaning - _USUAL_MEANING)
        corrected: Floats = cosines * np.exp(logarithm)
        if model or np.ptp(self._languages[means.indices]):
            least = np.where(_agreement(means, self._languages) < 0.5, _TRANSLATED, _PARAPHRASED if model else 1)
            corrected += _ADDED * (meaning - least).clip(0) * np.exp(_PILE * pile)
        return corrected

    def _of_short_items(self, cosines: Floats, means: sparse.csr_array) -> Floats:
        """What neighbours, names and dates add to the logarithm."""
        hub = np.log((np.count_nonzero(cosines > _NEIGHBOUR, axis=1) + 2) / _USUAL_NEIGHBOURS, dtype=np.float32)
        names, named = means @ self._name_vectors, means @ self._named
        added = _HUB * _of_pairs(hub)
        added += np.outer(_OTHER_NAMES * named, named) * ((names @ names.T).toarray() < _SHARED_NAME)
        if self._dated:
            days = means @ (self._days - np.nanmin(self._days))
            added += _DAYS_APART * np.nan_to_num(np.log1p(np.abs(days - days[:, None])) - _USUAL_GAP)
        return added

    @cached_property
    def _name_vectors(self) -> sparse.csr_array:
        return self.vectors[:, self.names]

    @cached_property
    def _meanings(self) -> Floats:
        return self._index.vectors.units(self._units.of, len(self._units))

    @cached_property
    def _floor(self) -> float:
        """The cosine of unrelated texts, which is about 0 in the table and as much as 0.7 in some models."""
        rows = self._index.vectors.texts(_UNRELATED)
        return float(np.clip(np.median((rows @ rows.T)[np.triu_indices(len(rows), 1)]), 0, 0.9))

    def _by_length(self, full: float, short: float) -> float:
        """A setting for this pile, between those for full articles and for feed items."""
        return full + (short - full) * self._usual_shortness

    def _word_vectors(self) -> tuple[sparse.csr_array, Ints]:
        weights, phrases = self._weights, self._index.phrases
        words, headwords = weights.matrix[:, : phrases.word_count], np.arange(phrases.word_count)
        if self._needs_meaning:
            headwords = self._headwords()
            folding = np.ones(len(headwords), np.float32), (np.arange(len(headwords)), headwords)
            words = (words @ sparse.csr_array(folding, shape=(len(headwords),) * 2)).tocsc()
        frequency = np.diff(words.indptr)
        name = self._by_length(_NAME, _SHORT_NAME)
        worth = idf.idf(phrases, frequency + self._habitual(words), len(self._units)) ** _IDF_POWER
        words.data *= (worth * np.where(self._is_name, name, 1)).repeat(frequency)
        words.data /= np.sqrt(np.bincount(words.indices, words.data**2))[words.indices]
        shared = frequency > 1
        columns = np.where(shared, shared.cumsum() - 1, -1)[headwords]
        return linkage.strongest(words[:, shared].tocsr(), _WORDS_KEPT), columns

    def _habitual(self, words: sparse.csc_array) -> Ints:
        """What to add to the count of a word that one outlet uses all the time, as it does its city's name."""
        sizes = np.bincount(self._outlets)
        if sizes.max() == 1:
            return np.zeros(words.shape[1], np.int64)
        shares = sparse.diags_array(1 / (sizes + _HABIT_PRIOR)) @ linkage.pooled(words.sign().tocsr(), self._outlets)
        habitual: Ints = (_HABIT * len(self._units) * shares.max(axis=0).toarray().ravel() ** 2).astype(np.int64)
        return habitual

    def _headwords(self) -> Ints:
        """For each term, a commoner one that means the same in any language, or else itself."""
        vectors, frequency = self._index.vectors, self._weights.frequency
        terms = best_first((frequency * vectors.known).astype(np.float64))[:_MOST_FOLDED]
        heads, headwords = vectors.terms[terms[:_MOST_HEADWORDS]], np.arange(len(frequency))
        least = self._by_length(_SYNONYM, _SHORT_SYNONYM)
        for start in range(0, len(terms), _FOLDED_AT_ONCE):
            block = terms[start : start + _FOLDED_AT_ONCE]
            cosines = vectors.terms[block] @ heads[: start + len(block)].T
            cosines[:, start:] = np.tril(cosines[:, start:], -1)
            nearest = cosines.argmax(axis=1)
            headwords[block] = np.where(cosines[np.arange(len(block)), nearest] >= least, terms[nearest], block)
        # A headword may have one of its own.
        followed: Ints = headwords[headwords[headwords]]
        return followed


def _of_pairs(values: Floats) -> Floats:
    """The mean of each pair of values."""
    return np.add.outer(values / 2, values / 2)


def _agreement(means: sparse.csr_array, labels: Ints) -> Floats:
    """For each two groups, the share of the pairs across them that have the same label."""
    kinds, numbers = np.unique(labels[means.indices], return_inverse=True)
    shares = sparse.csr_array((means.data, numbers, means.indptr), shape=(means.shape[0], len(kinds)), copy=True)
    shares.sum_duplicates()
    agreement: Floats = shares @ shares.toarray().T
    return agreement
