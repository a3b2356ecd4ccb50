"""The one scorer of passages against a query, for questions, searches and every `query=`."""

from collections.abc import Container, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gistline.index.matching import STRONGEST_LOOSE, Matcher, Matches
from gistline.index.query import Query, read_query
from gistline.index.structure import Structure
from gistline.index.vectors import Vectors
from gistline.support.arrays import Floats, Ints, Mask, postings, ranges
from gistline.text import flags
from gistline.text.corpus import Corpus

if TYPE_CHECKING:
    from gistline.index.stretches import Stretches

K1 = 1.2
"""BM25's term frequency saturation (Robertson and Zaragoza, 2009)."""
B = 0.6
"""BM25's length normalization."""
NEARBY = {-2: 0.35, -1: 0.6, 1: 0.6, 2: 0.35}
"""What a keyword counts for a sentence when it lies so many sentences away."""
IN_DOCUMENT = 0.2
"""What it counts from anywhere else in the document."""
CLOSE = 0.5
"""The least strength at which a match makes the corpus bear on the query."""
SHOWN = 0.3
"""The least at which a match is marked, and counts for a unit. Weaker ones only help to rank sentences."""
ABOUT = 0.55
"""A unit is about a query if it covers this much of what the best unit covers."""
GENERAL_WORD = 0.3
"""What a word such as "want" or "thing" weighs in that."""
MODEL_SHARE = 0.5
"""The share of a score that comes from closeness in meaning."""
NEAR_IN_MEANING = 0.4
"""The least closeness at which a sentence is about the query."""


class Scorer:
    """Scores one corpus, of one source, against any number of queries. It may be used from several threads."""

    def __init__(self, corpus: Corpus, vectors: Vectors | None = None) -> None:
        self.corpus = corpus
        self.vectors = vectors or Vectors(corpus)

    def match(self, query: str, *, by_meaning: bool = False) -> "Relevance":
        """Find a query's keywords in the corpus. `by_meaning` adds the encoder's view, if no model is named."""
        read = read_query(self.corpus, query)
        matches = self._matcher.match(read)
        found = Relevance(self, read, matches, self._closeness(query) if read.words else None)
        # One word is a term to look up, and the word vectors have already found those like it.
        by_meaning &= found.closeness is None and len(read.keywords) > 1
        if by_meaning and self.is_read(found, found.sentences, ("en",)):
            nearness = self.stretches.nearness(query, found.sentences)
            return Relevance(self, read, matches, self.stretches.closeness(query, nearness))
        return found

    def _closeness(self, query: str) -> Floats | None:
        """Models differ in what cosine they give unrelated texts, so the median sentence's counts as 0."""
        if self.vectors.model is None or not len(self.corpus):
            return None
        cosines = (self._sentence_vectors @ self.vectors.texts([query])[0]).round(4)
        usual = np.median(cosines)
        closeness: Floats = ((cosines - usual) / max(1 - usual, 1e-3)).clip(0, 1)
        return closeness

    def match_tokens(self, occurrences: Sequence[Ints]) -> "Hits":
        """Score by keywords that the caller has found, each given as the tokens at which it stands."""
        counts = np.array([len(each) for each in occurrences], np.int64)
        tokens = np.concatenate([np.zeros(0, np.int64), *occurrences])
        keywords, strengths = np.arange(len(counts)).repeat(counts), np.ones(len(tokens), np.float32)
        return Hits(self.corpus, tokens, keywords, strengths, (counts > 0).astype(np.float32))

    def occurrences(self, terms: Ints) -> tuple[Ints, Ints]:
        """The tokens of some terms, one term after another, and how many each has."""
        tokens, bounds = self._postings
        starts, ends = bounds[terms], bounds[terms + 1]
        return tokens[ranges(starts, ends)], ends - starts

    @cached_property
    def structure(self) -> Structure:
        """The headings, tables, code and lists."""
        return Structure(self.corpus)

    @cached_property
    def stretches(self) -> "Stretches":
        """The corpus as the built-in encoder reads it."""
        from gistline.index.stretches import Stretches

        return Stretches(self.corpus, self.structure, self.vectors)

    def is_read(self, found: "Relevance", scores: Floats, languages: Container[str]) -> bool:
        """Whether there is work for the encoder: the query and the best-scored sentence are in some languages."""
        if not len(scores) or not len(found.query.keywords) or found.language not in languages:
            return False
        best = self.corpus.sentence_documents[scores.argmax()]
        return self.corpus.languages[best] in languages and len(self.stretches) > 0

    @cached_property
    def _sentence_vectors(self) -> Floats:
        return self.vectors.units(np.arange(len(self.corpus)), len(self.corpus))

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.corpus, np.diff(self._postings[1]))

    @cached_property
    def _postings(self) -> tuple[Ints, Ints]:
        return postings(self.corpus.terms, np.arange(len(self.corpus.terms)), len(self.corpus.first_tokens))


