"""The model-labelled groups of training/points/groups, with their statements found again in the data."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.feedback.groups import Pool, eligible
from gistline.feedback.reading import read_rows
from training.encoder.tables import FOLDER, digest


class Group(NamedTuple):
    """Statements are given by their places in the table's pool."""

    members: np.ndarray
    headlines: dict[int, int]
    """2 for the best, 1 for any other that would do, and otherwise 0."""
    grade: int
    """2 for a specific point, 1 for a vague one, and 0 for filler."""
    judged: dict[int, bool]
    """Whether each makes the point of the best headline."""
    twins: dict[int, bool]
    """By their numbers, whether some earlier groups make the same point."""


def labelled_tables() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("groups/*.txt"))


def groups_of(case: dict) -> tuple[Pool, list[Group]]:
    statements = read_rows(list(dict.fromkeys(row["text"] for row in case["documents"]))).statements
    labelled = Path(FOLDER, "groups", f"{case['id']}.txt").read_text("utf-8")
    keys = set(re.findall(r"[0-9a-f]{10}", labelled))
    pool = Pool(statements.at(eligible(statements) | [digest(text) in keys for text in statements.texts]))
    places = {digest(text): place for place, text in enumerate(pool.statements.texts)}

    def labels(field: str) -> Iterator[tuple[int, int]]:
        pairs = (each.split(":") for each in field.split())
        return ((places[key], int(label)) for key, label in pairs if key in places)

    groups = []
    for line in labelled.splitlines():
        grade, headlines, judged, twins, members = line.split("|")
        own = np.unique(np.array([places[key] for key in members.split() if key in places], np.int64))
        same = {int(number): label == "1" for number, label in (each.split(":") for each in twins.split())}
        groups.append(Group(own, dict(labels(headlines)), int(grade), {n: bool(y) for n, y in labels(judged)}, same))
    return pool, groups
