"""The corpus's terms that stand for a query's keywords: by stem, by spelling or by meaning."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gistline.index.query import Query
from gistline.index.spelling import Spellings
from gistline.meaning.words import Meanings, likeliest_languages, look_up
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask
from gistline.text.words import normalize


class Ramp(NamedTuple):
    """The likeness at which a match starts to count, and at which it would count in full."""

    low: float
    high: float


SPELLING, SHARED_CHARACTERS = Ramp(0.45, 0.9), Ramp(0.3, 1.1)
"""For Dice's coefficient: of a keyword that the corpus lacks, and of any keyword in an unspaced script."""
STAND_IN, SYNONYM = Ramp(0.3, 0.75), Ramp(0.35, 0.95)
"""For the cosine: with a keyword that the corpus lacks, and with one that it holds."""
STRONGEST_LOOSE = 0.8
MOST_LOOSE = 12
"""The most terms that match one keyword by meaning."""
MOST_MEANINGS = 30_000
"""In a larger vocabulary, the rarest terms match by stem and by spelling alone."""


class Matches(NamedTuple):
    """What is known of each of a query's keywords."""

    strengths: Floats
    """How well each term stands for it, from 0 to 1. Only its own stem has 1."""
    meanings: Meanings
    foreign: bool
    """The query is in none of the corpus's languages."""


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
        wordy = bits & flags.NUMBER == 0
        unspaced = bits & flags.UNSPACED != 0
        if len(keywords := (wordy & (missing | unspaced)).nonzero()[0]):
            found, places, dice = self._spellings.like(words[keywords].tolist())
            ramps = np.where(unspaced[keywords[found], None], SHARED_CHARACTERS, SPELLING)
            strengths[keywords[found], self._content[places]] = _strengths(dice, ramps)
        language, own = self._language_of(query, missing), self._corpus.distinct_languages
        meanings = look_up(words.tolist(), bits & flags.STOP != 0, language, own)
        if len(keywords := (wordy & meanings.known).nonzero()[0]):
            found, terms, cosines = self._similar(meanings.vectors[keywords])
            cells = keywords[found], terms
            ramps = np.where(missing[cells[0], None] | (language not in own), STAND_IN, SYNONYM)
            strengths[cells] = np.maximum(strengths[cells], _strengths(cosines, ramps))
        strengths[(exact >= 0).nonzero()[1], exact[exact >= 0]] = 1
        return Matches(strengths, meanings, language not in own)

    def _language_of(self, query: Query, missing: Mask) -> str:
        """Stop words tell a query's language, unless the corpus lacks so many keywords that it may be another."""
        if 2 * np.count_nonzero(missing) < len(missing):
            return query.language
        owners = np.zeros(len(query.words), np.int64)
        return likeliest_languages(query.words, owners, 1, [query.language])[0]

    def _similar(self, wanted: Floats) -> tuple[Ints, Ints, Floats]:
        """Pairs of a word and one of the terms that are nearest to it in meaning, and the cosine of each pair."""
        terms, vectors = self._meanings
        cosines = (vectors @ wanted.T).ravel()
        cells = (cosines > STAND_IN.low).nonzero()[0]
        places, found = np.divmod(cells, len(wanted))
        # Rounding hides the last bits, which differ between builds of BLAS.
        cosines = cosines[cells].round(3)
        order = np.lexsort((-cosines, found))
        order = order[np.arange(len(order)) - found[order].searchsorted(found[order]) < MOST_LOOSE]
        return found[order], terms[places[order]], cosines[order]

    @cached_property
    def _content(self) -> Ints:
        """The terms that are neither stop words nor numbers."""
        return (self._corpus.flags[self._corpus.first_tokens] & (flags.STOP | flags.NUMBER) == 0).nonzero()[0]

    @cached_property
    def _words(self) -> list[str]:
        """How each of them is first written."""
        corpus, tokens = self._corpus, self._corpus.first_tokens[self._content]
        starts, ends, text = corpus.token_starts[tokens].tolist(), corpus.token_ends[tokens].tolist(), corpus.text
        return normalize([text[start:end] for start, end in zip(starts, ends, strict=True)])

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._words)

    @cached_property
    def _meanings(self) -> tuple[Ints, Floats]:
        """The terms that the table knows, each in the language of its first use, and their vectors."""
        corpus, codes = self._corpus, self._corpus.distinct_languages
        places = np.arange(len(self._content))
        if len(places) > MOST_MEANINGS:
            places = (-self._frequencies[self._content]).argsort(kind="stable")[:MOST_MEANINGS]
        documents = corpus.sentence_documents[corpus.token_sentences[corpus.first_tokens[self._content[places]]]]
        spoken = np.array(list(map(codes.index, corpus.languages)))[documents]
        terms, vectors = [], []
        for number, code in enumerate(codes):
            own = places[spoken == number]
            meanings = look_up(
                list(map(self._words.__getitem__, own.tolist())), np.zeros(len(own), np.bool_), code, codes
            )
            terms.append(self._content[own[meanings.known]])
            vectors.append(meanings.vectors[meanings.known])
        return np.concatenate(terms), np.concatenate(vectors)


def _strengths(likeness: Floats, ramps: Floats) -> Floats:
    low, high = ramps.T
    strengths: Floats = ((likeness - low) / (high - low)).clip(0, STRONGEST_LOOSE)
    return strengths
