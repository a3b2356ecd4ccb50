"""The network that scores candidate phrases. `training/phrases.py` fits it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from gistline.phrases.usage import DATA
from gistline.text.flags import Floats

WEIGHTS = DATA / "weights.npz"


class Model(NamedTuple):
    """One hidden layer of rectified units."""

    hidden: Floats
    bias: Floats
    output: Floats
    offset: Floats

    def chances(self, features: Floats) -> Floats:
        """For each row of features, the chance that a person would list the phrase."""
        logits = np.maximum(features @ self.hidden + self.bias, 0) @ self.output + self.offset
        chances: Floats = np.exp(-np.logaddexp(0, -logits.astype(np.float64)))
        return chances


@cache
def shipped() -> Model:
    """The weights that come with the package."""
    with np.load(WEIGHTS) as stored:
        return Model(**stored)
