"""Fit the judges of feedback: whether two groups are twins, and whether a statement belongs to a found or typed code.

Usage: python -m training.judges DATA WORK

DATA is as for the encoder, and WORK is the folder that `python -m training.encoder DATA WORK --folds` filled. Each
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
from sklearn.neural_network import MLPClassifier

from gistline.feedback import findings, judge
from gistline.feedback.judge import Exemplars, Judge, Model, vectors_of
from gistline.feedback.reading import Statements, read_rows, read_texts
from gistline.feedback.typed import taught, typed_themes
from gistline.meaning import encoder
from training.data import records
from training.encoder.tables import FOLDS, tables

HIDDEN = {"twins": 4, "found": 6, "typed": 12}
PENALTY = {"twins": 30, "found": 30, "typed": 30}
SHIFTS = {"twins": -0.5, "found": -0.3, "typed": 0.4}
"""Added to each judge's log-odds. A false count costs more than a missed row, and a typed theme should be complete."""
PURE = 0.5  # the share of a group's rows that must have one code, for it to be that code's group
MOVES = 5
_CONTRAST, _NEAREST = 6, 2  # columns of the features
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

    def code_of(self, rows: np.ndarray) -> tuple[str, float]:
        """The point that most of some rows make, and their share."""
        rows = np.unique(rows)
        best = max(self.truth, key=lambda point: (self.truth[point][rows].sum(), -self.truth[point].sum()))
        return best, self.truth[best][rows].mean()


def use_encoder(work: Path, table: str) -> None:
    """Read with the encoder that has not seen a table."""
    folder = work / f"fold-{next(n for n, fold in enumerate(FOLDS) if table in fold)}"
    if folder != encoder.FOLDER:
        encoder.FOLDER = folder


def coded(case: dict) -> Coded:
    texts, specific = (
        [row["text"] for row in case["documents"]],
        [p for p, k in case["points"].items() if k != "general"],
    )
    truth = {point: np.array([point in row["points"] for row in case["documents"]]) for point in specific}
    return Coded(case["id"], texts, read_rows(texts).statements, truth)


def twin_examples(table: Coded) -> Iterator[Examples]:
    pool = findings.Pool(table.statements)
    groups = findings.clusters(pool)
    codes, shares = map(np.array, zip(*(table.code_of(pool.statements.rows[each]) for each in groups), strict=True))
    one, other, features = findings.twin_features(pool, groups)
    # Two groups that both have no code may or may not be twins.
    known = (shares[one] >= PURE) | (shares[other] >= PURE)
    same = (codes[one] == codes[other]) & (shares[one] >= PURE) & (shares[other] >= PURE)
    yield Examples(features[known], same[known])


def found_examples(table: Coded) -> Iterator[Examples]:
    pool = findings.Pool(table.statements)
    for code, exemplars in findings.codes(pool, findings.merged(pool, findings.clusters(pool))):
        point, share = table.code_of(table.statements.rows[np.isin(table.statements.texts, code.examples)])
        if share >= PURE:
            yield _row_examples(exemplars, table.statements, table.truth[point])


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
    places, features = exemplars.features(statements.readings, vectors_of(statements.readings))
    order = np.argsort(-features[:, _CONTRAST], kind="stable")
    order = order[np.sort(np.unique(statements.rows[places[order]], return_index=True)[1])]
    order = order[: max(_FEWEST_JUDGED, _JUDGED * truth.sum())]
    return Examples(features[order], truth[statements.rows[places[order]]])


def fitted(name: str, parts: dict[str, list[Examples]], left_out: str | None) -> Model:
    """One judge. Each table weighs by the square root of its size."""
    own = [Examples(*map(np.concatenate, zip(*each, strict=True))) for id, each in parts.items() if id != left_out]
    features, labels = map(np.concatenate, zip(*own, strict=True))
    weights = np.concatenate([np.full(len(each.labels), len(each.labels) ** -0.5) for each in own])
    means, spreads = features.mean(axis=0), features.std(axis=0) + 0.01
    network = MLPClassifier((HIDDEN[name],), solver="lbfgs", alpha=PENALTY[name], max_iter=100, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit((features - means) / spreads, labels, sample_weight=weights / weights.mean())
    (hidden, output), (biases, bias) = network.coefs_, network.intercepts_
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


def main(data: Path, work: Path) -> None:
    cases, topics, read = list(records(data, "points")), topics_of(data), []
    parts = {name: {} for name in HIDDEN}
    # No judge is asked while its own examples are gathered, so any will do for a start.
    models = {id: dict.fromkeys(HIDDEN) for id in [None, *(case["id"] for case in cases)]}
    judge.models = lambda: models[None]
    for case in cases:
        use_encoder(work, case["id"])
        read.append(table := coded(case))
        parts["twins"][table.id] = list(twin_examples(table))
        labelled = [(read_rows(texts).statements, truth) for texts, truth in topics[table.id]]
        parts["typed"][table.id] = list(typed_examples(table, labelled))
    for id, own in models.items():
        own |= {name: fitted(name, parts[name], id) for name in ("twins", "typed")}
    for table in read:
        judge.models = lambda id=table.id: models[id]
        parts["found"][table.id] = list(found_examples(table))
    for id, own in models.items():
        save(work / f"judges-{id}.npz" if id else judge.PATH, own | {"found": fitted("found", parts["found"], id)})


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
