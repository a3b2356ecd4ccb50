"""What each word and word pair is worth to a summary."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gistline.summarizing.methods.auto.emphasis import Emphasis, emphasize
from gistline.summarizing.methods.auto.features import Features
from gistline.summarizing.methods.auto.model import Model
from gistline.summarizing.methods.auto.query import Focus
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags
from gistline.text.corpus import Corpus

PADDING = 4
"""Words added to each sentence's length, so that a scrap does not win on one good word."""
WORD_WORTH = np.array(0.07, np.float32)
"""What a single word is worth beside a pair."""
ANSWER_WORDS = 60
"""Documents that average fewer words than this are short answers or reviews."""
THEME_WORTH = 8
"""Among documents that average under ANSWER_WORDS, a content word is worth this many times more. Short answers share
few word pairs, and what a reader wants of them is each common theme once."""
CHARACTER_WORTH = 0.375
"""What a character is worth beside a word, so that Chinese and English news score alike in one source."""


class Worth(NamedTuple):
    """Each token stands for two concepts, its pair and its word, which lie side by side in the first two arrays."""

    concepts: Ints
    weights: Floats
    bounds: Ints
    """Where each sentence starts in those."""
    emphasis: Emphasis
    waiting: Mask
    """The sentences that may be taken only after the one before them."""

    def densities(self, corpus: Corpus, span: slice) -> Floats:
        """Some sentences' weights for their lengths, without their emphasis."""
        bounds = self.bounds[span.start : span.stop + 1]
        sums = np.add.reduceat(self.weights[bounds[0] : bounds[-1]], bounds[:-1] - bounds[0])
        densities: Floats = sums / (corpus.words[span] + PADDING)
        return densities


def weigh(corpus: Corpus, model: Model, focus: Focus | None = None, novelty: Floats | None = None) -> Worth:
    """Weigh every concept of a corpus that has at least one sentence. `novelty` is a factor for each term."""
    features = Features(corpus, model.priors, focus)
    parts = [model.chances(*block) for block in features.blocks()]
    weights = parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)
    # Fitting with partial credit flattens the chances, so they are raised to the power of 1.25.
    weights *= np.sqrt(np.sqrt(weights))
    pairs, words = weights[0], weights[1]
    words *= WORD_WORTH
    pairs[features.lasts] = 0
    if len(features.repeats):
        pairs[features.repeats] = words[features.repeats] = 0
    if not corpus.text.isascii() and np.count_nonzero(corpus.marks & flags.UNSPACED):
        weights *= _by_character(corpus)
    if len(corpus.documents) > 2:
        _favour_themes(corpus, words)
    if novelty is not None:
        weights *= novelty[corpus.terms]
    # Pairs count back from the end of the concepts, so that they and the terms need no offset.
    concepts, side_by_side = np.empty(2 * len(words), np.int64), np.empty(2 * len(words), np.float32)
    np.invert(features.pairs, out=concepts[::2])
    concepts[1::2] = corpus.terms
    side_by_side[::2], side_by_side[1::2] = pairs, words
    # Under a query the reader says what matters, and a sentence that alone answers it need not wait.
    emphasis = Emphasis(focus.factors()) if focus else emphasize(corpus, features.earliness)
    waiting = corpus.needs_previous_sentence & ~focus.needed() if focus else corpus.needs_previous_sentence
    return Worth(concepts, side_by_side, corpus.sentence_bounds + corpus.sentence_bounds, emphasis, waiting)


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
