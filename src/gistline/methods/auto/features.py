"""What the model is told of each token and sentence. Matrices have a row a feature.

No value depends on another source in the corpus, so many sources can be measured at once.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gistline.methods.auto.model import Priors, pair_buckets
from gistline.methods.auto.query import Match
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

_COUNT, _LEAD, _TITLE, _SPREAD, _KEY, _QUERY, _RARITY, _WORD_PRIOR, _CONTENT, _TERM_ROWS = range(10)
_PAIR_COUNT, _PAIR_LEAD, _PAIR_SPREAD, _PAIR_SEEN, _PAIR_PRIOR, _NEW_KEY, _OWN_ROWS = range(_TERM_ROWS, _TERM_ROWS + 7)
_MARKS = np.array(
    [flags.QUOTE, flags.QUESTION, flags.PERSONAL, flags.TERMINAL, flags.UNSPACED, flags.BRACKET], np.int32
)
_BLOCK = 4096
"""Tokens are measured about this many at a time, so that memory stays small."""


class Features:
    """The measurements of a corpus. A pair is a token with the one after it."""

    def __init__(self, corpus: Corpus, priors: Priors, query: str | None = None) -> None:
        self._corpus, self._priors = corpus, priors
        self._lasts = corpus.sentence_bounds[1:] - 1
        self._firsts = corpus.document_bounds[corpus.source_bounds]
        self._sizes = self._firsts[1:] - self._firsts[:-1]
        self._documents = np.diff(corpus.source_bounds) if len(corpus.documents) > len(self._sizes) else None

        prose = np.concatenate(((0,), (~corpus.noise).cumsum()))
        before = prose[corpus.document_bounds]
        self._position = prose[:-1] - before[corpus.sentence_documents]
        self._extent = (before[1:] - before[:-1])[corpus.sentence_documents]
        self._earliness = 1 / (self._position + 1)

        earliness = self._earliness.repeat(corpus.lengths)
        self._terms = self._measure_terms(earliness)
        self.pairs, self.repeats, self._pairs = self._measure_pairs(earliness)
        """Each token's pair, numbered from 0; and the tokens whose pair came earlier in the same sentence."""
        self.match = Match(corpus, query) if query else None
        if self.match:
            self._terms[_QUERY] = self.match.weights
        self._sentences = self._measure_sentences()

    def _measure_terms(self, earliness: Floats) -> Floats:
        corpus = self._corpus
        terms = corpus.terms
        table = np.zeros((_TERM_ROWS, len(corpus.first_tokens)), np.float32)
        table[_COUNT] = np.bincount(terms)
        table[_LEAD] = np.bincount(terms, earliness)
        titles = (corpus.kinds == layout.HIDDEN).repeat(corpus.lengths) if corpus.titled else None
        if titles is not None:
            table[_TITLE] = np.bincount(terms[titles], minlength=table.shape[1])
        if self._documents is not None:
            order, fresh = _sorted_by(terms)
            table[_SPREAD, terms[order[fresh]]] = self._spread(order, fresh)
        np.log1p(table[:_SPREAD], out=table[:_SPREAD])
        table[_RARITY:_CONTENT] = self._priors.words.take(corpus.ranks, axis=1)
        np.multiply(table[_RARITY], corpus.flags[corpus.first_tokens] & flags.STOP == 0, out=table[_CONTENT])
        np.multiply(table[_COUNT] - 0.69, table[_CONTENT], out=table[_KEY])
        return table

    def _measure_pairs(self, earliness: Floats) -> tuple[Ints, Ints, Floats]:
        terms = self._corpus.terms
        keys = terms << 31
        keys[:-1] += terms[1:]
        keys[self._lasts] = ~self._lasts
        order, fresh = _sorted_by(keys)
        numbers = fresh.cumsum() - 1
        pairs = np.empty_like(numbers)
        pairs[order] = numbers
        sentences = self._corpus.token_sentences[order]
        again = (sentences[1:] == sentences[:-1]) > fresh[1:]
        table = np.zeros((3, numbers[-1] + 1), np.float32)
        table[0] = np.bincount(numbers)
        table[1] = np.bincount(pairs, earliness)
        if self._documents is not None:
            table[2] = self._spread(order, fresh)
        np.log1p(table[:2], out=table[:2])
        return pairs, order[1:][again], table

    def _spread(self, order: Ints, fresh: Mask) -> Floats:
        """For each group of tokens, the share of its source's other documents that hold one."""
        assert self._documents is not None
        documents = self._corpus.sentence_documents[self._corpus.token_sentences[order]]
        moved = np.concatenate(((False,), documents[1:] != documents[:-1])) > fresh
        starts = fresh.nonzero()[0]
        return (
            np.add.reduceat(moved, starts, dtype=np.int64) / self._documents.repeat(self._documents)[documents[starts]]
        )

    def _by_source(self, operation: np.ufunc, rows: Floats) -> Floats:
        reduced: Floats = operation.reduceat(rows, np.minimum(self._firsts[:-1], rows.shape[1] - 1), axis=1)
        return reduced

    def _measure_sentences(self) -> Floats:
        corpus = self._corpus
        table = np.zeros((_OWN_ROWS + 34, len(corpus)), np.float32)
        style, overall, place, size, query = _OWN_ROWS, _OWN_ROWS + 11, _OWN_ROWS + 22, _OWN_ROWS + 26, _OWN_ROWS + 29
        table[style : style + 6] = corpus.marks & _MARKS[:, None] != 0
        table[style + 6 : style + 9] = corpus.counts.T[flags.STOPS : flags.UPPERS + 1] / corpus.lengths
        table[style + 8] = corpus.counts[:, flags.NUMBERS] / corpus.lengths
        table[style + 9] = corpus.opens_paragraph
        table[style + 10] = np.log(corpus.lengths)
        table[overall:place] = (self._by_source(np.add, table[style:overall]) / np.maximum(self._sizes, 1)).repeat(
            self._sizes, axis=1
        )
        table[place] = self._earliness
        table[place + 1] = self._position / (self._extent + 1)
        table[place + 2] = self._position
        table[place + 3] = self._extent
        table[size] = self._sizes.repeat(self._sizes)
        if self._documents is not None:
            table[size + 1] = (self._documents - 1).repeat(self._sizes)
            table[size + 2] = corpus.sentence_documents - np.repeat(corpus.source_bounds[:-1], self._sizes)
        np.log1p(np.minimum(table[place + 2 : query], _LARGEST), out=table[place + 2 : query])
        if self.match:
            table[query : query + 4] = self.match.scales
            table[query + 4] = 1
        return table

    def blocks(self) -> Iterator[tuple[Floats, Floats, Ints]]:
        """The features of runs of sentences, in order: the tokens', the sentences', and the sentences' lengths."""
        bounds = self._corpus.sentence_bounds
        total = bounds.item(-1)
        cuts = bounds.searchsorted(np.arange(0, total, _BLOCK)).tolist() if total > _BLOCK else [0]
        for first, last in pairwise(dict.fromkeys([*cuts, len(bounds) - 1])):
            start, lengths = bounds.item(first), self._corpus.lengths[first:last]
            tokens = self._measure_tokens(start, bounds.item(last), self._lasts[first:last] - start)
            sentences = self._sentences[:, first:last]
            sums = np.add.reduceat(tokens[:_OWN_ROWS], bounds[first:last] - start, axis=1)
            np.divide(sums, lengths + 2, out=sentences[:_OWN_ROWS])
            yield tokens, sentences, lengths

    def _measure_tokens(self, start: int, end: int, lasts: Ints) -> Floats:
        corpus = self._corpus
        terms = corpus.terms[start:end]
        table = np.empty((_OWN_ROWS + _TERM_ROWS + 2, end - start), np.float32)
        self._terms.take(terms, axis=1, out=table[:_TERM_ROWS], mode="wrap")
        self._pairs.take(self.pairs[start:end], axis=1, out=table[_PAIR_COUNT:_PAIR_SEEN], mode="wrap")
        ranks = corpus.ranks[terms]
        table[_PAIR_SEEN:_NEW_KEY, :-1] = self._priors.pairs.take(pair_buckets(ranks[:-1], ranks[1:]), axis=1)
        np.multiply(table[_KEY], corpus.first_tokens[terms] == np.arange(start, end), out=table[_NEW_KEY])
        table[_OWN_ROWS:-2, :-1] = table[:_TERM_ROWS, 1:]
        table[-2] = corpus.flags[start:end] & flags.CAPITAL
        table[-1] = corpus.gaps[start + 1 : end + 1] & flags.SPACE != 0
        # A sentence's last word starts no pair.
        table[_PAIR_SEEN:, lasts] = 0
        return table


_LARGEST = np.array([[1500], [1500], [1500], [30], [30]], np.float32)
"""Positions and sizes are held to the range of the training data."""


def _sorted_by(keys: Ints) -> tuple[Ints, Mask]:
    """The tokens in order of key and then of place, and where in that order a new key starts.

    A hash of the key is packed with the place, because sorting plain numbers is far quicker than a stable argsort.
    """
    bits = len(keys).bit_length()
    packed = keys * 0x1E3779B97F4A7C15 & -1 << bits | np.arange(len(keys))
    packed.sort()
    hashes = packed >> bits
    fresh = np.empty(len(keys), np.bool_)
    fresh[0] = True
    np.not_equal(hashes[1:], hashes[:-1], out=fresh[1:])
    return packed & (1 << bits) - 1, fresh
