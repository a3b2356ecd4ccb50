"""Fit the judges of minutes, and report how they do on bodies that they were not fitted to.

    python -m training.minutes DATA

DATA holds minutes/, the Node.js steering committee's of 2024, and reports/committee_minutes.md, TC39's of 8 April 2024.
TC39's are only a check, and nothing is fitted to them.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from gistline.minutes import items, judges
from gistline.minutes.judges import Encoded, Judge, Judges
from gistline.minutes.lines import Head, Text
from gistline.minutes.linking import linked
from training.minutes import examples
from training.minutes.examples import Body

FOLDS = 5
FEWEST_BODIES = 2
"""A feature is used only if this many bodies have it, which keeps out one body's names and subjects."""
INVERSE_PENALTY = 1.0
ENCODER_SCALE = 4.0
"""The encoder's outputs are multiplied by this in fitting, so that their weights are penalised less."""
CUE_SCALE = 2.0
"""The same for the families of words."""
BALANCE = 0.5
"""An example weighs its class's size to the power of minus this."""


class Examples(NamedTuple):
    texts: Sequence[Head | Text]
    classes: np.ndarray
    encoded: Encoded


def examples_of(layouts: Sequence[Body]) -> list[Examples]:
    """One body's examples for each judge."""
    labelled = [each for body in layouts for each in body.titles], [each for body in layouts for each in body.roles]
    texts = [[text for text, _ in own] for own in labelled]
    classes = [np.array([label for _, label in own]) for own in labelled]
    return list(map(Examples, texts, classes, judges.encode(*texts)))


def fit(bodies: Sequence[Examples]) -> Judge:
    uses = Counter(name for body in bodies for name in {name for text in body.texts for name in text.features})
    features = {name: at for at, name in enumerate(sorted(name for name in uses if uses[name] >= FEWEST_BODIES))}
    encoded = Encoded(*map(np.vstack, zip(*(body.encoded for body in bodies), strict=True)))
    inputs = judges.inputs([text for body in bodies for text in body.texts], encoded, features)
    scales = np.full(inputs.shape[1], ENCODER_SCALE)
    scales[: len(features)] = [CUE_SCALE if "cue:" in name else 1 for name in features]
    classes = np.concatenate([body.classes for body in bodies])
    weights = np.bincount(classes)[classes] ** -BALANCE
    model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, max_iter=500)
    model.fit((inputs * scales).tocsr(), classes, weights / weights.mean())
    return Judge(features, (model.coef_ * scales).T)


def fit_both(bodies: Sequence[list[Examples]]) -> Judges:
    return Judges(*map(fit, zip(*bodies, strict=True)))


def report(name: str, held_out: Sequence[tuple[Body, Judges]]) -> None:
    """How the items that are read compare with the labels."""
    pairs: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for body, fitted in held_out:
        found = items.read(body.corpus, fitted).items
        titled = {item.first for item in found if item.title}
        subjects = {head.sentence for head, kind in body.titles if kind == judges.SUBJECT}
        pairs["subject"] += [(each in subjects, each in titled) for each in {head.sentence for head, _ in body.titles}]
        quoted = {
            sentence: each.role
            for item in found
            for each in item.statements
            if each.worth >= items.LEAST_WORTH
            for sentence in range(each.first, each.last + 1)
        }
        for text, role in body.roles:
            # Whether a motion and its outcome are a decision depends on each other, which the labels do not say.
            if role not in (judges.MOTION, judges.OUTCOME):
                pairs["decided"].append((role == judges.DECISION, quoted.get(text.sentence) == "decided"))
                pairs["to do"].append((role == judges.ACTION, quoted.get(text.sentence) == "to do"))
                pairs["quotable"].append((role not in (judges.PROCEDURE, judges.TALK), text.sentence in quoted))
        matter = {found[item].first: at for at, own in enumerate(linked(body.corpus, found)) for item in own}
        for (one, label), (other, other_label) in combinations(body.matters.items(), 2):
            pairs["same matter"].append((label == other_label, matter.get(one, -1) == matter.get(other, -2)))
    for measure, own in pairs.items():
        true, given = np.array(own).T
        right, marked = (true & given).sum(), max(given.sum(), 1)
        print(f"{name}, {measure}: precision {right / marked:.2f}, recall {right / true.sum():.2f} of {true.sum()}")


def main(data: Path) -> None:
    layouts = [list(examples.written(layout)) for layout in (str, examples.as_plain, examples.as_bullets)]
    steering, check = examples.real(data)
    written, real = [examples_of(own) for own in zip(*layouts, strict=True)], examples_of([steering])
    folds = [fit_both([own for at, own in enumerate(written) if at % FOLDS != fold] + [real]) for fold in range(FOLDS)]
    for name, bodies in zip(("written", "plain", "bullets"), layouts, strict=True):
        report(name, [(body, folds[at % FOLDS]) for at, body in enumerate(bodies) if body.is_whole])
    report("Node.js", [(steering, fit_both(written))])
    report("TC39", [(check, fitted := fit_both([*written, real]))])
    arrays = {}
    for name, judge in fitted._asdict().items():
        arrays |= {name: judge.weights.astype(np.float16), f"{name}_features": np.array(list(judge.features))}
    np.savez_compressed(judges.FILE, **arrays)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
