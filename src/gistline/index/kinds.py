"""Guessing what a collection is: feedback, which is many people's short answers, or the minutes of meetings."""

import re
from collections.abc import Sequence

import numpy as np

from gistline.document import Document
from gistline.support.arrays import Floats
from gistline.text import flags, layout
from gistline.text.corpus import Corpus

_FEWEST = 3  # texts, under which nothing is feedback
_MANY = 12  # texts, under which only very short ones are
_VERY_MANY = 200  # texts, from which short ones are answers even if nobody says "I"

# The share of a collection's words that are "I", "you" and the like.
_SOME_PERSONAL = 0.008
_PERSONAL = 0.02

# The median length in words under which texts are taken for answers, by how much else points that way.
_PERSONAL_WORDS = 250
_ROW_WORDS = 60
_UNTITLED_WORDS = 40
_IMPERSONAL_WORDS = 18
_FEW_TEXTS_WORDS = 14

_OPENING = 600  # characters of a row, in which its writer would say "I"
_OWN_VOICE = 0.25  # of the rows; trackers and reviews have 0.4 or more, and news about 0.1
_FEEDBACK_COLUMN = re.compile(
    r"(?<![a-z])(?:ticket|priority|assignee|severity|rating|stars|review|complaint|feedback)", re.I
)
_NEWS_COLUMN = re.compile(r"headline|byline|article|publisher|publication|newspaper|outlet", re.I)
_QUOTATION = re.compile(r"[\"“„«「][^\"“”„«»「」]{1,600}[\"“”»」]|(?<!\w)['‘]\w[^\n]{1,600}?['’](?!\w)")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Ii]ch|[Mm]eine?|[Jj]e|[Jj](?=['’])|[Mm]on|[Yy]o|[Mm]is?)\b|我(?![们們国國])")

_LETTERHEAD = 250  # characters, within which minutes say that they are of a meeting
_OPENING_PAGE = 1500  # characters, within which they list who came
_PAGE = 4000  # characters at each end of a document, where its formalities are
_PROBED = 24  # documents, which are enough to tell
_MEETING = re.compile(r"(?:minutes|meetings?|mtg|agm|stand-?up|huddle|(?<![a-z])sync)(?![a-z])")
# A search skips ahead to a literal line break, where it would try "^" at every character.
_LINE_START = r"\n[\W\d]{0,12}(?:[ivx]{1,4}[.)] +|[a-z]\) +)?(?:\w+ ){0,2}?"
_LABEL_END = r"(?: \w+){0,3}[ *_]*(?:-\s|[–—:|(\r]|$)"
_ATTENDANCE, *_FORMALITIES = [
    re.compile(f"{_LINE_START}(?:{words}){_LABEL_END}", re.I | re.M)
    for words in (
        "present|attendees|attendance|attending|participants|roll call",
        "apologies|absent|regrets|excused",
        "call(?:ed)? to order|adjourn(?:ed|ment)|any other business|aob|matters arising|(?:old|new) business",
        "(?:previous|last|next) meeting|approval of (?:the )?minutes",
        "action items?|actions?|action points|decisions?|resolved",
    )
]
_FEWEST_SIGNS = 3
"""A formality is one sign of minutes. The attendance is two, and so is a name that speaks of a meeting."""


def is_minutes(corpus: Corpus) -> bool:
    """Whether most of a corpus's documents are minutes in English, which is what the judges of minutes read."""
    return look_like_minutes(corpus.documents) and 2 * corpus.languages.count("en") > len(corpus.documents)


def look_like_minutes(documents: Sequence[Document]) -> bool:
    """Whether most documents have the formalities of minutes, whatever their language."""
    probed = documents[:: len(documents) // _PROBED + 1]
    return 2 * sum(map(_is_of_a_meeting, probed)) > len(probed)


def _is_of_a_meeting(document: Document) -> bool:
    if document.row is not None or document.outlet:
        return False
    text = document.text
    named = _MEETING.search(f"{document.id} {document.title or ''} {text[:_LETTERHEAD]}".lower())
    attendance = _ATTENDANCE.search(f"\n{text[:_OPENING_PAGE]}")
    if not (named or attendance):
        return False
    ends = f"\n{text}" if len(text) <= 2 * _PAGE else f"\n{text[:_PAGE]}\n{text[-_PAGE:]}"
    others = sum(bool(pattern.search(ends)) for pattern in _FORMALITIES)
    return 2 * (bool(named) + bool(attendance)) + others >= _FEWEST_SIGNS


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
