"""Fit the weights that rank, refuse and doubt answers, or measure them: python -m training.questions DATA [--report]

`training.asked` describes the questions. The news corpus `bbc` stands for other subjects in a large collection.
With --report, each fold of sources is answered by weights that were fitted to the other folds.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from gistline import Document
from gistline.asking import CANDIDATES, LOW_CONFIDENCE, doubt, filled, refusal
from gistline.asking.features import Features
from gistline.asking.inquiry import Inquiry, reranking_features
from gistline.asking.model import PATH, Model, Weights, weighed
from gistline.budgets.budget import budget_of
from gistline.support import cache
from training.asked import Collection, Pair, collections_in, squashed
from training.data import records
from training.network import Array

FOLDS = (
    ("papers", "clef", "valgrind", "constitution"),
    ("tales", "restic", "licences", "duties"),
    ("encyclopedia", "nist", "node"),
    ("contracts", "nvidia", "pip", "bugs"),
)
DECAY = 1e-3
"""The L2 penalty on weights."""


class Tuning(NamedTuple):
    """How refusal and confidence are fitted."""

    decay: float
    everyday_weight: float
    """An everyday question counts so many times."""
    wrong_refusal_cost: float
    """Refusing a question on the subject is so many times worse than answering one off it."""


BY_WORDS = Tuning(DECAY, everyday_weight=1, wrong_refusal_cost=5)
BY_NETWORKS = Tuning(decay=1e-2, everyday_weight=3, wrong_refusal_cost=2.5)
"""The networks' evidence is strong and its parts overlap, so it takes more decay and less caution."""
STRAYS = 50
"""A collection is put at most so many questions from other sources."""
ALONE = 6
"""So many documents of a collection are also asked alone."""
NEWS = 1000
"""A collection is also asked among so many articles."""
LEAST_TELLING = 12
"""An answer of more characters than this tells which document its question is about."""
SHORT_PARAGRAPH = 200  # characters
UNANSWERED = "unanswered"
"""The setting of a question that may be refused or not, but must be doubted."""
OFF_SUBJECT = {"papers": "tales", "tales": "papers", "contracts": "encyclopedia-en", "encyclopedia-en": "papers"}
"""For each collection, where its off-subject questions come from in the report."""


class Example(NamedTuple):
    """A question that was put to a collection."""

    collection: Collection
    asker: str
    """The id of the question's own collection. If that is another one, the question is off the subject."""
    setting: str
    """Empty for the collection as it is."""
    pair: Pair
    quick: bool
    inquiry: Inquiry
    answers: Array
    """Whether each candidate holds an answer, or a part of one."""

    @property
    def is_own(self) -> bool:
        return self.asker == self.collection.id

    def is_in(self, fold: tuple[str, ...]) -> bool:
        return self.collection.source in fold or self.asker.partition("-")[0] in fold


class Outcome(NamedTuple):
    """What came of an example, by a ranking that was not fitted to its source."""

    example: Example
    subject: dict[str, float]
    """The evidence for refusing. It is empty if there was no candidate."""
    doubt: dict[str, float]
    kept: bool


