"""Words that only judge or fill space, and so name no subject.

The lists behind this are English. Their vectors carry them to other words and other languages.
"""

from functools import cache

import numpy as np

from gistline.meaning.senses import text_vectors
from gistline.support.arrays import Floats
from gistline.text.exact import on_grid
from gistline.text.languages import word_list

_LIKENESS = (0.5, 0.75)  # the cosines between which a word comes to count as a listed one
_MARGIN = 0.1  # by which a word must be nearer to a listed one than to any specific quality, such as "slow"


def vagueness(vectors: Floats, *more: str) -> Floats:
    """From 0 to 1 for each of some words, given their vectors from the built-in table, on the grid of `exact`.

    `more` are further English words that count as vague.
    """
    vague, specific = ((each @ vectors.T).max(axis=0) for each in (_listed("en-vague", *more), _listed("en-qualities")))
    found: Floats = np.interp(vague, _LIKENESS, (0, 1)) * ((vague - specific) / _MARGIN).clip(0, 1)
    return found


@cache
def _listed(name: str, *more: str) -> Floats:
    return on_grid(text_vectors(sorted({*word_list(name), *more}), ["en"]))
