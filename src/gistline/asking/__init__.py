"""Answering a question with the passages that hold the answer."""

from dataclasses import replace

import numpy as np

from gistline.asking import doubt, refusal
from gistline.asking.features import REACH
from gistline.asking.inquiry import Inquiry
from gistline.asking.model import shipped
from gistline.asking.padding import Padding
from gistline.asking.passages import Passages
from gistline.budgets.budget import Budget
from gistline.document import Skipped
from gistline.errors import InputError
from gistline.index.scoring import Scorer
from gistline.index.structure import PROSE
from gistline.results import Sentence, Summary
from gistline.support.arrays import Floats
from gistline.text.scripts import count_words

DEFAULT_WORDS = 150
LOW_CONFIDENCE = 0.5
"""Below this, the passages more likely than not lack an answer."""
CAVEAT = "These are the nearest passages, and they may not answer the question."
CANDIDATES = 60
"""So many sentences are weighed in full, or more for a budget that can hold more."""
_CANDIDATES_A_SENTENCE = 3  # for each sentence that the budget can hold
_MOST_CANDIDATES = 20_000  # it bounds the memory that one question takes
_USUAL_SENTENCE = {"sentences": 1, "words": 20, "tokens": 30, "chars": 120}
"""The size of a sentence, in each unit of a budget."""
SURE_CLOSENESS = 0.5
"""A question is never refused if a named model finds a sentence this close to it."""
LEAST_CHANCE = 0.04
"""A sentence is left out if its chance is less than this share of the best one's."""
LEAST_CHANCE_NEARBY = 0.001
"""The same for prose near the best sentence, which helps the reader even if it is not the answer."""
LEAST_CHANCE_OF_PADDING = 0.5
"""The same for a fragment, or a sentence that says nothing alone."""
_WHOLE_PASSAGE = 3
"""In sentences. A smaller budget may not hold the best passage, so it matters which of its sentences is first."""
_AS_LIKELY = 1.5
"""In logits. Copies of a sentence that differ by more do so for their headings or their neighbours."""
_SHORT_ANSWER = 8
"""In sentences. A larger budget asks for more context, so those shares fall with the square of its size."""
_FILLER = 0.5
"""Once a sentence has not fitted, the answer ends before any that is worth less than this share of it."""
_PASSAGE_COST = 6
"""In words. It keeps very short sentences from seeming free."""


def answer(
    scorer: Scorer, question: str, budget: Budget, skipped: tuple[Skipped, ...] = (), *, quick: bool = False
) -> Summary:
    """The passages likeliest to answer a question. For one on another subject, the result is empty and has a reason."""
    if not isinstance(question, str) or not question.strip():
        raise InputError(f"A question must be text that is not blank, not {question!r:.60}. It comes after the source.")
    corpus, model = scorer.corpus, shipped()
    empty = Summary((), "", "ask", None, tuple(corpus.documents), skipped, question, confidence=0.0)
    if budget.unit == "ratio":
        budget = budget.of(sum(count_words(document.text) for document in corpus.documents))
    count = min(max(CANDIDATES, int(_CANDIDATES_A_SENTENCE * _sentences_in(budget))), _MOST_CANDIDATES)
    inquiry = Inquiry(scorer, question, count, quick)
    if len(inquiry.sentences):
        by_words, closeness = inquiry.by_words(model), inquiry.found.closeness
        ranking = inquiry.ranking(model, by_words)
        evidence = refusal.evidence(inquiry, by_words, ranking.reranked)
        if (closeness is not None and closeness.max() >= SURE_CLOSENESS) or not refusal.refuses(model, evidence):
            passages, text, share = filled(inquiry, budget, ranking.logits)
            confidence = doubt.confidence(model, evidence | doubt.evidence(ranking, share))
            caveat = CAVEAT if confidence < LOW_CONFIDENCE else None
            return replace(empty, sentences=passages, text=text, confidence=confidence, caveat=caveat)
    return replace(empty, reason=refusal.reason(inquiry.found))


def _original(inquiry: Inquiry, logits: Floats) -> int:
    """The likeliest candidate, or the first of its copies that is about as likely."""
    text, best = inquiry.scorer.corpus.sentence_text, int(logits.argmax())
    rivals = (logits >= logits[best] - _AS_LIKELY).nonzero()[0].tolist()
    return int(next(each for each in rivals if text(inquiry.sentences[each]) == text(inquiry.sentences[best])))


def _put_first(logits: Floats, first: int) -> Floats:
    """The logits after one candidate has changed places with the likeliest."""
    logits, best = logits.copy(), int(logits.argmax())
    logits[[first, best]] = logits[[best, first]]
    return logits


def _sentences_in(budget: Budget) -> float:
    return budget.limit / _USUAL_SENTENCE[budget.unit]


def filled(inquiry: Inquiry, budget: Budget, logits: Floats) -> tuple[tuple[Sentence, ...], str, float]:
    """The passages, their text, and their share of all the candidates' chances.

    The likeliest sentence goes first. The others follow by their chance for each word that they cost.
    """
    if _sentences_in(budget) < _WHOLE_PASSAGE:
        logits = _put_first(logits, inquiry.answering(logits))
    scorer, sentences, logits = inquiry.scorer, inquiry.sentences, _put_first(logits, _original(inquiry, logits))
    corpus, chances, best = scorer.corpus, np.exp(logits - logits.max()), logits.argmax()
    documents = corpus.sentence_documents[sentences]
    nearby = (documents == documents[best]) & (abs(sentences - sentences[best]) <= REACH)
    nearby &= scorer.structure.roles[sentences] == PROSE
    least = np.where(nearby, LEAST_CHANCE_NEARBY, LEAST_CHANCE) * min(_SHORT_ANSWER / _sentences_in(budget), 1) ** 2
    worth = chances / (1 if budget.unit == "sentences" else corpus.words[sentences] + _PASSAGE_COST)
    worth[best] = np.inf
    order = (-worth).argsort(kind="stable")
    padding, passages = Padding(scorer), Passages(scorer, budget)
    least[padding.fragments(sentences)] = LEAST_CHANCE_OF_PADDING
    order = order[(chances >= least)[order]]
    scores, least_worth = (chances / chances.sum()).round(4), 0.0
    for place in order.tolist():
        index = sentences.item(place)
        is_judged = place != best and inquiry.nearness is not None
        if worth[place] < least_worth:
            break
        if place != best and not passages.has_room_for(index):
            least_worth = least_worth or _FILLER * worth[place]
        elif not is_judged or not padding.says_nothing(
            index, index - 1 in passages.taken or chances[place] >= LEAST_CHANCE_OF_PADDING
        ):
            passages.offer(index, scores.item(place))
    return *passages.finish(), float(chances[np.isin(sentences, passages.taken)].sum() / chances.sum())
