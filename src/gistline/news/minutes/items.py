"""Minutes as items of business, each with the statements that could be quoted for it."""

import re
from dataclasses import dataclass, field
from itertools import compress
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gistline.index.scoring import Relevance
from gistline.index.units import Units, runs
from gistline.news.minutes import judges
from gistline.news.minutes.judges import (
    ACTION,
    CONTAINER,
    DECISION,
    FORMALITY,
    INFORMATION,
    MOTION,
    NO_TITLE,
    OUTCOME,
    PART,
    PROCEDURE,
    SUBJECT,
    TALK,
    Judges,
)
from gistline.news.minutes.lines import UNMARKED, Head, Lines
from gistline.support.arrays import Mask
from gistline.text import flags, layout
from gistline.text.corpus import Corpus

Role = Literal["decided", "to do"] | None
_LIKELY = 0.5
_SURE = 0.85
"""The chance that a title needs to break into an item whose own title is set more prominently."""
_MOTION_REACH = 6
"""An outcome is of a motion within this many sentences before it."""
_LONGEST_STATEMENT = 70
"""In words. A motion is not quoted through to its outcome if that takes more."""
_ROLE_WORTH = np.zeros(len(judges.ROLES))
_ROLE_WORTH[[DECISION, ACTION, INFORMATION, MOTION, TALK]] = 1, 0.75, 0.45, 0.3, 0.02
"""What a sentence is worth as a quote for each thing that it may do."""
_FULL_LENGTH = 8
"""In words. A shorter sentence loses worth in proportion, unless it is sure to be a decision."""
_LONG = 35
"""In words. A longer statement loses worth in proportion."""
_UNCLEAR = 0.4
"""What a sentence keeps if it asks a question, or refers to one that is not quoted with it."""
_LINK = re.compile(r"https?://")


class Statement(NamedTuple):
    """A sentence, or a few that must be read together, such as a motion and its outcome."""

    first: int
    last: int
    role: Role
    worth: float


@dataclass
class Item:
    """What one meeting's minutes say under one title, or in one paragraph that has none."""

    document: int
    first: int
    """Its first sentence, which may be its title."""
    title: Head | None
    body: list[int] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)


