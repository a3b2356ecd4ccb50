"""How one language, with the caller's stop words, treats a word."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import count, repeat

import Stemmer

from gistline.text import flags
from gistline.text.cues import CUES
from gistline.text.languages import LANGUAGES, word_list
from gistline.text.scripts import is_spaced, letter_quarters

_STOPPED = flags.STOP | flags.WIDE_STOP
_INITIAL = flags.CAPITAL | flags.ABBREVIATION
_SHOUTED = flags.CAPITAL | flags.UPPER
_NUMBER = flags.NUMBER | flags.QUANTITY
_SHORT_NUMBER = _NUMBER | flags.ABBREVIATION
_UNSPACED = flags.CASELESS | flags.UNSPACED
_NUMERALS = frozenset("〇二两兩三四五六七八九十百千万萬亿億")
_serials = count(1)


def normalize(words: list[str]) -> list[str]:
    """Words in lower case, with ligatures, wide forms and combining accents in one spelling."""
    text = "\n".join(words)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("\xad", "").replace("İ", "i")
    return text.lower().split("\n") if words else []


class Profile:
    """A language with its stop words. Its stemmer is not safe across threads, so use it under the lexicon's lock."""

    def __init__(self, code: str, stop_words: frozenset[str] | None, extra: frozenset[str]) -> None:
        self.code = code
        self.salt = next(_serials) * 0x2545F4914F6CDD1D % (1 << 63)
        self._language = LANGUAGES[code]
        self._stemmer = self._language.stemmer and Stemmer.Stemmer(self._language.stemmer, 0)
        self.listed = dict(CUES)
        """The flags that the word lists give each normalized word."""
        if stop_words is None:
            for name in _lists_for(code):
                self._list(word_list(f"{name}-wide"), flags.WIDE_STOP)
                self._list(word_list(name), _STOPPED)
        # The caller's words count in all their forms: "battery" stops "batteries".
        own = [part for word in (*(stop_words or ()), *extra) for part in re.split(r"[\s'’-]+", word) if part]
        self._own_stems = frozenset(self.stems(normalize(own)))

    def _list(self, words: frozenset[str], flag: int) -> None:
        self.listed |= {word: self.listed.get(word, 0) | flag for word in words}

    def stems(self, normalized: list[str]) -> list[str]:
        """The stem of each normalized word."""
        if self.code == "ko":
            return [_without_particle(word) for word in normalized]
        return self._stemmer.stemWords(normalized) if self._stemmer else normalized

    def describe(self, words: list[str]) -> tuple[list[int], list[str], list[int]]:
        """Each word's flags, its stem, and its length in quarter words if its script is unspaced."""
        normalized = normalize(words)
        stems = self.stems(normalized)
        bits = list(map(self.listed.get, normalized, repeat(0)))
        for place, word in enumerate(words):
            if not word.islower() or len(word) == 1:
                bits[place] |= _shape(word)
        if self._own_stems:
            bits = [own | _STOPPED * (stem in self._own_stems) for own, stem in zip(bits, stems, strict=True)]
        if is_spaced("".join(words)):
            return bits, stems, [0] * len(words)
        return bits, stems, [min(letter_quarters(word[0]) * len(word), 4000) for word in words]


def _shape(word: str) -> int:
    first = word[0] if word[0] != "." else word[1]
    if first.isupper():
        return _INITIAL if len(word) == 1 else _SHOUTED if word.isupper() else flags.CAPITAL
    if first.isdigit():
        return _SHORT_NUMBER if len(word) <= 2 else _NUMBER
    if first.islower():
        return flags.ABBREVIATION * (len(word) == 1)
    if first in _NUMERALS:
        return _UNSPACED | flags.QUANTITY
    if first in "不没沒未无無" and len(word) <= 3:
        return _UNSPACED | flags.NEGATION
    return _UNSPACED if letter_quarters(first) else flags.CASELESS


def _lists_for(code: str) -> tuple[str, ...]:
    """English and Chinese mix freely, and English words turn up in every other script."""
    if code in ("en", "zh", "und"):
        return "en", "zh"
    return (code,) if any(word.isascii() for word in word_list(code)) else (code, "en")


def _without_particle(word: str) -> str:
    """A Korean word without the case particle that is written onto it."""
    return re.sub(r"(?<=[가-힣]{2})(?:에서는|에서|에게|으로|부터|까지|에는|[은는이가을를의에와과도로])$", "", word)


@cache
def profile(code: str) -> Profile:
    """The shared profile for a language with its usual stop words."""
    return Profile(code, None, frozenset())


own_profile = lru_cache(64)(Profile)
"""The shared profile for a language with the caller's stop words."""
