"""Terms that are spelled like a word: its typos, its cognates in other languages, and compounds that hold it."""

from os.path import commonprefix

import numpy as np

from gistline.support.arrays import Floats, Ints, ranges

_BREAK = ord("\n")
_FIRST_HAN = 0x3400
_LAST_HAN = 0x9FFF
_WORD_BITS = 24  # a word's number fills the low bits of a key, so that one sort orders pairs
_HASH_BITS = 38  # a trigram's hash fills the rest of a positive int64
_TYPO = 0.8  # the likeness of two words that are one edit apart
_LEAST_FOR_A_TYPO = 0.2  # Dice's coefficient; pairs that share less are not checked for an edit
_SHORTEST_TYPO = 5  # letters; one edit turns a shorter word into too many others
_MULTIPLIER = 1_000_003  # a prime, for the hash
_FOLDED = np.arange(0x180)
"""Latin letters without their accents, and with the swaps that cognates make: "Kodierung" and "coding"."""
for _plain, _others in {
    "a": "àáâãäåą", "c": "çćčkz", "e": "èéêëęě", "i": "ìíîïyý", "n": "ñńň", "o": "òóôõöøő", "s": "ßśšş", "u": "ùúûüůű",
}.items():  # fmt: skip
    _FOLDED[list(map(ord, _others))] = ord(_plain)


class Spellings:
    """An index of the character trigrams of some terms. A Chinese character counts as a trigram by itself."""

    def __init__(self, terms: list[str]) -> None:
        self._spellings = terms
        self._grams, self._terms = _trigrams(terms)
        self._sizes = np.bincount(self._terms, minlength=len(terms))

    def like(self, words: list[str]) -> tuple[Ints, Ints, Floats]:
        """Pairs of a word and a term that share trigrams, and how alike each pair is, from 0 to 1.

        That is Dice's coefficient on the trigrams, or more for a typo, which spoils up to four of them.
        """
        grams, owners = _trigrams(words)
        starts, ends = self._grams.searchsorted(grams), self._grams.searchsorted(grams, "right")
        pairs = owners.repeat(ends - starts) << _WORD_BITS | self._terms[ranges(starts, ends)]
        pairs, shared = np.unique(pairs, return_counts=True)
        found, terms = pairs >> _WORD_BITS, pairs & (1 << _WORD_BITS) - 1
        likeness = 2 * shared / (np.bincount(owners, minlength=len(words))[found] + self._sizes[terms])
        for pair in (likeness >= _LEAST_FOR_A_TYPO).nonzero()[0].tolist():
            if _is_typo(words[found.item(pair)], self._spellings[terms.item(pair)]):
                likeness[pair] = max(likeness[pair], _TYPO)
        return found, terms, likeness


def _is_typo(typed: str, word: str) -> bool:
    """Whether one letter was added, dropped or changed, or two were swapped."""
    if min(len(typed), len(word)) < _SHORTEST_TYPO or not typed.isalpha():
        return False
    same = len(commonprefix([typed, word]))  # noqa: RUF071
    typed, word = typed[same:], word[same:]
    return word in (typed[1:], typed[1::-1] + typed[2:]) or word[1:] in (typed, typed[1:])


def _trigrams(words: list[str]) -> tuple[Ints, Ints]:
    """The hashes of each word's distinct trigrams in ascending order, and the word of each. Digits are in none."""
    codes = np.frombuffer("\n".join(["", *words, ""]).encode("utf-32-le", "replace"), np.uint32).astype(np.int64)
    codes = np.where(codes < len(_FOLDED), _FOLDED.take(codes, mode="clip"), codes)
    middle = codes[1:-1]
    han = (middle >= _FIRST_HAN) & (middle <= _LAST_HAN)
    grams = np.where(han, middle, (codes[:-2] * _MULTIPLIER + middle) * _MULTIPLIER + codes[2:])
    keys = (((grams & (1 << _HASH_BITS) - 1) << _WORD_BITS) | (middle == _BREAK).cumsum())[middle > ord("9")]
    keys.sort()
    keys = keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]]
    return keys >> _WORD_BITS, keys & (1 << _WORD_BITS) - 1
