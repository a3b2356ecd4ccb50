"""Cases with summaries written by people: loading them, labelling their tokens, and scoring against them."""

import re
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
from gistline.index.scoring import Scorer
from gistline.summarizing.methods.auto.query import Focus
from gistline.support.arrays import Floats
from gistline.text.corpus import Corpus
from training.data import records


class Plan(NamedTuple):
    """How a corpus is used. Its budget is about the length of its own references."""

    genre: str
    budget: int
    unit: str = "words"
    weight: float = 1.0
    by_recall: bool = False
    family: str = ".*"
    """A pattern for the part of an id that related cases share, such as the segments of one meeting."""


PLANS = {
    "duc2003": Plan("news clusters", 100, weight=1.5, by_recall=True),
    "duc2006": Plan("news clusters", 250, by_recall=True),
    "duc2007": Plan("news clusters", 250, by_recall=True),
    "multinews": Plan("news clusters", 230),
    "opinosis": Plan("reviews", 25, family="[^_]*$"),
    "cnn": Plan("news articles", 50),
    "news_writers": Plan("news articles", 60, weight=1.5),
    "pubmed": Plan("papers", 200),
    "scisummnet": Plan("papers", 110),
    "qmsum": Plan("meetings", 120, family=r".*\d"),
    "qmsum_query": Plan("meetings", 70, family=r".*\d"),
    "squality": Plan("stories", 400),
    "bc3": Plan("mail", 130),
    "orangesum_fr": Plan("news articles", 45),
    "basse_es": Plan("news articles", 140, weight=1.5),
    "newsbench_zh": Plan("news articles", 140, "chars", weight=1.5),
    "xlsum_zh": Plan("news articles", 100, "chars"),
    "vcsum_zh": Plan("meetings", 160, "chars", family="[^_]*"),
    "earnings_calls": Plan("earnings calls", 60, family="[^_]*"),
}
"""The corpora that are fitted to and reported."""

FURTHER = {
    "multiling2011": Plan("news clusters", 250, weight=0.5, family=r"M\d+"),
    "multiling2011_other": Plan("news clusters", 250, weight=0.5, family=r"M\d+"),
    "aclsum": Plan("papers", 80, weight=0.3),
    "xlsum_es": Plan("news articles", 35, weight=0.2),
    "xlsum_ja": Plan("news articles", 80, "chars", weight=0.2),
    "klexikon_de": Plan("encyclopedia", 250, weight=0.2),
}
"""The corpora that are only fitted to."""

Grams = tuple[Counter[str], Counter[tuple[str, str]]]


class Case(NamedTuple):
    """One source with its references."""

    name: str
    plan: Plan
    ties: frozenset[int]
    """Hashes of its family and of each document's opening. Cases that share one belong in one fold."""
    corpus: Corpus
    query: str | None
    focus: Focus | None
    references: list[Grams]
    labels: Floats
    """For each token, the share of references that hold the pair that it starts, and the share that hold it."""


def load(folder: Path) -> Iterator[Case]:
    for name, plan in (PLANS | FURTHER).items():
        for case in records(folder, name):
            corpus = Corpus([Document(d["text"], d["id"], d["title"]) for d in case["documents"]])
            references = grams_of(case["references"], plan)
            openings = ["".join(words(d["text"][:2000]))[:200] for d in case["documents"]]
            family = f"{plan.genre} {re.findall(plan.family, case['id'])[0]}"
            ties = frozenset(zlib.crc32(each.encode()) for each in (family, *openings) if each)
            query = case.get("query")
            focus = Focus(found) if query and (found := Scorer(corpus).match(query)).bears else None
            yield Case(name, plan, ties, corpus, query, focus, references, _labels(corpus, references))


def deal(cases: list[Case], count: int) -> list[int]:
    """Each case's slice. Cases that are tied, even through others, stay together, and each corpus is spread evenly."""
    groups: dict[int, set[int]] = {}
    holders: dict[int, int] = {}
    for number, case in enumerate(cases):
        group = {number}.union(*(groups[holders[tie]] for tie in case.ties if tie in holders))
        groups |= dict.fromkeys(group, group)
        holders |= dict.fromkeys(case.ties, number)
    dealt: Counter[tuple[str, int]] = Counter()
    slices: dict[int, int] = {}
    for number in sorted(groups, key=lambda number: (-len(groups[number]), min(cases[number].ties))):
        if number not in slices:
            emptiest = min(range(count), key=lambda place: dealt[cases[number].name, place])
            slices |= dict.fromkeys(groups[number], emptiest)
            dealt.update((cases[member].name, emptiest) for member in groups[number])
    return [slices[number] for number in range(len(cases))]


@cache
def _units(word: str) -> list[str]:
    return [porter.stem(each) if len(each) > 3 else each for each in words(word)]


def _grams(text: str) -> Grams:
    units = [unit for word in text.split() for unit in _units(word)]
    return Counter(units), Counter(pairwise(units))


def grams_of(references: list[str], plan: Plan) -> list[Grams]:
    """Each reference's words and pairs. Scoring by recall holds the references to the budget too."""
    return [_grams(" ".join(each.split()[: plan.budget if plan.by_recall else None])) for each in references]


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


def rouge(summary: str, references: list[Grams], plan: Plan) -> list[float]:
    """ROUGE-1 and ROUGE-2 in percent, as ROUGE-1.5.5 counts them with stemming, stop words and pooled references."""
    scores = []
    for n, ours in enumerate(_grams(summary)):
        hits = sum((ours & reference[n]).total() for reference in references)
        theirs = sum(reference[n].total() for reference in references)
        total = theirs if plan.by_recall else (theirs + ours.total() * len(references)) / 2
        scores.append(100 * hits / total)
    return scores
