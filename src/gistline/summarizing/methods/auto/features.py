"""What the model is told of each token and sentence. Matrices have a row a feature.

No value depends on another source in the corpus, so many sources can be measured at once.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gistline.summarizing.methods.auto.model import Priors, pair_buckets
from gistline.summarizing.methods.auto.query import NEIGHBOURHOODS, Focus
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags, layout
from gistline.text.corpus import Corpus

# A token's rows describe the next token's term, then its own term, then its pair.
_COUNT, _LEAD, _IDF, _PRIOR, _KEY, _SPREAD, _TITLE, _QUERY, _TERM_CONSTANT, _TERM_ROWS = range(10)
_OWN = _TITLE
TOKEN_CONSTANT = _OWN + _TERM_CONSTANT
_PAIR_PRIOR, _CONTEXT_PRIOR, _FIRST_USE, _PAIR_COUNT, _PAIR_SPREAD, _TOKEN_ROWS = range(
    TOKEN_CONSTANT + 1, TOKEN_CONSTANT + 7
)

# A sentence's rows start with means over its tokens: of their rows from _OWN on, and of their counts. The model also
# sees each row's mean over the source, which tells it what kind of text this is.
CONSTANT = _TERM_CONSTANT
_MARKS = np.array(
    [
        *(flags.QUOTE, flags.QUESTION, flags.COLON, flags.BRACKET, flags.TERMINAL, flags.AMOUNT),
        *(flags.PERSONAL, flags.UNSPACED, flags.CONCLUDES, flags.FORMULAIC),
    ]
)[:, None]
_COUNTS = _TOKEN_ROWS - _OWN
_MARKED = _COUNTS + flags.SYMBOLS
_OPENS = _MARKED + len(_MARKS)
_LENGTH, _POSITION, _EARLINESS, _LATENESS, _DOCUMENTS, _MATCH = range(_OPENS + 1, _OPENS + 7)
_ROWS = _MATCH + len(NEIGHBOURHOODS) + 2

_BLOCK = 3072
"""Tokens are measured about this many at a time, so that their rows stay in the processor's cache."""
_MOST_KEPT = 1 << 16
"""The rows of more tokens than this are made twice rather than kept."""
_ONE = np.array(1, np.float32)


