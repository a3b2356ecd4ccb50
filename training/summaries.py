"""Rebuild the default summarizer's model, and report its cross-validated ROUGE.

Usage: python -m training.summaries DATA [--report]

DATA holds the corpora named in `references.py`, as NAME.jsonl.gz. With --report, nothing is written, and each case
is summarized by a model, word counts included, that was fitted without it and without any case of the same text.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gistline.budget import budget_of
from gistline.methods.auto import model
from gistline.methods.auto.features import Features
from gistline.summarizing import extracts
from gistline.text.flags import Floats, Ints
from gistline.text.lexicon import vocabulary
from training import network, references
from training.references import Case

FOLDS = 5
SLICES = 2 * FOLDS
UNITS = 24
STEPS = 8000
ROWS_PER_CORPUS = 80_000
FOCUS = 2.0
"""The second fit draws its rows from each sentence by this power of the sentence's worth under the first."""


def slices_of(cases: list[Case]) -> list[int]:
    """Deal each corpus's texts evenly into slices. A fold is two slices."""
    places: dict[int, int] = {}
    for case in sorted(cases, key=lambda case: (case.name, case.text)):
        places.setdefault(case.text, len(places) % SLICES)
    return [places[case.text] for case in cases]


class Counts:
    """For each slice, and each word and pair bucket: the texts that held it, its hits, and its expected hits."""

    def __init__(self, cases: list[Case], slices: list[int]) -> None:
        self._words = np.zeros((SLICES, 3, len(vocabulary()) + 1))
        self._pairs = np.zeros((SLICES, 3, 1 << model.PAIR_BITS))
        sizes = Counter(case.name for case in cases)
        for case, number in zip(cases, slices, strict=True):
            terms = case.corpus.terms
            ranks = case.corpus.ranks[terms]
            weight = min(1, 60 / sizes[case.name]) ** 0.5
            _, pairs = np.unique(terms[:-1] << 32 | terms[1:], return_inverse=True)
            buckets = model.pair_buckets(ranks[:-1], ranks[1:]) % (1 << model.PAIR_BITS)
            self._add(self._pairs[number], buckets, pairs, case.labels[0, :-1], weight)
            self._add(self._words[number], ranks, terms, case.labels[1], weight)

    @staticmethod
    def _add(table: Floats, places: Ints, concepts: Ints, labels: Floats, weight: float) -> None:
        """What a text repeats is expected to reach its summary more often, so only the excess is a word's own."""
        repeats = np.bincount(concepts)[concepts]
        expected = np.minimum(repeats**0.6 * labels.sum() / (repeats**0.6).sum(), 0.9)
        held, which = np.unique(places, return_inverse=True)
        tokens = np.bincount(which)
        table[:, held] += weight * np.array([tokens, np.bincount(which, labels), np.bincount(which, expected)]) / tokens

    def priors(self, used: list[int]) -> model.Priors:
        """The priors from some slices, scaled as if they were all."""
        words, pairs = (table[used].sum(0) * SLICES / len(used) for table in (self._words, self._pairs))
        rarity = np.log(np.arange(words.shape[1]) + 2) / np.log(words.shape[1])
        tables = (
            [rarity, np.log((words[1] + 2) / (words[2] + 2))],
            [np.log1p(pairs[0]), np.log((pairs[1] + 0.5) / (pairs[2] + 0.5))],
        )
        # Coarse values compress well.
        words, pairs = (np.array(table, np.float32) for table in tables)
        return model.Priors((words * 256).round() / 256, (pairs * 8).round() / 8)


def _rows(
    case: Case, priors: model.Priors, count: int, first: model.Model | None, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """A sample of a case's tokens: their features, their sentences' features, and their labels."""
    corpus = case.corpus
    blocks = list(Features(corpus, priors, case.query).blocks())
    tokens, sentences, _ = (np.concatenate(part, axis=-1) for part in zip(*blocks, strict=True))
    chances = ~corpus.noise + 1e-9
    if first:
        worth = np.add.reduceat(first.chances(tokens, sentences, corpus.lengths)[0], corpus.sentence_bounds[:-1])
        chances *= (worth / (corpus.lengths + 4)) ** FOCUS
    chances = chances.repeat(corpus.lengths).cumsum()
    drawn = chances.searchsorted((np.arange(count) + rng.random()) / count * chances[-1])
    return tokens[:, drawn].T, sentences[:, corpus.token_sentences[drawn]].T, case.labels[:, drawn].T


def fit(cases: list[Case], slices: list[int], counts: Counts, used: list[int]) -> model.Model:
    """Fit to the cases of some slices. No case sees priors that were counted on its own slice."""
    priors = {own: counts.priors([other for other in used if other != own]) for own in used}
    own = [(case, number) for case, number in zip(cases, slices, strict=True) if number in used]
    sizes = Counter(case.name for case, _ in own)
    rng = np.random.default_rng(0)
    fitted = None
    for steps in (STEPS // 8, STEPS):
        rows = [_rows(case, priors[number], ROWS_PER_CORPUS // sizes[case.name], fitted, rng) for case, number in own]
        tokens, sentences, labels = (np.concatenate(part) for part in zip(*rows, strict=True))
        names = np.repeat([case.name for case, _ in own], [len(row[2]) for row in rows])
        weights = np.zeros(len(labels))
        for name, size in sizes.items():
            # A gain counts in proportion to what a corpus scores, and a small corpus is trusted less.
            plan, mine = (references.PLANS | references.FURTHER)[name], names == name
            weights[mine] = plan.weight * min(1, size / 40) ** 0.3 / labels[mine, 0].mean() ** 0.7
        net = network.fit(np.hstack((tokens, sentences)), labels, weights, units=UNITS, steps=steps, decay=0.1)
        token, sentence = np.split(net.hidden, [tokens.shape[1]])
        fitted = model.Model(counts.priors(used), token, sentence, net.bias, net.output.T.copy(), net.offset[:, None])
    assert fitted is not None
    return fitted


def held_out(cases: list[Case], slices: list[int], counts: Counts) -> Iterator[tuple[Case, model.Model]]:
    """Each reported case, with a model fitted to the other folds."""
    for fold in range(FOLDS):
        fitted = fit(cases, slices, counts, [number for number in range(SLICES) if number % FOLDS != fold])
        for case, number in zip(cases, slices, strict=True):
            if number % FOLDS == fold and case.name in references.PLANS:
                yield case, fitted


def score(case: Case, fitted: model.Model) -> list[float]:
    budget = budget_of({case.plan.unit: case.plan.budget}, 0)
    (extract,) = extracts(case.corpus, "auto", budget, {"query": case.query}, fitted)
    return references.rouge(case, extract[1] if extract else "")


def main(folder: Path, *, report: bool) -> None:
    cases = list(references.load(folder))
    slices = slices_of(cases)
    counts = Counts(cases, slices)
    if not report:
        arrays = fit(cases, slices, counts, list(range(SLICES)))._asdict()
        priors = {name: table.astype(np.float16) for name, table in arrays.pop("priors")._asdict().items()}
        np.savez_compressed(model.PATH, **priors, **arrays)
        return
    scores = defaultdict(list)
    for case, fitted in held_out(cases, slices, counts):
        scores[case.name].append(score(case, fitted))
    print("corpus\tcases\tROUGE-1\tROUGE-2\tstandard error of ROUGE-2")
    for name in references.PLANS:
        rows = np.array(scores[name])
        figures = (*rows.mean(0), rows[:, 1].std(ddof=1) / len(rows) ** 0.5)
        print(name, len(rows), *(f"{figure:.2f}" for figure in figures), sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), report="--report" in sys.argv[2:])
