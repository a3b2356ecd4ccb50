"""The time and memory that `gistline brief --by version` takes on a large table of reviews, as a whole process.

Usage: million.py REVIEWS.csv [ROWS]

The table is spliced from a real one that has ratings. Each row takes its length and its rating from a real row, and
each of its sentences joins the start of one real sentence to the end of another with that rating. A few words are
misspelt, so that the vocabulary grows with the rows as a real one does.
"""

import csv
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

import gistline
from gistline.index.columns import Columns

VERSIONS, DAYS = 40, 365
MISSPELT = 0.15  # of the rows


def rows(source: Path, count: int) -> Iterator[list[str]]:
    reviews, chance = gistline.read(source), random.Random(0)
    ratings = Columns(reviews).ratings.values.tolist()
    real = [
        (stars, [each.split() for each in re.split(r"(?<=[.!?])\s+", review.text)])
        for stars, review in zip(ratings, reviews, strict=True)
    ]
    endings = defaultdict(list)
    for stars, sentences in real:
        for words in sentences:
            endings[stars, len(words) // 4].append(words[len(words) // 2 :])
    for number in range(count):
        stars, sentences = chance.choice(real)
        text = [
            word
            for words in sentences
            for word in words[: len(words) // 2] + chance.choice(endings[stars, len(words) // 4])
        ]
        if text and chance.random() < MISSPELT:
            place = chance.randrange(len(text))
            cut = chance.randrange(len(text[place]))
            text[place] = text[place][:cut] + chance.choice("aeioustrnl") + text[place][cut + 1 :]
        date = datetime(2024, 1, 1) + timedelta(seconds=DAYS * 86400 * number // count)
        yield [
            f"{chance.getrandbits(64):016x}",
            " ".join(text),
            f"{stars:.0f}",
            str(date),
            f"8.{number * VERSIONS // count}.0",
        ]


def write(source: Path, count: int, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as table:
        writer = csv.writer(table)
        writer.writerow(["id", "review", "rating", "date", "version"])
        writer.writerows(rows(source, count))


def main(source: Path, count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "reviews.csv"
        write(source, count, table)
        start = time.perf_counter()
        command = [sys.executable, "-m", "gistline", "brief", table, "--by", "version"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        elapsed, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        print(f"{count:,} rows, {table.stat().st_size / 1e6:,.0f} MB: {elapsed:.0f} s,", end=" ")
        print(f"{used.ru_utime + used.ru_stime:.0f} s of processor time, {used.ru_maxrss * 1024 / 1e9:.2f} GB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1_000_000)