class Features:
    """The measurements of a corpus. A pair is a token with the one after it, or a sentence's last with itself."""

    def __init__(self, corpus: Corpus, priors: Priors, focus: Focus | None = None) -> None:
        self._corpus, self._priors, self._focus = corpus, priors, focus
        self._several = len(corpus.documents) >= len(corpus.source_bounds)
        self.lasts = corpus.sentence_bounds[1:] - 1
        """Each sentence's last token."""
        self._nexts = np.empty_like(corpus.terms)
        self._nexts[:-1] = corpus.terms[1:]
        self._nexts[self.lasts] = corpus.terms[self.lasts]
        self._sentences = self._measure_sentences()
        self.earliness = self._sentences[_EARLINESS]
        """1 / n for the nth sentence of prose in its document."""
        self._terms = self._measure_terms()
        self.pairs, self.repeats, self._pairs = self._measure_pairs()
        """Each token's pair, numbered from 0; and the tokens whose pair came earlier in the same sentence."""

    def _measure_sentences(self) -> Floats:
        """The rows that do not come from the tokens' rows. `blocks` finishes them."""
        corpus = self._corpus
        table = np.zeros((2 * _ROWS, len(corpus)), np.float32)
        table[_COUNTS:_MARKED] = corpus.counts.T[: flags.SYMBOLS]
        table[_MARKED:_OPENS] = (corpus.marks & _MARKS).astype(np.bool_)
        table[_OPENS], table[_LENGTH] = corpus.opens_paragraph, corpus.lengths
        prose = position = np.add.accumulate(~corpus.noise, dtype=np.int64)
        total = prose.item(-1)
        if len(corpus.documents) > 1:
            reached = np.append(0, prose)[corpus.document_bounds]
            position, total = prose - reached[corpus.sentence_documents], reached[corpus.sentence_documents + 1]
        table[_POSITION:_LATENESS], table[_LATENESS] = np.maximum(position, 1), total + 3 - prose
        np.reciprocal(table[_EARLINESS:_DOCUMENTS], out=table[_EARLINESS:_DOCUMENTS])
        if self._several:
            table[_DOCUMENTS] = np.log(self._source_sizes())[corpus.sentence_documents]
        if self._focus:
            table[_MATCH : _ROWS - 1], table[_ROWS - 1] = self._focus.scales, _ONE
        return table

    def _source_sizes(self) -> Ints:
        """For each document, how many its source has."""
        sizes = np.diff(self._corpus.source_bounds)
        return sizes.repeat(sizes)

    def _measure_terms(self) -> Floats:
        corpus = self._corpus
        terms = corpus.terms
        table = np.zeros((_TERM_ROWS, len(corpus.first_tokens)), np.float32)
        table[_COUNT], table[_LEAD] = np.bincount(terms), np.bincount(terms, self.earliness.repeat(corpus.lengths))
        np.log(table[:_IDF], out=table[:_IDF])
        self._priors.words.take(corpus.word_classes, axis=1, out=table[_IDF:_KEY], mode="clip")
        table[_IDF][(corpus.term_flags & flags.STOP).nonzero()] = 0
        np.multiply(table[_COUNT], table[_IDF], out=table[_KEY])
        table[_TERM_CONSTANT] = _ONE
        if corpus.titled:
            titles = terms[(corpus.kinds == layout.HIDDEN).repeat(corpus.lengths)]
            table[_TITLE, titles] = table[_IDF, titles]
        if self._several:
            table[_SPREAD] = self._spread(*_sorted_by(terms.copy())) * (table[_IDF] + 0.2)
        if self._focus:
            table[_QUERY] = self._focus.terms
        return table

    def _measure_pairs(self) -> tuple[Ints, Ints, Floats]:
        """`pairs`, `repeats`, and each token's rows from _FIRST_USE on."""
        corpus = self._corpus
        pairs = corpus.terms * len(corpus.first_tokens)
        pairs += self._nexts
        order, fresh = _sorted_by(pairs)
        starts = fresh.nonzero()[0]
        counts = starts[1:] - starts[:-1]
        pairs[order] = np.arange(len(counts)).repeat(counts)
        table = np.zeros((_TOKEN_ROWS - _FIRST_USE, len(pairs)), np.float32)
        table[0][corpus.first_tokens] = self._terms[_KEY]
        np.log(counts.astype(np.float32)).take(pairs, out=table[1], mode="clip")
        if self._several:
            table[2] = self._spread(order, fresh)[pairs]
        sentences = corpus.token_sentences[order]
        return pairs, order[1:][(sentences[1:] == sentences[:-1]) > fresh[1:-1]], table

    def _spread(self, order: Ints, fresh: Mask) -> Floats:
        """For each group of tokens, the share of its source's other documents that hold one."""
        documents = self._corpus.sentence_documents[self._corpus.token_sentences[order]]
        moved = np.append(False, documents[1:] != documents[:-1]) > fresh[:-1]
        starts = fresh.nonzero()[0][:-1]
        return np.add.reduceat(moved, starts, dtype=np.int64) / self._source_sizes()[documents[starts]]

    def _tokens(self, first: int, last: int) -> Floats:
        """The rows of the tokens of a run of sentences."""
        bounds, classes = self._corpus.sentence_bounds, self._corpus.word_classes
        run = slice(bounds.item(first), bounds.item(last))
        terms, nexts = self._corpus.terms[run], self._nexts[run]
        tokens = np.empty((_TOKEN_ROWS, len(terms)), np.float32)
        self._terms[:_OWN].take(nexts, axis=1, out=tokens[:_OWN], mode="clip")
        self._terms.take(terms, axis=1, out=tokens[_OWN:_PAIR_PRIOR], mode="clip")
        tokens[_PAIR_PRIOR:_FIRST_USE] = self._priors.pairs.take(pair_buckets(classes[terms], classes[nexts]), axis=0).T
        tokens[_FIRST_USE:] = self._pairs[:, run]
        return tokens

    def blocks(self) -> Iterator[tuple[Floats, Floats, Ints]]:
        """The features of runs of sentences, in order: the tokens', the sentences', and the sentences' lengths."""
        corpus, table = self._corpus, self._sentences
        bounds = corpus.sentence_bounds
        total = bounds.item(-1)
        cuts = bounds.searchsorted(np.arange(0, total, _BLOCK)).tolist() if total > 2 * _BLOCK else [0]
        runs = list(pairwise(dict.fromkeys([*cuts, len(corpus)])))
        kept: list[Floats | None] = []
        for first, last in runs:
            tokens = self._tokens(first, last)
            firsts = bounds[first:last] - bounds[first] if first else bounds[:last]
            np.add.reduceat(tokens[_OWN:], firsts, axis=1, out=table[:_COUNTS, first:last])
            kept.append(tokens if total <= _MOST_KEPT else None)
        table[:_MARKED] /= table[_LENGTH]
        np.log(table[_LENGTH:_EARLINESS], out=table[_LENGTH:_EARLINESS])
        for first, last in pairwise(dict.fromkeys(map(corpus.document_bounds.item, corpus.source_bounds))):
            table[_ROWS:, first:last] = np.add.reduce(table[:_ROWS, first:last], 1, keepdims=True) / (last - first)
        for (first, last), own in zip(runs, kept, strict=True):
            yield self._tokens(first, last) if own is None else own, table[:, first:last], corpus.lengths[first:last]


def _sorted_by(keys: Ints) -> tuple[Ints, Mask]:
    """The tokens in order of key and then of place; and where in that order a key starts, or the last ends.

    It overwrites `keys`. The key is packed with the place, because sorting plain numbers is far quicker than
    a stable argsort.
    """
    # A key's top bits fall off only past a million terms, where merging two rare pairs changes nothing that shows.
    size = 1 << len(keys).bit_length()
    keys *= size
    keys += np.arange(len(keys))
    keys.sort()
    order = keys & size - 1
    keys -= order
    fresh = np.empty(len(keys) + 1, np.bool_)
    fresh[0] = fresh[-1] = True
    np.not_equal(keys[1:], keys[:-1], out=fresh[1:-1])
    return order, fresh
