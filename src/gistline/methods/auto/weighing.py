"""What each word and word pair is worth to a summary."""

from typing import NamedTuple

import numpy as np

from gistline.methods.auto.features import Features
from gistline.methods.auto.model import Model
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints

WORD_WORTH = 0.15
"""What a single word is worth beside a pair."""
OFF_QUERY = 0.25
"""How much of its worth a sentence keeps when neither it nor its neighbours match the query."""


class Worth(NamedTuple):
    """Each token stands for two concepts, its pair and its word, which lie side by side in the first two arrays."""

    concepts: Ints
    weights: Floats
    sentences: Floats
    """Each sentence's total, before any of it is covered."""
    uncovered: Floats
    """How much of each concept is still to be said. Choosing sentences uses it up."""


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
    if features.relevance is not None:
        focus = np.maximum(features.relevance[0], 0.6 * features.relevance[1]) ** 0.5
        weights *= (OFF_QUERY + (1 - OFF_QUERY) * focus).repeat(corpus.lengths)[:, None]
    totals = np.add.reduceat(weights.ravel(), 2 * corpus.sentence_bounds[:-1])
    return Worth(concepts.ravel(), weights.ravel(), totals, np.ones(terms + len(pairs), np.float32))
