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
from gistline.methods.auto.features import CONSTANT, EARLINESS, Features
from gistline.summarizing import extracts
from gistline.text.flags import Floats, Ints
from gistline.text.lexicon import vocabulary
from training import network, references
from training.references import Case

FOLDS = 5
SLICES = 2 * FOLDS
NETWORKS = 2
UNITS = 15
STEPS = 6000
OPENING_BONUS = 0.3
"""How much more a lone document's first sentence is worth than its labels say; the nth gets an nth of it."""
WORD_WORTH = 0.1
"""What a single word is worth beside a pair."""
ROWS_PER_CORPUS = 80_000
FOCUS = 1.5
"""The second fit draws its rows from each sentence by this power of the sentence's worth under the first."""


def slices_of(cases: list[Case]) -> list[int]:
    """Deal each corpus's texts evenly into slices. A fold is two slices."""
    places: dict[int, int] = {}
    for case in sorted(cases, key=lambda case: (case.name, case.text)):
        places.setdefault(case.text, len(places) % SLICES)
    return [places[case.text] for case in cases]


class Counts:
    """For each slice, and each common word and pair: how often it reached a summary, and was expected to."""

    def __init__(self, cases: list[Case], slices: list[int]) -> None:
        self._words = np.zeros((SLICES, 2, len(vocabulary()) + 1))
        self._pairs = np.zeros((SLICES, 2, 1 << model.PAIR_BITS))
        sizes = Counter(case.name for case in cases)
        for case, number in zip(cases, slices, strict=True):
            terms = case.corpus.terms
            ranks, repeats = case.corpus.ranks[terms], np.bincount(terms)[terms]
            _, pairs, pair_repeats = np.unique(terms[:-1] << 32 | terms[1:], return_inverse=True, return_counts=True)
            # What a text repeats is expected to reach its summary more often, so only the excess is a word's own.
            pair_odds = pair_repeats[pairs] ** 0.6 * (repeats[:-1] * repeats[1:]) ** 0.12
            weight = min(1, 60 / sizes[case.name]) ** 0.5
            _tally(self._words[number], ranks, case.labels[1], repeats**0.6, weight)
            _tally(self._pairs[number], model.pair_buckets(ranks), case.labels[0, :-1], pair_odds, weight)

    def priors(self, used: list[int]) -> model.Priors:
        """The priors from some slices, scaled as if they were all."""

        def excess(table: Floats, smoothing: float) -> Floats:
            hits, expected = table[used].sum(0) * SLICES / len(used) + smoothing
            return np.log(hits / expected)

        words = excess(self._words, 2)
        rarity = np.log(np.arange(len(words)) + 2) / np.log(len(words))
        pairs = (16 * excess(self._pairs, 0.5)).round().clip(-127, 127)
        return model.Priors(np.array([rarity, words], np.float32), pairs.astype(np.int8))


def _tally(table: Floats, places: Ints, labels: Floats, odds: Floats, weight: float) -> None:
    """Add one text's hits and expected hits, counting each word or pair once."""
    expected = np.minimum(odds * labels.sum() / odds.sum(), 0.9)
    held, which, tokens = np.unique(places, return_inverse=True, return_counts=True)
    table[:, held] += weight * np.array([np.bincount(which, labels), np.bincount(which, expected)]) / tokens


def _rows(
    case: Case, priors: model.Priors, count: int, first: model.Model | None, rng: np.random.Generator
) -> tuple[Floats, Floats, Floats]:
    """A sample of a case's tokens: their features, their sentences' features, and their labels."""
    corpus = case.corpus
    blocks = list(Features(corpus, priors, case.query).blocks())
    tokens, sentences, _ = (np.concatenate(part, axis=-1) for part in zip(*blocks, strict=True))
    chances = ~corpus.noise + 1e-9
    if first:
        worth = np.add.reduceat(first.worth(tokens, sentences, corpus.lengths), 2 * corpus.sentence_bounds[:-1])
        chances *= (worth / (corpus.lengths + 4)) ** FOCUS
    chances = chances.repeat(corpus.lengths).cumsum()
    drawn = chances.searchsorted((np.arange(count) + rng.random()) / count * chances[-1])
    own = sentences[:, corpus.token_sentences[drawn]]
    bonus = 1 + OPENING_BONUS * own[EARLINESS] * (len(corpus.documents) == 1)
    return tokens[:, drawn].T, own.T, (case.labels[:, drawn] * bonus).T


def fit(cases: list[Case], slices: list[int], counts: Counts, used: list[int]) -> model.Model:
    """Fit to the cases of some slices. No case sees priors that were counted on its own slice."""
    priors = {own: counts.priors([other for other in used if other != own]) for own in used}
    own = [(case, number) for case, number in zip(cases, slices, strict=True) if number in used]
    sizes = Counter(case.name for case, _ in own)
    rng = np.random.default_rng(0)
    fitted = None
    for steps, seeds in ((STEPS // 8, [0]), (STEPS, range(NETWORKS))):
        rows = [_rows(case, priors[number], ROWS_PER_CORPUS // sizes[case.name], fitted, rng) for case, number in own]
        tokens, sentences, labels = (np.concatenate(part) for part in zip(*rows, strict=True))
        names = np.repeat([case.name for case, _ in own], [len(row[2]) for row in rows])
        weights = np.zeros(len(labels))
        for name, size in sizes.items():
            # A gain counts in proportion to what a corpus scores, and a small corpus is trusted less.
            plan, mine = (references.PLANS | references.FURTHER)[name], names == name
            weights[mine] = plan.weight * min(1, size / 40) ** 0.3 / labels[mine, 0].mean() ** 0.7
        features, targets = np.hstack((tokens, sentences)), labels * np.array([1, WORD_WORTH], np.float32)
        nets = [network.fit(features, targets, weights, units=UNITS, steps=steps, decay=0.1, seed=n) for n in seeds]
        fitted = _as_model(network.mean_of(nets), counts.priors(used), tokens.shape[1])
    assert fitted is not None
    return fitted


def _as_model(net: network.Fitted, priors: model.Priors, token_rows: int) -> model.Model:
    """Fold the biases into the constant feature and one more unit, and halve the logits for tanh."""
    token, sentence = np.split(np.pad(net.hidden, ((0, 0), (0, 1))), [token_rows])
    sentence[CONSTANT] += np.append(net.bias, 1).astype(np.float32)
    return model.Model(priors, token, sentence, np.vstack((net.output, net.offset)) / 2)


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


def save(fitted: model.Model) -> None:
    arrays = fitted._asdict()
    np.savez_compressed(model.PATH, **arrays.pop("priors")._asdict(), **arrays)


def main(folder: Path, *, report: bool) -> None:
    cases = list(references.load(folder))
    slices = slices_of(cases)
    counts = Counts(cases, slices)
    if not report:
        save(fit(cases, slices, counts, list(range(SLICES))))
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
