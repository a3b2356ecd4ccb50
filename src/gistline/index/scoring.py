"""The one scorer of passages against a query, for questions, searches and every `query=`."""

from functools import cached_property

import numpy as np

from gistline.index.query import Query, read_query
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

K1, B = 1.2, 0.6
"""BM25's saturation and length normalization (Robertson and Zaragoza, 2009)."""
NEARBY = np.array([0.35, 0.6, 1, 0.6, 0.35], np.float32)
"""What a keyword counts for a sentence, from two sentences before it to two after."""
IN_DOCUMENT = 0.2
ABOUT = 0.6
"""A unit is about a query if it covers this much of what the best unit covers."""


class Scorer:
    """Scores one corpus, of one source, against any number of queries. It may be used from several threads."""

    def __init__(self, corpus: Corpus, vectors: object = None) -> None:
        self.corpus = corpus

    def match(self, query: str) -> "Relevance":
        """Find a query's keywords in the corpus."""
        read = read_query(self.corpus, query)
        exact = read.terms[:, read.keywords]
        keywords, terms = (exact >= 0).nonzero()[1], exact[exact >= 0]
        return Relevance(self, read, keywords, terms, np.ones(len(terms), np.float32))

    @cached_property
    def postings(self) -> tuple[Ints, Ints]:
        """Every token, term by term, and where each term's start."""
        terms = self.corpus.terms
        keys = terms << 32 | np.arange(len(terms))
        keys.sort()
        return keys.astype(np.int32), np.append(0, np.bincount(terms).cumsum())


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The numbers of some ranges, one range after another."""
    numbers: Ints = (starts - lengths.cumsum() + lengths).repeat(lengths)
    return numbers + np.arange(len(numbers))


class Relevance:
    """How far each part of a corpus bears on one query. A keyword's weight is its share of the query's IDF."""

    def __init__(self, scorer: Scorer, query: Query, keywords: Ints, terms: Ints, strengths: Floats) -> None:
        self.corpus, self.query = scorer.corpus, query
        self.terms = np.unique(terms)
        tokens, bounds = scorer.postings
        counts = bounds[terms + 1] - bounds[terms]
        self._tokens = tokens[ranges(bounds[terms], counts)]
        self._keywords, self._strengths = keywords.repeat(counts), strengths.repeat(counts)
        self._sentences = self.corpus.token_sentences[self._tokens]
        self.held = np.zeros((len(self.corpus), len(query.keywords)), np.float32)
        self.held[self._sentences, self._keywords] = self._strengths
        self.weights = self._weights(self.held)
        self.bears = bool(len(terms))
        self.reason = None if self.bears else f"Nothing here is about “{query.text}”."

    def _weights(self, held: Floats) -> Floats:
        frequencies = held.sum(0)
        idf = np.log((len(held) + 1) / (frequencies + 0.5)) * (frequencies > 0)
        weights: Floats = idf / max(idf.sum(), 1e-9)
        return weights

    @cached_property
    def tokens(self) -> Ints:
        """The tokens that matched, in order."""
        return np.unique(self._tokens)

    @cached_property
    def own(self) -> Floats:
        """The share of the query that each sentence's own words cover."""
        return self.held @ self.weights

    @cached_property
    def sentences(self) -> Floats:
        """The share of the query that each sentence covers, helped by its neighbours and its document."""
        documents = self.corpus.sentence_documents
        covered = IN_DOCUMENT * np.minimum(self._counts(documents, len(self.corpus.documents)), 1)[documents]
        for step, share in enumerate(NEARBY, -2):
            places = (np.arange(len(documents)) + step).clip(0, len(documents) - 1)
            np.maximum(covered, self.held[places] * (share * (documents[places] == documents))[:, None], out=covered)
        return covered @ self.weights

    def _counts(self, units: Ints, count: int) -> Floats:
        width = self.held.shape[1]
        cells = (units[self._sentences] + 1) * width + self._keywords
        return np.bincount(cells, self._strengths, (count + 1) * width).reshape(count + 1, width)[1:]

    def units(self, units: Ints, count: int) -> Floats:
        """BM25, from 0 to 1, for units such as paragraphs or rows. `units` gives each sentence's, or -1 for none."""
        counts, lengths = self._counts(units, count), np.bincount(units + 1, self.corpus.lengths, count + 1)[1:]
        norms = K1 * (1 - B + B * lengths * count / max(lengths.sum(), 1))
        return counts / (counts + norms[:, None]) @ self.weights

    def about(self, units: Ints, count: int) -> Mask:
        """Whether each unit is about the query."""
        covered = np.minimum(self._counts(units, count), 1) @ self.weights
        return (covered > 0) & (covered >= ABOUT * covered.max(initial=0))