class Hits:
    """Where some keywords stand, and so how far each part of the corpus bears on them."""

    def __init__(self, corpus: Corpus, tokens: Ints, keywords: Ints, strengths: Floats, best: Floats) -> None:
        """Each hit is a token, its keyword and its strength. The strongest come last."""
        self.corpus = corpus
        self._tokens, self._keywords, self._strengths = tokens, keywords, strengths
        self._sentences = corpus.token_sentences[tokens]
        self.best = best
        """Each keyword's strongest match anywhere."""
        self.frequencies = np.bincount(keywords, strengths, len(best))
        """How often each keyword occurs. A loose match counts as a part of one."""
        frequencies = self.frequencies / np.maximum(best, 1e-9)
        self.idf: Floats = np.log((len(corpus) + 1) / (np.minimum(frequencies, len(corpus)) + 0.5), dtype=np.float32)
        """Each keyword's inverse document frequency, with sentences for documents."""
        self.bears = bool(best.max(initial=0) >= CLOSE)
        """Whether anything in the corpus bears on the query."""
        weights = self.idf * (best > 0) * self.bears
        self.weights: Floats = weights / max(weights.sum(), 1e-9)
        """Each keyword's share of the query, which is its share of the IDF. One that matches nothing has none."""

    @cached_property
    def held(self) -> Floats:
        """Each keyword's strongest match in each sentence."""
        held = np.zeros((len(self.best), len(self.corpus)), np.float32)
        # Where an index repeats, the last value put there stays.
        held[self._keywords, self._sentences] = self._strengths
        return held

    @cached_property
    def tokens(self) -> Ints:
        """The tokens that match a keyword, in order."""
        return np.unique(self._tokens[self._strengths >= SHOWN])

    @cached_property
    def terms(self) -> Ints:
        """Their terms, each once."""
        return np.unique(self.corpus.terms[self.tokens])

    @cached_property
    def own(self) -> Floats:
        """The share of the query that each sentence's own words cover."""
        return self._weighted(self.held)

    @cached_property
    def sentences(self) -> Floats:
        """The share of the query that each sentence covers, helped by its neighbours and its document."""
        documents = self.corpus.sentence_documents
        covered = IN_DOCUMENT * np.minimum(self.counts(documents, len(self.corpus.documents)), 1)[:, documents]
        np.maximum(covered, self.held, out=covered)
        for step, share in NEARBY.items():
            shares = share * (np.roll(documents, -step) == documents)
            shares[slice(-step, None) if step > 0 else slice(-step)] = 0
            np.maximum(covered, np.roll(self.held, -step, 1) * shares, out=covered)
        return self._weighted(covered)

    def _weighted(self, values: Floats) -> Floats:
        """The sum over the keywords. Unlike BLAS, einsum adds in one order on any number of cores."""
        sums: Floats = np.einsum("k,kn->n", self.weights, values)
        return sums

    def counts(self, units: Ints, count: int, least: float = 0) -> Floats:
        """How often each keyword is in each unit, by its matches of at least some strength."""
        cells = self._keywords * (count + 1) + units[self._sentences] + 1
        counts = np.bincount(cells, self._strengths * (self._strengths >= least), len(self.best) * (count + 1)).astype(
            np.float32
        )
        return counts.reshape(-1, count + 1)[:, 1:]

    def units(self, units: Ints, count: int) -> Floats:
        """BM25, from 0 to 1, for units such as paragraphs or rows. `units` gives each sentence's, or -1 for none."""
        lengths = np.bincount(units + 1, self.corpus.lengths, count + 1)[1:]
        return self._weighted(saturated(self.counts(units, count, SHOWN), lengths))


