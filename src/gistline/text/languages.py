"""The languages, and which one a document is in. A new one takes a row here and a list in `stopwords/`."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from gistline.errors import OptionError
from gistline.text.scripts import HAN, KANA, THAI_AND_KIN, is_spaced, letters_in


class Language(NamedTuple):
    """A row of the language table."""

    name: str
    stemmer: str | None
    """The Snowball algorithm. Scripts without one get English, for the English words among them."""
    dotted_ordinals: bool = False
    """It writes "3rd" as "3."."""


def _snowball(name: str, *, dotted_ordinals: bool = False) -> Language:
    return Language(name, name.lower(), dotted_ordinals)


UNKNOWN = "und"
LANGUAGES = {
    "en": _snowball("English"),
    "es": _snowball("Spanish"),
    "fr": _snowball("French"),
    "de": _snowball("German", dotted_ordinals=True),
    "pt": _snowball("Portuguese"),
    "it": _snowball("Italian"),
    "nl": _snowball("Dutch"),
    "ru": _snowball("Russian"),
    "ar": _snowball("Arabic"),
    "hi": _snowball("Hindi"),
    "ca": _snowball("Catalan"),
    "cs": _snowball("Czech", dotted_ordinals=True),
    "da": _snowball("Danish", dotted_ordinals=True),
    "el": _snowball("Greek"),
    "eo": _snowball("Esperanto"),
    "et": _snowball("Estonian", dotted_ordinals=True),
    "eu": _snowball("Basque", dotted_ordinals=True),
    "fa": _snowball("Persian"),
    "fi": _snowball("Finnish", dotted_ordinals=True),
    "ga": _snowball("Irish"),
    "hu": _snowball("Hungarian", dotted_ordinals=True),
    "hy": _snowball("Armenian"),
    "id": _snowball("Indonesian"),
    "lt": _snowball("Lithuanian"),
    "ne": _snowball("Nepali"),
    "no": _snowball("Norwegian", dotted_ordinals=True),
    "pl": _snowball("Polish", dotted_ordinals=True),
    "ro": _snowball("Romanian"),
    "sr": _snowball("Serbian", dotted_ordinals=True),
    "st": _snowball("Sesotho"),
    "sv": _snowball("Swedish"),
    "ta": _snowball("Tamil"),
    "tr": _snowball("Turkish", dotted_ordinals=True),
    "yi": _snowball("Yiddish"),
    "zh": Language("Chinese", "english"),
    "ja": Language("Japanese", "english"),
    "th": Language("Thai", "english"),
    "ko": Language("Korean", "english"),
    "bg": Language("Bulgarian", None),
    "bn": Language("Bengali", None),
    "he": Language("Hebrew", None),
    "uk": Language("Ukrainian", None),
    "vi": Language("Vietnamese", None),
    UNKNOWN: Language("Other", None),
}
_CODES = tuple(LANGUAGES)
_SAMPLE = 260  # characters from the middle of a text, by which it is first judged
_SURE_LEAD = 3
_MOST_VOTES = 255
"""A language's count has to fit a byte."""
_LIKELIEST = {"ru": "а-яё", "el": "ά-ώ", "hy": "ա-և", "ar": "ء-ي", "hi": "\u0900-\u097f", "ta": "\u0b80-\u0bff"}
"""The language that a script most often means, for a text with no stop words to go by."""
_WIDE = re.compile("[^\0-\u2fff]")
_HANGUL = "\uac00-\ud7a3"


def code_of(language: str) -> str:
    """The table's code for a code, a locale such as "pt-BR", or an English name."""
    wanted = language.strip().lower().replace("_", "-").partition("-")[0]
    for code, row in LANGUAGES.items():
        if wanted in (code, row.name.lower()):
            return code
    known = ", ".join(sorted(LANGUAGES.keys() - {UNKNOWN}))
    raise OptionError(f"There is no language {language!r}; leave it out to have it detected, or give one of {known}.")


