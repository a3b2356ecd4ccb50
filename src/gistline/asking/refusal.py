"""The evidence that a question is about something else than the documents."""

import math
import re

import numpy as np

from gistline.asking.inquiry import COSINE_UNIT, LOGIT_UNIT, NEAR_ENOUGH, Inquiry
from gistline.asking.kinds import is_personal
from gistline.asking.model import Model, chance
from gistline.index.scoring import CLOSE, SHOWN, Relevance
from gistline.support.arrays import Floats
from gistline.text import flags

SURE_WINDOW = 0.7
"""A question is never refused if three sentences in a row cover this much of it."""
_SUBJECT = 10
"""So many of the nearest stretches show whether the documents are on a question's subject."""
_ORDINARY_SHARE = 0.3
"""The share of a question's keywords that are taken to come from ordinary speech, and not from its subject."""
_SMOOTHING = 2000
"""In words. It keeps one chance match in a short text from seeming a lift."""
_MOST_DECADES = 2  # of lift, so that one very common name does not outweigh the other keywords
_RARE_IDF = 4  # a word is rare if it is less than one in ten thousand
_MOST_NAMES = 2  # a third missing name says no more
_SHORT_TEXT = 300
"""In sentences. A longer text can be expected to hold the words of a question on its subject."""
_FEW = 0.25
"""The documents hold few of a question's keywords if they hold no more than this share."""
_RUNNER_UP = 30
"""The rank of the candidate over which the best one's lead is measured."""
_MOST_NAMED = 5  # missing words before the last, so that a reason fits on a line
_LONGEST_NAMED = 40  # characters of each


def evidence(inquiry: Inquiry, logits: Floats, reranked: Floats | None) -> dict[str, float]:
    """What speaks for and against refusing, given the first stage's logit for each candidate, and the reranker's.

    A keyword's lift is how much likelier it is in these documents than in ordinary text, as a power of ten.
    """
    found, candidates = inquiry.found, inquiry.candidates
    idf, best = found.meanings.idf, logits.argmax()
    rates = found.frequencies / (len(found.corpus.terms) + _SMOOTHING)
    lifts = np.minimum(np.log10(_ORDINARY_SHARE + (1 - _ORDINARY_SHARE) * rates * 10**idf), _MOST_DECADES)
    query, rarities = found.query, (idf - _RARE_IDF).clip(0)
    is_name = (query.flags[query.keywords] & flags.CAPITAL != 0) & (query.keywords > 0)
    # A question in another language shares hardly a word with its answer.
    missing = (found.best < 1) & (not found.foreign)
    by_words = {
        "bias": 1.0,
        "best window": inquiry.coverage,
        "lead of the best": float(logits[best] - np.sort(logits)[-_RUNNER_UP:][0]) / 5,
        "surroundings of the best": float(candidates.features["surroundings"][best]),
        "word pairs of the best": float(candidates.features["word pairs"][best]),
        "lift, mean": float(lifts.sum() / len(lifts)),
        "lift, sum": float(lifts.sum()) / 5,
        "missing keywords": int(np.count_nonzero(missing)) / len(lifts),
        # A few sentences lack many words even of a question that they answer.
        "shortness": max(math.log10(_SHORT_TEXT / len(found.corpus)), 0),
        "few keywords found": float(np.count_nonzero(found.best >= SHOWN) <= _FEW * len(lifts)),
        "foreign": float(found.foreign),
        # A casual word that is missing says little, and a name or a technical term says much.
        "rare keywords missing": float(rarities @ missing),
        "rarest keyword without a like word": float((rarities * missing * (found.best < CLOSE)).max()),
        "rarest keyword found": float((rarities * (found.best == 1)).max()),
        "names missing": min(int(np.count_nonzero(is_name & missing)), _MOST_NAMES),
        "personal": float(is_personal(query.text)),
        "keywords": math.log(len(idf)),
    }
    if inquiry.nearness is None or reranked is None:
        return by_words
    nearest, by_table = (
        np.sort(each) / COSINE_UNIT
        for each in (inquiry.nearness, inquiry.scorer.stretches.table_cosines(inquiry.english))
    )
    return by_words | {
        "nearest": float(nearest[-1]),
        "nearest few": float(nearest[-_SUBJECT:].mean()),
        "nearest many": float(nearest[-NEAR_ENOUGH:].mean()),
        "word vectors, nearest few": float(by_table[-_SUBJECT:].mean()),
        "word vectors, all": float(by_table.mean()),
        "reranker, best": float(reranked.max()) / LOGIT_UNIT,
        "glossed": float(found.foreign or found.language != "en"),
    }


def refuses(model: Model, evidence: dict[str, float]) -> bool:
    """Whether the question is probably about something else than the documents."""
    if evidence["best window"] >= SURE_WINDOW:
        return False
    # The networks score a glossed question or passage low, even when the one answers the other.
    by_words = "nearest" not in evidence or evidence["glossed"]
    return chance(model.quick_refusal if by_words else model.refusal, evidence) > 0.5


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
