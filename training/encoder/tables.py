"""The tables that the encoder and the judges are fitted to. training/points/README.md describes the files."""

import csv
import re
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from gistline.meaning.glossing import glossed, languages_of
from training.data import records

FOLDER = Path(__file__).parents[1] / "points"
LETTERS = "prgqnm"
"""For `encoder.KINDS`."""
UNKNOWN = -1
FOLDS = (("threads", "staff-a", "bank-a", "survey-marriage"), ("netflix", "snapchat", "complaints"))
"""The tables of `points`, in two halves. Each half is scored by an encoder that has not seen it."""
_WRITTEN = re.compile(rf"([{LETTERS}]?)([0-3]) +(.+)")
_CODED = ("argkp", "dstc11", "clinc")


class Point(NamedTuple):
    text: str
    kind: int = UNKNOWN
    topic: str | None = None


class Statement(NamedTuple):
    text: str
    points: frozenset[Point]
    kind: int = UNKNOWN
    quality: int = UNKNOWN
    """How many of `encoder.QUALITIES` it has."""


class Table(NamedTuple):
    name: str
    source: str
    """"written", "labelled" or "coded"."""
    statements: list[Statement]
    origin: str = ""
    """The id of the case whose rows these are."""


def tables(data: Path) -> list[Table]:
    cases = {case["id"]: case for name in ("points", "more_points") for case in records(data, name)}
    with (data / "staff_reviews.csv").open(encoding="utf-8") as staff:
        # One employer's pros go with its cons, so that both are left out together.
        cases["staff-pros"] = {"documents": [{"text": row["pros"]} for row in csv.DictReader(staff)], "points": {}}
    found = [_written(path) for path in sorted(FOLDER.glob("written/*.txt"))]
    found += [_labelled(path, cases) for path in sorted(FOLDER.glob("labelled/*.txt"))]
    return found + [_coded(case) for id, case in cases.items() if id.startswith((*_CODED, "bank-", "survey-"))]


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=5).hexdigest()


def _written(path: Path) -> Table:
    statements, topic, point = [], None, None
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("# "):
            topic = line[2:].strip()
        elif line.startswith("= "):
            point = None if line.strip() == "= none" else Point(line[4:].strip(), LETTERS.index(line[2]), topic)
        elif found := _WRITTEN.match(line):
            kind = LETTERS.index(found[1]) if found[1] else point.kind if point else UNKNOWN
            statements.append(Statement(found[3], frozenset([point] if point else []), kind, int(found[2])))
    if path.stem.startswith("multilingual"):
        texts = [each.text for each in statements]
        english = glossed(texts, languages_of(texts))
        statements = [each._replace(text=text) for each, text in zip(statements, english, strict=True)]
    return Table(path.stem, "written", statements)


def _labelled(path: Path, cases: dict) -> Table:
    first, *lines = path.read_text("utf-8").splitlines()
    case = cases[origin := first.removeprefix("table ")]
    texts = {digest(text): text for text in [*(each["text"] for each in case["documents"]), *case["points"]]}
    points = {}
    for number, kind, topic, text in (line.split("|") for line in lines if "|" in line):
        points[number] = Point(texts[text[1:]] if text[0] == "#" else text, LETTERS.index(kind), topic)
    statements = [
        Statement(
            texts[row][int(start) : int(end)], frozenset(map(points.get, made)), LETTERS.index(kind), int(quality)
        )
        for row, start, end, (kind, quality), *made in (line.split() for line in lines if "|" not in line)
    ]
    return Table(path.stem, "labelled", statements, "staff-a" if origin == "staff-pros" else origin)


def _coded(case: dict) -> Table:
    """A table of one-sentence rows, as people coded it."""

    def statements() -> Iterator[Statement]:
        for row in case["documents"]:
            names = (re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name) for name in row["points"])
            yield Statement(row["text"], frozenset(map(Point, names)))

    return Table(case["id"], "coded", list(statements()), case["id"])
