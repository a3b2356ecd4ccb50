"""Does a briefing of real feedback find the themes that people coded in it?

Usage: python -m benchmarks.themes DATA [--work WORK] [--held-out] [--peers]
DATA holds feedback.jsonl.gz, whose rows have their `themes`. docs/themes.md defines the measures.
With --work, the encoder is the one there that has seen no bank's tickets (see held_out.py).
With --held-out, each table is scored with settings chosen on the other sources' tables.
--peers needs the packages bertopic and sentence-transformers.
"""

import argparse
import random
from contextlib import ExitStack
from functools import cached_property
from importlib import import_module
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.held_out import leave_out
from gistline import Collection, Document
from gistline.feedback import clusters, findings, space, terms, themes
from gistline.feedback.reading import Block
from gistline.feedback.table import Table as Rows
from training.data import records

ISSUES = 20
PEER_MODELS, PEER_COSINE = ("paraphrase-multilingual-MiniLM-L12-v2", "all-MiniLM-L6-v2"), 0.2
TRIALS, SPREAD = 10, 0.25
"""The held-out settings are the best of this many, with every tuned number moved by up to this share."""
TUNED = {
    space: "_CENTRING _CONTEXT _EMPTY _GENERAL _LEAST_WEIGHT",
    clusters: "_SAME_SEED _CREDIT _MERGE _SIZE_COST",
    themes: "_LOYALTY _FITTING",
}


class Table:
    def __init__(self, case: dict[str, Any]) -> None:
        self.name, self.source, self.names = case["id"], case["id"].split("-")[0], case["themes"]
        rows = case["documents"]
        self.texts, self.english = [row["text"] for row in rows], case["language"] == "en"
        self.coded = [{n for n, row in enumerate(rows) if name in row["themes"]} for name in self.names]
        self.tones = [row["tone"] for row in rows]
        documents = [Document(text, str(n)) for n, text in enumerate(self.texts)]
        self.collection, self.rows = Collection(documents), Rows(documents)

    def groups(self, **choices: Any) -> list[set[int]]:
        return [set(map(int, issue.documents)) for issue in self.collection.brief(**choices).issues]

    def rediscovered(self) -> list[set[int]]:
        """The themes under the present settings, the largest first, without reading the rows again."""
        sample, points = self._read
        codebook, stated = themes.themes(sample, points, {}), {each.code: each.statements for each in points}
        texts = [{row for each in theme.points for row in sample.statements.rows[stated[each]]} for theme in codebook]
        for row, theme, *_ in terms.holders(sample, [theme.terms for theme in codebook]):
            texts[theme].add(row)
        groups = (set(np.isin(self.rows.of, list(own)).nonzero()[0].tolist()) for own in texts)
        return sorted(groups, key=len, reverse=True)

    @cached_property
    def _read(self) -> tuple[Block, list[findings.Finding]]:
        sample = self.rows.sample(self.rows.fixed)
        return sample, findings.findings(sample.statements)

    def tone(self) -> float:
        """Balanced accuracy on the rows in themes that people called positive or negative, or NaN."""
        issues, sides = self.collection.brief().issues[:ISSUES], np.zeros(len(self.texts))
        for issue in issues:
            sides[list(map(int, issue.praise))] += 1
            sides[list(map(int, issue.complaints))] -= 1
        listed = {int(id) for issue in issues for id in issue.documents}
        right = [[sides[n] * side > 0 for n in listed if self.tones[n] == side] for side in (1, -1)]
        return 100 * fmean(map(fmean, right)) if all(right) else np.nan

    def found(self, groups: list[set[int]] | None = None) -> float:
        groups = (self.groups() if groups is None else groups)[:ISSUES] or [set()]
        scores = np.array([[f1(group, coded) for group in groups] for coded in self.coded])
        single = scores[linear_sum_assignment(scores, maximize=True)].sum() / len(scores)
        joined = []
        for theme, coded in enumerate(self.coded):
            union: set[int] = set()
            for group in np.argsort(-scores[theme], kind="stable"):
                if scores[:, group].argmax() == theme:
                    union = max(union, union | groups[group], key=lambda rows: f1(rows, coded))
            joined.append(f1(union, coded))
        return float(single + fmean(joined)) / 2

    def named(self) -> float:
        return fmean(map(f1, self.groups(themes=self.names), self.coded))


def peers(table: Table) -> tuple[float, float, float]:
    """`found` for BERTopic and for k-means on its vectors, and `named` with each row given to the nearest name."""
    encoder = import_module("sentence_transformers").SentenceTransformer(PEER_MODELS[table.english], device="cpu")
    vectors, names = (encoder.encode(texts, normalize_embeddings=True) for texts in (table.texts, table.names))

    def rows(labels: Any, count: int) -> list[set[int]]:
        return [set(np.flatnonzero(np.equal(labels, label)).tolist()) for label in range(count)]

    np.random.seed(0)  # noqa: NPY002
    topics = import_module("bertopic").BERTopic(language="multilingual").fit_transform(table.texts, vectors)[0]
    means = import_module("sklearn.cluster").KMeans(ISSUES, n_init=3, random_state=0).fit_predict(vectors)
    cosines = vectors @ names.T
    nearest = np.where(cosines.max(axis=1) > PEER_COSINE, cosines.argmax(axis=1), -1)
    found = [table.found(sorted(rows(each, max(each) + 1), key=len, reverse=True)) for each in (topics, means)]
    return found[0], found[1], fmean(map(f1, rows(nearest, len(names)), table.coded))


def f1(ours: set[int], theirs: set[int]) -> float:
    return 200 * len(ours & theirs) / (len(ours) + len(theirs))


def held_out(tables: list[Table]) -> list[float]:
    """Each table's `found` under whichever of some random settings do best on the other sources."""
    rng, trials = random.Random(0), []
    for _ in range(TRIALS):
        with ExitStack() as stack:
            for module, names in TUNED.items():
                for name in names.split():
                    value = getattr(module, name) * rng.uniform(1 - SPREAD, 1 + SPREAD)
                    stack.enter_context(patch.object(module, name, value))
            trials.append([table.found(table.rediscovered()) for table in tables])
    scores, sources = np.array(trials), np.array([table.source for table in tables])
    return [scores[scores[:, sources != source].mean(axis=1).argmax(), n] for n, source in enumerate(sources)]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--peers", action="store_true")
    arguments = parser.parse_args()
    if arguments.work:
        leave_out("", arguments.work)
    tables = list(map(Table, records(arguments.data, "feedback")))
    columns = {each.__name__: [each(table) for table in tables] for each in (Table.found, Table.named, Table.tone)}
    if arguments.held_out:
        columns["held out"] = held_out(tables)
    if arguments.peers:
        theirs = map(list, zip(*map(peers, tables), strict=True))
        columns.update(zip(("BERTopic", "k-means", "nearest name"), theirs, strict=True))
    print("table", *columns, sep="\t")
    for table, *scores in zip(tables, *columns.values(), strict=True):
        print(table.name, *(f"{score:.1f}" for score in scores), sep="\t")
    print("mean", *(f"{np.nanmean(column):.1f}" for column in columns.values()), sep="\t")


if __name__ == "__main__":
    main()