@cache
def word_list(name: str) -> frozenset[str]:
    """The words of `stopwords/NAME.txt`; none if the language has no such list."""
    path = Path(__file__).with_name("stopwords") / f"{name}.txt"
    return frozenset(path.read_text("utf-8").split() if path.exists() else ())


def detect(texts: Sequence[str]) -> list[str]:
    """Each text's language, by its script or else by whose stop words it uses.

    A text too short to tell takes the language that such texts have when read together, so that a table of
    short answers is not scattered over several stemmers.
    """
    verdicts = [_judge(_middle(text, _SAMPLE), _SURE_LEAD) for text in texts]
    found = [code for code, _ in verdicts]
    if None not in found:
        return cast("list[str]", found)
    unsure = [place for place, code in enumerate(found) if code is None]
    for place in unsure:
        if len(texts[place]) > _SAMPLE:
            found[place] = _judge(_middle(texts[place], 8 * _SAMPLE), _SURE_LEAD)[0]
    if None not in found:
        return cast("list[str]", found)
    pooled = " ".join(_middle(texts[place], 8 * _SAMPLE) for place in unsure[:: len(unsure) // 60 + 1])
    usual = _judge(pooled, lead=0)[0] or "en"
    return [code or _beside(votes, usual) for code, (_, votes) in zip(found, verdicts, strict=True)]


def evident(text: str) -> str | None:
    """A text's language, if its own script or stop words leave no doubt."""
    return _judge(_middle(text, _SAMPLE), _SURE_LEAD)[0]


def _middle(text: str, size: int) -> str:
    """A sample that leaves out front matter, which is often in another language."""
    if len(text) <= size:
        return text.lower()
    start = (len(text) - size) // 3
    return text[start : start + size].lower()


def _judge(sample: str, lead: int) -> tuple[str | None, int]:
    """The sample's language, if it has `lead` more stop words there than in any other; and the votes, if counted."""
    if not sample.isascii() and (code := _by_script(sample)):
        return code, 0
    running = sample.split()
    english = len(word_list("en").intersection(running))
    # Other languages share a few of these words, so a small count has to be a large share of the distinct words.
    most = (6 if english >= 8 else 4) * english if english >= 3 else 0
    if most > len(running) or most > len(words := set(running)):
        return "en", 0
    voters = words if len(words) < _MOST_VOTES else sorted(words)[:: len(words) // _MOST_VOTES + 1]
    votes = sum(filter(None, map(_ballots().get, voters)))
    leader, first, second = _result(votes)
    if first - second < lead:
        return None, votes
    if 40 * first > len(words) or sample.isascii():
        return leader, votes
    scripts = (code for code, script in _LIKELIEST.items() if 2 * letters_in(sample, script) > len(sample))
    return next(scripts, UNKNOWN), votes


@lru_cache(4096)
def _result(votes: int) -> tuple[str, int, int]:
    """The language with the most votes, its count, and the runner-up's. Short texts often vote alike."""
    counts = votes.to_bytes(len(_CODES), "little")
    second, first = sorted(counts)[-2:]
    return _CODES[counts.index(first)], first, second


def _beside(votes: int, usual: str) -> str:
    """The usual language, unless a short text has clearly more stop words of another."""
    leader, first, _ = _result(votes)
    return leader if first >= (votes >> 8 * _CODES.index(usual) & _MOST_VOTES) + 2 else usual


def _by_script(sample: str) -> str | None:
    if is_spaced(sample):
        return None
    if _WIDE.search(sample):
        han, kana, hangul = (letters_in(sample, script) for script in (HAN, KANA, _HANGUL))
        if 6 * (han + kana + hangul) > len(sample):
            return "ko" if hangul > han + kana else "ja" if 12 * kana > han else "zh"
    return "th" if 3 * letters_in(sample, THAI_AND_KIN) > len(sample) else None


@cache
def _ballots() -> dict[str, int]:
    """For each stop word, a number with a 1 in the byte of each language that lists it. Their sum is the votes."""
    ballots: dict[str, int] = {}
    for place, code in enumerate(_CODES):
        for word in word_list(code):
            ballots[word] = ballots.get(word, 0) | 1 << 8 * place
    return ballots
