"""Minutes as items of business, each with the statements that could be quoted for it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from gistline.index.scoring import Relevance
from gistline.index.units import Units, runs
from gistline.minutes import judges, outline
from gistline.minutes.judges import PROCEDURE, Judges
from gistline.minutes.lines import Head, Lines, Text
from gistline.minutes.statements import Statement, statements_of
from gistline.support.arrays import Floats, Mask
from gistline.text import exact
from gistline.text.corpus import Corpus

LEAST_WORTH = 0.25
"""An item is business only if it has a statement that is worth this much."""
_NAMES_SHARE = 0.6
"""A line of procedure with this share of capitalised words lists people."""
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


def read(corpus: Corpus, fitted: Judges) -> list[Item]:
    """A corpus's items, in order. Formalities and furniture are in none."""
    lines = Lines(corpus)
    of_heads, of_texts = judges.encode(lines.heads, lines.sentences)
    kinds, roles = fitted.titles.chances(lines.heads, of_heads), np.zeros((len(corpus), len(judges.ROLES)))
    vectors = np.zeros((len(corpus), of_texts.vectors.shape[1]))
    sentences = [text.sentence for text in lines.sentences]
    roles[sentences], vectors[sentences] = fitted.roles.chances(lines.sentences, of_texts), of_texts.vectors
    title_vectors = dict(zip((head.text for head in lines.heads), of_heads.vectors, strict=True))
    heads, people, items = _by_document(corpus, lines.heads), _people(lines.sentences, roles), []
    for document, places in _by_document(corpus, lines.sentences).items():
        titles = outline.titles_of([lines.heads[each] for each in heads[document]], kinds[heads[document]], people)
        for stretch in outline.divided([lines.sentences[each] for each in places], titles, roles):
            title, body = stretch
            statements = statements_of(corpus, stretch, roles)
            if any(each.worth >= LEAST_WORTH for each in statements):
                said = exact.directions(vectors[body].sum(axis=0, keepdims=True))[0]
                named = title_vectors[title.text] if title else np.zeros_like(said)
                items.append(Item(document, title.sentence if title else body[0], title, body, statements, named, said))
    return items


def _by_document(corpus: Corpus, texts: Sequence[Head | Text]) -> dict[int, list[int]]:
    places = defaultdict(list)
    for place, text in enumerate(texts):
        places[corpus.sentence_documents.item(text.sentence)].append(place)
    return places


def _people(texts: Sequence[Text], roles: Floats) -> set[str]:
    """The words of the names in the lists of attendance."""
    people: set[str] = set()
    for sentence, text, features in texts:
        words = _WORD.findall(re.sub(r"\(.*?\)|@\w+", "", text))
        names = [word for word in words if word.istitle()]
        is_listed = len(names) > 1 and len(names) >= _NAMES_SHARE * len(words) and "heading" not in features
        if is_listed and roles[sentence].argmax() == PROCEDURE:
            people.update(names)
    return people


_READ: WeakKeyDictionary[Corpus, list[Item]] = WeakKeyDictionary()


def items_of(corpus: Corpus) -> list[Item]:
    """A corpus's items, which are read once."""
    if corpus not in _READ:
        _READ[corpus] = read(corpus, judges.fitted())
    return _READ[corpus]


def wanted(corpus: Corpus, documents: Mask, relevance: Relevance | None, seen: Mask | None = None) -> list[Item]:
    """Some documents' items that are about the query, if there is one, and have a statement that is not `seen`."""
    items = [item for item in items_of(corpus) if documents.item(item.document)]
    if seen is not None:
        items = [item for item in items if not all(seen.item(each.first) for each in item.statements)]
    if relevance and items:
        items = list(compress(items, relevance.about(units_of(corpus, items).of, len(items))))
    return items


def units_of(corpus: Corpus, items: list[Item]) -> Units:
    """Each item as a unit, its title included."""
    opens, kept = np.zeros((2, len(corpus)), np.bool_)
    for item in items:
        opens[item.first] = kept[item.first : item.body[-1] + 1] = True
    return runs(corpus, opens, kept)
