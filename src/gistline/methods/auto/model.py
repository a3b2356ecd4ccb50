"""The fitted model: a small network, and what people's summaries did with common words and word pairs."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.text.flags import Floats, Ints

PATH = Path(__file__).with_name("model.npz")
PAIR_BITS = 16


class Priors(NamedTuple):
    """Counts from the training data, which `training/summaries.py` explains."""

    words: Floats
    """For each rank in the vocabulary: its rarity, and how much likelier than usual it is to reach a summary."""
    pairs: Floats
    """For each bucket of word pairs: how many texts held one, and how much likelier it is to reach a summary."""


class Model(NamedTuple):
    """One hidden layer over a token's features and its sentence's. The outputs are for its pair and for its word."""

    priors: Priors
    token: Floats
    sentence: Floats
    bias: Floats
    output: Floats
    offset: Floats

    def chances(self, tokens: Floats, sentences: Floats, lengths: Ints) -> Floats:
        """For each token, the chances that a summary holds the word pair that it starts, and the word itself."""
        hidden = tokens.T @ self.token
        hidden += (sentences.T @ self.sentence + self.bias).repeat(lengths, axis=0)
        logits = self.output @ np.maximum(hidden, 0, out=hidden).T + self.offset
        odds: Floats = np.exp(np.minimum(logits, 20, out=logits), out=logits)
        return odds / (odds + 1)


def pair_buckets(first: Ints, second: Ints) -> Ints:
    """The bucket for each pair of vocabulary ranks."""
    return (first * 0x1E3779B97F4A7C15 + second * 0x42B2AE3D27D4EB4F) >> 64 - PAIR_BITS


@cache
def shipped() -> Model:
    """The model in the package."""
    with np.load(PATH) as stored:
        arrays = {name: stored[name].astype(np.float32) for name in stored.files}
    return Model(Priors(arrays.pop("words"), arrays.pop("pairs")), **arrays)
