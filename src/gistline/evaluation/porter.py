"""The Porter stemmer (Porter 1980), with the amendments that NLTK makes by default.

Published ROUGE figures rest on exactly these stems. Snowball's version gives another for one word in fifty.
"""

import re
from functools import lru_cache


def _table(text: str) -> dict[str, str]:
    return {old: new for old, _, new in (pair.partition(">") for pair in text.split())}


_IRREGULAR = _table(
    """sky>sky skies>sky dying>die lying>lie tying>tie news>news inning>inning innings>inning outing>outing
    outings>outing canning>canning cannings>canning howe>howe proceed>proceed exceed>exceed succeed>succeed"""
)
_PLURALS = _table("sses>ss ies>i ss>ss s")
_DOUBLE_SUFFIXES = _table(
    """ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous ization>ize
    ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble fulli>ful"""
)
_DERIVATIONS = _table("icate>ic ative alize>al iciti>ic ical>ic ful ness")
_SUFFIXES = _table("al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize")


@lru_cache(1 << 16)
def stem(word: str) -> str:
    """The stem of a lower-case English word."""
    if word in _IRREGULAR or len(word) <= 2:
        return _IRREGULAR.get(word, word)
    word = word[:-1] if len(word) == 4 and word.endswith(("ies", "ied")) else _uninflected(_swap(word, _PLURALS, 0))
    if len(word) > 2 and word[-1] == "y" and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    if word.endswith("alli") and _measure(word[:-4]):
        word = word[:-2]
    word = word[:-1] if word.endswith("logi") and _measure(word[:-3]) else _swap(word, _DOUBLE_SUFFIXES, 1)
    word = _swap(word, _DERIVATIONS, 1)
    word = _swap(word, {"ion": ""} if word.endswith(("sion", "tion")) else _SUFFIXES, 2)
    if word.endswith("e") and _measure(word[:-1]) > _ends_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _uninflected(word: str) -> str:
    """A word without its -ed or -ing."""
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    root = re.sub(r"(?:ed|ing)$", "", word)
    if root == word or "v" not in _shape(root):
        return word
    if root[-2:] == root[-1] * 2 and _shape(root)[-1] == "c":
        return root if root[-1] in "lsz" else root[:-1]
    return root + "e" * (root.endswith(("at", "bl", "iz")) or (_measure(root) == 1 and _ends_short(root)))


def _swap(word: str, endings: dict[str, str], least: int) -> str:
    """Replace the first of the endings that the word has, if what comes before it measures enough."""
    for old, new in endings.items():
        if word.endswith(old):
            root = word.removesuffix(old)
            return root + new if _measure(root) >= least else word
    return word


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant. After a consonant, y is a vowel."""
    marks = [""]
    for letter in word:
        marks.append("v" if letter in "aeiou" or (letter == "y" and marks[-1] == "c") else "c")
    return "".join(marks)


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _ends_short(word: str) -> bool:
    shape = _shape(word)
    return shape == "vc" or (shape.endswith("cvc") and word[-1] not in "wxy")
