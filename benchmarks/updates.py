"""Does `known=` bring a day's summary nearer to what an editor wrote of that day?

Usage: python -m benchmarks.updates DATA
DATA holds timelines.jsonl.gz. For each day of an editor's timeline, the source is that day's articles, and what is
known is the articles before them.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, stdev

from gistline import Collection
from gistline.evaluation import rouge
from training.data import records

WORDS, MOST_ARTICLES, FEWEST_ARTICLES = 60, 10, 3


def days(folder: Path) -> Iterator[tuple[list[str], list[str], str]]:
    """A day's articles, the latest before it, and the editor's words."""
    for case in records(folder, "timelines"):
        articles = sorted(case["documents"], key=lambda article: article["date"])
        for day, reference in case["timeline"].items():
            today = [article["text"] for article in articles if article["date"] == day][:MOST_ARTICLES]
            before = [article["text"] for article in articles if article["date"] < day][-MOST_ARTICLES:]
            if min(len(today), len(before)) >= FEWEST_ARTICLES:
                yield today, before, reference


def main(folder: Path) -> None:
    plain, updated = [], []
    for today, before, reference in days(folder):
        collection = Collection(today)
        for scores, known in ((plain, None), (updated, before)):
            text = collection.summarize(words=WORDS, known=known).text
            editor, repeated = rouge(text, reference), rouge(text, " ".join(before))["rouge2"].precision
            scores.append([100 * editor["rouge1"].f, 100 * editor["rouge2"].f, 100 * repeated])
    print(len(plain), "days", "without", "with known=", "standard error of the difference", sep="\t")
    for place, name in enumerate(("ROUGE-1", "ROUGE-2", "Word pairs already seen, %")):
        error = stdev(b[place] - a[place] for a, b in zip(plain, updated, strict=True)) / len(plain) ** 0.5
        print(
            name, *(f"{fmean(row[place] for row in rows):.2f}" for rows in (plain, updated)), f"{error:.2f}", sep="\t"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
