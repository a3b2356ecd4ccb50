"""Fit the judge of whether a sentence has been seen.

Usage: python -m training.events.novelty DATA

sentences.txt is model-written: each line has a known sentence, the same in other words, and one that adds news.
seen.txt is model-labelled: the hashes of close calls between one day's feeds and the next's, on one line for those that
add nothing and on another for those that add something. It prints scores with each of the three sets left out in turn.
"""

import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from gistline import Document
from gistline.grouping.known import text_fingerprint
from gistline.index.core import Index
from gistline.news import novelty
from gistline.text.corpus import Corpus
from training.events import piles

HERE = Path(__file__).parent
INVERSE_PENALTY = 10

Labelled = list[tuple[novelty.CloseCall, bool]]


def key(call: novelty.CloseCall) -> str:
    return text_fingerprint(call.text)[: piles.HASH_DIGITS]


def feed_calls(folder: Path, name: str) -> Iterator[novelty.CloseCall]:
    indexes = (Index(Corpus([item for _, item in day])) for day in piles.days(folder, name).values())
    for known, index in pairwise(indexes):
        yield from novelty.close_calls(index, known, novelty.repeated_sentences(index, known))


def labelled(calls: list[novelty.CloseCall]) -> Labelled:
    seen, new = (set(line.split()) for line in (HERE / "seen.txt").read_text("ascii").splitlines())
    return [(call, key(call) in seen) for call in calls if key(call) in seen or key(call) in new]


def written() -> Labelled:
    rows = (line.split(" | ") for line in (HERE / "sentences.txt").read_text("utf-8").splitlines())
    known, same, changed = (Index(Corpus([*map(Document, texts)])) for texts in zip(*rows, strict=True))
    return [
        (call, index is same)
        for index in (same, changed)
        for call in novelty.close_calls(index, known, np.zeros(len(index.corpus), np.bool_))
    ]


def fit(sets: list[Labelled]) -> None:
    calls, seen = zip(*(pair for own in sets for pair in own), strict=True)
    seen, fold = np.array(seen), np.arange(len(sets)).repeat([*map(len, sets)])
    words, weights = np.array([call.features for call in calls]), {}
    for name, rows in {"words": words, "meaning": np.hstack([words, novelty.meaning_features([*calls])])}.items():
        model = LogisticRegression(C=INVERSE_PENALTY, max_iter=1000)
        for each in range(len(sets)):
            out = fold == each
            hidden = model.fit(rows[~out], seen[~out]).predict_proba(rows[out])[:, 1] >= novelty.SEEN
            counts = (hidden & seen[out]).sum(), seen[out].sum(), (hidden & ~seen[out]).sum(), (~seen[out]).sum()
            print(name, each, "left out {} of {} repeats, and {} of {} with news".format(*counts), sep="\t")
        model.fit(rows, seen)
        weights[name] = np.append(model.intercept_, model.coef_).round(3).tolist()
    novelty.PATH.write_text(json.dumps(weights) + "\n", "utf-8")


if __name__ == "__main__":
    fit([*(labelled([*feed_calls(Path(sys.argv[1]), name)]) for name in piles.FEEDS), written()])
