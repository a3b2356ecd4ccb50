"""The default method."""

import numpy as np

from gistline.options import Options
from gistline.selection import Selection
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats


def sentence_scores(corpus: Corpus) -> Floats:
    """How well each sentence would serve in a summary of its source, word for word. Scores are above 0."""
    weights = np.log1p(np.bincount(corpus.terms))[corpus.terms] * ~corpus.stop
    position = np.arange(len(corpus)) - corpus.document_bounds[corpus.sentence_documents]
    scores: Floats = (np.add.reduceat(weights, corpus.sentence_bounds[:-1]) + 0.01) / (corpus.lengths + 5)
    return scores * (1 + 1 / (1 + position))


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the best sentences."""
    selection.take_best(sentence_scores(corpus))
