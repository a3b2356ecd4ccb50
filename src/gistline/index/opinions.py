"""What the word lists in `words/` say of reviews: which words judge, which say nothing, and which mean the same."""

import re
from collections.abc import Container, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.document import Document
from gistline.phrases import usage
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats

_TONES = {"praise": 1, "merit": 1, "complaint": -1, "fault": -1}
_RATING_COLUMNS = ("rating", "ratings", "stars", "star rating", "star_rating", "score", "overall", "评分", "評分")
_REACH = 4  # in words


class Wordlist(NamedTuple):
    """The lists of the languages in a corpus."""

    tones: dict[str, int]
    negations: set[str]
    vague: set[str]
    """Words that name no theme, bare praise and complaint among them."""
    families: list[list[str]]
    pointers: set[str]
    """Words such as "this", which come before the name of the thing reviewed."""


@cache
def _lines(code: str) -> list[tuple[str, list[str]]]:
    path = Path(__file__).with_name("words") / f"{code}.txt"
    lines = [line.partition(":") for line in path.read_text("utf-8").splitlines()] if path.exists() else []
    return [(kind, [word.replace("_", " ") for word in words.split()]) for kind, _, words in lines]


def wordlist(corpus: Corpus) -> Wordlist:
    """The lists for each language that more than a stray document is in."""
    codes = {code for code in set(corpus.languages) if 20 * corpus.languages.count(code) >= len(corpus.languages)}
    found = Wordlist({}, set(), set(), [], set())
    for kind, words in (line for code in sorted(codes) for line in _lines(code)):
        if kind in _TONES:
            found.tones.update(dict.fromkeys(words, _TONES[kind]))
        if kind in ("praise", "complaint", "vague"):
            found.vague.update(words)
        elif kind == "not":
            found.negations.update(words)
        elif kind == "this":
            found.pointers.update(words)
        elif kind == "same":
            found.families.append(words)
    return found


def tone(corpus: Corpus, sentence: int, lists: Wordlist, focus: Container[int]) -> float:
    """Above 0 for praise and below for complaint, by the judgements in a sentence; those near a `focus` token lead.

    A negation turns the next judgement round, and with none to turn it is a mild complaint.
    """
    first, after = corpus.sentence_bounds[sentence : sentence + 2].tolist()
    tokens = range(first, after)
    named = [token for token in tokens if token in focus]
    words = usage.spellings(corpus, np.arange(first, after))
    total, reach, unspent = 0.0, 0, 0
    for token, word, gap in zip(tokens, words, corpus.gaps[first:after].tolist(), strict=True):
        reach = 0 if gap & flags.COMMA else max(reach - 1, 0)
        if value := lists.tones.get(word):
            near = any(abs(token - each) <= _REACH for each in named)
            # People soften a complaint with praise far more often than the reverse.
            total += (1 if (value > 0) != bool(reach) else -1.5) * (1 if near else 0.55)
            reach, unspent = 0, unspent - bool(reach)
        elif word in lists.negations or (word == "t" and gap & flags.JOINER):
            reach, unspent = _REACH, unspent + 1
    return total - 0.6 * min(unspent, 1)


def ratings(documents: Sequence[Document]) -> Floats:
    """Each row's rating, from -1 for the table's lowest to 1 for its highest; 0 where there is none."""
    column = next((name for name in documents[0].columns if name.strip().lower() in _RATING_COLUMNS), "")
    cells = [document.columns.get(column, "") for document in documents]
    numbers = {cell: found[0] for cell in set(cells) if (found := re.match(r"[0-9]+(\.[0-9]+)?", cell))}
    values = np.array([float(numbers.get(cell, "nan")) for cell in cells])
    if not numbers or not np.nanmin(values) < np.nanmax(values) <= 10:
        return np.zeros(len(documents))
    scaled: Floats = np.nan_to_num(np.interp(values, (min(np.nanmin(values), 1), np.nanmax(values)), (-1, 1)))
    return scaled
