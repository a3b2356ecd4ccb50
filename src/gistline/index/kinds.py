"""Guessing whether a collection is feedback: many people's short answers, each of which may raise several themes."""

import numpy as np

from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats

_FEWEST = 3
_MANY = 12
_VERY_MANY = 200

# The share of a collection's words that are "I", "you" and the like.
_SOME_PERSONAL = 0.008
_PERSONAL_ROWS = 0.015
_PERSONAL = 0.02

# The median length in words under which texts are taken for answers, by how much else points that way.
_PERSONAL_ROW_WORDS = 500
_PERSONAL_WORDS = 250
_ROW_WORDS = 60
_UNTITLED_WORDS = 40
_IMPERSONAL_WORDS = 18
_FEW_TEXTS_WORDS = 14


def personal_share(corpus: Corpus) -> float:
    """The share of the words that are "I", "you" and the like."""
    return float((corpus.flags & flags.PERSONAL != 0).mean())


def is_feedback(corpus: Corpus, sizes: Floats) -> bool:
    """Whether a corpus reads as feedback, given the lengths of its documents that are not blank."""
    count, typical, personal = len(sizes), float(np.median(sizes)), personal_share(corpus)
    documents = corpus.documents
    if count < _FEWEST or 2 * sum(bool(document.outlet) for document in documents) > len(documents):
        return False
    if 2 * sum(document.row is not None for document in documents) > len(documents):
        return typical < (_PERSONAL_ROW_WORDS if personal > _PERSONAL_ROWS and count >= _MANY else _ROW_WORDS)
    if count < _MANY:
        return typical < _FEW_TEXTS_WORDS
    if personal > _PERSONAL:
        return typical < _PERSONAL_WORDS
    if 2 * np.count_nonzero(corpus.kinds == layout.HIDDEN) > len(documents):
        return False
    return typical < (_UNTITLED_WORDS if personal > _SOME_PERSONAL or count > _VERY_MANY else _IMPERSONAL_WORDS)
