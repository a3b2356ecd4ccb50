"""What the model is told of each token and sentence. Matrices have a row a feature.

No value depends on another source in the corpus, so many sources can be measured at once.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import log

import numpy as np

from gistline.methods.auto.model import Priors, pair_buckets
from gistline.methods.auto.query import Match
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

# A token's rows describe its term, then its pair, then the next token's term.
_COUNT, _LEAD, _RARITY, _PRIOR, _TITLE, _SPREAD, _QUERY, _KEY, _PAIR = range(9)
_PAIR_PRIOR, _NEXT = _PAIR + 3, _PAIR + 4
# A sentence's rows start with the means of its tokens' rows, up to _NEXT.
_MARKS = np.array([[flags.QUOTE], [flags.QUESTION], [flags.PERSONAL], [flags.UNSPACED]])
_STYLE = _NEXT
_STOPS, _OPENS, _LENGTH, _SOURCE_STYLE = range(_STYLE + len(_MARKS), _STYLE + len(_MARKS) + 4)
_SOURCE_SIZE = 2 * _SOURCE_STYLE - _STYLE
CONSTANT, EARLINESS, _POSITION, _DOCUMENTS, _DOCUMENT, _MATCH = range(_SOURCE_SIZE + 1, _SOURCE_SIZE + 7)
_ROWS = _MATCH + 5

# Sizes are held to the range of the training data.
_MOST_SENTENCES, _MOST_DOCUMENTS = 1500, 30
_BLOCK = 4096
"""Tokens are measured about this many at a time, so that memory stays small."""


class Features:
    """The measurements of a corpus. A pair is a token with the one after it."""

    def __init__(self, corpus: Corpus, priors: Priors, query: str | None = None) -> None:
        self._corpus, self._priors = corpus, priors
        self._lasts = corpus.sentence_bounds[1:] - 1
        self._several = len(corpus.documents) >= len(corpus.source_bounds)
        self.match = Match(corpus, query) if query else None

        # A sentence's position counts the prose before it in its document.
        position = (~corpus.noise).cumsum(dtype=np.float64)
        if len(corpus.documents) > 1:
            position -= np.append(0, position)[corpus.document_bounds[corpus.sentence_documents]]
        earliness = np.reciprocal(np.maximum(position, 1))
        self._sentences = self._measure_sentences(earliness)
        earliness = earliness.repeat(corpus.lengths)
        self._terms = self._measure_terms(earliness)
        self.pairs, self.repeats, self._pairs = self._measure_pairs(earliness)
        """Each token's pair, numbered from 0; and the tokens whose pair came earlier in the same sentence."""

    def _measure_terms(self, earliness: Floats) -> Floats:
        corpus = self._corpus
        terms = corpus.terms
        table = np.zeros((_PAIR, len(corpus.first_tokens)), np.float32)
        table[_COUNT], table[_LEAD] = np.bincount(terms), np.bincount(terms, earliness)
        np.log(table[:_RARITY], out=table[:_RARITY])
        self._priors.words.take(corpus.ranks, axis=1, out=table[_RARITY:_TITLE], mode="clip")
        table[_RARITY][(corpus.flags[corpus.first_tokens] & flags.STOP).nonzero()] = 0
        np.multiply(table[_COUNT], table[_RARITY], out=table[_KEY])
        if corpus.titled:
            titles = (corpus.kinds == layout.HIDDEN).repeat(corpus.lengths)
            table[_TITLE] = np.log1p(np.bincount(terms[titles], minlength=table.shape[1]))
        if self._several:
            table[_SPREAD] = self._spread(*_sorted_by(terms))
        if self.match:
            table[_QUERY] = self.match.weights
        return table

    def _measure_pairs(self, earliness: Floats) -> tuple[Ints, Ints, Floats]:
        terms = self._corpus.terms
        keys = terms * len(self._corpus.first_tokens)
        keys[:-1] += terms[1:]
        # A sentence's last word starts no pair, so it gets a key of its own.
        keys[self._lasts] = ~self._lasts
        order, fresh = _sorted_by(keys)
        starts = fresh.nonzero()[0]
        counts = starts[1:] - starts[:-1]
        pairs = np.empty(len(keys), np.int64)
        pairs[order] = np.arange(len(counts)).repeat(counts)
        table = np.zeros((3, len(counts)), np.float32)
        table[0], table[1] = counts, np.bincount(pairs, earliness)
        np.log(table[:2], out=table[:2])
        if self._several:
            table[2] = self._spread(order, fresh)
        sentences = self._corpus.token_sentences[order]
        return pairs, order[1:][(sentences[1:] == sentences[:-1]) > fresh[1:-1]], table

    def _spread(self, order: Ints, fresh: Mask) -> Floats:
        """For each group of tokens, the share of its source's other documents that hold one."""
        documents = self._corpus.sentence_documents[self._corpus.token_sentences[order]]
        moved = np.append(False, documents[1:] != documents[:-1]) > fresh[:-1]
        starts, sizes = fresh.nonzero()[0][:-1], np.diff(self._corpus.source_bounds)
        return np.add.reduceat(moved, starts, dtype=np.int64) / sizes.repeat(sizes)[documents[starts]]

    def _measure_sentences(self, earliness: Floats) -> Floats:
        corpus = self._corpus
        table = np.zeros((_ROWS, len(corpus)), np.float32)
        table[_STYLE:_STOPS] = (corpus.marks & _MARKS).astype(np.bool_)
        table[_STOPS], table[_OPENS], table[_LENGTH] = (
            corpus.counts[:, flags.STOPS],
            corpus.opens_paragraph,
            corpus.lengths,
        )
        table[_STOPS] /= table[_LENGTH]
        np.log(table[_LENGTH], out=table[_LENGTH])
        table[CONSTANT], table[EARLINESS] = 1, earliness
        table[_POSITION] = np.log(np.maximum(earliness, 1 / _MOST_SENTENCES))
        for low, high in pairwise(corpus.source_bounds):
            first, last = corpus.document_bounds.item(low), corpus.document_bounds.item(high)
            if size := last - first:
                own = table[:, first:last]
                own[_SOURCE_STYLE:_SOURCE_SIZE] = np.add.reduce(own[_STYLE:_SOURCE_STYLE], 1, keepdims=True) / size
                own[_SOURCE_SIZE] = log(min(size, _MOST_SENTENCES))
                if high - low > 1:
                    own[_DOCUMENTS] = log(min(high - low, _MOST_DOCUMENTS))
                    own[_DOCUMENT] = np.log1p(np.minimum(corpus.sentence_documents[first:last] - low, _MOST_DOCUMENTS))
        if self.match:
            table[_MATCH:-1], table[-1] = self.match.scales, self.match.terms > 0
        return table

    def blocks(self) -> Iterator[tuple[Floats, Floats, Ints]]:
        """The features of runs of sentences, in order: the tokens', the sentences', and the sentences' lengths."""
        bounds = self._corpus.sentence_bounds
        total = bounds.item(-1)
        cuts = bounds.searchsorted(np.arange(0, total, _BLOCK)).tolist() if total > 2 * _BLOCK else [0]
        for first, last in pairwise(dict.fromkeys([*cuts, len(bounds) - 1])):
            start, end = bounds.item(first), bounds.item(last)
            firsts, lasts = bounds[first:last], self._lasts[first:last]
            if start:
                firsts, lasts = firsts - start, lasts - start
            tokens = np.empty((_NEXT + _KEY, end - start), np.float32)
            terms = self._corpus.terms[start:end]
            self._terms.take(terms, axis=1, out=tokens[:_PAIR], mode="clip")
            self._pairs.take(self.pairs[start:end], axis=1, out=tokens[_PAIR:_PAIR_PRIOR], mode="clip")
            tokens[_NEXT:, :-1] = tokens[:_KEY, 1:]
            tokens[_PAIR_PRIOR, :-1] = self._priors.pairs[pair_buckets(self._corpus.ranks[terms])]
            tokens[_PAIR_PRIOR:, lasts] = _NO_WORD
            sentences, lengths = self._sentences[:, first:last], self._corpus.lengths[first:last]
            np.divide(np.add.reduceat(tokens[:_NEXT], firsts, axis=1), lengths, out=sentences[:_NEXT], dtype=np.float32)
            yield tokens, sentences, lengths


_NO_WORD = np.zeros((1 + _KEY, 1), np.float32)
"""The rows from _PAIR_PRIOR on for a sentence's last word, which a rarity that no word has gives away."""
_NO_WORD[1 + _RARITY] = -2


def _sorted_by(keys: Ints) -> tuple[Ints, Mask]:
    """The tokens in order of key and then of place; and where in that order a key starts, or the last one ends.

    The key is packed with the place, because sorting plain numbers is far quicker than a stable argsort.
    """
    # A key's top bits fall off only past a million terms, where merging two rare pairs changes nothing that shows.
    size = 1 << len(keys).bit_length()
    packed = keys * size
    packed += np.arange(len(keys))
    packed.sort()
    order = packed & size - 1
    packed -= order
    fresh = np.empty(len(keys) + 1, np.bool_)
    fresh[0] = fresh[-1] = True
    np.not_equal(packed[1:], packed[:-1], out=fresh[1:-1])
    return order, fresh
