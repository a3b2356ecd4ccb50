"""Fit the judges of findings: of their headlines, of twins among them, and of whether a statement makes their point.

Usage: python -m training.judges DATA WORK

DATA holds points and feedback as .jsonl.gz, and WORK is the folder that `python -m training.encoder DATA WORK --folds`
filled. Each table is read by an encoder that has not seen it. Besides the package's file, this writes
WORK/judges-TABLE.json for each table, fitted without it, which the benchmarks use.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.held_out import leave_out
from gistline.feedback import findings, judge
from gistline.feedback.headlines import headline_features, herded
from gistline.feedback.judge import Exemplars, Model
from training.data import records
from training.key_points import groups_of, labelled_tables

SHIFTS = {"headlines": 0, "twins": 0.25, "statements": -0.8}
"""Added to each judge's log-odds. A twin or a false count costs more than a missed finding or row."""
LACKING, STRICTER = 7, 0.4
"""The feature for a headline's words that a statement lacks, and what is taken from its weight. The labelled headlines
were each the best of six, and so had fewer words of their own than those that are chosen."""
_FLEXIBILITY = 0.3  # the inverse of the penalty on the weights


class Examples(NamedTuple):
    features: np.ndarray
    labels: np.ndarray


def joined(parts: list[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def examples_of(case: dict) -> dict[str, Examples]:
    """For each judge, from a table's model-labelled groups."""
    (pool, groups), headlines, statements, drafts = groups_of(case), [], [], []
    read = pool.statements.readings.at
    for group in groups:
        candidates, marks = np.array(list(group.headlines.items()), np.int64).T
        headlines.append(Examples(headline_features(pool, group.members, candidates), marks > 0))
        examples = herded(pool.vectors, group.members, candidates[marks.argmax()])
        drafts.append((group.members, examples))
        if group.grade and group.judged:
            features = Exemplars(read(examples), read([])).features(read([*group.judged]))
            statements.append(Examples(features, np.array([*group.judged.values()])))
    one, other, same = np.array([(n, *pair) for n, group in enumerate(groups) for pair in group.twins.items()]).T
    twins = Examples(findings.twin_features(pool, drafts, one, other), same > 0)
    return {"headlines": joined(headlines), "twins": twins, "statements": joined(statements)}


def fitted(parts: list[Examples], shift: float) -> Model:
    features, labels = joined(parts)
    means, spreads = features.mean(axis=0), features.std(axis=0)
    line = LogisticRegression(C=_FLEXIBILITY).fit((features - means) / spreads, labels)
    weights = (line.coef_[0] / spreads).astype(np.float64)
    return Model(weights.round(4).tolist(), round(float(line.intercept_[0] - means @ weights + shift), 4))


def main(data: Path, work: Path) -> None:
    cases = {case["id"]: case for name in ("points", "feedback") for case in records(data, name)}
    shipped, tables, scored = judge.PATH, {}, {name: [] for name in SHIFTS}
    for id in labelled_tables():
        leave_out(id, work)
        tables[id] = examples_of(cases[id])
    for left_out in [None, *tables]:
        seen = [each for id, each in tables.items() if id != left_out]
        models = {name: fitted([each[name] for each in seen], shift) for name, shift in SHIFTS.items()}
        models["statements"].weights[LACKING] = round(models["statements"].weights[LACKING] - STRICTER, 4)
        path = work / f"judges-{left_out}.json" if left_out else shipped
        path.write_text(json.dumps({name: model._asdict() for name, model in models.items()}, indent=1) + "\n")
        for name, (features, labels) in tables.get(left_out, {}).items():
            scored[name].append(Examples(models[name].chances(features), labels))
    for name, (chances, labels) in zip(scored, map(joined, scored.values()), strict=True):
        print(f"{name}: AUC {roc_auc_score(labels, chances):.3f} on {len(labels):,} cases of tables left out")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
