"""Guessing whether a collection is feedback: many people's short answers, each of which may raise several themes."""

import re
from collections.abc import Sequence

import numpy as np

from gistline.document import Document
from gistline.support.arrays import Floats
from gistline.text import flags, layout
from gistline.text.corpus import Corpus

_FEWEST = 3
_MANY = 12
_VERY_MANY = 200

# The share of a collection's words that are "I", "you" and the like.
_SOME_PERSONAL = 0.008
_PERSONAL = 0.02

# The median length in words under which texts are taken for answers, by how much else points that way.
_PERSONAL_WORDS = 250
_ROW_WORDS = 60
_UNTITLED_WORDS = 40
_IMPERSONAL_WORDS = 18
_FEW_TEXTS_WORDS = 14

_OPENING = 600  # characters
_OWN_VOICE = 0.25  # of the rows; trackers and reviews have 0.4 or more, and news about 0.1
_FEEDBACK_COLUMN = re.compile(
    r"(?<![a-z])(?:ticket|priority|assignee|severity|rating|stars|review|complaint|feedback)", re.I
)
_NEWS_COLUMN = re.compile(r"headline|byline|article|publisher|publication|newspaper|outlet", re.I)
_QUOTATION = re.compile(r"[\"“„«「][^\"“”„«»「」]{1,600}[\"“”»」]|(?<!\w)['‘]\w[^\n]{1,600}?['’](?!\w)")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Ii]ch|[Mm]eine?|[Jj]e|[Jj](?=['’])|[Mm]on|[Yy]o|[Mm]is?)\b|我(?![们們国國])")


def is_feedback(corpus: Corpus, sizes: Floats) -> bool:
    """Whether a corpus reads as feedback, given the lengths of its documents that are not blank."""
    count, typical, personal = len(sizes), float(np.median(sizes)), (corpus.flags & flags.PERSONAL != 0).mean()
    documents = corpus.documents
    if count < _FEWEST or 2 * sum(bool(document.outlet) for document in documents) > len(documents):
        return False
    if 2 * sum(document.row is not None for document in documents) > len(documents):
        return _rows_are_feedback(documents, typical)
    if count < _MANY:
        return typical < _FEW_TEXTS_WORDS
    if personal > _PERSONAL:
        return typical < _PERSONAL_WORDS
    if 2 * np.count_nonzero(corpus.kinds == layout.HIDDEN) > len(documents):
        return False
    return typical < (_UNTITLED_WORDS if personal > _SOME_PERSONAL or count > _VERY_MANY else _IMPERSONAL_WORDS)


def _rows_are_feedback(rows: Sequence[Document], typical: float) -> bool:
    """A table's headers may tell. Long rows are feedback if many say "I" early on, which news only quotes."""
    headers = " ".join(rows[0].columns)
    if _FEEDBACK_COLUMN.search(headers):
        return True
    if typical < _ROW_WORDS and not _NEWS_COLUMN.search(headers):
        return True
    openings = (_QUOTATION.sub("", row.text)[:_OPENING] for row in rows)
    return sum(bool(_FIRST_PERSON.search(each)) for each in openings) > _OWN_VOICE * len(rows)
