"""Fit the weights that rank and refuse answers, or measure them: python -m training.questions DATA [--report]

DATA/questions.jsonl.gz holds one collection a line: its `id`, its `documents`, and `questions`, each with a `question`
and the text of its `answer`. Ids that agree up to their first hyphen are one source, such as a set of translations,
and are held out together. The news corpora `bbc` and `cnn` stand for other subjects in a large collection.
With --report, each source is answered by weights that were fitted to the others alone.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from gistline import Document
from gistline.asking import CANDIDATES, answer, refusal
from gistline.asking.features import Candidates
from gistline.asking.model import PATH, Model
from gistline.budget import budget_of
from gistline.index.scoring import Relevance, Scorer
from gistline.text.corpus import Corpus
from training.data import records
from training.network import Array

RANKING_DECAY, REFUSAL_DECAY = 1e-3, 1e-3
WRONG_REFUSAL_COST = 5
"""Refusing a question that has an answer is so many times worse than answering one that has none."""
ALONE = 12
"""So many documents of each collection are also asked alone."""
LEAST_TELLING = 12
"""An answer of more characters than this tells which document its question is about."""
OFF_SUBJECT = {"papers": "tales", "tales": "papers", "contracts": "encyclopedia-en", "encyclopedia-en": "papers"}
"""For each collection, where its off-subject questions come from in the report."""


class Collection(NamedTuple):
    case: dict[str, Any]
    scorer: Scorer

    @property
    def source(self) -> str:
        return self.case["id"].partition("-")[0]

    @property
    def budget(self) -> dict[str, int]:
        return {"chars": 170} if self.case.get("language") == "zh" else {"words": 100}


class Example(NamedTuple):
    """A question that was put to a collection."""

    source: str
    asker: str
    """The source of the question. If it is another one, the question is off the subject."""
    setting: str
    """Empty for the collection as it is."""
    found: Relevance
    candidates: Candidates
    answers: Array
    """Whether each candidate holds the answer, or a part of it."""


def squashed(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())


def collections_in(folder: Path) -> list[Collection]:
    cases = list(records(folder, "questions"))
    corpora = (Corpus([Document(d["text"], d["id"], d["title"]) for d in case["documents"]]) for case in cases)
    return [Collection(case, Scorer(corpus)) for case, corpus in zip(cases, corpora, strict=True)]


def news_in(folder: Path) -> list[Document]:
    return [Document(case["documents"][0]["text"]) for name in ("bbc", "cnn") for case in records(folder, name)]


def examples_of(collections: list[Collection], news: list[Document]) -> list[Example]:
    """Every collection's own questions, and for those in English, about twice as many from the other sources.

    So that refusal holds at any size, they are also put to single documents and paragraphs, and to the collection
    mixed with news.
    """
    rng, examples = np.random.default_rng(0), []
    english = [each for each in collections if each.case.get("language", "en") == "en"]
    for collection in collections:
        own, source = collection.case["questions"], collection.source
        others = [(e.source, p["question"]) for e in english if e.source != source for p in e.case["questions"]]
        asked = [(source, pair["question"], pair["answer"]) for pair in own]
        if collection in english:
            asked += [(*others[place], None) for place in rng.permutation(len(others))[: max(2 * len(own), 25)]]
        examples += _examples(collection.scorer, source, asked)
        documents = collection.scorer.corpus.documents
        if len(documents) > 1:
            examples += _examples(Scorer(Corpus([*documents, *news])), source, asked[::2], "among news")
            for text in _pieces(documents):
                held = [each for each in asked if each[2] and len(each[2]) > LEAST_TELLING and each[2] in text]
                strays = [asked[place] for place in rng.permutation(range(len(own), len(asked)))[: len(held)]]
                examples += _examples(Scorer(Corpus([Document(text)])), source, held + strays, "alone") if held else []
    return examples


def _pieces(documents: Sequence[Document]) -> list[str]:
    """Some documents whole, and the paragraphs of as many others."""
    paragraphs = [part for each in documents[ALONE : 2 * ALONE] for part in each.text.split("\n\n")]
    return [each.text for each in documents[:ALONE]] + paragraphs


def _examples(
    scorer: Scorer, source: str, asked: list[tuple[str, str, str | None]], setting: str = ""
) -> list[Example]:
    """Each of `asked` is a question's source, the question, and its answer if it has one here."""
    corpus, examples = scorer.corpus, []
    sentences = [squashed(corpus.sentence_text(index)) for index in range(len(corpus))]
    text, bounds = "".join(sentences), np.cumsum([len(sentence) for sentence in sentences])
    for asker, question, wanted in asked:
        holds = np.zeros(len(corpus), bool)
        for place in re.finditer(re.escape(squashed(wanted)), text) if wanted else ():
            holds[bounds.searchsorted(place.start(), "right") : bounds.searchsorted(place.end()) + 1] = True
        found = scorer.match(question)
        if found.bears and len((candidates := Candidates(scorer, found, CANDIDATES)).sentences):
            examples.append(Example(source, asker, setting, found, candidates, holds[candidates.sentences]))
    return examples


