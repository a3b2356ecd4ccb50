"""Answering a question with the passages that hold the answer."""

from dataclasses import replace

import numpy as np

from gistline.asking import refusal
from gistline.asking.features import REACH, Candidates
from gistline.asking.model import Model, shipped
from gistline.asking.passages import Passages
from gistline.asking.priors import with_layout
from gistline.budget import Budget
from gistline.document import Skipped
from gistline.errors import InputError
from gistline.index.scoring import Scorer
from gistline.index.structure import PROSE
from gistline.results import Sentence, Summary
from gistline.text.flags import Floats, Ints
from gistline.text.scripts import count_words

DEFAULT_WORDS = 150
LOW_CONFIDENCE = 0.5
CAVEAT = "These are the nearest passages, and they may not answer the question."
CANDIDATES = 60
"""So many sentences are weighed in full, or more for a budget that can hold more."""
_CANDIDATES_A_SENTENCE, _MOST_CANDIDATES = 3, 20_000
_USUAL_SENTENCE = {"sentences": 1, "words": 20, "tokens": 30, "chars": 120}
"""The size of a sentence, in each unit of a budget."""
MODEL_WEIGHT = 4.0
"""What a named model's closeness adds to a sentence's logit."""
SURE_CLOSENESS = 0.5
"""A question is never refused if a named model finds a sentence this close to it."""
LEAST_CHANCE, LEAST_CHANCE_NEARBY = 0.04, 0.001
"""A sentence is left out if its chance is less than this share of the best one's; for prose near it, than this."""
_SHORT_ANSWER = 8
"""In sentences. A larger budget asks for more context, so those shares fall with the square of its size."""
_PASSAGE_COST = 3
"""In words. It keeps very short sentences from seeming free."""


def answer(
    scorer: Scorer, question: str, budget: Budget, skipped: tuple[Skipped, ...] = (), model: Model | None = None
) -> Summary:
    """The passages that answer a question, best first. If none does, the result is empty and has a reason."""
    if not isinstance(question, str) or not question.strip():
        raise InputError(f"A question must be text that is not blank, not {question!r:.60}.")
    corpus, model, sources = scorer.corpus, model or shipped(), tuple(scorer.corpus.documents)
    if budget.unit == "ratio":
        budget = budget.of(sum(count_words(document.text) for document in corpus.documents))
    found = scorer.match(question)
    count = min(max(CANDIDATES, int(_CANDIDATES_A_SENTENCE * _sentences_in(budget))), _MOST_CANDIDATES)
    if found.bears and len((candidates := Candidates(scorer, found, count)).sentences):
        logits, sentences = model.logits(candidates.features), candidates.sentences
        closeness = np.zeros(1) if found.closeness is None else found.closeness[sentences]
        if closeness.max() >= SURE_CLOSENESS or not model.refuses(refusal.evidence(found, candidates, logits)):
            logits = with_layout(
                scorer.structure, found, sentences, candidates.asked, logits + MODEL_WEIGHT * closeness
            )
            told = Summary(*_filled(scorer, budget, sentences, logits), "ask", None, sources, skipped, question)
            confidence = round(float(1 / np.exp(logits - logits.max()).sum()) ** 0.5, 3)
            return replace(told, confidence=confidence, caveat=CAVEAT if confidence < LOW_CONFIDENCE else None)
    return Summary((), "", "ask", refusal.reason(found), sources, skipped, question, confidence=0.0)


def _sentences_in(budget: Budget) -> float:
    return budget.limit / _USUAL_SENTENCE[budget.unit]


def _filled(scorer: Scorer, budget: Budget, sentences: Ints, logits: Floats) -> tuple[tuple[Sentence, ...], str]:
    """The likeliest sentence goes first. The others follow by their chance for each word that they cost."""
    corpus, chances, best = scorer.corpus, np.exp(logits - logits.max()), logits.argmax()
    documents = corpus.sentence_documents[sentences]
    nearby = (documents == documents[best]) & (abs(sentences - sentences[best]) <= REACH)
    nearby &= scorer.structure.roles[sentences] == PROSE
    least = np.where(nearby, LEAST_CHANCE_NEARBY, LEAST_CHANCE) * min(_SHORT_ANSWER / _sentences_in(budget), 1) ** 2
    worth = chances / (1 if budget.unit == "sentences" else corpus.words[sentences] + _PASSAGE_COST)
    worth[best] = np.inf
    order = (-worth).argsort(kind="stable")
    order = order[(chances >= least)[order]]
    passages = Passages(scorer, budget)
    for index, chance in zip(
        sentences[order].tolist(), (chances[order] / chances.sum()).round(4).tolist(), strict=True
    ):
        passages.offer(index, chance)
    return passages.finish()
