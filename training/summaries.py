"""Rebuild the default summarizer's model, or report its ROUGE on cases that it was not fitted to.

Usage: python -m training.summaries DATA [--report | --genres MORE]

DATA holds the corpora named in `references.py`, as NAME.jsonl.gz. With an option, nothing is written, and each case is
summarized by a model, word counts included, that was fitted without its fold (--report) or its whole genre (--genres).
With --genres, the judge of sentences is refitted without the genre too; `sentences/documents.py` says what MORE holds.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from gistline.budgets.budget import budget_of
from gistline.summarizing.methods.auto import Guidance, model
from gistline.summarizing.methods.auto.features import CONSTANT, Features
from gistline.summarizing.methods.auto.judge import Judge
from gistline.summarizing.summary import extracts
from gistline.support.arrays import Floats, ranges
from training import references, sentence_network
from training.network import Fitted
from training.priors import Counts
from training.references import Case
from training.sentence_network import Examples

FOLDS = 5
SLICES = 2 * FOLDS
"""Each fold has two, so that a case's priors can leave out its own slice and still count most of the data."""
NETWORKS = 3
"""Their mean depends less on the seed than any one of them."""
UNITS = 21
"""Of each network. With the constant unit, they make 64."""
STEPS = 1400
FIRST_STEPS = 300
"""Of the first fit, which only guides the sampling for the second."""
SENTENCES_PER_CORPUS = 12_000
"""Drawn for fitting, so that a corpus of long texts does not outweigh the others."""
FOCUS = 1.5
"""The second fit draws each sentence by this power of its worth under the first, since only the best are ever taken."""
PARTIAL_CREDIT = 0.4
"""This share of a pair's label is for a reference that has both its words anywhere. Which words matter carries over to
another genre better than how its summaries are worded."""
ADJACENT = 0.4
"""The chance that two such words are adjacent in the reference."""
TAIL = 0.002
"""This share of the examples lies beyond each end of the range to which a feature is held."""


def _measured(case: Case, priors: model.Priors) -> Examples:
    """Every sentence of a case."""
    features, lengths = Features(case.corpus, priors, case.focus), case.corpus.lengths
    tokens, sentences, _ = (np.concatenate(part, axis=-1) for part in zip(*features.blocks(), strict=True))
    counted = np.ones_like(case.labels)
    counted[0, features.lasts] = counted[:, features.repeats] = 0
    labels = case.labels.copy()
    labels[0] += PARTIAL_CREDIT * (ADJACENT * labels[1] * np.roll(labels[1], -1) - labels[0])
    return Examples(tokens.T, labels.T, counted.T, sentences.T, lengths, np.ones(len(lengths)), lengths * 0)


def _drawn(case: Case, every: Examples, count: int, first: model.Model | None, rng: np.random.Generator) -> Examples:
    """A sample of a case's sentences, weighed by how often each was drawn."""
    bounds = case.corpus.sentence_bounds
    chances = ~case.corpus.noise + 1e-9
    if first:
        pairs = first.chances(every.tokens.T, every.sentences.T, every.lengths)[0] * every.counted[:, 0]
        chances *= (np.add.reduceat(pairs, bounds[:-1]) / (every.lengths + 4) + 1e-9) ** FOCUS
    chances = chances.cumsum()
    drawn, times = np.unique(
        chances.searchsorted((np.arange(count) + rng.random()) / count * chances[-1]), return_counts=True
    )
    tokens = ranges(bounds[drawn], bounds[drawn + 1])
    return Examples(
        *(part[tokens] for part in every[:3]), every.sentences[drawn], every.lengths[drawn], times, 0 * drawn
    )


