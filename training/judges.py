"""Fit the judges of feedback: of headlines, of twins, and of whether a statement belongs to a found or typed code.

Usage: python -m training.judges DATA WORK

DATA is as for the encoder, with feedback.jsonl.gz too, and WORK is the folder that `python -m training.encoder DATA WORK --folds` filled. Each
table of `points` is read by the encoder that has not seen it. Besides the package's file, this writes
WORK/judges-TABLE.npz for each table, fitted without it, which the benchmarks use.
"""

import random
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from benchmarks.held_out import leave_out
from gistline.feedback import findings, judge
from gistline.feedback.judge import Exemplars, Judge, Model, vectors_of
from gistline.feedback.reading import Statements, read_rows, read_texts
from gistline.feedback.typed import taught, typed_themes
from training.data import records
from training.encoder.tables import FOLDS, tables
from training.key_points import groups_of, labelled_tables

TYPED_UNITS, TYPED_PENALTY = 12, 30
SHIFTS = {"headlines": 0, "twins": 0.4, "found": -0.8, "typed": 0.4}
"""Added to each judge's log-odds. A false count costs more than a missed row, and a typed theme should be complete."""
MOVES = 5
_JUDGED, _FEWEST_JUDGED = 3, 40  # the rows that are fitted to, for each of a code's own; and at least


class Examples(NamedTuple):
    features: np.ndarray
    labels: np.ndarray


class Coded(NamedTuple):
    """A table of `points`, read."""

    id: str
    texts: list[str]
    statements: Statements
    truth: dict[str, np.ndarray]
    """For each specific point, whether each row makes it."""


def coded(case: dict) -> Coded:
    texts, specific = (
        [row["text"] for row in case["documents"]],
        [p for p, k in case["points"].items() if k != "general"],
    )
    truth = {point: np.array([point in row["points"] for row in case["documents"]]) for point in specific}
    return Coded(case["id"], texts, read_rows(texts).statements, truth)


def group_examples(case: dict) -> dict[str, list[Examples]]:
    """From a table's model-labelled groups, for each judge but that of typed codes."""
    (pool, groups), found = groups_of(case), {"headlines": [], "twins": [], "found": []}
    readings, drafts = pool.statements.readings, []
    for group in groups:
        candidates, marks = np.array(list(group.headlines.items()), np.int64).reshape(-1, 2).T
        found["headlines"].append(Examples(findings.headline_features(pool, group.members, candidates), marks > 0))
        examples = findings.herded(pool.vectors, group.members, candidates[marks.argmax()])
        drafts.append((group.members, examples))
        if group.grade and group.judged and marks.max() == 2:
            features = Exemplars(readings.at(examples), readings.at([])).features(readings.at([*group.judged]), "found")
            found["found"].append(Examples(features, np.array([*group.judged.values()])))
    one, other, same = np.array([(n, *pair) for n, group in enumerate(groups) for pair in group.twins.items()]).T
    found["twins"].append(Examples(findings.twin_features(pool, drafts, one, other), same > 0))
    return found


def typed_examples(table: Coded, topics: Sequence[tuple[Statements, dict[str, np.ndarray]]]) -> Iterator[Examples]:
    """Claims and subjects as names: among all the others, among a few, alone, and after some moves."""
    chance = random.Random(0)
    for statements, truth in [(table.statements, table.truth), *topics, *topics]:
        names = list(truth)
        for size in (len(names), 4, 1):
            chance.shuffle(names)
            themes = [theme for n in range(0, len(names), size) for theme in typed_themes(names[n : n + size])]
            if size == 4 and truth is table.truth:
                themes += [moved(theme, table, chance) for theme in typed_themes(names)]
            for place, exemplars, _ in Judge(themes).parts:
                yield _row_examples(exemplars, statements, truth[themes[place].label])


