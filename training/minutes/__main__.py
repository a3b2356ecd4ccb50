"""Fit the judges of minutes, and report how they do on bodies that they were not fitted to.

    python -m training.minutes DATA

DATA holds minutes/, the Node.js steering committee's of 2024, and reports/committee_minutes.md, TC39's of 8 April 2024.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from gistline.news.minutes import judges
from gistline.news.minutes.items import Minutes
from gistline.news.minutes.judges import Encoded, Judge, Judges
from gistline.news.minutes.lines import Head, Text
from gistline.news.minutes.linking import linked
from training.minutes import examples
from training.minutes.examples import Body

FOLDS = 5
FEWEST_BODIES = 2
"""A feature is used only if this many bodies have it, which keeps out one body's names and subjects."""
INVERSE_PENALTY = 1.0
ENCODER_SCALE = 4.0
"""The encoder's outputs are multiplied by this in fitting, so that their weights are penalised less."""
BALANCE = 0.5
"""An example weighs its class's size to the power of minus this."""


class Examples(NamedTuple):
    texts: Sequence[Head | Text]
    classes: np.ndarray
    encoded: Encoded


def examples_of(body: Body) -> list[Examples]:
    """For each judge."""
    texts = [[text for text, _ in own] for own in (body.titles, body.roles)]
    classes = [np.array([label for _, label in own]) for own in (body.titles, body.roles)]
    return list(map(Examples, texts, classes, judges.encode(*texts)))


def fit(bodies: Sequence[Examples]) -> Judge:
    uses = Counter(name for body in bodies for name in {name for text in body.texts for name in text.features})
    features = {name: at for at, name in enumerate(sorted(name for name in uses if uses[name] >= FEWEST_BODIES))}
    encoded = Encoded(*map(np.vstack, zip(*(body.encoded for body in bodies), strict=True)))
    inputs = judges.inputs([text for body in bodies for text in body.texts], encoded, features)
    scales = np.where(np.arange(inputs.shape[1]) < len(features), 1, ENCODER_SCALE)
    classes = np.concatenate([body.classes for body in bodies])
    weights = np.bincount(classes)[classes] ** -BALANCE
    model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, max_iter=500)
    model.fit((inputs * scales).tocsr(), classes, weights / weights.mean())
    return Judge(features, (model.coef_ * scales).T)


def fit_both(bodies: Sequence[list[Examples]]) -> Judges:
    return Judges(*map(fit, zip(*bodies, strict=True)))


def report(name: str, held_out: Sequence[tuple[list[Examples], Judges]]) -> None:
    for place, (classes, shown) in enumerate([(judges.TITLES, 1), (judges.ROLES, 2)]):
        true = np.concatenate([own[place].classes for own, _ in held_out])
        chances = [fitted[place].chances(own[place].texts, own[place].encoded) for own, fitted in held_out]
        found = np.vstack(chances).argmax(axis=1)
        for each in range(shown):
            print(f"{name}, {classes[each]}: {_scores(true == each, found == each)}")


def report_links(held_out: Sequence[tuple[Body, Judges]]) -> None:
    """Over the pairs of a body's items, whether the two are of one matter."""
    pairs = []
    for body, fitted in held_out:
        minutes = Minutes(body.corpus, fitted)
        matter = {
            minutes.items[item].first: at for at, own in enumerate(linked(minutes, minutes.items)) for item in own
        }
        for (one, name), (other, other_name) in combinations(body.matters.items(), 2):
            pairs.append((name == other_name, matter.get(one, -1) == matter.get(other, -2)))
    print(f"written, same matter: {_scores(*np.array(pairs).T)}")


def _scores(true: np.ndarray, found: np.ndarray) -> str:
    right = (true & found).sum()
    return f"precision {right / max(found.sum(), 1):.2f}, recall {right / true.sum():.2f} of {true.sum()}"


def main(data: Path) -> None:
    written, real = list(examples.written()), list(examples.real(data))
    of_written, of_real = list(map(examples_of, written)), list(map(examples_of, real))
    folds = [
        fit_both([own for at, own in enumerate(of_written) if at % FOLDS != fold] + of_real) for fold in range(FOLDS)
    ]
    report("written", [(own, folds[at % FOLDS]) for at, own in enumerate(of_written)])
    report_links([(body, folds[at % FOLDS]) for at, body in enumerate(written)])
    report("real", [(own, fit_both(of_written + [each for each in of_real if each is not own])) for own in of_real])
    arrays = {}
    for name, judge in fit_both(of_written + of_real)._asdict().items():
        arrays |= {name: judge.weights.astype(np.float16), f"{name}_features": np.array(list(judge.features))}
    np.savez_compressed(judges.FILE, **arrays)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
