"""The evidence that a question is about something else than the documents."""

import numpy as np

from gistline.index.scoring import CLOSE, Relevance
from gistline.text.flags import Floats

_ORDINARY_SHARE = 0.3
"""The share of a question's keywords that are taken to come from ordinary speech, and not from its subject."""
_MOST_DECADES = 2
_MOST_NAMED = 5


def evidence(found: Relevance, logits: Floats) -> dict[str, float]:
    """What speaks for and against refusing, given the ranking's logit for each candidate.

    A keyword's lift is how much likelier it is in these documents than in ordinary text, as a power of ten.
    """
    rates = found.frequencies / len(found.corpus.terms)
    lifts = np.log10(_ORDINARY_SHARE + (1 - _ORDINARY_SHARE) * rates * 10**found.meanings.idf).clip(max=_MOST_DECADES)
    return {
        "bias": 1.0,
        "best candidate": float(logits.max()) / 10,
        "lift, mean": float(lifts.mean()),
        "lift, sum": float(lifts.sum()) / 5,
        "missing keywords": 0.0 if found.foreign else float((found.best < 1).mean()),
        "sentences": float(np.log(len(found.corpus))) / 5,
    }


def reason(found: Relevance) -> str:
    """Why there is no answer, naming the words that the documents lack."""
    query = found.query
    missing = [f"“{query.words[place]}”" for place in query.keywords[found.best < CLOSE].tolist()]
    if not len(query.keywords):
        return "The question has no words to look for."
    if not missing:
        return "No passage answers this: the question's words occur, but never together."
    listed = missing[0] if len(missing) == 1 else f"{', '.join(missing[:-1][:_MOST_NAMED])} or {missing[-1]}"
    return f"No passage answers this: nothing mentions {listed}."
