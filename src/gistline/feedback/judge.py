"""Whether a statement belongs to a code. `python -m training.judges` fits the weights.

The judge sees one statement and one code, and so no other row or code can change its answer.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.feedback.coverage import lacking
from gistline.feedback.reading import Statements, read_texts
from gistline.grouping.issues_file import Topic
from gistline.meaning.encoder import NEUTRAL, PRAISE, PROBLEM, REQUEST, SPECIFIC, Readings
from gistline.support.arrays import Floats, Mask
from gistline.text.exact import directions, on_grid

PATH = Path(__file__).with_name("judges.json")
MEASURED = ("en", "de", "es", "fr", "zh")
"""The languages in which the findings' counts have been measured. Statements in others are in no finding."""
LIKELY = 0.5  # the chance from which a judgement holds
_NEAR = 0.6  # the cosine with a finding's headline under which a statement is not worth judging
_SAME = 0.9  # and from which it repeats the headline, or a row that was moved, whatever else is judged
_WITNESSED = 0.3  # the chance that a repeat of an example needs, since the grouping is a second witness for it
_CLAIM = 0.53  # the cosine that a statement needs with a name that makes a claim
_SUBJECT = 0.41  # and with one that only names a subject
_UNRIVALLED = 0.1  # what it needs on top of either, over one more than the rivals that could take it instead
_NO_CLAIM = 0.75  # the chance of being neutral from which a name is only a subject
_UNSPECIFIC = 0.15  # what a statement that says nothing specific loses from that cosine
_TRUST = 3  # examples, at which they draw a name half as far toward their mean as any number can (Rocchio 1971)
_AWAY = 0.2  # how far the mean of its counterexamples pushes it
_DRAWN = 0.07  # what is taken from the cosine of a name so drawn, since it is nearer to all the rows
_LIKE = 0.7  # the cosine from which a statement tends to go where an example or a counterexample went
_FOLLOWING = 2  # how strongly, for the cosine above that


class Model(NamedTuple):
    """A logistic regression."""

    weights: list[float]
    bias: float

    def chances(self, features: Floats) -> Floats:
        chances: Floats = (1 + np.tanh(((features * self.weights).sum(axis=1) + self.bias) / 2)) / 2
        return chances


@cache
def models() -> dict[str, Model]:
    """The judges of a finding's "statements", of "twins" among findings, and of their "headlines"."""
    return {name: Model(**model) for name, model in json.loads(PATH.read_text("utf-8")).items()}


def vectors_of(readings: Readings) -> Floats:
    """Unit vectors for both the point and the subject."""
    return on_grid(np.hstack([readings.points, readings.subjects]) * np.float32(0.5**0.5))


