"""Fit the judges of "the same event".

Usage: python -m training.events DATA WORK

DATA holds the two archives of feeds, and the corpora that piles.py names. Besides the package's file, this writes
WORK/without-NAME.json for each set of feeds, fitted without it, which the benchmarks use. It also leaves out one half
of the stories of full articles.

The examples are the pairs that a judge is asked about as it groups a pile: first a judge that knows the labels, and
then the one that was fitted to those examples, so that it learns from its own mistakes (DAgger, Ross et al. 2011).
"""

import json
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.neural_network import MLPClassifier

from gistline.grouping import linkage, scope
from gistline.index.core import Index
from gistline.news import events, judge, reports
from gistline.support.arrays import Floats, Ints
from gistline.text.corpus import Corpus
from training.events import piles

HIDDEN_UNITS = 24
NETWORKS_AVERAGED = 3
EPOCHS = 20
DECAY = 0.05
ARTICLE_DECAY = 0.5  # there are few stories of full articles
PLAIN_COSINE = 0.05
PLAIN_KEPT = 5  # one in so many
EVEN = 0.5  # the chance from which groups join while examples are gathered
SIZE_POWER = 0.35  # of the number of pairs of articles that an example stands for
SMALL_PILE = 200  # articles
SMALL_PILE_WEIGHT = 2  # since it gives few examples
CLOSE_CALLS = (0.01, 0.99)  # a little wider than those that are asked about


class Case(NamedTuple):
    reports: reports.Reports
    truth: Ints
    is_new: np.ndarray | None = None
    """For a pile of today's articles and earlier ones, which are today's."""


class Examples(NamedTuple):
    words: Floats
    meaning: Floats
    """NaN where the encoder did not read the pair."""
    shares: Floats
    """Of the pairs of articles across the two groups, those that are on one event."""
    weights: Floats


class Recorder(judge.Judge):
    """A judge that keeps the pairs that it is asked about."""

    def __init__(self, case: Case, knows: bool) -> None:
        super().__init__(case.reports)
        self.truth, self.knows, self.examples = case.truth, knows, list[Examples]()

    def __call__(self, group: Ints, pairs: Ints) -> Floats:
        held, sizes = sparse.csr_array((np.ones(len(group)), (group, self.truth))), np.bincount(group)[pairs]
        shares = (held[pairs[0]] * held[pairs[1]]).sum(axis=1) / sizes.prod(axis=0)
        words, read = self.word_features(group, pairs), self.read(group, pairs)
        meaning = np.where(read[:, None], self.meaning_features(group, pairs), np.nan)
        weights = sizes.prod(axis=0) ** SIZE_POWER * (SMALL_PILE_WEIGHT if len(group) < SMALL_PILE else 1)
        self.examples.append(Examples(words, meaning, shares, weights))
        # The first feature is the logarithm of a cosine.
        return shares * (0.6 + np.exp(words[:, 0])).clip(max=1) if self.knows else super().__call__(group, pairs)


def case_of(pile: piles.Pile, first_new: int | None = None) -> Case:
    index = Index(Corpus([document for _, document in pile]))
    units = scope.ungrouped(index, {"kind": "stories"}).units
    truth = np.unique([pile[each][0] for each in units.documents], return_inverse=True)[1]
    found = reports.reports_in(reports.similarity_of(index, units))
    return Case(found, truth, None if first_new is None else units.documents >= first_new)


def feed_cases(folder: Path, name: str) -> Iterator[Case]:
    """Each day alone, each beside the one or two before it, some runs of days, and small piles."""
    days = list(piles.days(folder, name).values())
    yield from map(case_of, days)
    for place, today in enumerate(days[1:], 1):
        earlier = [each for day in days[max(place - 1 - place % 2, 0) : place] for each in day]
        yield case_of(earlier + today, len(earlier))
    yield case_of([each for day in days[:4] for each in day[::2]])
    yield from map(case_of, piles.small_piles(days, random.Random(name)))
    yield from hard_cases(days, random.Random(name))


def hard_cases(days: list[piles.Pile], rng: random.Random) -> Iterator[Case]:
    yield from map(case_of, piles.keyword_piles(days, rng))
    for earlier, today in piles.tiny_updates(days, rng):
        yield case_of(earlier + today, len(earlier))


