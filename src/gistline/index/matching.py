"""The corpus's terms that stand for a query's keywords: by stem, by spelling or by meaning."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gistline.index.query import Query
from gistline.index.spelling import Spellings
from gistline.meaning.table import MISSING, built_in
from gistline.meaning.words import Meanings, likeliest_languages, look_up
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags, lexicon
from gistline.text.corpus import Corpus
from gistline.text.words import normalize, profile


class Ramp(NamedTuple):
    """The likeness at which a match starts to count, and at which it would count in full."""

    low: float
    high: float


SPELLING = Ramp(0.45, 0.9)
"""For Dice's coefficient with a keyword that the corpus lacks."""
SHARED_CHARACTERS = Ramp(0.3, 1.1)
"""The same for any keyword in an unspaced script, where words that share a character are often related."""
STAND_IN = Ramp(0.3, 0.75)
"""For the cosine with a keyword that the corpus lacks."""
SYNONYM = Ramp(0.35, 0.95)
"""For the cosine with a keyword that it holds. This is stricter, since the author had the word itself to hand."""
RARE = 5.7
"""The IDF in ordinary text from which a word may well be a common misspelling."""
STRONGEST_LOOSE = 0.8
"""A match by spelling or meaning never counts as much as one by stem."""
SAME_NAME = 0.7
"""The least strength of a match by spelling for a name, which lets "Zelensky" find "Zelenskyy"."""
MOST_LOOSE = 12
"""The most terms that match one keyword by meaning."""
MOST_MEANINGS = 30_000
"""In a larger vocabulary, the rarest terms match by stem and by spelling alone."""


class Matches(NamedTuple):
    """What is known of each of a query's keywords."""

    strengths: Floats
    """How well each term stands for it, from 0 to 1. Only its own stem has 1."""
    meanings: Meanings
    language: str
    """The query's, which need not be one of the corpus's."""


