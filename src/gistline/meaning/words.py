"""From words to what the table knows of them, with fallbacks for the words that it lacks."""

from collections.abc import Sequence
from hashlib import blake2s
from typing import NamedTuple

import numpy as np

from gistline.meaning.table import DIMENSIONS, MISSING, Floats, built_in, unit_rows
from gistline.support.arrays import Ints, Mask
from gistline.text import lexicon
from gistline.text.words import profile

# What stands in for the IDF and the strength of a word that the table lacks.
UNKNOWN_IDF = 7.0  # It is rare,
UNKNOWN_STRENGTH = 0.8  # and counts for a little less than a known content word.
NUMBER_IDF = 4.0  # A number is as common as an everyday word,
NUMBER_STRENGTH = 0.3  # and says little of the subject.
STOP_IDF = 2.5  # A stop word is very common,
STOP_STRENGTH = 0.15  # and says next to nothing.
_ABSENT_IDF = 8.0
"""Rarer than any stem in the table, for weighing one language against another."""
_HEAD_STARTS = dict.fromkeys(["de", "fr", "es", "pt", "it", "nl", "ru", "zh", "ja"], 1.0) | {"en": 2.5}
"""In IDF, for the languages that a short text is likeliest to be in."""
_EXPECTED_HEAD_START = 2.5  # An expected language is as likely as English.
_COMPLETE_BONUS = 1.0  # what it gains by having every word
_SHORTEST_PART = {"de": 4, "nl": 4, "sv": 4, "zh": 1, "ja": 1}
"""The languages that write a compound as one word, with the fewest letters that a part of one may have."""
LONGEST_COMPOUND = 40  # letters; every cut of a word is tried, so a longer one is left whole
_COMPOUND_SPELLING = 0.5
"""The weight of a compound's own spelling beside each of its parts, since many such words are names."""


class Meanings(NamedTuple):
    """One entry a word."""

    vectors: Floats
    """Unit rows. A word that is not known has the vector of its spelling."""
    known: Mask
    idf: Floats
    strengths: Floats


def look_up(words: list[str], stop: Mask, language: str, others: Sequence[str]) -> Meanings:
    """The meanings of normalized words of one language.

    A word that the table lacks there is sought in English and the `others`, then as a compound of two known words.
    """
    table = built_in()
    stems = stems_of(words, language)
    rows = table.find_words(words, stems, language)
    lacking = np.flatnonzero(rows == MISSING)
    borrowed = [words[n] for n in lacking.tolist()]
    lenders = [code for code in dict.fromkeys(["en", *others]) if code != language and code in table.languages]
    rows[lacking] = _commonest_rows(borrowed, lenders)

    known = rows != MISSING
    vectors, idf, strengths = table.vectors(rows), table.idf(rows, UNKNOWN_IDF), table.strengths(rows, UNKNOWN_STRENGTH)
    unknown = np.flatnonzero(~known).tolist()
    vectors[unknown] = _spelling_vectors([stems[n] for n in unknown])
    numbers = [n for n in unknown if words[n].isdigit()]
    idf[numbers], strengths[numbers] = NUMBER_IDF, NUMBER_STRENGTH
    if language in _SHORTEST_PART and unknown:
        found, heads, tails = _split_compounds([words[n] for n in unknown], language)
        compounds = np.take(unknown, found)
        parts = table.vectors(heads) + table.vectors(tails)
        vectors[compounds] = unit_rows(parts + np.float32(_COMPOUND_SPELLING) * vectors[compounds])
        known[compounds], strengths[compounds] = True, np.maximum(*(table.strengths(p, 0) for p in (heads, tails)))
    unlisted = lacking[stop[lacking]]
    idf[unlisted], strengths[unlisted] = STOP_IDF, STOP_STRENGTH
    return Meanings(vectors, known, idf, strengths)


def likeliest_languages(words: list[str], owners: Ints, count: int, expected: Sequence[str]) -> list[str]:
    """For each of `count` short texts, the language in which its words are commonest. `owners` gives a word's text."""
    table = built_in()
    if expected and expected[0] not in table.languages:
        # Its words match by spelling, which they would not if they were taken for a related language's.
        return [expected[0]] * count
    codes = list(dict.fromkeys([*expected, *table.languages]))
    surprise = []
    for code in codes:
        rows = rows_of(words, code)
        complete = np.bincount(owners, rows == MISSING, count) == 0
        bonus = _EXPECTED_HEAD_START + _COMPLETE_BONUS * complete if code in expected else _HEAD_STARTS.get(code, 0)
        surprise.append(np.bincount(owners, table.idf(rows, _ABSENT_IDF), count) - bonus)
    return [codes[number] for number in np.argmin(surprise, axis=0).tolist()]


def stems_of(words: list[str], language: str) -> list[str]:
    """Each normalized word's stem."""
    with lexicon.LOCK:
        return profile(language).stems(words)


def rows_of(words: list[str], language: str) -> Ints:
    """Each normalized word's row in the table, or MISSING."""
    return built_in().find_words(words, stems_of(words, language), language)


def _commonest_rows(words: list[str], languages: list[str]) -> Ints:
    """Each word's row in whichever of the languages uses it most."""
    if not (words and languages):
        return np.full(len(words), MISSING)
    rows = np.array([rows_of(words, language) for language in languages])
    commonest: Ints = rows[built_in().idf(rows, np.inf).argmin(axis=0), np.arange(len(words))]
    return commonest


def _spelling_vectors(stems: list[str]) -> Floats:
    """A unit vector from the bits of each stem's hash. Those of different stems are nearly at right angles."""
    digests = b"".join([blake2s(stem.encode(), digest_size=DIMENSIONS // 8).digest() for stem in stems])
    bits = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(len(stems), DIMENSIONS)
    return unit_rows(bits.astype(np.float32) - np.float32(0.5))


def _split_compounds(words: list[str], language: str) -> tuple[Ints, Ints, Ints]:
    """Which words are two known words joined, and the rows of those two.

    The cut with the commonest parts wins (Koehn and Knight, 2003). Stemming takes off a linking "s" or "en".
    """
    shortest = _SHORTEST_PART[language]
    cuts = [
        (number, word[:place], word[place:])
        for number, word in enumerate(words)
        if len(word) <= LONGEST_COMPOUND and word.isalpha() and (shortest > 1 or not word.isascii())
        for place in range(shortest, len(word) - shortest + 1)
    ]
    owners = np.array([cut[0] for cut in cuts], np.int64)
    heads, tails = rows_of([cut[1] for cut in cuts], language), rows_of([cut[2] for cut in cuts], language)
    surprise = built_in().idf(heads, np.inf) + built_in().idf(tails, np.inf)
    order = surprise.argsort(kind="stable")[: np.isfinite(surprise).sum()]
    found, best = np.unique(owners[order], return_index=True)
    return found, heads[order[best]], tails[order[best]]
