"""Articles as vectors of their uncommon words, in which a word and its synonyms or translations are one."""

import numpy as np
from scipy import sparse

from gistline.grouping import linkage
from gistline.grouping.key_terms import TermWeights
from gistline.index import idf
from gistline.index.phrases import NAME_SHARE, best_first
from gistline.support.arrays import Floats, Ints, Mask

_IDF_POWER = 1.25  # a rare word says more about the event than plain IDF allows
_NAME = 0.7  # a name's weight in full articles, where two stories often share a country or a president
_SHORT_NAME = 1.3  # and in feed items
_WORDS_KEPT = 60  # of an article
_HABIT = 1.5  # the multiple of the pile that is added to the count of a word in every article of an outlet
_HABIT_PRIOR = 10  # articles, so that a small outlet has no habits
_SOME_SHORT = 0.2  # the share of short items up to which a pile counts as full articles
_SHORT_WORDS = 80  # the length at which an article is half way between a feed item and a full text
_SYNONYM = 0.78  # the cosine from which two words of full articles are one, as "blast" and "explosion" are
_SHORT_SYNONYM = 0.67  # and two words of feed items
_MOST_HEADWORDS = 4000  # the commonest terms, into which others are folded
_MOST_FOLDED = 20_000  # terms, so that the time has a bound
_FOLDED_AT_ONCE = 1000  # and the memory


class Similarity:
    """The words of a pile of articles."""

    def __init__(self, weights: TermWeights, outlets: Ints) -> None:
        """`outlets` has an entry for each article."""
        self.weights, self._outlets = weights, outlets
        self._index, self._units = weights.index, weights.units
        self.shortness: Floats = (1 / (1 + (self._units.words / _SHORT_WORDS) ** 2)).astype(np.float32)
        """From 0 for a full article to 1 for a bare headline."""
        self._usual_shortness = float(np.median(self.shortness))
        self.languages = np.array(self._index.corpus.languages)[self._units.documents]
        self.needs_meaning = bool(len(set(self.languages)) > 1 or np.mean(self.shortness > 0.5) > _SOME_SHORT)
        """Full articles in one language share enough words without their synonyms."""
        self._is_name = self._index.phrases.capitalised[: self._index.phrases.word_count] > NAME_SHARE
        self.words, self.headwords = self._word_vectors()
        """A unit row for each article, with a column for each corpus term; and the column that counts each term."""
        shared = np.diff(self.words.indptr) > 1
        self.shared: Ints = shared.nonzero()[0]
        """The terms that several articles use."""
        self.vectors = linkage.strongest(self.words[:, shared].tocsr(), _WORDS_KEPT)
        """Each article's weightiest words among `shared`."""
        self.columns = np.where(shared, shared.cumsum() - 1, -1)[self.headwords]
        """Each corpus term's column in `vectors`, or -1."""
        votes = (self._is_name - 0.5) * weights.frequency
        self.names: Mask = np.bincount(self.headwords, votes, len(shared)) > 0
        """Whether each column of `words` is a name."""

    def _by_length(self, full: float, short: float) -> float:
        """A setting for this pile, between those for full articles and for feed items."""
        return full + (short - full) * self._usual_shortness

    def _word_vectors(self) -> tuple[sparse.csc_array, Ints]:
        weights, phrases = self.weights, self._index.phrases
        words, headwords = weights.matrix[:, : phrases.word_count], np.arange(phrases.word_count)
        if self.needs_meaning:
            headwords = self._headwords()
            folding = np.ones(len(headwords), np.float32), (np.arange(len(headwords)), headwords)
            words = (words @ sparse.csr_array(folding, shape=(len(headwords),) * 2)).tocsc()
        frequency = np.diff(words.indptr)
        name = self._by_length(_NAME, _SHORT_NAME)
        worth = idf.idf(phrases, frequency + self._habitual(words), len(self._units)) ** _IDF_POWER
        words.data *= (worth * np.where(self._is_name, name, 1)).repeat(frequency)
        words.data /= np.sqrt(np.bincount(words.indices, words.data**2))[words.indices]
        return words, headwords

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
        vectors, frequency = self._index.vectors, self.weights.frequency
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