def examples_of(collections: list[Collection], news: list[Document]) -> Iterator[Example]:
    """Every collection's own questions, and some from the other sources.

    So that refusal holds at any size, they are also put to single documents and paragraphs, and to the collection
    mixed with news.
    """
    rng, pairs = np.random.default_rng(0), {each.id: each.pairs for each in collections}
    for each in collections:
        own = [(each.id, pair) for pair in each.pairs]
        others = [(e.id, p) for e in collections if e.source != each.source for p in e.pairs[:STRAYS]]
        strays = [others[place] for place in rng.permutation(len(others))[: min(len(own), STRAYS)]]
        reported = [(OFF_SUBJECT[each.id], p) for p in pairs.get(OFF_SUBJECT.get(each.id), [])[: len(own) // 2]]
        yield from _examples(each, own + strays + reported, "", (False, True))
        yield from unanswered_in(each)
        documents = each.scorer.corpus.documents
        if each.is_english and len(documents) > 2 * ALONE:
            mixed = Collection(each.id, [*documents, *news], [], each.budget)
            yield from _examples(mixed, own[:30] + strays[:30], "among news", (True,))
            paragraphs = [part for one in documents[ALONE : 3 * ALONE] for part in one.text.split("\n\n")]
            for text in [one.text for one in documents[:ALONE]] + paragraphs:
                if held := [(a, p) for a, p in own if _holds(text, p)]:
                    asked = held[:3] + [strays[place] for place in rng.permutation(len(strays))[: len(held[:3])]]
                    yield from _examples(
                        Collection(each.id, [Document(text)], [], each.budget), asked, "alone", (False, True)
                    )


def unanswered_in(collection: Collection) -> Iterator[Example]:
    """Paragraphs, each asked a question that only the rest of its document answers. Else short texts all answer."""
    for document in collection.scorer.corpus.documents[: 3 * ALONE] if collection.is_english else ():
        paragraphs = [part for part in document.text.split("\n\n") if len(part) > SHORT_PARAGRAPH]
        pairs = [pair for pair in collection.pairs if _holds(document.text, pair)]
        for pair, text in zip(pairs, paragraphs, strict=False):
            if not any(squashed(answer) in squashed(text) for answer in pair.answers):
                alone = Collection(collection.id, [Document(text)], [], collection.budget)
                yield from _examples(alone, [(collection.id, pair)], UNANSWERED, (False, True))


def _holds(text: str, pair: Pair) -> bool:
    return any(len(answer) > LEAST_TELLING and answer in text for answer in pair.answers)


def _examples(
    collection: Collection, asked: list[tuple[str, Pair]], setting: str, ways: tuple[bool, ...]
) -> Iterator[Example]:
    for asker, pair in asked:
        holds = collection.holding(pair.answers if asker == collection.id else [])
        for quick in ways:
            inquiry = Inquiry(collection.scorer, pair.question, CANDIDATES, quick)
            yield Example(collection, asker, setting, pair, quick, inquiry, holds[inquiry.sentences])


def _shares(examples: list[Example], everyday: float = 1) -> Array:
    """Each example's weight. A source counts by the square root of its size."""
    sizes = Counter(example.collection.source for example in examples)
    weights = np.array([sizes[example.collection.source] ** -0.5 for example in examples])
    weights[[example.collection.is_everyday and not example.setting for example in examples]] *= everyday
    return weights / weights.sum()


def fit_ranking(examples: list[Example], named: list[Features]) -> Weights:
    """Maximize the chance, by a softmax over each question's candidates, of those that hold its answer."""
    features = np.hstack([np.array(list(each.values())) for each in named])
    answers, shares = np.concatenate([example.answers for example in examples]), _shares(examples)
    sizes = np.array([len(example.answers) for example in examples])
    starts = sizes.cumsum() - sizes

    def loss(weights: Array) -> tuple[float, Array]:
        logits = weights @ features
        odds = np.exp(logits - np.maximum.reduceat(logits, starts).repeat(sizes))
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * answers, starts)
        errors = odds * ((shares / total).repeat(sizes) - answers * (shares / right).repeat(sizes))
        return shares @ np.log(total / right), features @ errors

    return _minimum(loss, list(named[0]), DECAY)


def fit_chance(named: list[dict[str, float]], truths: Array, shares: Array, decay: float) -> Weights:
    """Logistic regression."""
    evidence, signs = np.array([list(each.values()) for each in named]), 2.0 * truths - 1

    def loss(weights: Array) -> tuple[float, Array]:
        margins = signs * (evidence @ weights)
        return shares @ np.logaddexp(0, -margins), (-signs * shares * (1 - np.tanh(margins / 2)) / 2) @ evidence

    return _minimum(loss, list(named[0]), decay)


def _minimum(loss: Callable[[Array], tuple[float, Array]], names: list[str], decay: float) -> Weights:
    def penalized(weights: Array) -> tuple[float, Array]:
        value, slope = loss(weights)
        return value + decay * weights @ weights, slope + 2 * decay * weights

    weights = minimize(penalized, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_stages(examples: list[Example]) -> Model:
    """The three rankings, each on the one before. The first is for questions that borrow the text's words."""
    examples = [each for each in examples if each.answers.any() and not each.setting]
    plain = [each for each in examples if each.quick and not each.collection.is_everyday]
    model = Model(fit_ranking(plain, [each.inquiry.candidates.features for each in plain]), {}, {}, {}, {}, {}, {})
    read = [each for each in examples if each.inquiry.nearness is not None]
    features = [each.inquiry.meaning_features(each.inquiry.by_words(model)) for each in read]
    meaning = fit_ranking(read, features)
    for each, own in zip(read, features, strict=True):
        own |= reranking_features(*each.inquiry.reranked(weighed(meaning, own)))
    return model._replace(meaning=meaning, reranking=fit_ranking(read, features))


def outcome_of(example: Example, model: Model) -> Outcome:
    inquiry = example.inquiry
    if not len(inquiry.sentences):
        return Outcome(example, {}, {}, False)
    by_words = inquiry.by_words(model)
    ranking = inquiry.ranking(model, by_words)
    subject = refusal.evidence(inquiry, by_words, ranking.reranked)
    if not example.is_own:
        return Outcome(example, subject, {}, False)
    _, text, share = filled(inquiry, budget_of(example.collection.budget, 0), ranking.logits)
    kept = any(squashed(answer) in squashed(text) for answer in example.pair.answers)
    return Outcome(example, subject, subject | doubt.evidence(ranking, share), kept)


def outcomes_of(examples: list[Example]) -> list[Outcome]:
    outcomes = []
    for fold in FOLDS:
        model = fit_stages([each for each in examples if not each.is_in(fold)])
        outcomes += [outcome_of(each, model) for each in examples if each.collection.source in fold]
    return outcomes


def with_judgements(model: Model, outcomes: list[Outcome]) -> Model:
    """A model with its refusal and its confidence fitted."""
    for prefix, (decay, everyday, cost) in (("quick_", BY_WORDS), ("", BY_NETWORKS)):
        alike = [each for each in outcomes if each.subject and ("nearest" in each.subject) != bool(prefix)]
        own = [each for each in alike if each.example.is_own]
        shares = _shares([each.example for each in own], everyday)
        trusting = fit_chance([each.doubt for each in own], np.array([each.kept for each in own]), shares, decay)
        alike = [each for each in alike if each.example.setting != UNANSWERED and not each.subject.get("glossed")]
        own, strays = ([each for each in alike if each.example.is_own == wanted] for wanted in (True, False))
        refusing = fit_chance(
            [each.subject for each in own + strays],
            np.repeat([0, 1], [len(own), len(strays)]),
            np.append(cost * _shares([e.example for e in own], everyday), _shares([e.example for e in strays])),
            decay,
        )
        model = model._replace(**{f"{prefix}refusal": refusing, f"{prefix}confidence": trusting})
    return model


def report(outcomes: list[Outcome]) -> Iterator[str]:
    """For each collection and way of asking, the shares kept, silent and refused, and doubt's AUC; then calibration."""
    rows, stated = defaultdict(lambda: defaultdict(list)), defaultdict(list)
    for fold in FOLDS:
        model = with_judgements(Model(*[{}] * 7), [each for each in outcomes if not each.example.is_in(fold)])
        for example, subject, evidence, kept in outcomes:
            if example.setting or example.collection.source not in fold:
                continue
            row, silent = rows[example.quick, example.collection.id], not subject or refusal.refuses(model, subject)
            if not example.is_own:
                row["refused"] += [silent] * (example.asker == OFF_SUBJECT.get(example.collection.id, example.asker))
                continue
            confidence, kept = 0 if silent else doubt.confidence(model, evidence), kept and not silent
            row["sure" if kept else "missed" if example.pair.answers else "unsure"].append(confidence)
            row["kept"] += [kept] * bool(example.pair.answers)
            row["silent"] += [silent] * bool(example.pair.answers)
            if example.collection.is_everyday and not silent:
                stated[example.quick, min(int(confidence / LOW_CONFIDENCE * 2), 3)].append((confidence, kept))
    for (quick, name), row in sorted(rows.items()):
        row["doubt"] = [(a > b) + (a == b) / 2 for a in row["sure"] for b in row["unsure"]]
        figures = (f"{key} {100 * np.mean(row[key]):.1f}" for key in ("kept", "silent", "doubt", "refused") if row[key])
        yield "\t".join([name + " (quick)" * quick, f"{len(row['kept'])} questions", *figures])
    for (quick, _), cases in sorted(stated.items()):
        confidence, kept = np.mean(cases, axis=0)
        way = "everyday" + " (quick)" * quick
        yield f"{way}\t{len(cases)} questions\tconfidence {confidence:.2f}\theld an answer {kept:.2f}"


def examples_in(folder: Path) -> list[Example]:
    news = [Document(case["documents"][0]["text"]) for case in records(folder, "bbc")][:NEWS]
    collections = list(collections_in(folder))
    # The manuals' subjects overlap, so one's questions are not surely off another's subject.
    manuals = {each.id for each in collections if each.is_everyday}
    return [e for e in examples_of(collections, news) if e.is_own or not {e.asker, e.collection.id} <= manuals]


if __name__ == "__main__":
    with cache.keeping():
        loaded = examples_in(Path(sys.argv[1]))
        if "--report" in sys.argv:
            print(*report(outcomes_of(loaded)), sep="\n")
        else:
            fitted = with_judgements(fit_stages(loaded), outcomes_of(loaded))
            PATH.write_text(json.dumps(fitted._asdict(), indent=1) + "\n", "utf-8")
