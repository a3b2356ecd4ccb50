"""Reading a query: its words, in the corpus's terms, and which of them say what it is about."""

from typing import NamedTuple

import numpy as np

from gistline.support.arrays import Ints
from gistline.text import flags, languages, lexicon
from gistline.text.corpus import Corpus
from gistline.text.scanning import scan
from gistline.text.words import normalize, profile

MAX_KEYWORDS = 48
"""Of a longer query, such as a pasted page, only the longest keywords count."""
_HOW_MUCH = frozenset(f"how {word}" for word in "large big small long old high low far often fast quickly soon".split())
"""These ask for a quantity, and say nothing of the subject."""


class Query(NamedTuple):
    """A query's words in order, and its keywords: the words that are no stop words, each once."""

    text: str
    language: str
    words: list[str]
    """In lower case."""
    flags: Ints
    terms: Ints
    """Each word's corpus term, or -1. There is a row for each way in which the corpus's languages stem the query."""
    keywords: Ints
    """Into the words."""


def read_query(corpus: Corpus, text: str) -> Query:
    """Cut a query into words. It may be in another language than the corpus."""
    own = corpus.distinct_languages[0]
    words, bits = _words(text, own)
    language, readings = languages.detect([" ".join(words)])[0], corpus.terms_of(text)
    other_words, other_bits = (words, bits) if language == own else _words(text, language)
    if other_words != words:
        # Chinese and Japanese cut the same characters into different words.
        if language in corpus.distinct_languages:
            words, bits = other_words, other_bits
        else:
            language, other_bits = own, bits
    terms = np.array([each for each in readings if len(each) == len(words)] or [[-1] * len(words)], np.int64)
    if other_bits is not bits:
        # One stop word that the corpus holds proves nothing: "war" and "die" are stop words in German.
        stops, other_stops = bits & flags.STOP != 0, other_bits & flags.STOP != 0
        is_sure = (
            language in corpus.distinct_languages or other_stops.sum() > 1 or (terms.max(0)[other_stops] < 0).any()
        )
        language, bits = (language, other_bits) if is_sure and other_stops.sum() > stops.sum() else (own, bits)
    return Query(text, language, words, bits, terms, _keywords(words, bits, terms.max(0).tolist()))


def _words(text: str, language: str) -> tuple[list[str], Ints]:
    padded = f"\n\n{text}\n\nend".replace("\0", " ")
    pieces = scan(padded, np.zeros(1, np.int64), [profile(language)], lexicon.current())
    edges = pieces.edges.tolist()
    spellings = [padded[start:end] for start, end in zip(edges[1:-1:2], edges[2::2], strict=True)]
    return normalize(spellings), pieces.flags[1:-1:2]


def _keywords(words: list[str], bits: Ints, terms: list[int]) -> Ints:
    """In a query of stop words alone, such as "the who", they are the keywords."""
    # Capitals tell "US" and "WHO" from the stop words, unless all of the query is in capitals.
    acronyms = (bits & flags.UPPER != 0) & (bits & flags.UPPER == 0).any()
    content = ((bits & flags.STOP == 0) | acronyms).nonzero()[0].tolist() or range(len(words))
    content = [place for place in content if " ".join(words[max(place - 1, 0) : place + 1]) not in _HOW_MUCH] or content
    firsts: dict[int | str, int] = {}
    for place in content:
        firsts.setdefault(terms[place] if terms[place] >= 0 else words[place], place)
    longest = sorted(firsts.values(), key=lambda place: -len(words[place]))[:MAX_KEYWORDS]
    return np.array(sorted(longest), np.int64)
