"""The one scorer of passages against a query, for questions, searches and every `query=`."""

from functools import cached_property

import numpy as np

from gistline.index.matching import Matcher
from gistline.index.query import Query, read_query
from gistline.index.spelling import ranges
from gistline.index.structure import Structure
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

K1, B = 1.2, 0.6
"""BM25's saturation and length normalization (Robertson and Zaragoza, 2009)."""
NEARBY = {-2: 0.35, -1: 0.6, 1: 0.6, 2: 0.35}
"""What a keyword counts for a sentence when it lies so many sentences away."""
IN_DOCUMENT = 0.2
"""What it counts from anywhere else in the document."""
CLOSE = 0.5
"""The least strength at which a term is shown as a match, and at which it makes the corpus bear on the query."""
ABOUT = 0.6
"""A unit is about a query if it covers this much of what the best unit covers."""


class Scorer:
    """Scores one corpus, of one source, against any number of queries. It may be used from several threads."""

    def __init__(self, corpus: Corpus, vectors: object = None) -> None:
        self.corpus = corpus
        self._matcher = Matcher(corpus, vectors)

    def match(self, query: str) -> "Relevance":
        """Find a query's keywords in the corpus."""
        read = read_query(self.corpus, query)
        return Relevance(self, read, self._matcher.strengths(read))

    def occurrences(self, terms: Ints) -> tuple[Ints, Ints]:
        """The tokens of some terms, one term after another, and how many each has."""
        tokens, starts, counts = self._postings
        return tokens[ranges(starts[terms], counts[terms])], counts[terms]

    @cached_property
    def structure(self) -> Structure:
        """The headings, tables, code and lists."""
        return Structure(self.corpus)

    @cached_property
    def _postings(self) -> tuple[Ints, Ints, Ints]:
        terms = self.corpus.terms
        keys = terms.astype(np.int64) << 32
        keys |= np.arange(len(terms))
        keys.sort()
        counts = np.bincount(terms)
        return keys.astype(np.int32), counts.cumsum() - counts, counts


class Relevance:
    """How far each part of a corpus bears on one query. A keyword's share of the query is its share of the IDF."""

    def __init__(self, scorer: Scorer, query: Query, strengths: Floats) -> None:
        self.corpus, self.query = scorer.corpus, query
        self.strengths = strengths
        """How well each term stands for each keyword, from 0 to 1."""
        cells = np.flatnonzero(strengths > 0)
        values = strengths.take(cells)
        order = values.argsort(kind="stable")
        keywords, terms = np.divmod(cells[order], max(strengths.shape[1], 1))
        self._tokens, counts = scorer.occurrences(terms)
        self._keywords, self._strengths = keywords.repeat(counts), values[order].repeat(counts)
        self._sentences = self.corpus.token_sentences[self._tokens]

        self.held = np.zeros((len(strengths), len(self.corpus)), np.float32)
        """Each keyword's strongest match in each sentence."""
        # Where an index repeats, the last value put there stays, and the strongest come last.
        self.held[self._keywords, self._sentences] = self._strengths
        self.best: Floats = strengths.max(1, initial=0)
        """Each keyword's strongest match anywhere."""
        holders = self.held.sum(1) / np.maximum(self.best, 1e-9)
        self.idf: Floats = np.log((len(self.corpus) + 1) / (holders + 0.5))
        """Each keyword's, over sentences."""
        weights = self.idf * (self.best > 0)
        self.weights: Floats = weights / max(weights.sum(), 1e-9)
        """Each keyword's share of the query. One that matches nothing has none."""
        self.bears = bool(self.best.max(initial=0) >= CLOSE)
        """Whether anything in the corpus bears on the query."""
        if not self.bears:
            self.weights[:] = 0

    @property
    def reason(self) -> str | None:
        """What to tell the user if nothing bears on the query."""
        return None if self.bears else f"Nothing here is about “{self.query.text}”."

    @cached_property
    def tokens(self) -> Ints:
        """The tokens that match a keyword, in order."""
        return np.unique(self._tokens[self._strengths >= CLOSE])

    @cached_property
    def terms(self) -> Ints:
        """Their terms, each once."""
        return np.unique(self.corpus.terms[self.tokens])

    @cached_property
    def own(self) -> Floats:
        """The share of the query that each sentence's own words cover."""
        return self.weights @ self.held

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
        return self.weights @ covered

    def counts(self, units: Ints, count: int) -> Floats:
        """How often each keyword is in each unit. A loose match counts as a part of one."""
        cells = self._keywords * (count + 1) + units[self._sentences] + 1
        counts = np.bincount(cells, self._strengths, len(self.held) * (count + 1)).astype(np.float32)
        return counts.reshape(-1, count + 1)[:, 1:]

    def units(self, units: Ints, count: int) -> Floats:
        """BM25, from 0 to 1, for units such as paragraphs or rows. `units` gives each sentence's, or -1 for none."""
        lengths = np.bincount(units + 1, self.corpus.lengths, count + 1)[1:]
        return self.weights @ saturated(self.counts(units, count), lengths)

    def about(self, units: Ints, count: int) -> Mask:
        """Whether each unit is about the query."""
        covered = self.weights @ np.minimum(self.counts(units, count), 1)
        about: Mask = (covered > 0) & (covered >= ABOUT * covered.max(initial=0))
        return about


def saturated(counts: Floats, lengths: Floats | Ints) -> Floats:
    """BM25's term frequency part, from 0 to 1, for counts of keywords in units of some lengths."""
    parts: Floats = counts / (counts + K1 * (1 - B + B * len(lengths) / max(lengths.sum(), 1) * lengths))
    return parts
