"""The fitted judge of English sentences: which are furniture, which inform when read alone, and which state a rule.

It is a logistic model of a sentence's words, its shape and its place. `training/sentences` fits it.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.summarizing.methods.auto.model import HASH_MULTIPLIER
from gistline.support.arrays import Floats, Ints
from gistline.text import flags, layout
from gistline.text.corpus import Corpus

PATH = Path(__file__).with_name("judge.npz")
BUCKET_BITS = 17
"""Features are hashed into this many bits. The labelled sentences have about as many features as there are buckets."""
_COMMON_WORDS = 300
"""In a pattern, words this common stand for themselves, and any other for its shape."""
_USUAL_LENGTH = 20
"""In tokens. Sums are scaled to this length by a square root, so that a long sentence is not judged harder."""
_OPENING_WORDS = 4
"""The subject is mostly among these, and it is the subject that refers back or names the document itself."""
_NEARBY = np.arange(-4, 5)[:, None]
"""In sentences. Prose with code or tables this near is mostly a worked example."""
_FEW_WORDS = 3
"""A sentence with only this many content words beyond the title's is halfway to saying nothing."""
_LENGTH_STEPS = np.array([6, 8, 10, 13, 16, 20, 26, 34, 45, 60])[:, None]
_SHAPE = flags.SHAPE | flags.UPPER
_WORD_KIND = _SHAPE | flags.STOP | flags.WIDE_STOP | flags.REFERS | flags.POINTS | flags.PERSONAL
_PUNCTUATION = (
    flags.QUOTE
    | flags.BRACKET
    | flags.COLON
    | flags.COMMA
    | flags.AMOUNT
    | flags.JOINER
    | flags.TERMINAL
    | flags.QUESTION
)
_BLOCK = 512
"""Sentences are judged this many at a time, so that their arrays stay in the processor's cache."""


class Verdicts(NamedTuple):
    """Each sentence's chances."""

    furniture: Floats
    """That it is there for form: a notice, a cross-reference, a citation, a greeting."""
    informative: Floats
    """That it tells the reader something, and is clear without its neighbours."""
    key: Floats
    """That it also states a purpose, a main finding or a decision."""
    rule: Floats
    """That it also says what must, should or may be done."""

    @classmethod
    def of(cls, logits: Floats) -> "Verdicts":
        return cls(*(1 + np.tanh(logits.T / 2)) / 2)


class Evidence(NamedTuple):
    """What the judge is told of some sentences. Each array has a row for each kind of feature."""

    tokens: Ints
    """Buckets, with a column for each token."""
    edges: Ints
    """Buckets of each sentence's opening and ending."""
    measures: Floats
    """Numbers. The first CONTEXT_MEASURES depend on the rest of the document."""
    lengths: Ints

    @property
    def scales(self) -> Floats:
        """What each of a sentence's tokens counts for."""
        scales: Floats = np.sqrt(_USUAL_LENGTH / self.lengths)
        return scales


CONTEXT_MEASURES = 12


class Judge(NamedTuple):
    """Weights, with a column for each verdict."""

    buckets: Floats
    measures: Floats

    def verdicts(self, corpus: Corpus, span: slice) -> Verdicts:
        """Judge the sentences of one source."""
        centralities = centralities_of(corpus, span)
        blocks = (slice(first, min(first + _BLOCK, span.stop)) for first in range(span.start, span.stop, _BLOCK))
        logits = np.concatenate([self.logits(evidence_of(corpus, block, centralities)) for block in blocks])
        return Verdicts.of(logits)

    def logits(self, evidence: Evidence) -> Floats:
        """A row for each sentence. BLAS is not used, since its sums depend on the processor."""
        by_token = self.buckets.take(evidence.tokens, axis=0).sum(axis=0)
        logits: Floats = np.add.reduceat(by_token, evidence.lengths.cumsum() - evidence.lengths)
        logits *= evidence.scales[:, None]
        logits += self.buckets.take(evidence.edges, axis=0).sum(axis=0)
        logits += np.einsum("ms,mv->sv", evidence.measures, self.measures)
        return logits


@cache
def shipped() -> Judge:
    """The judge in the package."""
    with np.load(PATH) as stored:
        return Judge(*(stored[name].astype(np.float32) for name in Judge._fields))


