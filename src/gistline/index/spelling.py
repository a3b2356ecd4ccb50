"""Terms that are spelled like a word: its typos, its cognates in other languages, and compounds that hold it."""

import numpy as np

from gistline.index.arrays import ranges
from gistline.text.flags import Floats, Ints

_BREAK = ord("\n")
_FIRST_HAN, _LAST_HAN = 0x3400, 0x9FFF
_WORD_BITS = 24
_MULTIPLIER = 1_000_003
_FOLDED = np.arange(0x180)
"""Latin letters without their accents, and with the swaps that cognates make: "Kodierung" and "coding"."""
for _plain, _others in {
    "a": "àáâãäåą", "c": "çćčkz", "e": "èéêëęě", "i": "ìíîïyý", "n": "ñńň", "o": "òóôõöøő", "s": "ßśšş", "u": "ùúûüůű",
}.items():  # fmt: skip
    _FOLDED[list(map(ord, _others))] = ord(_plain)


class Spellings:
    """An index of the character trigrams of some terms. A Chinese character counts as a trigram by itself."""

    def __init__(self, terms: list[str]) -> None:
        self._grams, self._terms = _trigrams(terms)
        self._sizes = np.bincount(self._terms, minlength=len(terms))

    def like(self, words: list[str]) -> tuple[Ints, Ints, Floats]:
        """Pairs of a word and a term that share trigrams, and for each pair Dice's coefficient, from 0 to 1."""
        grams, owners = _trigrams(words)
        starts, ends = self._grams.searchsorted(grams), self._grams.searchsorted(grams, "right")
        pairs = owners.repeat(ends - starts) << _WORD_BITS | self._terms[ranges(starts, ends)]
        pairs, shared = np.unique(pairs, return_counts=True)
        found, terms = pairs >> _WORD_BITS, pairs & (1 << _WORD_BITS) - 1
        return found, terms, 2 * shared / (np.bincount(owners, minlength=len(words))[found] + self._sizes[terms])


def _trigrams(words: list[str]) -> tuple[Ints, Ints]:
    """The hashes of each word's distinct trigrams in ascending order, and the word of each. Digits are in none."""
    codes = np.frombuffer("\n".join(["", *words, ""]).encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
    codes = np.where(codes < len(_FOLDED), _FOLDED.take(codes, mode="clip"), codes)
    middle = codes[1:-1]
    han = (middle >= _FIRST_HAN) & (middle <= _LAST_HAN)
    grams = np.where(han, middle, (codes[:-2] * _MULTIPLIER + middle) * _MULTIPLIER + codes[2:])
    keys = (((grams & (1 << 38) - 1) << _WORD_BITS) | (middle == _BREAK).cumsum())[middle > ord("9")]
    keys.sort()
    keys = keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]]
    return keys >> _WORD_BITS, keys & (1 << _WORD_BITS) - 1
