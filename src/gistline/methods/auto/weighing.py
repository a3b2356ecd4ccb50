"""What each word and word pair is worth to a summary."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gistline.methods.auto.features import Features
from gistline.methods.auto.model import Model
from gistline.methods.auto.query import Match
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

ANSWER_WORDS = 60
THEME_WORTH = 8
"""Among documents that average under ANSWER_WORDS, a content word is worth this many times more. Short answers share
few word pairs, and what a reader wants of them is each common theme once."""
CHARACTER_WORTH = 0.375
"""What a character is worth beside a word, so that Chinese and English news score alike in one source."""
LONG_QUERY = 8
"""The model learned from queries of about this many content words. A shorter one narrows the summary further."""


class Worth(NamedTuple):
    """Each token stands for two concepts, its pair and its word, which lie side by side in the first two arrays."""

    concepts: Ints
    weights: Floats
    bounds: Ints
    """Where each sentence starts in those."""
    sentences: Floats
    """Each sentence's total, before any of it is covered."""
    uncovered: Floats
    """How much of each concept is still to be said. Choosing sentences uses it up."""
    needed: Mask | None
    """The sentences that match the query clearly better than any that stands on its own."""


def weigh(corpus: Corpus, model: Model, query: str | None = None, novelty: Floats | None = None) -> Worth:
    """Weigh every concept of a corpus that has at least one sentence."""
    features = Features(corpus, model.priors, query)
    parts = [model.worth(*block) for block in features.blocks()]
    weights = parts[0] if len(parts) == 1 else np.concatenate(parts)
    by_token, tokens = weights.reshape(-1, 2), len(features.pairs)
    concepts = np.empty(2 * tokens, np.int64)
    concepts[::2], concepts[1::2] = features.pairs + tokens, corpus.terms
    if len(features.repeats):
        by_token[features.repeats] = 0
    if not corpus.text.isascii() and np.count_nonzero(corpus.marks & flags.UNSPACED):
        weights *= _by_character(corpus).repeat(2)
    if len(corpus.documents) > 2:
        _favour_themes(corpus, by_token[:, 1])
    if novelty is not None:
        weights *= novelty[corpus.terms].repeat(2)
    needed = None
    if features.match:
        focus, needed = _focus(corpus, features.match)
        weights *= focus.repeat(2 * corpus.lengths)
    bounds = corpus.sentence_bounds + corpus.sentence_bounds
    return Worth(
        concepts, weights, bounds, np.add.reduceat(weights, bounds[:-1]), np.ones(2 * tokens, np.float32), needed
    )


def _by_character(corpus: Corpus) -> Floats:
    """A factor for each token. In unspaced scripts, the model gives a chance for each character of a word."""
    sizes = np.where(corpus.flags & flags.UNSPACED, np.minimum(corpus.token_ends - corpus.token_starts, 4), 1)
    unspaced = corpus.marks & flags.UNSPACED != 0
    unspaced |= np.array([code in ("zh", "ja", "th") for code in corpus.languages])[corpus.sentence_documents]
    factors: Floats = sizes * np.where(unspaced, CHARACTER_WORTH, 1).repeat(corpus.lengths)
    return factors


def _favour_themes(corpus: Corpus, words: Floats) -> None:
    for low, high in pairwise(corpus.source_bounds):
        if high - low > 2:
            start, end = corpus.sentence_bounds[corpus.document_bounds[[low, high]]]
            if end - start < ANSWER_WORDS * (high - low):
                words[start:end][corpus.flags[start:end] & flags.WIDE_STOP == 0] *= THEME_WORTH


def _focus(corpus: Corpus, match: Match) -> tuple[Floats, Mask]:
    """How much of its worth each sentence keeps under a query, and `Worth.needed`."""
    own, near = match.scales[:2]
    focus = np.maximum(own, 0.12 * near)
    # The sentence that a match refers to comes in with it.
    np.maximum(focus[:-1], 0.4 * own[1:] * corpus.needs_previous_sentence[1:], out=focus[:-1])
    floor = np.clip((match.terms / LONG_QUERY) ** 2, 0.02, 1)
    return floor + (1 - floor) * focus, own > 2 * match.best_of(own * ~(corpus.needs_previous_sentence | corpus.noise))
