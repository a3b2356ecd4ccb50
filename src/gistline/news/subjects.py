"""Which articles are about a subject that the user names."""

from typing import NamedTuple

import numpy as np

from gistline.index.core import Index
from gistline.index.units import Units
from gistline.meaning import reranker
from gistline.support.arrays import Mask

_SHORTLIST = 30  # articles that the reranker reads
_OPENING = 3  # an article's headline and first sentences, which say what it is about


class Subject(NamedTuple):
    units: Mask
    """Those that are about it."""
    sentences: Mask
    """Those that name it."""


def about(index: Index, units: Units, subject: str) -> Subject:
    """The units that hold the subject's words in a row, and those that the reranker finds relevant."""
    corpus, tokens = index.corpus, index.phrases.find(subject).tokens
    chosen = units.mask(units.holding(tokens))[:-1]
    scores = index.scorer.match(subject).units(units.of, len(units))
    shortlist = np.argsort(-scores, kind="stable")[: min(_SHORTLIST, np.count_nonzero(scores))]
    texts = [" ".join(map(corpus.sentence_text, range(*units.bounds[each])[:_OPENING])) for each in shortlist]
    chosen[shortlist] |= reranker.scores(subject, texts) > 0
    return Subject(chosen, np.bincount(corpus.token_sentences[tokens], minlength=len(corpus)) > 0)
