"""The fitted weights, which `python -m training.questions` writes."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.asking.features import Features
from gistline.text.flags import Floats

PATH = Path(__file__).with_name("weights.json")
SURE_WINDOW = 0.7
"""A question is never refused if three sentences in a row cover this much of it."""


class Model(NamedTuple):
    """Two linear models, as a weight for each feature's name."""

    ranking: dict[str, float]
    refusal: dict[str, float]

    def logits(self, features: Features) -> Floats:
        """For each candidate, the logarithm of its chance to hold the answer, plus a constant."""
        logits: Floats = np.array(list(map(self.ranking.__getitem__, features))) @ np.array(list(features.values()))
        return logits

    def refuses(self, evidence: dict[str, float]) -> bool:
        """Whether the question is probably about something else than the documents."""
        if evidence["best window"] >= SURE_WINDOW:
            return False
        if evidence["few keywords found"]:
            return True
        return sum(self.refusal[name] * value for name, value in evidence.items()) > 0


@cache
def shipped() -> Model:
    """The model in the package."""
    return Model(**json.loads(PATH.read_text("utf-8")))
