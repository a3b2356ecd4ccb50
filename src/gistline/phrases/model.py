"""The network that scores candidate phrases. `training/phrases.py` fits it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from gistline.phrases.usage import DATA
from gistline.support.arrays import Floats
from gistline.text import exact

WEIGHTS = DATA / "weights.npz"


class Model(NamedTuple):
    """One hidden layer of rectified units."""

    hidden: Floats
    bias: Floats
    output: Floats
    offset: Floats

    def chances(self, features: Floats) -> Floats:
        """For each row of features, the chance that a person would list the phrase."""
        units = np.maximum(exact.product(features, self.hidden) + self.bias, 0)
        logits = (units * self.output).sum(axis=1) + self.offset
        chances: Floats = np.exp(-np.logaddexp(0, -logits))
        return chances


@cache
def shipped() -> Model:
    """The weights that come with the package."""
    with np.load(WEIGHTS) as stored:
        return Model(**stored)
