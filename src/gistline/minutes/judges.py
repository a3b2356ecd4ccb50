"""The two judges of minutes: what kind of title a head is, and what a sentence does.

Each is a multinomial logistic regression on the sentence encoder's outputs and on the features of `lines`.
`python -m training.minutes` fits them.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from gistline.meaning import encoder
from gistline.minutes.lines import Head, Text
from gistline.support.arrays import Floats
from gistline.text import exact

FILE = Path(__file__).with_name("judges.npz")
TITLES = ("subject", "container", "formality", "part", "no title")
"""As "Playground repairs", "Any other business", "Apologies" and "Conclusion" are."""
SUBJECT, CONTAINER, FORMALITY, PART, NO_TITLE = range(len(TITLES))
ROLES = ("decision", "action", "information", "motion", "outcome", "procedure", "talk")
"""An outcome, such as "Carried", says only how a motion fared. Talk says little, or is unclear alone."""
DECISION, ACTION, INFORMATION, MOTION, OUTCOME, PROCEDURE, TALK = range(len(ROLES))


class Encoded(NamedTuple):
    """A row for each text."""

    vectors: Floats
    traits: Floats
    """The encoder's chances of each kind and quality of statement."""


class Judge(NamedTuple):
    features: dict[str, int]
    weights: Floats
    """A column for each class. The rows are for the features, the vector, the traits and a constant."""

    def chances(self, texts: Sequence[Head | Text], encoded: Encoded) -> Floats:
        """A row for each text, and a column for each class."""
        chances: Floats = special.softmax(inputs(texts, encoded, self.features) @ self.weights, axis=1)
        return chances


class Judges(NamedTuple):
    titles: Judge
    roles: Judge


def encode(*lists: Sequence[Head | Text]) -> list[Encoded]:
    """The encoder's outputs for each list. A text that several have is read once."""
    distinct: dict[str, int] = {}
    places = [[distinct.setdefault(each.text.rstrip("."), len(distinct)) for each in own] for own in lists]
    tokens = encoder.tokenized(list(distinct), encoder.STATEMENT_TOKENS)
    vectors, *parts = encoder.outputs_of(encoder.FOLDER / "encoder.onnx", tokens, ["passages", "kinds", "qualities"])
    vectors, traits = exact.directions(vectors), np.hstack(parts)
    return [Encoded(vectors[own], traits[own]) for own in places]


def inputs(texts: Sequence[Head | Text], encoded: Encoded, features: dict[str, int]) -> sparse.csr_array:
    """A row for each text. A sparse product adds in one order, so it does not depend on the number of threads."""
    held = [sorted({features[name] for name in each.features if name in features}) for each in texts]
    columns, bounds = [column for own in held for column in own], np.cumsum([0, *map(len, held)])
    named = sparse.csr_array((np.ones(len(columns)), columns, bounds), shape=(len(texts), len(features)))
    dense = sparse.csr_array(np.hstack([*encoded, np.ones((len(texts), 1))]))
    return sparse.hstack([named, dense], format="csr")


@cache
def fitted() -> Judges:
    with np.load(FILE) as file:
        names = ({name: at for at, name in enumerate(file[f"{judge}_features"].tolist())} for judge in Judges._fields)
        return Judges(*map(Judge, names, (file[judge].astype(np.float64) for judge in Judges._fields)))