def moved(theme: judge.Topic, table: Coded, chance: random.Random) -> judge.Topic:
    """A theme after a user has corrected a few of the rows that are nearest to its name."""
    statements, truth = table.statements, table.truth[theme.label]
    nearest = statements.rows[np.argsort(-(vectors_of(statements.readings) @ vectors_of(read_texts(theme.names))[0]))]
    wrong = [row for row in dict.fromkeys(nearest[: truth.sum()].tolist()) if not truth[row]]
    rows = [*wrong, *truth.nonzero()[0].tolist()]
    rows = chance.sample(rows, min(len(rows), chance.randint(1, 2 * MOVES)))
    return taught(theme, *([table.texts[row] for row in rows if truth[row] == side] for side in (True, False)))


def _row_examples(exemplars: Exemplars, statements: Statements, truth: np.ndarray) -> Examples:
    """The nearest rows, each by its nearest statement."""
    # The first four columns are cosines with the name and with the centre.
    features = exemplars.features(statements.readings, "typed")
    order = np.argsort(-features[:, :4].sum(axis=1), kind="stable")
    order = order[np.sort(np.unique(statements.rows[order], return_index=True)[1])]
    order = order[: max(_FEWEST_JUDGED, _JUDGED * truth.sum())]
    return Examples(features[order], truth[statements.rows[order]])


def fitted(name: str, parts: dict[str, list[Examples]], left_out: str | None) -> Model:
    """One judge. Each table weighs by the square root of its size."""
    own = [Examples(*map(np.concatenate, zip(*each, strict=True))) for id, each in parts.items() if id != left_out]
    features, labels = map(np.concatenate, zip(*own, strict=True))
    weights = np.concatenate([np.full(len(each.labels), len(each.labels) ** -0.5) for each in own])
    means, spreads = features.mean(axis=0), features.std(axis=0) + 0.01
    known = (features - means) / spreads, labels, weights / weights.mean()
    if name == "typed":
        network = MLPClassifier((TYPED_UNITS,), solver="lbfgs", alpha=TYPED_PENALTY, max_iter=100, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            (hidden, output), (biases, bias) = network.fit(*known).coefs_, network.intercepts_
    else:
        # A linear model is two rectified units, one for each sign.
        line, output, bias = LogisticRegression(C=0.3).fit(*known), np.array([[1.0], [-1.0]]), np.zeros(1)
        hidden, biases = line.coef_.T * output.T, line.intercept_ * output[:, 0]
    hidden = np.vstack([hidden / spreads[:, None], biases - (means / spreads) @ hidden])
    return Model(hidden, np.vstack([output, bias + SHIFTS[name]]))


def topics_of(data: Path) -> dict[str, list[tuple[list[str], dict[str, np.ndarray]]]]:
    """By table, its model-labelled statements, and whether each is on each topic."""
    found = {id: [] for fold in FOLDS for id in fold}
    for table in tables(data):
        if table.source == "labelled" and table.origin in found:
            on = [{point.topic for point in each.points} for each in table.statements]
            truth = {topic: np.array([topic in each for each in on]) for topic in sorted(set().union(*on))}
            found[table.origin].append(([each.text for each in table.statements], truth))
    return found


def save(path: Path, models: dict[str, Model]) -> None:
    np.savez(
        path, **{f"{name}-{part}": values for name, model in models.items() for part, values in model._asdict().items()}
    )


def gathered(data: Path, work: Path) -> dict[str, dict[str, list[Examples]]]:
    """For each judge, the examples from each table."""
    cases = {case["id"]: case for name in ("points", "feedback") for case in records(data, name)}
    topics, parts = topics_of(data), {name: {} for name in SHIFTS}
    for id in labelled_tables():
        leave_out(id, work)
        for name, examples in group_examples(cases[id]).items():
            parts[name][id] = examples
        if id in topics:
            labelled = [(read_rows(texts).statements, truth) for texts, truth in topics[id]]
            parts["typed"][id] = list(typed_examples(coded(cases[id]), labelled))
    return parts


def main(data: Path, work: Path) -> None:
    shipped, parts = judge.PATH, gathered(data, work)
    for id in [None, *parts["found"]]:
        save(work / f"judges-{id}.npz" if id else shipped, {name: fitted(name, parts[name], id) for name in parts})


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