def _shares(examples: list[Example]) -> Array:
    """Each example's weight. A source counts by the square root of its size."""
    sizes = Counter(example.source for example in examples)
    weights = np.array([sizes[example.source] ** -0.5 for example in examples])
    return weights / weights.sum()


def fit_ranking(examples: list[Example]) -> dict[str, float]:
    """Maximize the chance, by a softmax over each question's candidates, of those that hold its answer."""
    examples = [example for example in examples if example.answers.any() and not example.setting]
    features = np.hstack([np.array(list(example.candidates.features.values())) for example in examples])
    answers, shares = np.concatenate([example.answers for example in examples]), _shares(examples)
    sizes = np.array([len(example.answers) for example in examples])
    starts = sizes.cumsum() - sizes

    def loss(weights: Array) -> tuple[float, Array]:
        logits = weights @ features
        odds = np.exp(logits - np.maximum.reduceat(logits, starts).repeat(sizes))
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * answers, starts)
        errors = odds * ((shares / total).repeat(sizes) - answers * (shares / right).repeat(sizes))
        penalty = RANKING_DECAY * weights
        return shares @ np.log(total / right) + penalty @ weights, features @ errors + 2 * penalty

    return _minimum(loss, list(examples[0].candidates.features))


def fit_refusal(examples: list[Example], ranking: Model) -> dict[str, float]:
    """Logistic regression. A question whose answer is among no candidates may as well be refused, and is left out."""
    kept = [example for example in examples if example.answers.any()]
    refused = [example for example in examples if example.asker != example.source]
    named = [
        refusal.evidence(each.found, each.candidates, ranking.logits(each.candidates.features))
        for each in kept + refused
    ]
    evidence = np.array([list(each.values()) for each in named])
    signs = np.repeat([-1, 1], [len(kept), len(refused)])
    shares = np.concatenate([WRONG_REFUSAL_COST * _shares(kept), _shares(refused)])

    def loss(weights: Array) -> tuple[float, Array]:
        margins, penalty = signs * (evidence @ weights), REFUSAL_DECAY * weights
        errors = -signs * shares * (1 - np.tanh(margins / 2)) / 2
        return shares @ np.logaddexp(0, -margins) + penalty @ weights, errors @ evidence + 2 * penalty

    return _minimum(loss, list(named[0]))


def _minimum(loss: Any, names: list[str]) -> dict[str, float]:
    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-7).x
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit(examples: list[Example]) -> Model:
    ranking = Model(fit_ranking(examples), {})
    return ranking._replace(refusal=fit_refusal(examples, ranking))


def held_out(examples: list[Example]) -> dict[str, Model]:
    """For each source, a model that has seen neither its documents nor its questions."""
    sources = dict.fromkeys(example.source for example in examples)
    return {source: fit([each for each in examples if source not in (each.source, each.asker)]) for source in sources}


def measure(collections: list[Collection], models: dict[str, Model]) -> dict[str, float]:
    """The share of answers kept in each collection and their mean; and the shares of questions that are refused."""
    asked = {each.case["id"]: each.case["questions"] for each in collections}
    kept, own_refused, others_refused = defaultdict(list), [], []
    for each in collections:
        budget, model, own = budget_of(each.budget, 0), models[each.source], each.case["questions"]
        for pair in own:
            text = answer(each.scorer, pair["question"], budget, model=model).text
            kept[each.case["id"]].append(squashed(pair["answer"]) in squashed(text))
            own_refused.append(not text)
        others = asked.get(OFF_SUBJECT.get(each.case["id"], ""), [])[: len(own) // 2]
        others_refused += [not answer(each.scorer, pair["question"], budget, model=model).text for pair in others]
    row = {name: 100 * fmean(hits) for name, hits in kept.items()}
    refused = {"off subject, refused": 100 * fmean(others_refused), "on subject, refused": 100 * fmean(own_refused)}
    return row | {"mean": fmean(row.values())} | refused


if __name__ == "__main__":
    loaded = collections_in(Path(sys.argv[1]))
    if "--report" in sys.argv:
        print(
            *(
                f"{name}\t{value:.1f}"
                for name, value in measure(loaded, held_out(examples_of(loaded, news_in(Path(sys.argv[1]))))).items()
            ),
            sep="\n",
        )
    else:
        PATH.write_text(
            json.dumps(fit(examples_of(loaded, news_in(Path(sys.argv[1]))))._asdict(), indent=1) + "\n", "utf-8"
        )
