"""The evidence that a question is about something else than the documents."""

import math
import re

import numpy as np

from gistline.asking.features import Candidates
from gistline.index.scoring import CLOSE, SHOWN, Relevance
from gistline.text.flags import Floats

_ORDINARY_SHARE = 0.3
"""The share of a question's keywords that are taken to come from ordinary speech, and not from its subject."""
_SMOOTHING = 2000
"""In words. It keeps one chance match in a short text from seeming a lift."""
_MOST_DECADES = 2
_STOP_WORD_IDF, _LEAST_WEIGHT = 2.0, 0.3
_SHORT_TEXT = 300
"""In sentences."""
_FEW = 0.25
"""A question is always refused if the documents hold no more than this share of its keywords."""
_RUNNER_UP = 30
"""The rank of the candidate over which the best one's lead is measured."""
_MOST_NAMED, _LONGEST_NAMED = 5, 40


def evidence(found: Relevance, candidates: Candidates, logits: Floats) -> dict[str, float]:
    """What speaks for and against refusing, given the ranking's logit for each candidate.

    A keyword's lift is how much likelier it is in these documents than in ordinary text, as a power of ten.
    """
    idf, best = found.meanings.idf, logits.argmax()
    rates = found.frequencies / (len(found.corpus.terms) + _SMOOTHING)
    lifts = np.minimum(np.log10(_ORDINARY_SHARE + (1 - _ORDINARY_SHARE) * rates * 10**idf), _MOST_DECADES)
    # Unlike in the ranking, a keyword that is missing keeps its weight.
    weights = np.maximum(idf - _STOP_WORD_IDF, _LEAST_WEIGHT)
    return {
        "bias": 1.0,
        "best window": float((weights @ candidates.windows).max() / weights.sum()),
        "lead of the best": float(logits[best] - np.sort(logits)[-_RUNNER_UP:][0]) / 5,
        "surroundings of the best": float(candidates.features["surroundings"][best]),
        "word pairs of the best": float(candidates.features["word pairs"][best]),
        "lift, mean": float(lifts.sum() / len(lifts)),
        "lift, sum": float(lifts.sum()) / 5,
        "missing keywords": 0.0 if found.foreign else np.count_nonzero(found.best < 1) / len(lifts),
        # A few sentences lack many words even of a question that they answer.
        "shortness": max(math.log10(_SHORT_TEXT / len(found.corpus)), 0),
        "few keywords found": float(np.count_nonzero(found.best >= SHOWN) <= _FEW * len(lifts)),
        "foreign": float(found.foreign),
    }


def _as_typed(word: str, question: str) -> str:
    found = re.search(re.escape(word), question, re.IGNORECASE)
    return (found[0] if found else word)[:_LONGEST_NAMED]


def reason(found: Relevance) -> str:
    """Why there is no answer, naming the words that the documents lack."""
    query = found.query
    missing = [
        f"“{_as_typed(query.words[place], query.text)}”" for place in query.keywords[found.best < CLOSE].tolist()
    ]
    if not len(query.keywords):
        return "The question has no words to look for."
    if not missing:
        return "No passage answers this: the question's words occur, but never together."
    listed = missing[0] if len(missing) == 1 else f"{', '.join(missing[:-1][:_MOST_NAMED])} or {missing[-1]}"
    return f"No passage answers this: nothing mentions {listed}."
