"""Statements in other languages as rough English, word by word, for an encoder that reads English.

Both a text's language and its gloss depend on that text alone.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from gistline.meaning.glossary import RAREST_IDF, WORD, english_for, english_words, glossary
from gistline.meaning.table import Floats, built_in
from gistline.meaning.words import rows_of
from gistline.text.languages import evident, word_list
from gistline.text.scripts import HAN, KANA, chinese_words, other_words, runs_of

_SAMPLE = 300  # characters, which are plenty to tell a language by
_PLAIN_SHARE = 0.6  # of a text's words; with so many plainly English, the rest need not be weighed
_HANDICAPS = {"en": 0.0, "es": 1.0, "de": 1.0, "fr": 1.0, "pt": 1.5, "it": 2.0, "nl": 2.5, "ru": 1.0}
"""In IDF: how much likelier than in English a text's words must be, to be taken for each language."""
_OTHER_HANDICAP = 3.0  # for any other language
_ALL_ENGLISH_BONUS = 1.0  # in IDF, so that "lag" and "dope" are not taken for the German and Italian words
_KNOWN_SHARE = 0.6  # of a text's words, so that Hindi in Latin letters is not given to whichever language is nearest
_LISTED_IDF = 4.0  # a glossary's words are commoner in feedback than in the table's ordinary text
_BY_SCRIPT = ("zh", "ja", "ko")
"""Their rows in the table hold much English, so they are told by their script alone."""
_ASCII_GAPS = bytes(code if code > 127 or chr(code).isalpha() else ord(" ") for code in range(256))
_CONTRACTED = re.compile(r"['’](?:s|t|m|re|ve|ll|d)\b")
_LONGEST_PHRASE = 3  # words in a glossary's entry
_JOINERS = frozenset(["", " ", "'", "-"])
"""What may stand between the words of a phrase."""
_NEGATORS = {"fr": ("ne", "n")}
"""The first half of a negation in two parts. The glossary lists the second as "ne … pas"."""
_MARKS = str.maketrans({"。": ".", "、": ",", "’": "'", "´": "'", "`": "'", "¿": None, "¡": None, "\xad": None})
_SENTENCE_END = re.compile(r"[.!?:\n]")


def languages_of(texts: Sequence[str]) -> list[str]:
    """Each text's language. One that gives too little to go by is English."""
    found = ["en"] * len(texts)
    plain = _plainly_english().__contains__
    weighed: dict[int, list[str]] = {}
    for place, text in enumerate(texts):
        sample = text[:_SAMPLE].lower()
        pieces = sample.encode(errors="ignore").translate(_ASCII_GAPS).split()
        is_english = sum(map(plain, pieces)) >= _PLAIN_SHARE * len(pieces)
        if is_english and sample.isascii():
            continue
        code = evident(text)
        if code in _BY_SCRIPT or (code and not is_english and code not in built_in().languages):
            found[place] = code or "en"
        elif not is_english:
            weighed[place] = WORD.findall(_CONTRACTED.sub("", unicodedata.normalize("NFKC", sample)))
    for place, code in zip(weighed, _likeliest(list(weighed.values())), strict=True):
        found[place] = code
    return found


def glossed(texts: Sequence[str], languages: Sequence[str]) -> list[str]:
    """Each text as English words in its own order. English, and a language that the table lacks, stay as they are."""
    covered = set(built_in().languages) - {"en"}
    return [_gloss(text, code) if code in covered else text for text, code in zip(texts, languages, strict=True)]


@cache
def _plainly_english() -> frozenset[bytes]:
    """Common English words, less those that a language with a glossary has for its own."""
    shared = {word for code in ("de", "es", "fr") for word in chain(glossary(code).entries, word_list(code))}
    return frozenset(word.encode() for word in {*english_words(), *word_list("en")} - shared)


def _likeliest(texts: list[list[str]]) -> list[str]:
    """For each list of words, the language in which they are commonest. IDFs lie on a grid, so sums are exact."""
    table = built_in()
    numbers: dict[str, int] = {}
    places = np.array([numbers.setdefault(word, len(numbers)) for words in texts for word in words], np.int64)
    owners = np.repeat(np.arange(len(texts)), np.array([len(words) for words in texts], np.int64))
    words = list(numbers)
    codes = [code for code in table.languages if code not in _BY_SCRIPT]
    lengths = np.bincount(owners, minlength=len(texts))
    surprise = []
    for code in codes:
        idf = _idf(words, code)[places]
        known = np.bincount(owners, idf < RAREST_IDF, len(texts))
        total = np.bincount(owners, idf, len(texts)) + _HANDICAPS.get(code, _OTHER_HANDICAP)
        if code == "en":
            surprise.append(total - _ALL_ENGLISH_BONUS * (known == lengths))
        else:
            surprise.append(np.where(known >= _KNOWN_SHARE * lengths, total, np.inf))
    return [codes[number] for number in np.argmin(surprise, axis=0).tolist()]


def _idf(words: list[str], language: str) -> Floats:
    """How rare each word is in a language, up to a limit."""
    entries = glossary(language).entries
    limits = np.array([_LISTED_IDF if word in entries else RAREST_IDF for word in words], np.float32)
    return np.minimum(built_in().idf(rows_of(words, language), RAREST_IDF), limits)


def _gloss(text: str, language: str) -> str:
    words, gaps = _cut(text, language)
    lowered = [word.lower() for word in words]
    pieces = [gaps[0]]
    place, negated = 0, False
    while place < len(words):
        completion = _phrase(lowered, gaps, place, language, "ne … ") if negated else None
        length, gloss = completion or _phrase(lowered, gaps, place, language) or (1, None)
        if gloss is None and not _is_name(words, gaps, place, language):
            gloss = english_for(lowered[place], language)
        pieces.append(words[place] if gloss is None else gloss)
        place += length
        gap = gaps[place]
        negates = lowered[place - 1] in _NEGATORS.get(language, ())
        negated = gap in _JOINERS and not completion and (negated or negates)
        pieces.append(" " if gap in _JOINERS and (gloss is not None or not gap) else gap)
    return re.sub(r" (?=[,.!?;:](?!\d))", "", " ".join("".join(pieces).split()))


def _cut(text: str, language: str) -> tuple[list[str], list[str]]:
    """A text's words, and what stands before each and after the last."""
    text = unicodedata.normalize("NFKC", text.encode(errors="ignore").decode().translate(_MARKS))
    if language == "zh":
        text = text.translate(built_in().simplified)
    if language in ("zh", "ja"):
        cut = chinese_words if language == "zh" else other_words
        text = runs_of(HAN + KANA).sub(lambda run: f" {' '.join(cut(run[0]))} ", text)
    pieces = WORD.split(re.sub(r"[^\S\n]+", " ", text))
    return pieces[1::2], pieces[::2]


def _phrase(words: list[str], gaps: list[str], start: int, language: str, before: str = "") -> tuple[int, str] | None:
    """The length and gloss of the longest written entry that starts at a word."""
    for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
        if _JOINERS.issuperset(gaps[start + 1 : end]):
            gloss = glossary(language).listed(before + ("" if language == "zh" else " ").join(words[start:end]))
            if gloss is not None:
                return end - start, gloss
    return None


def _is_name(words: list[str], gaps: list[str], place: int, language: str) -> bool:
    """Whether a word has a capital that neither German nor the start of a sentence accounts for."""
    return language != "de" and place > 0 and words[place].istitle() and not _SENTENCE_END.search(gaps[place])