def _joined(parts: list[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def _balanced(name: str, number: int, parts: list[Examples]) -> Examples:
    """One corpus's examples. A gain counts in proportion to what it scores, and a small corpus is trusted less."""
    examples = _joined(parts)
    tokens = examples.weights.repeat(examples.lengths)
    rate = np.average(examples.labels[:, 0], weights=tokens)
    weight = (references.PLANS | references.FURTHER)[name].weight * min(1, len(parts) / 40) ** 0.3 / rate**0.7
    return examples._replace(weights=examples.weights * weight / tokens.sum(), groups=examples.groups + number)


def fit(cases: list[Case], slices: list[int], counts: Counts, used: list[int]) -> model.Model:
    """Fit to some of the cases, given by number. No case sees priors that were counted on its own slice."""
    priors = {own: counts.priors([n for n in used if slices[n] != own]) for own in {slices[n] for n in used}}
    measured = {n: _measured(cases[n], priors[slices[n]]) for n in used}
    sizes = Counter(cases[n].name for n in used)
    rng = np.random.default_rng(0)
    fitted = None
    for steps, seeds in ((FIRST_STEPS, 1), (STEPS, NETWORKS)):
        parts = defaultdict(list)
        for n in used:
            count = SENTENCES_PER_CORPUS // sizes[cases[n].name]
            parts[cases[n].name].append(_drawn(cases[n], measured[n], count, fitted, rng))
        examples = _joined([_balanced(name, number, own) for number, (name, own) in enumerate(parts.items())])
        low, high = np.quantile(examples.sentences, [TAIL, 1 - TAIL], axis=0).astype(np.float32)
        examples.sentences.clip(low, high, out=examples.sentences)
        nets = list(map(partial(sentence_network.fit, examples, UNITS, steps), range(seeds)))
        fitted = model.Model(counts.priors(used), low[:, None], high[:, None], *_layers(nets))
    assert fitted is not None
    return fitted


def _layers(nets: list[Fitted]) -> tuple[Floats, Floats]:
    """The networks' mean as one. Biases go to the constant feature and one more unit, and tanh halves the logits."""
    hidden, bias, output, offset = zip(*nets, strict=True)
    first = np.pad(np.hstack(hidden), ((0, 0), (0, 1)))
    first[CONSTANT] += np.append(np.concatenate(bias), 1)
    second = np.vstack((np.vstack(output) / len(nets), np.mean(offset, axis=0))) / 2
    return _on_grid(first.T), _on_grid(second.T)


def _on_grid(weights: Floats) -> Floats:
    return np.ascontiguousarray((weights / model.GRID).round() * model.GRID, np.float64)


def held_out(
    cases: list[Case], slices: list[int], counts: Counts, *, by_genre: bool
) -> Iterator[tuple[Case, model.Model]]:
    """Each reported case, with a model fitted to the other folds or genres."""
    folds = [case.plan.genre if by_genre else str(number % FOLDS) for case, number in zip(cases, slices, strict=True)]
    reported = [(case, fold) for case, fold in zip(cases, folds, strict=True) if case.name in references.PLANS]
    for left_out in sorted({fold for _, fold in reported}):
        fitted = fit(cases, slices, counts, [number for number, fold in enumerate(folds) if fold != left_out])
        yield from ((case, fitted) for case, fold in reported if fold == left_out)


def score(case: Case, fitted: model.Model, judging: Judge | None = None) -> list[float]:
    budget = budget_of({case.plan.unit: case.plan.budget}, 0)
    if case.query and not case.focus:
        return references.rouge("", case.references, case.plan)
    (extract,) = extracts(case.corpus, "auto", budget, {}, Guidance(fitted, case.focus, None, judging))
    return references.rouge(extract[1] if extract else "", case.references, case.plan)


def save(fitted: model.Model) -> None:
    arrays = fitted._asdict()
    np.savez_compressed(model.PATH, **arrays.pop("priors")._asdict(), **arrays)


def judges_without_genres(folder: Path, more: Path) -> dict[str, Judge]:
    """For each genre, a judge fitted to the others."""
    from training.sentences import documents, examples, fitting

    found = [*examples.labelled(documents.sources(folder, more)), *examples.written()]
    genres = {plan.genre for plan in references.PLANS.values()}
    return {genre: fitting.fit([each for each in found if each.genre != genre]) for genre in genres}


def main(folder: Path, option: str | None = None, more: str | None = None) -> None:
    cases = list(references.load(folder))
    slices, counts = references.deal(cases, SLICES), Counts(cases)
    if option is None:
        save(fit(cases, slices, counts, list(range(len(cases)))))
        return
    scores, judges = defaultdict(list), judges_without_genres(folder, Path(more)) if more else {}
    for case, fitted in held_out(cases, slices, counts, by_genre=option == "--genres"):
        scores[case.name].append(score(case, fitted, judges.get(case.plan.genre)))
    print("corpus\tcases\tROUGE-1\tROUGE-2\tstandard error of ROUGE-2")
    for name in references.PLANS:
        rows = np.array(scores[name])
        figures = (*rows.mean(0), rows[:, 1].std(ddof=1) / len(rows) ** 0.5)
        print(name, len(rows), *(f"{figure:.2f}" for figure in figures), sep="\t")


if __name__ == "__main__":
    if len(sys.argv) < 2 or (sys.argv[2:] not in ([], ["--report"]) and sys.argv[2:-1] != ["--genres"]):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *sys.argv[2:])