def examples_of(case: Case, knows: bool) -> Examples | None:
    recorder = Recorder(case, knows)
    if case.is_new is None:
        events.events(recorder, EVEN)
    else:
        links = case.reports.links()
        story = linkage.cluster(np.arange(len(case.truth)), links[:, np.equal(*case.is_new[links])], recorder, EVEN)
        recorder.examples.clear()
        numbers, story = np.unique(story + len(story) * case.is_new, return_inverse=True)
        events.continuations(recorder, story, int(numbers.searchsorted(len(story))))
    if not recorder.examples:
        return None
    found = joined(recorder.examples)
    distinct = np.unique(found.words.round(4), axis=0, return_index=True)[1]
    return Examples(*(each[distinct] for each in found))


def joined(parts: list[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def network(features: Floats, shares: Floats, weights: Floats, decay: float = DECAY) -> judge.Network:
    """The mean log-odds of several perceptrons, as one that takes features unscaled."""
    mean, spread = features.mean(axis=0), features.std(axis=0).clip(1e-3)
    scaled = ((features - mean) / spread).astype(np.float32)
    fits = [
        MLPClassifier(
            (HIDDEN_UNITS,), alpha=decay, batch_size=512, learning_rate_init=0.004, max_iter=EPOCHS, random_state=seed
        ).fit(scaled, shares >= 0.5, sample_weight=(weights / weights.mean()).astype(np.float32))
        for seed in range(NETWORKS_AVERAGED)
    ]
    hidden = np.hstack([fit.coefs_[0] for fit in fits]) / spread[:, None]
    return judge.Network(
        hidden,
        np.concatenate([fit.intercepts_[0] for fit in fits]) - mean @ hidden,
        np.concatenate([fit.coefs_[1].ravel() for fit in fits]) / len(fits),
        np.mean([fit.intercepts_[1] for fit in fits]),
    )


def for_items(examples: Examples) -> dict[str, judge.Network]:
    by_words = network(examples.words, examples.shares, examples.weights)
    chances = by_words.chances(examples.words)
    close = (chances > CLOSE_CALLS[0]) & (chances < CLOSE_CALLS[1]) & ~np.isnan(examples.meaning[:, 0])
    words, meaning, shares, weights = (each[close] for each in examples)
    return {"words": by_words, "meaning": network(np.hstack([words, meaning]), shares, weights)}


def for_articles(examples: Examples) -> dict[str, judge.Network]:
    return {"articles": network(examples.words, examples.shares, examples.weights, ARTICLE_DECAY)}


def save(fitted: dict[str, judge.Network], path: Path) -> None:
    stored = {name: [np.round(np.float64(part), 4).tolist() for part in parts] for name, parts in fitted.items()}
    path.write_text(json.dumps(stored, separators=(",", ":")) + "\n", "utf-8")
    piles.use(path)


def examples_in(cases: list[Case], knows: bool) -> Examples:
    found = joined([*filter(None, (examples_of(case, knows) for case in cases))])
    # Most pairs have next to nothing in common, and a sample of those teaches as much.
    plain = (found.shares == 0) & (np.exp(found.words[:, 0]) < PLAIN_COSINE)
    kept = ~plain | (np.arange(len(plain)) % PLAIN_KEPT == 0)
    return Examples(*(each[kept] for each in found._replace(weights=found.weights * np.where(plain, PLAIN_KEPT, 1))))


def main(folder: Path, work: Path) -> None:
    shipped, items, articles = judge.PATH, list[Examples](), list[Examples]()
    mixed = [*map(case_of, piles.article_piles(folder, random.Random(0)))]
    full = [case for case in mixed if not case.reports.needs_meaning]
    for half, name in enumerate(piles.FEEDS):
        path, fitted = piles.fold(work, 1 - half), dict[str, judge.Network]()
        news = [*map(case_of, piles.news_piles(folder, half, random.Random(half)))]
        news = [case for case in news if not case.reports.needs_meaning]
        articles += two_rounds(full + news, for_articles, fitted, path)
        items += two_rounds([*mixed, *feed_cases(folder, name)], for_items, fitted, path)
    save(for_articles(joined(articles)) | for_items(joined(items)), shipped)


def two_rounds(
    cases: list[Case], fit: Callable[[Examples], dict[str, judge.Network]], fitted: dict[str, judge.Network], path: Path
) -> list[Examples]:
    """The examples from some cases. The networks that are fitted to them are added to `fitted`, and saved."""
    examples = []
    for knows in (True, False):
        examples.append(examples_in(cases, knows))
        fitted |= fit(joined(examples))
        save(fitted, path)
    return examples


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
