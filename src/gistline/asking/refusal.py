"""The evidence that a question is about something else than the documents."""

from gistline.asking.features import Features
from gistline.index.scoring import CLOSE, Relevance


def evidence(found: Relevance, features: Features) -> dict[str, float]:
    return {
        "bias": 1.0,
        "missing": float(found.idf @ (1 - found.best) / found.idf.sum()),
        "best": float(features["five sentences"].max()),
    }


def reason(found: Relevance) -> str:
    """Why there is no answer, naming the words that the documents lack."""
    query = found.query
    missing = [f"“{query.words[place]}”" for place in query.keywords[found.best < CLOSE].tolist()]
    if not len(query.keywords):
        return "The question has no words to look for."
    if not missing:
        return "No passage answers this: the question's words occur, but never together."
    listed = missing[0] if len(missing) == 1 else f"{', '.join(missing[:-1][:5])} or {missing[-1]}"
    return f"No passage answers this: nothing mentions {listed}."
