"""How much of a headline a statement lacks. The encoder alone may pass "Cannot post" for "Cannot post photos"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from gistline.meaning.words import look_up
from gistline.support.arrays import Floats
from gistline.text.exact import on_grid

_WORD = re.compile(r"[^\W\d_]+")
_TEXTS_KEPT = 1 << 14  # a statement is set beside many headlines


def lacking(headline: str, texts: Sequence[str]) -> Floats:
    """For each English text, the weight of the headline's words, each less its cosine with the text's nearest word."""
    wanted, *said = map(_words, (headline, *texts))
    numbers = {word: number for number, word in enumerate({word: None for words in (wanted, *said) for word in words})}
    meanings = look_up(list(numbers), np.zeros(len(numbers), np.bool_), "en", ())
    vectors = on_grid(meanings.vectors)
    cosines = (vectors @ vectors[: len(wanted)].T)[[numbers[word] for words in (wanted, *said) for word in words]]
    nearest = np.maximum.reduceat(cosines, [0, *accumulate(map(len, [wanted, *said]))][:-1])[1:]
    lacked: Floats = ((1 - nearest.clip(0)) * meanings.strengths[: len(wanted)]).sum(axis=1)
    return lacked


@lru_cache(_TEXTS_KEPT)
def _words(text: str) -> list[str]:
    return sorted(set(_WORD.findall(re.sub("n['’]t", " not", text.lower())))) or ["-"]
