"""The fitted model: a small network, and what people's summaries did with common words and pairs."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.text import exact
from gistline.text.flags import Floats, Ints

PATH = Path(__file__).with_name("model.npz")
_ZERO, _ONE, _HUGE = (np.array(number, np.float32) for number in (0, 1, 1e30))
"""NumPy takes these in half the time that it takes Python's numbers, which counts on a short text."""
PAIR_BITS = 16


class Priors(NamedTuple):
    """How much likelier than usual it is that a common word, or a pair of them, reaches a summary."""

    words: Floats
    """For each rank in the vocabulary: its rarity, and the logarithm of that ratio."""
    pairs: Ints
    """For each bucket of `pair_buckets`: that logarithm, in sixteenths."""


def pair_buckets(ranks: Ints) -> Ints:
    """For each of a run of words but the last, given by rank, the bucket of the pair that it starts."""
    return (ranks[:-1] * 0x1E3779B97F4A7C15 + ranks[1:] * 0x42B2AE3D27D4EB4F) >> 64 - PAIR_BITS


class Model(NamedTuple):
    """One hidden layer over a token's features and its sentence's. Constant features and units carry the biases."""

    priors: Priors
    token: Floats
    sentence: Floats
    output: Floats

    def worth(self, tokens: Floats, sentences: Floats, lengths: Ints) -> Floats:
        """Two numbers for each token, side by side: the worth of the word pair that it starts, and of the word.

        Each is in proportion to the chance that a person's summary holds it.
        """
        hidden = exact.product(sentences.T, self.sentence).repeat(lengths, axis=0)
        hidden += exact.product(tokens.T, self.token)
        # A clip is vectorized, and a maximum with one number is not.
        worth: Floats = exact.product(hidden.clip(_ZERO, _HUGE, out=hidden), self.output).ravel()
        np.tanh(worth, out=worth)
        worth += _ONE
        return worth


@cache
def shipped() -> Model:
    """The model in the package."""
    with np.load(PATH) as stored:
        arrays = dict(stored)
    return Model(Priors(arrays.pop("words"), arrays.pop("pairs")), **arrays)
