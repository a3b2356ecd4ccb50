"""Cases with summaries written by people: loading them, labelling their tokens, and scoring against them."""

import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline import Document
from gistline.evaluation import porter
from gistline.evaluation.tokens import words
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats
from training.data import records


class Plan(NamedTuple):
    """How a corpus is used. Its budget is about the length of its own references."""

    budget: int
    unit: str = "words"
    weight: float = 1.0
    by_recall: bool = False


PLANS = {
    "duc2003": Plan(100, weight=1.5, by_recall=True),
    "duc2006": Plan(250, by_recall=True),
    "duc2007": Plan(250, by_recall=True),
    "multinews": Plan(230),
    "opinosis": Plan(25),
    "cnn": Plan(50),
    "news_writers": Plan(60, weight=1.5),
    "pubmed": Plan(200),
    "scisummnet": Plan(110),
    "qmsum": Plan(120),
    "qmsum_query": Plan(70),
    "squality": Plan(400),
    "bc3": Plan(130),
    "orangesum_fr": Plan(45),
    "basse_es": Plan(140, weight=1.5),
    "newsbench_zh": Plan(140, "chars", weight=1.5),
    "xlsum_zh": Plan(100, "chars"),
    "vcsum_zh": Plan(160, "chars"),
}
"""The corpora that are fitted to and reported."""

FURTHER = {
    "multiling2011": Plan(250, weight=0.5),
    "multiling2011_other": Plan(250, weight=0.5),
    "aclsum": Plan(80, weight=0.3),
    "xlsum_es": Plan(35, weight=0.2),
    "xlsum_ja": Plan(80, "chars", weight=0.2),
    "klexikon_de": Plan(250, weight=0.2),
}
"""The corpora that are only fitted to."""

Grams = tuple[Counter[str], Counter[tuple[str, str]]]


class Case(NamedTuple):
    """One source with its references."""

    name: str
    plan: Plan
    text: int
    """The same for cases that share a text."""
    corpus: Corpus
    query: str | None
    references: list[Grams]
    labels: Floats
    """For each token, the share of references that hold the pair that it starts, and the share that hold it."""


def load(folder: Path) -> Iterator[Case]:
    for name, plan in (PLANS | FURTHER).items():
        for case in records(folder, name):
            corpus = Corpus([Document(d["text"], d["id"], d["title"]) for d in case["documents"]])
            # Scoring by recall holds the references to the budget too.
            kept = plan.budget if plan.by_recall else None
            references = [_grams(" ".join(each.split()[:kept])) for each in case["references"]]
            text = zlib.crc32("".join(words(case["documents"][0]["text"][:2000]))[:200].encode())
            yield Case(name, plan, text, corpus, case.get("query"), references, _labels(corpus, references))


@cache
def _units(word: str) -> list[str]:
    return [porter.stem(each) if len(each) > 3 else each for each in words(word)]


def _grams(text: str) -> Grams:
    units = [unit for word in text.split() for unit in _units(word)]
    return Counter(units), Counter(pairwise(units))


def _labels(corpus: Corpus, references: list[Grams]) -> Floats:
    """A Chinese word is scored by the character, so its label is the mean over its characters."""
    singles, pairs = (Counter(gram for reference in references for gram in reference[n]) for n in (0, 1))
    spans = zip(corpus.token_starts.tolist(), corpus.token_ends.tolist(), strict=True)
    tokens = [_units(corpus.text[start:end]) or [""] for start, end in spans]
    sizes = np.array([len(token) for token in tokens])
    units = [unit for token in tokens for unit in token]
    hits = np.array([[pairs.get(pair, 0) for pair in pairwise([*units, ""])], [singles.get(u, 0) for u in units]])
    ends = sizes.cumsum()
    hits[0, ends[corpus.sentence_bounds[1:] - 1] - 1] = 0
    return (np.add.reduceat(hits, ends - sizes, axis=1) / sizes / len(references)).astype(np.float32)


def rouge(case: Case, summary: str) -> list[float]:
    """ROUGE-1 and ROUGE-2 in percent, as ROUGE-1.5.5 counts them with stemming, stop words and pooled references."""
    scores = []
    for n, ours in enumerate(_grams(summary)):
        hits = sum((ours & reference[n]).total() for reference in case.references)
        theirs = sum(reference[n].total() for reference in case.references)
        total = theirs if case.plan.by_recall else (theirs + ours.total() * len(case.references)) / 2
        scores.append(100 * hits / total)
    return scores
