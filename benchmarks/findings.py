"""How true and how complete the findings' counts are, on tables whose rows are coded with their points.

Usage: python -m benchmarks.findings DATA WORK [--audit TABLE.csv COLUMN...]

DATA holds points.jsonl.gz, and WORK the encoders and judges that have not seen each table (see held_out.py).
docs/findings.md defines the measures. With --audit, it prints instead ten random rows under each of a table's first ten
findings, for someone to check; DATA is then the id of the table of `points` that comes from the same source, or "-".
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

import gistline
from benchmarks.held_out import leave_out
from training.data import records

READ, MATCHED, AUDITED, MOVES = 15, 60, 10, 5
USEFUL = 2 / 3


def members(issues: tuple[gistline.Issue, ...], count: int) -> np.ndarray:
    """Issues by rows, with 1 where the issue counts the row."""
    return np.array([np.bincount(list(map(int, each.documents)), minlength=count) for each in issues]).reshape(
        -1, count
    )


def f1(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    return 2 * (ours @ theirs.T) / np.add.outer(ours.sum(axis=1), theirs.sum(axis=1))


def scores(case: dict) -> list[float]:
    points, rows = list(case["points"]), case["documents"]
    truth = np.array([[point in row["points"] for row in rows] for point in points], int)
    specific = np.array([kind != "general" for kind in case["points"].values()])
    collection = gistline.Collection([row["text"] for row in rows])
    findings = collection.brief(kind="feedback").findings
    counted = members(findings, len(rows))
    quoted = truth[:, [int(each.sentences[0].document) for each in findings[:READ]]].T
    agreeing = ((counted[:READ] @ truth.T) * quoted)[coded := quoted.any(axis=1)]
    codes, right, sizes = agreeing.argmax(axis=1), agreeing.max(axis=1), counted[:READ][coded].sum(axis=1)
    firsts = np.unique(codes, return_index=True)[1]
    useful = np.count_nonzero((specific[codes] & (right >= USEFUL * sizes))[firsts]) / min(READ, specific.sum())
    matches = f1(counted[:MATCHED], truth[specific])
    found = matches[linear_sum_assignment(matches, maximize=True)].sum() / specific.sum()
    typed = collection.brief(themes=np.array(points)[specific].tolist()).issues
    named = f1(members(typed, len(rows)), truth[specific]).diagonal().mean()
    return [right.sum() / sizes.sum(), useful, found, named, gain(collection, typed, truth[specific])]


def gain(collection: gistline.Collection, typed: tuple[gistline.Issue, ...], truth: np.ndarray) -> float:
    """What a few random corrections to each theme add to its F1 on the other rows."""
    before, others, moved = members(typed, truth.shape[1]), np.ones_like(truth), []
    for place, theme in enumerate(typed):
        wrong = (before[place] != truth[place]).nonzero()[0].tolist()
        wrong = random.Random(place).sample(wrong, min(MOVES, len(wrong)))
        others[place, wrong] = 0
        into, out_of = (tuple(str(row) for row in wrong if truth[place, row] == side) for side in (1, 0))
        moved.append(replace(theme, moved_in=into, moved_out=out_of))
    after = members(collection.brief(issues=collection.teach(moved).issues).issues, truth.shape[1])
    return np.nanmean((f1(after * others, truth * others) - f1(before * others, truth * others)).diagonal())


def audit(table: Path, columns: list[str]) -> None:
    rows = {row.id: row for row in gistline.read(table, column={"text": columns})}
    for number, finding in enumerate(gistline.brief(list(rows.values())).findings[:AUDITED]):
        print(f"## F{number}: {finding.label}")
        for place, id in enumerate(random.sample(finding.documents, min(AUDITED, len(finding.documents))), 1):
            print(f"{place}.", *f"{rows[id].title or ''} {rows[id].text}".split())


def main(data: Path, work: Path) -> None:
    found = {}
    for case in records(data, "points"):
        leave_out(case["id"], work)
        found[case["id"]] = scores(case)
    print("| Table | True | Useful | Found | Named | Taught |")
    for name, row in (found | {"Mean": np.mean(list(found.values()), axis=0)}).items():
        print(f"| {name} |", *(f"{100 * value:.1f} |" for value in row))


if __name__ == "__main__":
    if "--audit" not in sys.argv:
        main(Path(sys.argv[1]), Path(sys.argv[2]))
    else:
        if sys.argv[1] != "-":
            leave_out(sys.argv[1], Path(sys.argv[2]))
        audit(Path(sys.argv[4]), sys.argv[5:])
