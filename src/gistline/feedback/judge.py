"""Whether a statement belongs with a code's examples. `python -m training.judges` fits the weights.

The judge sees one statement and one code, and so no other row or code can change its answer.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.feedback.reading import Statements, read_texts
from gistline.issues_file import Topic
from gistline.meaning.encoder import Readings
from gistline.text import exact
from gistline.text.flags import Floats, Ints

PATH = Path(__file__).with_name("judges.npz")
MEASURED = ("en", "de", "es", "fr", "zh")
"""The languages in which the findings' counts have been measured. Statements in others are in no finding."""
LIKELY = 0.5  # the chance from which a judgement holds
_NEAR = 0.25  # the cosine with the nearest example under which a statement is not worth judging
_RIDGE = 0.5  # the penalty in telling a code's examples from its counterexamples


class Model(NamedTuple):
    """A network with one hidden layer. The last row of each matrix is its bias."""

    hidden: Floats
    output: Floats

    def chances(self, features: Floats) -> Floats:
        units = (exact.product(features, self.hidden[:-1]) + self.hidden[-1]).clip(0)
        chances: Floats = (1 + np.tanh((exact.product(units, self.output[:-1]) + self.output[-1])[:, 0] / 2)) / 2
        return chances


@cache
def models() -> dict[str, Model]:
    """The judges of "found" and "typed" codes, and of "twins"."""
    with np.load(PATH) as stored:
        return {
            name: Model(*(stored[f"{name}-{part}"] for part in Model._fields)) for name in ("found", "typed", "twins")
        }


def vectors_of(readings: Readings) -> Floats:
    """Unit vectors for both the point and the subject."""
    return exact.on_grid(np.hstack([readings.points, readings.subjects]) * np.float32(0.5**0.5))


class Exemplars:
    """A code's examples and counterexamples, read."""

    def __init__(self, examples: Readings, counterexamples: Readings) -> None:
        self.examples, self.vectors, self._against = examples, vectors_of(examples), vectors_of(counterexamples)
        self._centres = [exact.directions(each.sum(axis=0, keepdims=True)) for each in examples[:2]]
        both = np.vstack([self.vectors, self._against])
        # Ridge regression, in its dual form.
        sides = np.arange(len(both)) < len(self.vectors)
        duals = np.linalg.solve((both @ both.T).astype(np.float64) + _RIDGE * np.eye(len(both)), sides)
        self._contrast = exact.product(duals[None], both)
        across = self.vectors @ self._against.T
        self._traits = [
            (self.vectors @ self.vectors.T).mean(),
            1 / len(self.vectors),
            1 / (1 + len(self._against)),
            across.mean(axis=0).max(initial=0),
            *examples.qualities.mean(axis=0),
            *examples.kinds.mean(axis=0),
        ]

    def features(self, readings: Readings, vectors: Floats) -> tuple[Ints, Floats]:
        """The places of the statements that are near enough to judge, and a row of features for each."""
        cosines = vectors @ self.vectors.T
        places = (cosines.max(axis=1) >= _NEAR).nonzero()[0]
        near, vectors, cosines = readings.at(places), vectors[places], np.sort(cosines[places], axis=1)
        against, (point, subject) = vectors @ self._against.T, self._centres
        columns = [
            near.points @ point[0],
            near.subjects @ subject[0],
            cosines[:, -1],
            cosines[:, len(self.vectors) // 2 :].mean(axis=1),
            against.max(axis=1, initial=0),
            against.sum(axis=1) / max(len(self._against), 1),
            exact.projected(vectors, self._contrast.T)[:, 0],
            (near.kinds * self.examples.kinds.mean(axis=0)).sum(axis=1),
            near.tones * self.examples.tones.mean(),
            *near.qualities.T,
        ]
        return places, np.column_stack([*columns, np.tile(self._traits, (len(places), 1))])

    def chances(self, readings: Readings, vectors: Floats, model: Model) -> Floats:
        """For each statement, the chance that it belongs. `vectors` are those of the readings."""
        (places, features), chances = self.features(readings, vectors), np.zeros(len(vectors))
        chances[places] = model.chances(features)
        return chances


class Judge:
    """Judges statements against some codes. A name stands for itself, so that joining two themes joins their rows."""

    def __init__(self, codes: Sequence[Topic]) -> None:
        texts = list({text: None for code in codes for text in (*code.names, *code.examples, *code.counterexamples)})
        readings, numbers = read_texts(texts), {text: number for number, text in enumerate(texts)}

        def read(some: Sequence[str]) -> Readings:
            return readings.at(np.array([numbers[text] for text in some], np.int64))

        self._findings, self.parts = np.array([bool(code.kind) for code in codes], np.bool_), []
        for place, code in enumerate(codes):
            against = read([text for text in code.counterexamples if text not in code.names])
            # A finding that a person wrote has only its sentence, as a name has.
            model = models()["found" if code.kind and len(code.examples) > 1 else "typed"]
            for examples in [(name, *code.examples) for name in code.names] or filter(None, [code.examples]):
                self.parts.append((place, Exemplars(read(examples), against), model))

    def chances(self, statements: Statements) -> Floats:
        """Statements by codes: the chance that the one belongs under the other."""
        vectors, chances = vectors_of(statements.readings), np.zeros((len(statements.rows), len(self._findings)))
        for place, exemplars, model in self.parts:
            chances[:, place] = np.maximum(chances[:, place], exemplars.chances(statements.readings, vectors, model))
        chances[np.outer(~np.isin(statements.languages, MEASURED), self._findings)] = 0
        return chances
