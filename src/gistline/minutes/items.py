"""Minutes as items of business, each with the statements that could be quoted for it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gistline.index.scoring import Relevance
from gistline.index.units import Units, runs
from gistline.minutes import judges, marks, outline
from gistline.minutes.judges import Judges
from gistline.minutes.lines import Head, Lines, Text
from gistline.minutes.statements import Statement, statements_of
from gistline.support.arrays import Floats, Mask
from gistline.text import exact
from gistline.text.corpus import Corpus

LEAST_WORTH = 0.25
"""An item is business only if it has a statement that is worth this much."""
_NAMES_SHARE = 0.6
"""A line of the attendance has this share of capitalised words."""
_ATTENDANCE = re.compile(
    r"(?:\w+ ){0,2}(?:present|attend(?:ees|ance|ing)|participants|here|apologies|absent|regrets)[*_]*(?::|$)", re.I
)
_TICKET = re.compile(r"\s*(?:[\[(]?#(\d+)[\])]?|(?<= )(\d{5,}))$")
_WORD = re.compile(r"[^\W\d_]+")


class Item(NamedTuple):
    """What one meeting's minutes say under one title, or in one paragraph that has none."""

    document: int
    first: int
    """Its first sentence, which may be its title."""
    title: Head | None
    body: list[int]
    statements: list[Statement]
    title_vector: Floats
    body_vector: Floats
    """The meanings of the two. The first is zero if there is no title."""
    alike: int = 1
    """How many of its meeting's items have the very same words under their titles, as a stock resolution has."""

    @property
    def name(self) -> str:
        """Its title, without the number of a ticket. Empty if it has none."""
        return _TICKET.sub("", self.title.text) if self.title else ""

    @property
    def ticket(self) -> str:
        """The number that its title ends on, as in "Drop 32-bit builds #2210". Empty if there is none."""
        found = _TICKET.search(self.title.text) if self.title else None
        return (found[1] or found[2]) if found else ""


class Minutes(NamedTuple):
    items: list[Item]
    """In order. Formalities and furniture are in none."""
    people: set[str]
    """The words of the names in the lists of attendance."""
    vectors: Floats
    """Each sentence's meaning."""


def read(corpus: Corpus, fitted: Judges) -> Minutes:
    """What some judges make of a corpus."""
    lines = Lines(corpus)
    of_heads, of_texts = judges.encode(lines.heads, lines.sentences)
    kinds = outline.in_series(corpus, lines.heads, fitted.titles.chances(lines.heads, of_heads))
    roles = np.zeros((len(corpus), len(judges.ROLES)))
    vectors = np.zeros((len(corpus), of_texts.vectors.shape[1]))
    sentences = [text.sentence for text in lines.sentences]
    roles[sentences], vectors[sentences] = fitted.roles.chances(lines.sentences, of_texts), of_texts.vectors
    title_vectors = dict(zip((head.text for head in lines.heads), of_heads.vectors, strict=True))
    heads, people, items = _by_document(corpus, lines.heads), _people(lines.sentences), []
    for document, places in _by_document(corpus, lines.sentences).items():
        titles = outline.titles_of([lines.heads[each] for each in heads[document]], kinds[heads[document]], people)
        own = [lines.sentences[each] for each in places]
        stretches, judged = outline.divided(own, titles, roles, people), marks.judged(own, roles)
        texts = [" ".join(map(corpus.sentence_text, stretch.body)) for stretch in stretches]
        uses = Counter(texts)
        for stretch, text in zip(stretches, texts, strict=True):
            title, body = stretch
            statements = statements_of(corpus, stretch, judged)
            if any(each.worth >= LEAST_WORTH for each in statements):
                said = exact.directions(vectors[body].sum(axis=0, keepdims=True))[0]
                named = title_vectors[title.text] if title else np.zeros_like(said)
                first = title.sentence if title else body[0]
                items.append(Item(document, first, title, body, statements, named, said, uses[text]))
    return Minutes(items, people, vectors.astype(np.float32))


def _by_document(corpus: Corpus, texts: Sequence[Head | Text]) -> dict[int, list[int]]:
    places = defaultdict(list)
    for place, text in enumerate(texts):
        places[corpus.sentence_documents.item(text.sentence)].append(place)
    return places


def _people(texts: Sequence[Text]) -> set[str]:
    people: set[str] = set()
    is_listing = False
    for _, text, features in texts:
        label = _ATTENDANCE.match(text)
        words = _WORD.findall(re.sub(r"\(.*?\)|@\w+", "", text[label.end() :] if label else text))
        names = [word for word in words if word.istitle()]
        goes_on = is_listing and "heading" not in features and "numbered" not in features
        if is_listing := bool(label or goes_on) and len(names) >= _NAMES_SHARE * len(words):
            people.update(names)
    return people


_READ: WeakKeyDictionary[Corpus, Minutes] = WeakKeyDictionary()


def minutes_of(corpus: Corpus) -> Minutes:
    """A corpus's items and people, which are read once."""
    if corpus not in _READ:
        _READ[corpus] = read(corpus, judges.fitted())
    return _READ[corpus]


def wanted(corpus: Corpus, documents: Mask, relevance: Relevance | None, seen: Mask | None = None) -> list[Item]:
    """Some documents' items that are about the query, if there is one, and have a statement that is not `seen`."""
    items = [item for item in minutes_of(corpus).items if documents.item(item.document)]
    if seen is not None:
        items = [item for item in items if any(_is_new(each, seen) for each in item.statements)]
    if relevance and items:
        items = list(compress(items, relevance.about(units_of(corpus, items).of, len(items))))
    return items


def _is_new(statement: Statement, seen: Mask) -> bool:
    return statement.worth >= LEAST_WORTH and not seen.item(statement.first)


def units_of(corpus: Corpus, items: list[Item]) -> Units:
    """Each item as a unit, its title included."""
    opens, kept = np.zeros((2, len(corpus)), np.bool_)
    for item in items:
        opens[item.first] = kept[item.first : item.body[-1] + 1] = True
    return runs(corpus, opens, kept)