class Exemplars:
    """A finding's examples and counterexamples, read. The first example is its headline."""

    def __init__(self, examples: Readings, counterexamples: Readings) -> None:
        self._examples, self._vectors, self._against = examples, vectors_of(examples), vectors_of(counterexamples)
        self._centres = [directions(each.sum(axis=0, keepdims=True))[0] for each in examples[:2]]

    def chances(self, readings: Readings, vectors: Floats) -> Floats:
        """For each statement, the chance that it makes the point. `vectors` are those of the readings."""
        cosines, chances = vectors @ self._vectors[0], np.zeros(len(vectors))
        places = (cosines >= _NEAR).nonzero()[0]
        near, vectors, cosines = readings.at(places), vectors[places], cosines[places]
        nearest = (vectors @ self._vectors.T).max(axis=1)
        barred = (vectors @ self._against.T).max(axis=1, initial=0) > nearest
        judged = models()["statements"].chances(self.features(near))
        judged += (LIKELY - _WITNESSED) * (nearest >= _SAME) * (judged <= LIKELY)
        judged = np.maximum(judged, cosines.clip(max=1) * (cosines >= _SAME))
        chances[places] = judged * ~(barred | _opposed(near, self._examples.kinds[0]))
        return chances

    def features(self, readings: Readings) -> Floats:
        """A row for each statement: how near it is to the headline and to the examples, and what it is like."""
        examples, (point, subject) = self._examples, self._centres
        cosines = np.sort(vectors_of(readings) @ self._vectors.T, axis=1)
        columns = [
            readings.points @ examples.points[0],
            readings.subjects @ examples.subjects[0],
            readings.points @ point,
            readings.subjects @ subject,
            cosines[:, len(self._vectors) // 2 :].mean(axis=1),
            (readings.kinds * examples.kinds.mean(axis=0)).sum(axis=1),
            np.full(len(cosines), examples.points[0] @ point),
            lacking(examples.texts[0], readings.texts.tolist()),
        ]
        return np.column_stack([*columns, readings.qualities])


class Name:
    """What a user typed, read. It takes the statements that are near it, and nearer to it than to its rivals."""

    def __init__(self, name: Readings, examples: Readings, counterexamples: Readings, rivals: Readings) -> None:
        toward, away = vectors_of(examples), vectors_of(counterexamples)
        weight = 1 / (len(toward) + _TRUST)
        moved = vectors_of(name) + weight * toward.sum(axis=0) - _AWAY * away.sum(axis=0) / max(len(away), 1)
        self._vector, self._rivals, self._kinds = directions(moved)[0], vectors_of(rivals), name.kinds[0]
        self._least = (_SUBJECT if self._kinds[NEUTRAL] > _NO_CLAIM else _CLAIM) + _UNRIVALLED / (1 + len(self._rivals))
        self._drawn, self._toward, self._away = _DRAWN * weight * len(toward), toward, away

    def chances(self, readings: Readings, vectors: Floats) -> Floats:
        """For each statement, more than LIKELY if it belongs, and the more the nearer it is."""
        cosines = vectors @ self._vector - self._drawn
        margins = cosines - _UNSPECIFIC * (1 - readings.qualities[:, SPECIFIC]) - self._least
        barred = (vectors @ self._rivals.T).max(axis=1, initial=0) > cosines
        taught, untaught = ((vectors @ each.T).max(axis=1, initial=0) for each in (self._toward, self._away))
        margins += _FOLLOWING * (taught.clip(_LIKE) - untaught.clip(_LIKE))
        chances: Floats = (LIKELY + margins).clip(max=1) * ~(
            barred | _opposed(readings, self._kinds) | (untaught >= _SAME)
        )
        # What repeats a moved row follows it, however far that was from the name.
        chances[taught >= np.maximum(untaught, _SAME)] = _SAME
        return chances


def _opposed(readings: Readings, kinds: Floats) -> Mask:
    """Whether each statement praises where a claim of some kinds complains or asks, or the other way round."""
    blames = readings.kinds[:, PROBLEM] + readings.kinds[:, REQUEST] > LIKELY
    if kinds[PRAISE] > LIKELY:
        return blames
    opposed: Mask = (readings.kinds[:, PRAISE] > LIKELY) & (kinds[PROBLEM] + kinds[REQUEST] > LIKELY)
    return opposed


class Judge:
    """Judges statements against some codes. Each name is judged apart, so that joining two themes joins their rows."""

    def __init__(self, codes: Sequence[Topic]) -> None:
        said = (text for each in codes for text in (*each.names, *each.examples, *each.counterexamples, *each.rivals))
        self._numbers = {text: number for number, text in enumerate(dict.fromkeys(said))}
        self._readings = read_texts(list(self._numbers))
        self._parts = [(place, part) for place, code in enumerate(codes) for part in self._parts_of(code)]
        self._findings = np.array([bool(code.kind) for code in codes], np.bool_)

    def chances(self, statements: Statements) -> Floats:
        """Statements by codes: the chance that the one belongs under the other."""
        vectors, chances = vectors_of(statements.readings), np.zeros((len(self._findings), len(statements.rows)))
        for place, part in self._parts:
            np.maximum(chances[place], part.chances(statements.readings, vectors), out=chances[place])
        chances[np.outer(self._findings, ~np.isin(statements.languages, MEASURED))] = 0
        return chances.T

    def _parts_of(self, code: Topic) -> Sequence[Exemplars | Name]:
        against = self._read(code.counterexamples)
        # A finding that a person wrote has only its sentence, and is judged as a name is.
        if code.kind and len(code.examples) > 1:
            wordings = [code.examples, *((name, *code.examples) for name in code.names)]
            return [Exemplars(self._read(each), against) for each in wordings]
        names = [*code.examples[:1], *code.names] if code.kind else code.names or code.examples[:1]
        examples = self._read([text for text in code.examples if text not in names])
        rivals = self._read([text for text in code.rivals if text not in names])
        return [Name(self._read([name]), examples, against, rivals) for name in names]

    def _read(self, texts: Sequence[str]) -> Readings:
        return self._readings.at(np.array([self._numbers[text] for text in texts], np.int64))
