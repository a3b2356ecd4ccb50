"""Rebuild the key phrase model and its tables of word usage, and report cross-validated figures.

Usage: python -m training.phrases DATA
DATA holds NAME.jsonl.gz for each corpus named here and in `word_usage`; the format is that of `gistline evaluate`.
"""

import sys
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from gistline.document import Document
from gistline.evaluation.tokens import rouge_tokens
from gistline.phrases import candidates, choosing, features, model, usage
from gistline.text.corpus import Corpus
from gistline.text.languages import UNKNOWN
from training import network, word_usage
from training.data import records


class Plan(NamedTuple):
    """How a labelled corpus is used."""

    count: int
    """How many phrases are asked for."""
    weight: float
    """Of each of its candidates in fitting."""
    gold: int | None = None
    """How many of a case's ranked labels count in scoring."""


CORPORA = {
    "kp_mkduc01": Plan(20, 1, 20),
    "kp_duc2001": Plan(10, 1.5),
    "kp_inspec": Plan(10, 1),
    "kp_wikinews_fr": Plan(10, 2),
    "kp_csl_zh": Plan(5, 0.7),
    "kp_ins_multidoc_zh": Plan(20, 0.3),
    "kp_web_ja": Plan(10, 0.5),
}
FOLDS = 5
NETWORKS = 3
SUBSETS = 4
"""A case of several documents is also shown as this many parts of itself, so that all sizes of set are seen."""
LESSER_LABEL = 0.4
"""The target for a label ranked past `Plan.gold`."""
WITHOUT_TABLES = 0.3
"""The weight of each example's copy without word usage, which teaches the model the other languages."""
OVERSAMPLING = 6
"""Key phrases are rare, so they are drawn this much more often, and the fitted odds are corrected afterwards."""


def key(phrase: str) -> tuple[str, ...]:
    """Two phrases match if their Porter stems do. Chinese and Japanese match by the character."""
    return tuple(rouge_tokens(phrase, UNKNOWN, stem=True))


class Example:
    """Labelled documents, analysed."""

    def __init__(self, name: str, documents: list[Document], labels: list[list[str]]) -> None:
        self.name, self.plan = name, CORPORA[name]
        self.corpus = Corpus(documents)
        self.found = candidates.find(self.corpus)
        self.features = {on: features.describe(self.corpus, self.found, tables=on) for on in (True, False)}
        spellings = [{key(spelling) for spelling in label} for label in labels]
        self.gold = spellings[: self.plan.gold]
        worth = dict.fromkeys(set().union(*spellings), LESSER_LABEL) | dict.fromkeys(set().union(*self.gold), 1.0)
        shown = (choosing.spelling(self.corpus, self.found, n) for n in range(len(self.found.counts)))
        self.targets = np.array([worth.get(key(text), 0) for text in shown], np.float32)

    def f1(self, fitted: model.Model, *, tables: bool) -> float:
        """In percent. A list that comes up short is still charged for the full count."""
        phrases = choosing.choose(self.corpus, self.found, fitted.chances(self.features[tables]), self.plan.count)
        listed = {key(phrase.text) for phrase in phrases}
        return 200 * sum(bool(listed & label) for label in self.gold) / (self.plan.count + len(self.gold))


def load(folder: Path) -> list[list[Example]]:
    """Each case as its example, followed by those made from parts of it."""
    rng, cases = np.random.default_rng(0), []
    for name in CORPORA:
        for record in records(folder, name):
            documents = [Document(d["text"], title=d["title"]) for d in record["documents"]]
            sizes = rng.integers(3, len(documents), SUBSETS) if len(documents) > 3 else ()
            parts = [[documents[n] for n in np.sort(rng.permutation(len(documents))[:size])] for size in sizes]
            cases.append([Example(name, part, record["keyphrases"]) for part in (documents, *parts)])
    return cases


def folds_of(cases: list[list[Example]]) -> list[int]:
    """Each case's fold. Cases that share a text, even with other spacing, are in one fold."""
    groups = list(range(len(cases)))
    holders: dict[str, int] = {}
    for number, (example, *_) in enumerate(cases):
        for document in example.corpus.documents:
            text = "".join(document.text.split())
            old, new = groups[number], groups[holders.setdefault(text, number)]
            if old != new:
                groups = [new if group == old else group for group in groups]
    places = {group: place for place, group in enumerate(dict.fromkeys(groups))}
    return [places[group] % FOLDS for group in groups]


def fit(cases: list[list[Example]]) -> model.Model:
    """A model from the mean of a few networks."""
    copies = [(example, on) for case in cases for example in case for on in (True, False)]
    rows = np.vstack([example.features[on] for example, on in copies])
    targets = np.concatenate([example.targets for example, _ in copies])
    weights = np.repeat(
        [example.plan.weight * (1 if on else WITHOUT_TABLES) for example, on in copies],
        [len(example.targets) for example, _ in copies],
    )
    weights *= np.where(targets > 0, OVERSAMPLING, 1)
    nets = [network.fit(rows, targets, weights, units=16, steps=1500, decay=1, seed=seed) for seed in range(NETWORKS)]
    net = network.mean_of(nets)
    return model.Model(*net._replace(offset=net.offset - np.log(OVERSAMPLING, dtype=np.float32)))


def report(cases: list[list[Example]]) -> None:
    """Print each corpus's F1, every case being scored by a model that was not fitted to it."""
    folds = folds_of(cases)
    models = [fit([case for case, own in zip(cases, folds, strict=True) if own != fold]) for fold in range(FOLDS)]
    print("corpus", "cases", "phrases", "F1", "standard error", "F1 without tables", sep="\t")
    for name, plan in CORPORA.items():
        held_out = [(case[0], models[fold]) for case, fold in zip(cases, folds, strict=True) if case[0].name == name]
        usual, bare = ([example.f1(fitted, tables=on) for example, fitted in held_out] for on in (True, False))
        figures = fmean(usual), stdev(usual) / len(usual) ** 0.5, fmean(bare)
        print(name, len(usual), plan.count, *(f"{figure:.1f}" for figure in figures), sep="\t")


def main(folder: Path) -> None:
    for language, names in word_usage.SOURCES.items():
        texts = {d["text"] for name in names for record in records(folder, name) for d in record["documents"]}
        word_usage.write(language, [Document(text) for text in sorted(texts)], usage.DATA)
    cases = load(folder)
    np.savez_compressed(model.WEIGHTS, **fit(cases)._asdict())
    report(cases)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
