"""What could be quoted for an item of business: single sentences, and motions with their outcomes."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from gistline.minutes.judges import ACTION, DECISION, INFORMATION, MOTION, OUTCOME, PROCEDURE, ROLES, TALK
from gistline.minutes.marks import Judged, Role, says
from gistline.minutes.outline import Stretch
from gistline.text import flags, layout
from gistline.text.corpus import Corpus

_ROLE_WORTH = np.zeros(len(ROLES))
_ROLE_WORTH[[DECISION, ACTION, INFORMATION, MOTION, TALK]] = 1, 0.75, 0.5, 0.3, 0.02
"""What a sentence is worth as a quote for each thing that it may do."""
_UNMARKED = 0.6
"""The most that it is worth for any of them if it has no mark."""
_MOTION_REACH = 10
"""An outcome is of a motion within this many sentences before it, since a roll call may come between."""
_FULL_LENGTH = 8
"""In words. A shorter sentence loses worth in proportion, unless it is a decision."""
_LONG = 45
"""In words. A longer statement loses worth in proportion."""
_CLOSING = 12
"""An item's last sentences, where it is settled. A decision or an action before them is more often only talk of one."""
_UNCLEAR = 0.4
"""What a statement keeps for that, and for asking, giving a link, or referring to what is not quoted with it."""
_LINK = re.compile(r"https?://\S+\s+[^\s(]")
"""A link in mid-sentence, which stands for words that the reader needs."""
_POINTS_AWAY = re.compile(r"(?i)\b(?:do (?:that|this|so)\W*$|(?:the|as|see) (?:\w+ )?(?:above|below)\b)")
_FAILED = re.compile(r"\b(?:not|lost|fail\w*|defeat\w*|rejected|denied|withdr\w+|fell|died|tabled|tied?)\b", re.I)


class Statement(NamedTuple):
    """A sentence, or a few that must be read together, such as a motion and its outcome."""

    first: int
    last: int
    role: Role
    worth: float


def statements_of(corpus: Corpus, stretch: Stretch, judged: Mapping[int, Judged]) -> list[Statement]:
    """An item's statements, in order. No two overlap."""
    found: list[Statement] = []
    body, settled = stretch.body, 0
    for place, sentence in enumerate(body):
        role = judged[sentence].role
        if role == OUTCOME:
            if not says(judged[sentence].text, OUTCOME):
                continue
            pending = body[max(place - _MOTION_REACH, settled) : place]
            decisions = list(_decisions(corpus, pending, sentence, judged))
            if not (decisions or found or settled) and stretch.title and not _is_furniture(corpus, sentence):
                decisions = [Statement(sentence, sentence, "decided", _UNCLEAR)]
            for decision in decisions:
                found = [*(each for each in found if not _overlap(each, decision)), decision]
            settled = place + 1 if decisions else settled
        elif role != PROCEDURE and _is_quotable(corpus, sentence, role, is_titled=stretch.title is not None):
            statement = _single(corpus, judged[sentence], may_lean=place > 0 and body[place - 1] == sentence - 1)
            if statement.role and place < len(body) - _CLOSING:
                statement = statement._replace(worth=statement.worth * _UNCLEAR)
            if found and _overlap(found[-1], statement):
                earlier = found.pop()
                statement = statement._replace(first=earlier.first, role=earlier.role or statement.role)
            found.append(statement)
    return sorted(found)


def _overlap(one: Statement, other: Statement) -> bool:
    return one.first <= other.last and other.first <= one.last


def _is_furniture(corpus: Corpus, sentence: int) -> bool:
    return corpus.furniture is not None and bool(corpus.furniture.item(sentence))


def _is_quotable(corpus: Corpus, sentence: int, role: int, *, is_titled: bool) -> bool:
    """Decisions, actions and an item's row of a table are often too terse to pass for prose."""
    is_business = role in (DECISION, ACTION) or (is_titled and corpus.kinds.item(sentence) == layout.MATTER)
    return not _is_furniture(corpus, sentence) if is_business else not corpus.noise.item(sentence)


def _single(corpus: Corpus, judged: Judged, *, may_lean: bool) -> Statement:
    sentence, role = judged.text.sentence, judged.mark
    words, text = corpus.words.item(sentence), corpus.sentence_text(sentence)
    length = (1 if role == "decided" else min(words / _FULL_LENGTH, 1)) / max(words / _LONG, 1)
    worth = judged.chances @ np.minimum(_ROLE_WORTH, 1 if role else _UNMARKED) * length
    first, refers = sentence, corpus.needs_previous_sentence.item(sentence)
    if refers and role and may_lean and not corpus.opens_paragraph.item(sentence):
        first, refers = sentence - 1, False
    asks = corpus.gaps.item(corpus.sentence_bounds.item(sentence + 1)) & flags.QUESTION
    is_unclear = refers or asks or text.endswith((":", ",", "-")) or _LINK.search(text)
    is_unclear = is_unclear or (first == sentence and _POINTS_AWAY.search(text))
    return Statement(first, sentence, role, float(worth * (_UNCLEAR if is_unclear else 1)))


def _decisions(corpus: Corpus, pending: list[int], outcome: int, judged: Mapping[int, Judged]) -> Iterator[Statement]:
    """What an outcome settles: the last motion before it, or each clause of that.

    A motion that failed is always quoted through to its outcome. One that was carried is, if that is short.
    """
    moved = [each for each in pending if judged[each].role in (MOTION, DECISION)]
    if not moved or _is_furniture(corpus, moved[-1]):
        return
    clauses = [moved[-1]]
    while clauses[0] - 1 in moved and corpus.kinds.item(clauses[0]) == layout.ITEM:
        clauses.insert(0, clauses[0] - 1)
    # What does not call itself a motion is taken for one only if nothing stands between it and the outcome.
    is_moved = any(says(judged[each].text, role) for each in clauses for role in (MOTION, DECISION))
    if not is_moved and any(judged[each].role != PROCEDURE for each in pending if each > moved[-1]):
        return
    has_failed = _FAILED.search(corpus.sentence_text(outcome))
    if has_failed or (clauses[0] + 1 == outcome and corpus.words[clauses[0] : outcome + 1].sum() <= _LONG):
        yield Statement(clauses[0], outcome, "decided", 1.0)
    else:
        yield from (Statement(each, each, "decided", 1.0) for each in clauses if corpus.words.item(each) > 2)
