"""The chance that some passages hold an answer."""

import numpy as np

from gistline.asking.inquiry import LOGIT_UNIT, Ranking
from gistline.asking.model import Model, chance


def evidence(ranking: Ranking, share: float) -> dict[str, float]:
    """What the ranking adds to the evidence for refusing. `share` is the passages' share of the candidates' chances."""
    odds = np.exp(ranking.logits - ranking.logits.max())
    own = {"share quoted": share, "chance of the best": float(1 / odds.sum())}
    if ranking.reranked is None:
        return own
    return own | {
        "reranker, expected": float(odds @ ranking.reranked / odds.sum()) / LOGIT_UNIT,
        "reranker, lead": float(np.ptp(ranking.reranked)) / LOGIT_UNIT,
    }


def confidence(model: Model, evidence: dict[str, float]) -> float:
    return round(chance(model.confidence if "nearest" in evidence else model.quick_confidence, evidence), 3)
