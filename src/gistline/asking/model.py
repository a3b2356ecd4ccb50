"""The fitted weights, which `python -m training.questions` writes."""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.asking.features import Features
from gistline.support.arrays import Floats

PATH = Path(__file__).with_name("weights.json")
Weights = dict[str, float]


class Model(NamedTuple):
    """Linear models, each as a weight for each feature's name. Those called quick judge by words alone."""

    ranking: Weights
    meaning: Weights
    reranking: Weights
    quick_refusal: Weights
    refusal: Weights
    quick_confidence: Weights
    confidence: Weights


def weighed(weights: Weights, features: Features) -> Floats:
    """For each candidate, the weighted sum of its features."""
    logits: Floats = np.array(list(map(weights.__getitem__, features))) @ np.array(list(features.values()))
    return logits


def chance(weights: Weights, evidence: Mapping[str, float]) -> float:
    """The logistic function of a weighted sum."""
    return (1 + math.tanh(sum(weight * evidence[name] for name, weight in weights.items()) / 2)) / 2


@cache
def shipped() -> Model:
    """The model in the package."""
    return Model(**json.loads(PATH.read_text("utf-8")))
