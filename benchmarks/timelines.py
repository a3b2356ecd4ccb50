"""Does a timeline pick the days, and say the things, that an editor's did? Also fits the weights that rank days.

Usage: python -m benchmarks.timelines DATA
DATA holds timelines.jsonl.gz. Each case has dated `documents`, a `timeline` from ISO dates to text, and an `id` that
starts with its story's name and "_". docs/timelines.md defines the measures.
"""

import re
import sys
import time
from collections import Counter
from datetime import date
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from gistline import Document
from gistline.evaluation.tokens import rouge_tokens
from gistline.index.core import Index
from gistline.news.timelines import Plan, timeline, timeline_of
from gistline.news.timelines.story import Story, days_of
from gistline.text.corpus import Corpus
from training.data import records

PENALTY = 3.0
"""On the square of each weight."""
Days = dict[str, str]
"""Text by ISO date."""


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+", text.strip())


class Case:
    """An editor's timeline, and what a system is asked for: as many days, in the same span, of the same mean length."""

    def __init__(self, record: dict[str, Any]) -> None:
        self.story = record["id"].partition("_")[0]
        self.wanted: Days = record["timeline"]
        self.documents = [Document(each["text"], each["id"], date=each["date"]) for each in record["documents"]]
        self.index = Index(Corpus(self.documents))
        per_day = max(round(fmean(len(sentences_of(text)) for text in self.wanted.values())), 1)
        self.asked = {
            "days": len(self.wanted),
            "per_day": per_day,
            "since": min(self.wanted),
            "until": max(self.wanted),
        }
        self.plan = Plan.of(**self.asked)

    def examples(self) -> tuple[np.ndarray, np.ndarray]:
        """Each day's features, and whether the editor chose it."""
        published = days_of(self.index.columns.dates)
        days, evidence = Story(self.index, published, published > 0).evidence()
        within = (days >= self.plan.first) & (days <= self.plan.last)
        chosen = [date.fromisoformat(day).toordinal() for day in self.wanted]
        return np.log1p(np.array(evidence).T[within]), np.isin(days[within], chosen)

    def ours(self, weights: tuple[float, ...]) -> Days:
        days = timeline_of(self.index, self.plan, weights=weights).days
        return {str(day.date): " ".join(sentence.text for sentence in day.sentences) for day in days}

    def busiest(self) -> Days:
        """The days with the most articles, each told by the opening of its longest."""
        counts = Counter(d.date for d in self.documents if self.asked["since"] <= d.date <= self.asked["until"])
        longest = {d.date: d.text for d in sorted(self.documents, key=lambda d: len(d.text))}
        return {
            day: " ".join(sentences_of(longest[day])[: self.plan.per_day])
            for day, _ in counts.most_common(self.plan.days)
        }

    def scores(self, told: Days) -> list[float]:
        """F1 of the days, and of words and of word pairs, where a day's text matches only the same day's."""
        scores = [200 * len(told.keys() & self.wanted.keys()) / (len(told) + len(self.wanted))]
        for size in (1, 2):
            ours, theirs = dated_ngrams(told, size), dated_ngrams(self.wanted, size)
            scores.append(200 * (ours & theirs).total() / (ours.total() + theirs.total()))
        return scores


def dated_ngrams(days: Days, size: int) -> Counter[tuple[str, ...]]:
    tokens = {day: rouge_tokens(text, "en", True) for day, text in days.items()}
    return Counter(
        (day, *words[at : at + size]) for day, words in tokens.items() for at in range(len(words) - size + 1)
    )


def fit(cases: list[Case]) -> tuple[float, ...]:
    """Logistic regression by Newton's method. Each case has its own intercept, as editors differ in length."""
    features, labels = zip(*(case.examples() for case in cases), strict=True)
    count = features[0].shape[1]
    intercepts = np.eye(len(cases)).repeat([len(each) for each in labels], axis=0)
    x, y = np.hstack([np.vstack(features), intercepts]), np.concatenate(labels)
    penalty = np.diag([PENALTY] * count + [0.01] * len(cases))
    weights = np.zeros(x.shape[1])
    for _ in range(15):
        chance = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve((x.T * chance * (1 - chance)) @ x + penalty, x.T @ (y - chance) - penalty @ weights)
    return tuple(weights[:count].round(2).tolist())


def main(folder: Path) -> None:
    cases = [Case(record) for record in records(folder, "timelines")]
    held_out = {story: fit([case for case in cases if case.story != story]) for story in {c.story for c in cases}}
    print("| System | Dates | ROUGE-1 | ROUGE-2 |\n| --- | --- | --- | --- |")
    for name, system in (
        ("The busiest days", Case.busiest),
        ("Gistline", lambda case: case.ours(held_out[case.story])),
    ):
        means = np.mean([case.scores(system(case)) for case in cases], axis=0)
        print(f"| {name} |", " | ".join(f"{mean:.1f}" for mean in means), "|")
    start = time.process_time()
    for case in cases:
        timeline(case.documents, **case.asked)
    articles = fmean(len(case.documents) for case in cases)
    print(f"\n{(time.process_time() - start) / len(cases):.2f} s of CPU for {articles:.0f} articles")
    print("WEIGHTS =", fit(cases))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
