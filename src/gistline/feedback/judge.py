"""Whether a statement belongs with a code's examples. `python -m training.judges` fits the weights.

The judge sees one statement and one code, and so no other row or code can change its answer.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.feedback.reading import Statements, read_texts
from gistline.issues_file import Topic
from gistline.meaning.encoder import PRAISE, PROBLEM, REQUEST, SPECIFIC, Readings
from gistline.text import exact
from gistline.text.flags import Floats, Mask

PATH = Path(__file__).with_name("judges.npz")
MEASURED = ("en", "de", "es", "fr", "zh")
"""The languages in which the findings' counts have been measured. Statements in others are in no finding."""
LIKELY = 0.5  # the chance from which a judgement holds
_NEAR = 0.25  # the cosine with the nearest example under which a statement is not worth judging
_SAME = 0.9  # and from which it repeats that example, whatever the model says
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
    """The judges of "found" and "typed" codes, of "twins" among findings, and of their "headlines"."""
    with np.load(PATH) as stored:
        names = {key.partition("-")[0] for key in stored}
        return {name: Model(*(stored[f"{name}-{part}"] for part in Model._fields)) for name in names}


def vectors_of(readings: Readings) -> Floats:
    """Unit vectors for both the point and the subject."""
    return exact.on_grid(np.hstack([readings.points, readings.subjects]) * np.float32(0.5**0.5))


class Exemplars:
    """A code's examples and counterexamples, read. The first example is its headline or its name."""

    def __init__(self, examples: Readings, counterexamples: Readings) -> None:
        self._examples, self._vectors, self._against = examples, vectors_of(examples), vectors_of(counterexamples)
        self._centre = examples._replace(
            points=exact.directions(examples.points.sum(axis=0, keepdims=True)),
            subjects=exact.directions(examples.subjects.sum(axis=0, keepdims=True)),
        )

    def chances(self, readings: Readings, vectors: Floats, model: str) -> Floats:
        """For each statement, the chance that it belongs. `vectors` are those of the readings."""
        nearest, chances = (vectors @ self._vectors.T).max(axis=1), np.zeros(len(vectors))
        places = (nearest >= _NEAR).nonzero()[0]
        near, vectors, nearest = readings.at(places), vectors[places], nearest[places]
        # A finding is one claim, so it loses what is nearer to a counterexample. A theme may share a statement.
        against = (vectors @ self._against.T).max(axis=1, initial=0)
        barred = against > (nearest if model == "found" else np.maximum(nearest, _SAME))
        # What repeats a finding's headline counts, but not what repeats its other examples, which nobody chose.
        repeated = vectors @ self._vectors[0] if model == "found" else nearest
        judged = np.maximum(models()[model].chances(self.features(near, model)), repeated * (repeated >= _SAME))
        chances[places] = judged * ~(barred | self._opposed(near))
        return chances

    def _opposed(self, readings: Readings) -> Mask:
        """Whether each statement praises what the first example complains of or asks for, or the other way round."""
        kinds = self._examples.kinds[0] * (self._examples.qualities[0, SPECIFIC] > LIKELY)
        if kinds[PRAISE] > LIKELY:
            return readings.kinds[:, PROBLEM] + readings.kinds[:, REQUEST] > LIKELY
        return (readings.kinds[:, PRAISE] > LIKELY) & (kinds[PROBLEM] + kinds[REQUEST] > LIKELY)

    def features(self, readings: Readings, model: str) -> Floats:
        """A row for each statement."""
        examples, centre, vectors = self._examples, self._centre, vectors_of(readings)
        cosines = np.sort(vectors @ self._vectors.T, axis=1)
        columns = [
            readings.points @ examples.points[0],
            readings.subjects @ examples.subjects[0],
            readings.points @ centre.points[0],
            readings.subjects @ centre.subjects[0],
            cosines[:, len(self._vectors) // 2 :].mean(axis=1),
            (readings.kinds * examples.kinds.mean(axis=0)).sum(axis=1),
            readings.tones * examples.tones.mean(),
            *readings.qualities.T,
        ]
        traits = [examples.points[0] @ centre.points[0]]
        if model == "typed":
            against = vectors @ self._against.T
            columns += [cosines[:, -1], against.max(axis=1, initial=0), exact.projected(vectors, self._contrast)[:, 0]]
            rivalry = (self._against @ self._vectors[0]).max(initial=0)
            traits += [1 / len(self._vectors), 1 / (1 + len(self._against)), rivalry]
            traits += [*examples.qualities[0], *examples.kinds[0]]
        return np.column_stack([*columns, np.tile(traits, (len(vectors), 1))])

    @cached_property
    def _contrast(self) -> Floats:
        """The direction that tells the examples from the counterexamples: ridge regression, in its dual form."""
        both = np.vstack([self._vectors, self._against])
        kernel = (both @ both.T).astype(np.float64) + _RIDGE * np.eye(len(both))
        return exact.product(np.linalg.solve(kernel, np.arange(len(both)) < len(self._vectors))[None], both).T


class Judge:
    """Judges statements against some codes. Each name is judged apart, so that joining two themes joins their rows."""

    def __init__(self, codes: Sequence[Topic]) -> None:
        texts = list({text: None for code in codes for text in (*code.names, *code.examples, *code.counterexamples)})
        readings, numbers = read_texts(texts), {text: number for number, text in enumerate(texts)}

        def read(some: Sequence[str]) -> Readings:
            return readings.at(np.array([numbers[text] for text in some], np.int64))

        self._findings, self.parts = np.array([bool(code.kind) for code in codes], np.bool_), []
        for place, code in enumerate(codes):
            against = read([text for text in code.counterexamples if text not in code.names])
            model = "found" if code.kind else "typed"
            wordings = [(name, *code.examples) for name in code.names]
            for examples in filter(None, [*wordings, code.examples] if code.kind or not wordings else wordings):
                self.parts.append((place, Exemplars(read(examples), against), model))

    def chances(self, statements: Statements) -> Floats:
        """Statements by codes: the chance that the one belongs under the other."""
        vectors, chances = vectors_of(statements.readings), np.zeros((len(statements.rows), len(self._findings)))
        for place, exemplars, model in self.parts:
            chances[:, place] = np.maximum(chances[:, place], exemplars.chances(statements.readings, vectors, model))
        chances[np.outer(~np.isin(statements.languages, MEASURED), self._findings)] = 0
        return chances