class Relevance(Hits):
    """The hits of a query's keywords."""

    def __init__(self, scorer: Scorer, query: Query, matches: Matches, closeness: Floats | None) -> None:
        self.query, self.meanings, self.language = query, matches.meanings, matches.language
        self.foreign = self.language not in scorer.corpus.distinct_languages
        """The query is in none of the corpus's languages."""
        self.strengths = strengths = matches.strengths
        """How well each term stands for each keyword, from 0 to 1."""
        cells = np.flatnonzero(strengths > 0)
        cells = cells[strengths.take(cells).argsort(kind="stable")]
        keywords, terms = np.divmod(cells, max(strengths.shape[1], 1))
        tokens, counts = scorer.occurrences(terms)
        values, best = strengths.take(cells).repeat(counts), strengths.max(1, initial=0)
        super().__init__(scorer.corpus, tokens, keywords.repeat(counts), values, best)
        self.closeness = closeness
        """How close each sentence is to the query in meaning, from 0 to 1. It is None if only words were matched."""
        if closeness is not None:
            self.bears |= bool(closeness.max() >= NEAR_IN_MEANING)
            self.own = self._with_model(self.own, closeness)
            self.sentences = self._with_model(self.sentences, closeness)

    def _with_model(self, by_words: Floats, closeness: Floats) -> Floats:
        return (1 - MODEL_SHARE) * by_words + MODEL_SHARE * self.bears * closeness

    def _closest(self, closeness: Floats, units: Ints, count: int) -> Floats:
        """Each unit's closest sentence, if that is near in meaning."""
        closest = np.zeros(count + 1, np.float32)
        np.maximum.at(closest, units + 1, closeness * (closeness >= NEAR_IN_MEANING))
        return closest[1:]

    def units(self, units: Ints, count: int) -> Floats:
        """As `Hits.units`, joined by closeness in meaning."""
        scores = super().units(units, count)
        return (
            scores if self.closeness is None else self._with_model(scores, self._closest(self.closeness, units, count))
        )

    @property
    def reason(self) -> str | None:
        """What to tell the user if nothing bears on the query."""
        return None if self.bears else f"Nothing here is about “{self.query.text}”."

    def about(self, units: Ints, count: int) -> Mask:
        """Whether each unit is about the query.

        Here a keyword weighs by how much it says in ordinary text, since the subject's own name may be common here.
        """
        general = self.query.flags[self.query.keywords] & flags.WIDE_STOP != 0
        weights = (self.weights > 0) * self.meanings.idf**2 * np.where(general, GENERAL_WORD, 1)
        covered = weights @ np.minimum(self.counts(units, count, SHOWN) / STRONGEST_LOOSE, 1)
        about: Mask = (covered > 0) & (covered >= ABOUT * covered.max(initial=0))
        return about if self.closeness is None else about | (self._closest(self.closeness, units, count) > 0)


def saturated(counts: Floats, lengths: Floats | Ints) -> Floats:
    """BM25's term frequency part, from 0 to 1, for counts of keywords in units of some lengths."""
    parts: Floats = counts / (counts + K1 * (1 - B + B * len(lengths) / max(lengths.sum(), 1) * lengths))
    return parts