class Minutes:
    """The items of a corpus that have anything to quote. Formalities and furniture are in none."""

    def __init__(self, corpus: Corpus, fitted: Judges) -> None:
        self.corpus, lines = corpus, Lines(corpus)
        heads, sentences = judges.encode(lines.heads, lines.sentences)
        places = [each.sentence for each in lines.sentences]
        self.vectors = np.zeros((len(corpus), sentences.vectors.shape[1]), np.float32)
        """Each sentence's meaning."""
        self.vectors[places] = sentences.vectors
        self._roles = np.zeros((len(corpus), len(judges.ROLES)))
        self._roles[places] = fitted.roles.chances(lines.sentences, sentences)
        self._titles: dict[int, tuple[Head, int, float]] = {}
        """For each sentence that opens on a title: its head, its kind and the chance that it is a title."""
        self.title_vectors = {}
        for head, chances, vector in zip(
            lines.heads, fitted.titles.chances(lines.heads, heads), heads.vectors, strict=True
        ):
            # What the format marks as a heading is a title of some kind.
            chance = 1.0 if head.level < UNMARKED and not head.run_in else 1 - chances[NO_TITLE]
            if head.text and chance > self._titles.get(head.sentence, (head, NO_TITLE, _LIKELY))[2]:
                self._titles[head.sentence] = head, int(chances[:NO_TITLE].argmax()), chance
                self.title_vectors[head.sentence] = vector
        items = self._divided(places, lines.opens_line)
        for item in items:
            item.statements = self._statements(item)
        self.items = [item for item in items if item.statements]
        self.by_start = {item.first: item for item in self.items}

    def _divided(self, sentences: list[int], opens_line: set[int]) -> list[Item]:
        """A subject's title opens an item. Outside one, each paragraph is an item of its own."""
        items: list[Item] = []
        current: Item | None = None
        formality: Head | None = None
        for sentence in sentences:
            document = self.corpus.sentence_documents.item(sentence)
            if self.corpus.kinds.item(sentence - 1) == layout.HIDDEN or sentence in self.corpus.document_bounds:
                current = formality = None
            if sentence in opens_line:
                formality = None if formality and formality.run_in else formality
                current = current if current and current.title else None
            head, kind = self._title_at(sentence, current)
            if kind in (SUBJECT, CONTAINER, FORMALITY):
                current, formality = None, head if kind == FORMALITY else None
            if kind == SUBJECT:
                items.append(current := Item(document, sentence, head))
            if (head and not head.run_in) or (formality and self._roles[sentence, PROCEDURE] > 1 - _SURE):
                continue
            if current is None:
                items.append(current := Item(document, sentence, None))
            current.body.append(sentence)
        return items

    def _title_at(self, sentence: int, current: Item | None) -> tuple[Head | None, int]:
        """The title that a sentence opens on and its kind, as the item that it would end bears on them."""
        if sentence not in self._titles:
            return None, NO_TITLE
        head, kind, chance = self._titles[sentence]
        if not (current and current.title):
            return head, kind
        is_within = head.level > current.title.level or (head.run_in and not current.title.run_in)
        if kind == PART:
            # "Actions" is part of an item if each item has it, and otherwise gathers the whole meeting's.
            return head, PART if is_within or head.run_in or "recurs" in head.features else CONTAINER
        if not is_within:
            return head, kind
        if kind != SUBJECT or "recurs" in head.features:
            return head, PART
        return (head, kind) if chance >= _SURE or not current.body else (None, NO_TITLE)

    def _statements(self, item: Item) -> list[Statement]:
        found: list[Statement] = []
        for place, sentence in enumerate(item.body):
            role = self._roles[sentence].argmax()
            if role == OUTCOME:
                if decision := self._decided(item, place):
                    found = [*(each for each in found if each.last < decision.first), decision]
            elif role != PROCEDURE and self._is_quotable(sentence):
                found.append(self._statement(item, sentence))
        return found

    def _is_quotable(self, sentence: int) -> bool:
        corpus = self.corpus
        if corpus.furniture is not None and corpus.furniture.item(sentence):
            return False
        is_business = self._roles[sentence].argmax() in (DECISION, ACTION)
        return is_business or not corpus.noise.item(sentence)

    def _statement(self, item: Item, sentence: int) -> Statement:
        corpus, chances = self.corpus, self._roles[sentence]
        words, text = corpus.words.item(sentence), corpus.sentence_text(sentence)
        worth = chances @ _ROLE_WORTH * max(min(words / _FULL_LENGTH, 1), chances[DECISION]) / max(words / _LONG, 1)
        role: Role = "decided" if chances[DECISION] > _LIKELY else "to do" if chances[ACTION] > _LIKELY else None
        first, refers = sentence, corpus.needs_previous_sentence.item(sentence)
        if refers and role and sentence - 1 in item.body and not corpus.opens_paragraph.item(sentence):
            first, refers = sentence - 1, False
        asks = corpus.gaps.item(corpus.sentence_bounds.item(sentence + 1)) & flags.QUESTION
        is_unclear = refers or asks or text.endswith((":", ",")) or _LINK.search(text)
        return Statement(first, sentence, role, float(worth * (_UNCLEAR if is_unclear else 1)))

    def _decided(self, item: Item, place: int) -> Statement | None:
        """The decision that an outcome completes: from the motion before it, or alone if a title says what of."""
        outcome, before = item.body[place], item.body[max(place - _MOTION_REACH, 0) : place]
        worth = self._roles[outcome, [OUTCOME, DECISION]].sum()
        earlier = [at for at, each in enumerate(before) if self._roles[each].argmax() == OUTCOME]
        if before := before[earlier[-1] + 1 :] if earlier else before:
            motion = max(reversed(before), key=lambda each: self._roles[each, [MOTION, DECISION]].sum())
            role = self._roles[motion].argmax()
            if role == PROCEDURE and item.title is None:
                return None
            if role in (MOTION, DECISION) or (role != PROCEDURE and motion == outcome - 1):
                if self.corpus.furniture is not None and self.corpus.furniture.item(motion):
                    return None
                if self.corpus.words[motion : outcome + 1].sum() <= _LONGEST_STATEMENT:
                    return Statement(motion, outcome, "decided", float(worth))
        if item.title and (self.corpus.furniture is None or not self.corpus.furniture.item(outcome)):
            return Statement(outcome, outcome, "decided", float(worth * _UNCLEAR))
        return None


_READ: WeakKeyDictionary[Corpus, Minutes] = WeakKeyDictionary()


def minutes_of(corpus: Corpus) -> Minutes:
    """A corpus's minutes, which are read once."""
    if corpus not in _READ:
        _READ[corpus] = Minutes(corpus, judges.fitted())
    return _READ[corpus]


def wanted(minutes: Minutes, documents: Mask, relevance: Relevance | None, seen: Mask | None = None) -> list[Item]:
    """Some documents' items that are about the query, if there is one, and have a statement that is not `seen`."""
    items = [item for item in minutes.items if documents.item(item.document)]
    if seen is not None:
        items = [item for item in items if not all(seen.item(each.first) for each in item.statements)]
    if relevance and items:
        items = list(compress(items, relevance.about(units_of(minutes.corpus, items).of, len(items))))
    return items


def units_of(corpus: Corpus, items: list[Item]) -> Units:
    """Each item as a unit, its title included."""
    opens, kept = np.zeros((2, len(corpus)), np.bool_)
    for item in items:
        opens[item.first] = kept[item.first : item.body[-1] + 1] = True
    return runs(corpus, opens, kept)
