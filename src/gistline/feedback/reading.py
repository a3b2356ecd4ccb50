"""Rows as statements that the encoder has read. What is read of a row depends on no other row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.feedback.statements import prose, statements
from gistline.meaning import encoder
from gistline.meaning.encoder import Readings
from gistline.meaning.glossing import glossed, languages_of
from gistline.support.arrays import Ints, Mask
from gistline.text.languages import code_of
from gistline.text.scripts import flatten

TITLE_END = "\n\x1e\n"
"""Stands between a row's title and its text."""


class Statements(NamedTuple):
    """An entry for each statement, in the order of the rows."""

    rows: Ints
    starts: Ints
    ends: Ints
    whole: Mask
    """It is a sentence, and not a clause of one."""
    quotable: Mask
    """It is in its row's text, and not in the title."""
    texts: NDArray[np.object_]
    """With white space collapsed."""
    languages: NDArray[np.str_]
    readings: Readings

    def at(self, places: Ints | Mask) -> "Statements":
        return Statements._make([*(each[places] for each in self[:-1]), self.readings.at(places)])


class Block(NamedTuple):
    """Some rows, read."""

    texts: list[str]
    """With line breaks in place of markup and fixed text."""
    languages: list[str]
    statements: Statements


def read_rows(rows: Sequence[str], fixed: frozenset[str] = frozenset(), language: str | None = None) -> Block:
    """`fixed` has a form's own text. Without a `language`, each row's is detected."""
    texts = [prose(row, fixed) for row in rows]
    languages = [code_of(language)] * len(rows) if language else languages_of(texts)
    spans = [(number, *span) for number, text in enumerate(texts) for span in statements(text)]
    said = [flatten(texts[number][start:end]) for number, start, end, _ in spans]
    owners, starts, ends, whole = np.array(spans, np.int64).reshape(-1, 4).T
    spoken, quotable = (
        np.array(languages, np.str_)[owners],
        starts > np.array([row.find(TITLE_END) for row in rows], np.int64)[owners],
    )
    readings = read_texts(said, spoken.tolist())
    return Block(
        texts,
        languages,
        Statements(owners, starts, ends, whole > 0, quotable, np.array(said, object), spoken, readings),
    )


def read_texts(texts: Sequence[str], languages: Sequence[str] | None = None) -> Readings:
    """Some statements, such as a code's examples. Each different one is encoded once."""
    numbers: dict[str, int] = {}
    english = glossed(texts, languages_of(texts) if languages is None else languages)
    places = [numbers.setdefault(text.lower(), len(numbers)) for text in english]
    return encoder.read(list(numbers)).at(np.array(places, np.int64))


def joined(blocks: Sequence[Block]) -> Block:
    """Several blocks as one."""
    texts, languages, parts = list[str](), list[str](), []
    for block in blocks:
        parts.append(block.statements._replace(rows=block.statements.rows + len(texts)))
        texts += block.texts
        languages += block.languages
    *columns, readings = zip(*parts, strict=True)
    together = Readings(*map(np.concatenate, zip(*readings, strict=True)))
    return Block(texts, languages, Statements._make([*map(np.concatenate, columns), together]))
