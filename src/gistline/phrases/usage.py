"""How words are used in ordinary text, which stands in for a part-of-speech tagger and a background corpus."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.support.arrays import Floats, Ints
from gistline.text.corpus import Corpus

DATA = Path(__file__).with_name("data")
COLUMNS = (
    "known",
    "frequency",
    "burstiness",
    "capital",
    "after_determiner",
    "after_verb_cue",
    "after_content",
    "before_determiner",
    "before_verb_cue",
    "before_content",
    "before_mark",
    "determiner",
    "verb_cue",
)
LEVELS = 15
"""Every column is stored as a whole number from 0 to this."""


class Table(NamedTuple):
    """A row for each common word, and for each common ending. Row 0 is for words of which nothing is known."""

    rows: dict[str, int]
    values: Floats

    def look_up(self, words: list[str]) -> Floats:
        """The row of each lower-case word, or else of its ending."""
        get = self.rows.get
        found = [get(word) or get("-" + word[-3:]) or get("-" + word[-1:], 0) for word in words]
        return self.values.take(found, axis=0)


@cache
def table(language: str) -> Table:
    """A language's table, which is empty for most."""
    path = DATA / f"{language}.npz"
    if not path.exists():
        return Table({}, np.zeros((1, len(COLUMNS)), np.float32))
    with np.load(path) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        return Table(
            dict(zip(words, range(len(words)), strict=True)), stored["values"].T.astype(np.float32, "C") / LEVELS
        )


def spellings(corpus: Corpus, tokens: Ints) -> list[str]:
    """Tokens in lower case."""
    text, starts, ends = corpus.text, corpus.token_starts[tokens].tolist(), corpus.token_ends[tokens].tolist()
    return [text[start:end].lower() for start, end in zip(starts, ends, strict=True)]


def describe(corpus: Corpus, tokens: Ints) -> Floats:
    """A row of COLUMNS for each of the tokens, from the table of its document's language."""
    if len(corpus.distinct_languages) == 1:
        return table(corpus.languages[0]).look_up(spellings(corpus, tokens))
    rows = np.empty((len(tokens), len(COLUMNS)), np.float32)
    documents = corpus.sentence_documents[corpus.token_sentences[tokens]].tolist()
    spoken = np.array([corpus.languages[document] for document in documents])
    for language in set(spoken.tolist()):
        rows[spoken == language] = table(language).look_up(spellings(corpus, tokens[spoken == language]))
    return rows