class Matcher:
    """Matches keywords to the terms of one corpus. Each of its indexes is built when a query first needs it."""

    def __init__(self, corpus: Corpus, frequencies: Ints) -> None:
        self._corpus, self._frequencies = corpus, frequencies

    def match(self, query: Query) -> Matches:
        """Find the terms for each keyword. A number matches only itself."""
        strengths = np.zeros((len(query.keywords), len(self._frequencies)), np.float32)
        exact = query.terms[:, query.keywords]
        missing, bits = exact.max(0) < 0, query.flags[query.keywords]
        words = np.array(query.words, object)[query.keywords]
        language, own = self._language_of(query, missing), self._corpus.distinct_languages
        meanings = look_up(words.tolist(), bits & flags.STOP != 0, language, own)
        wordy, unspaced = bits & flags.NUMBER == 0, bits & flags.UNSPACED != 0
        is_unusual = ~meanings.known | (meanings.idf >= RARE)
        # A well-known word of the corpus's own language is no typo: "zebra" has nothing to do with "algebra".
        doubtful = missing & (is_unusual | (language not in own))
        if len(keywords := (wordy & (doubtful | unspaced)).nonzero()[0]):
            found, places, dice = self._spellings.like(_stems_of(words[keywords].tolist(), language))
            ramps = np.where(unspaced[keywords[found], None], SHARED_CHARACTERS, SPELLING)
            strengths[keywords[found], self._content[places]] = _strengths(dice, ramps)
        # Only another spelling stands for a name: "Ryanair" is not any airline, nor "Meloni" the Italian for melons.
        names = _written_as_name(query, language) & missing & (is_unusual | (language not in (*own, "en")))
        if names.any():
            strengths[names] *= (strengths[names] >= SAME_NAME) & self._always_capital
        if len(keywords := (wordy & meanings.known & ~names).nonzero()[0]):
            found, terms, cosines = self._similar(meanings.vectors[keywords])
            cells = keywords[found], terms
            ramps = np.where(missing[cells[0], None] | (language not in own), STAND_IN, SYNONYM)
            strengths[cells] = np.maximum(strengths[cells], _strengths(cosines, ramps))
        strengths[(exact >= 0).nonzero()[1], exact[exact >= 0]] = 1
        return Matches(strengths, meanings, language)

    def _language_of(self, query: Query, missing: Mask) -> str:
        """Stop words tell a query's language, unless the corpus lacks so many keywords that it may be another."""
        if 2 * np.count_nonzero(missing) < len(missing):
            return query.language
        owners = np.zeros(len(query.words), np.int64)
        return likeliest_languages(query.words, owners, 1, [query.language])[0]

    def _similar(self, wanted: Floats) -> tuple[Ints, Ints, Floats]:
        """Pairs of a word and one of the terms that are nearest to it in meaning, and the cosine of each pair."""
        found, terms, cosines = map(
            np.concatenate, zip(*(_near(wanted, *each) for each in self._meanings), strict=True)
        )
        # Rounding hides the last bits, which differ between builds of BLAS.
        cosines = cosines.round(3)
        order = np.lexsort((-cosines, found))
        order = order[np.arange(len(order)) - found[order].searchsorted(found[order]) < MOST_LOOSE]
        return found[order], terms[order], cosines[order]

    @cached_property
    def _content(self) -> Ints:
        """The terms that are neither stop words nor numbers."""
        return np.flatnonzero(self._corpus.flags[self._corpus.first_tokens] & (flags.STOP | flags.NUMBER) == 0)

    @cached_property
    def _always_capital(self) -> Mask:
        """The terms that are never written without a capital."""
        corpus = self._corpus
        lower = np.bincount(corpus.terms[corpus.flags & flags.CAPITAL == 0], minlength=len(self._frequencies))
        return np.logical_not(lower)

    def _words(self, terms: Ints) -> list[str]:
        """How each of some terms is first written."""
        corpus, tokens = self._corpus, self._corpus.first_tokens[terms]
        starts, ends, text = corpus.token_starts[tokens].tolist(), corpus.token_ends[tokens].tolist(), corpus.text
        return normalize([text[start:end] for start, end in zip(starts, ends, strict=True)])

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._corpus.stems_of(self._content))

    @cached_property
    def _meanings(self) -> list[tuple[Ints, Floats]]:
        """The terms that the table knows, each in the language of its first use, and their vectors, in some parts."""
        corpus, codes, table = self._corpus, self._corpus.distinct_languages, built_in()
        places = np.arange(len(self._content))
        if len(places) > MOST_MEANINGS:
            places = (-self._frequencies[self._content]).argsort(kind="stable")[:MOST_MEANINGS]
        documents = corpus.sentence_documents[corpus.token_sentences[corpus.first_tokens[self._content[places]]]]
        spoken = np.array(list(map(codes.index, corpus.languages)))[documents]
        parts = []
        for number, code in enumerate(codes):
            terms = self._content[places[spoken == number]]
            rows = table.find(self._corpus.stems_of(terms), code)
            parts.append((terms[rows != MISSING], table.vectors(rows[rows != MISSING])))
            # What the table lacks of English is mostly names. In other languages it may be a compound or a loan.
            if code != "en" and len(terms := terms[rows == MISSING]):
                rest = look_up(self._words(terms), np.zeros(len(terms), np.bool_), code, codes)
                parts.append((terms[rest.known], rest.vectors[rest.known]))
        return parts


def _written_as_name(query: Query, language: str) -> bool:
    """Whether each word has a capital and English letters alone. In German that is true of any noun."""
    return query.text.istitle() and query.text.isascii() and language != "de"


def _stems_of(words: list[str], language: str) -> list[str]:
    with lexicon.LOCK:
        return profile(language).stems(words)


def _near(wanted: Floats, terms: Ints, vectors: Floats) -> tuple[Ints, Ints, Floats]:
    cosines = (vectors @ wanted.T).ravel()
    cells = (cosines > STAND_IN.low).nonzero()[0]
    return cells % len(wanted), terms[cells // len(wanted)], cosines[cells]


def _strengths(likeness: Floats, ramps: Floats) -> Floats:
    low, high = ramps.T
    strengths: Floats = ((likeness - low) / (high - low)).clip(0, STRONGEST_LOOSE)
    return strengths