def centralities_of(corpus: Corpus, span: slice) -> Floats:
    """For each term, from 0 for a stop word or a word used once, to 1 for the content word that a source uses most."""
    terms = corpus.terms[corpus.sentence_bounds[span.start] : corpus.sentence_bounds[span.stop]]
    uses = np.bincount(terms, minlength=len(corpus.first_tokens)) * (corpus.term_flags & flags.STOP == 0)
    centralities: Floats = np.log(np.maximum(uses, 1)) / np.log(max(uses.max(), 2))
    return centralities


def evidence_of(corpus: Corpus, span: slice, centralities: Floats) -> Evidence:
    """The evidence on a run of sentences of one source."""
    bounds = corpus.sentence_bounds[span.start : span.stop + 1]
    start, end = bounds.item(0), bounds.item(-1)
    firsts, lasts = bounds[:-1] - start, bounds[1:] - start - 1
    words = corpus.word_classes.take(corpus.terms[start:end])
    kinds, after = corpus.flags[start:end] & _WORD_KIND, corpus.gaps[start + 1 : end + 1] & _PUNCTUATION
    patterns = np.where(words < _COMMON_WORDS, words, ~(kinds & _SHAPE))
    tokens = np.stack((words, kinds | after, _pairs(words, lasts), _pairs(patterns, lasts)), dtype=np.int64)

    opening = words[np.minimum(firsts + np.arange(_OPENING_WORDS)[:, None], lasts)]
    edges = np.vstack((opening, tokens[:, firsts], tokens[:2, lasts], after[lasts], kinds[firsts] & _SHAPE))
    # The opening words share one set of buckets, since their order matters little.
    edge_kinds = len(tokens) + np.arange(1 - _OPENING_WORDS, len(edges) + 1 - _OPENING_WORDS).clip(0)
    return Evidence(
        _hashed(tokens, np.arange(len(tokens))),
        _hashed(edges, edge_kinds),
        _measures(corpus, span, centralities),
        corpus.lengths[span],
    )


def _pairs(values: Ints, lasts: Ints) -> Ints:
    """A number for each token together with the next one of its sentence."""
    pairs = values << 16
    pairs[:-1] += values[1:]
    pairs[lasts] = (values[lasts] << 16) + (1 << 15)
    return pairs


def _hashed(values: Ints, kinds: Ints) -> Ints:
    """The bucket of each value, in rows of different kinds. It overwrites `values`."""
    values += kinds[:, None] << 40
    values *= HASH_MULTIPLIER
    values >>= 64 - BUCKET_BITS
    values &= (1 << BUCKET_BITS) - 1
    return values


def _measures(corpus: Corpus, span: slice, centralities: Floats) -> Floats:
    bounds, lengths = corpus.sentence_bounds[span.start : span.stop + 1], corpus.lengths[span]
    places = np.arange(span.start, span.stop)
    depths = places - corpus.document_bounds[corpus.sentence_documents[span]]
    leads = (depths == 0) | (corpus.kinds[places - 1] == layout.HEADING) | (corpus.kinds[places - 1] == layout.HIDDEN)
    tokens, firsts = slice(bounds[0], bounds[-1]), bounds[:-1] - bounds[0]
    by_token = centralities.take(corpus.terms[tokens])
    content = corpus.flags[tokens] & flags.WIDE_STOP == 0
    in_title = corpus.kinds[corpus.token_sentences[corpus.first_tokens[corpus.terms[tokens]]]] == layout.HIDDEN
    repeated, added = np.add.reduceat((content & in_title, content & ~in_title), firsts, axis=1, dtype=np.int64)
    nearby = (places + _NEARBY).clip(places - depths, corpus.document_bounds[corpus.sentence_documents[span] + 1] - 1)
    context = (
        corpus.opens_paragraph[span],
        corpus.opens_paragraph.take(places + 1, mode="wrap"),
        corpus.kinds[span] == layout.ITEM,
        leads,
        (corpus.gaps[bounds[:-1]] & flags.TERMINAL == 0) & ~leads,
        np.add.reduceat(by_token, firsts) / lengths,
        np.maximum.reduceat(by_token, firsts),
        repeated / (repeated + added + 1),
        _FEW_WORDS / (_FEW_WORDS + added),
        (corpus.kinds[nearby] == layout.MATTER).mean(axis=0),
        np.diff(corpus.first_tokens.searchsorted(bounds)) / lengths,
        10 / (10 + depths),
    )
    shares = corpus.counts[span].T[: flags.SYMBOLS + 1] / lengths
    return np.vstack((*context, shares, lengths < _LENGTH_STEPS, np.ones(len(lengths))), dtype=np.float32)
