"""The fitted model: a small network, and what people's summaries did with common words and pairs."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.support.arrays import Floats, Ints

PATH = Path(__file__).with_name("model.npz")
PAIR_BITS = 17
"""Word pairs are hashed into this many bits."""
GRID = 2.0**-14
"""The network's inputs and weights are multiples of this. Its products and sums then fit a float64 exactly, so they
do not depend on the order in which BLAS adds them."""
_CARRIER = np.array(1.5 * 2**23 * GRID, np.float32)
"""Adding this to a float32 rounds it to the grid."""
# NumPy takes arrays in half the time that it takes Python's numbers, which counts on a short text.
_ZERO = np.array(0.0)
_ONE = np.array(1, np.float32)
_BUCKET_SHIFT = np.array(64 - PAIR_BITS)
HASH_MULTIPLIER = np.array(0x1E3779B97F4A7C15)
"""Odd, with the low bits of the golden ratio, as in Fibonacci hashing."""


class Priors(NamedTuple):
    """How much likelier than usual it is that a common word, or a pair of them, reaches a summary."""

    words: Floats
    """For each word class: its IDF, and the logarithm of that ratio."""
    pairs: Ints
    """For each bucket of `pair_buckets`, in sixteenths: that logarithm, and the same for the sentences that hold it."""


def pair_buckets(firsts: Ints, seconds: Ints) -> Ints:
    """The bucket of each pair of words, given by class."""
    buckets: Ints = firsts * HASH_MULTIPLIER
    buckets += seconds
    buckets *= HASH_MULTIPLIER
    buckets >>= _BUCKET_SHIFT
    return buckets


class Model(NamedTuple):
    """A network of one hidden layer reads a sentence, and gives the coefficients of a logistic model of its tokens.

    So the work for each token is one short sum. Constant features and a constant unit carry the biases.
    """

    priors: Priors
    low: Floats
    high: Floats
    """The range of each sentence feature in the training data. A text unlike any there is held to it."""
    hidden: Floats
    output: Floats

    def coefficients(self, sentences: Floats) -> Floats:
        """A column of coefficients for each column of sentence features."""
        sentences = np.maximum(sentences, self.low)
        np.minimum(sentences, self.high, out=sentences)
        sentences += _CARRIER
        sentences -= _CARRIER
        units = self.hidden.dot(sentences)
        coefficients: Floats = self.output.dot(np.maximum(units, _ZERO, out=units)).astype(np.float32)
        return coefficients

    def chances(self, tokens: Floats, sentences: Floats, lengths: Ints) -> Floats:
        """Twice the chance that a person's summary holds the pair that each token starts; and, in row 1, the word."""
        parts = self.coefficients(sentences).repeat(lengths, axis=1).reshape(2, len(tokens), -1)
        parts *= tokens
        chances: Floats = np.add.reduce(parts, axis=1)
        np.tanh(chances, out=chances)
        chances += _ONE
        return chances


@cache
def shipped() -> Model:
    """The model in the package."""
    with np.load(PATH) as stored:
        arrays = dict(stored)
    return Model(Priors(arrays.pop("words"), arrays.pop("pairs")), **arrays)
