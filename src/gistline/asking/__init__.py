"""Answering a question with the passages that hold the answer."""

import numpy as np

from gistline.asking import refusal
from gistline.asking.features import Candidates
from gistline.asking.model import Model, shipped
from gistline.asking.passages import Passages
from gistline.asking.priors import layout_logits
from gistline.budget import Budget
from gistline.document import Skipped
from gistline.errors import InputError
from gistline.index.scoring import Scorer
from gistline.results import Sentence, Summary
from gistline.text.flags import Floats, Ints
from gistline.text.scripts import count_words

DEFAULT_WORDS = 150
CANDIDATES = 60
"""So many sentences are weighed in full, or more for a budget that can hold more."""
_MOST_CANDIDATES = 5000
_USUAL_SENTENCE = {"sentences": 1, "words": 20, "tokens": 30, "chars": 120}
"""The size of a sentence, in each unit of a budget."""
P = {"floor": 0.003, "alpha": 1.0}
_MOST_MISSES = 12
"""Filling ends when so many sentences in a row were not taken."""


def answer(
    scorer: Scorer, question: str, budget: Budget, skipped: tuple[Skipped, ...] = (), model: Model | None = None
) -> Summary:
    """The passages that answer a question, best first. If none does, the result is empty and has a reason."""
    if not isinstance(question, str) or not question.strip():
        raise InputError(f"A question must be text that is not blank, not {question!r:.60}.")
    corpus, model = scorer.corpus, model or shipped()
    if budget.unit == "ratio":
        budget = budget.of(sum(count_words(document.text) for document in corpus.documents))
    sources = tuple(corpus.documents)
    found = scorer.match(question)
    room = budget.limit / _USUAL_SENTENCE[budget.unit]
    count = int(min(max(CANDIDATES, 3 * room), _MOST_CANDIDATES))
    if found.bears and len((candidates := Candidates(scorer, found, count)).sentences):
        logits = model.logits(candidates.features())
        logits += layout_logits(scorer.structure, found, candidates.sentences, candidates.asked)
        if not model.refuses(refusal.evidence(found, logits)):
            passages, text = _filled(scorer, budget, candidates.sentences, logits, room)
            return Summary(passages, text, "ask", None, sources, skipped, question)
    return Summary((), "", "ask", refusal.reason(found), sources, skipped, question)


def _filled(
    scorer: Scorer, budget: Budget, sentences: Ints, logits: Floats, room: float
) -> tuple[tuple[Sentence, ...], str]:
    """The likeliest sentence goes first. The others follow by their chance for each word that they cost."""
    chances = np.exp(logits - logits.max())
    worth = chances / (1 if budget.unit == "sentences" else scorer.corpus.words[sentences] + 3) ** P["alpha"]
    worth[chances.argmax()] = np.inf
    order = (-worth).argsort(kind="stable")
    order = order[chances[order] >= P["floor"] * min(5 / room, 1) ** 2]
    passages, misses = Passages(scorer, budget), 0
    for index, chance in zip(
        sentences[order].tolist(), (chances[order] / chances.sum()).round(6).tolist(), strict=True
    ):
        left = passages.room
        passages.offer(index, chance)
        misses = misses + 1 if passages.room == left else 0
        if passages.room <= 0 or misses > _MOST_MISSES + room:
            break
    return passages.finish()
