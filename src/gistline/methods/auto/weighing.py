"""What each word and word pair is worth to a summary."""

from typing import NamedTuple

import numpy as np

from gistline.methods.auto.features import Features
from gistline.methods.auto.query import Match
from gistline.methods.auto.model import Model
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

WORD_WORTH = 0.1
"""What a single word is worth beside a pair."""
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


def weigh(corpus: Corpus, model: Model, query: str | None = None) -> Worth:
    """Weigh every concept of a corpus that has at least one sentence."""
    features = Features(corpus, model.priors, query)
    chances = [model.chances(*block) for block in features.blocks()]
    pairs, words = chances[0] if len(chances) == 1 else np.concatenate(chances, axis=1)
    terms = len(corpus.first_tokens)
    concepts, weights = np.empty((len(pairs), 2), np.int64), np.empty((len(pairs), 2), np.float32)
    np.add(features.pairs, terms, out=concepts[:, 0])
    concepts[:, 1] = corpus.terms
    weights[:, 0] = pairs
    np.multiply(words, WORD_WORTH, out=weights[:, 1])
    weights[features.repeats] = 0
    if not corpus.text.isascii() and (corpus.marks & flags.UNSPACED).any():
        sizes = np.minimum(corpus.token_ends - corpus.token_starts, 4)
        weights *= np.where(corpus.flags & flags.UNSPACED, sizes, 1)[:, None]
    needed = None
    if features.match:
        focus, needed = _focus(corpus, features.match)
        weights *= focus.repeat(corpus.lengths)[:, None]
    bounds = corpus.sentence_bounds << 1
    totals = np.add.reduceat(weights.ravel(), bounds[:-1])
    return Worth(concepts.ravel(), weights.ravel(), bounds, totals, np.ones(terms + len(pairs), np.float32), needed)


def _focus(corpus: Corpus, match: Match) -> tuple[Floats, Mask]:
    """How much of its worth each sentence keeps under a query, and `Worth.needed`."""
    own, near = match.scales[:2]
    focus = np.maximum(own, 0.12 * near)
    # The sentence that a match leans on comes in with it.
    np.maximum(focus[:-1], own[1:] * corpus.leans[1:], out=focus[:-1])
    floor = np.clip((match.terms / LONG_QUERY) ** 2, 0.02, 1)
    return floor + (1 - floor) * focus, own > 2 * match.best_of(own * ~(corpus.leans | corpus.noise))
