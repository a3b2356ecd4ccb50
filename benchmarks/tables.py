"""The time and memory that a large table takes to read, and to type and group.

Usage: tables.py [ROWS]
"""

import csv
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

import gistline
from gistline.index.columns import Columns

NAMES = ["reviewId", "content", "score", "thumbsUp", "country", "at", "version"]
EXAMPLES = Path(__file__).parent.parent / "examples" / "reviews.csv"


def rows(count: int) -> Iterator[list[str]]:
    chance, texts = random.Random(0), [review.text for review in gistline.read(EXAMPLES)]
    for number in range(count):
        yield [
            f"{chance.getrandbits(128):032x}",
            f"{' '.join(chance.choices(texts, k=chance.randint(1, 2)))} {number}",
            str(chance.randint(1, 5)),
            str(chance.randrange(40)),
            chance.choice(["GB", "US", "DE"]),
            str(datetime(2024, 1, 1) + timedelta(seconds=30 * number)),
            f"8.{number * 50 // count}.0",
        ]


def write(folder: Path, count: int) -> None:
    import pyarrow.csv
    import pyarrow.parquet

    with (folder / "t.csv").open("w", encoding="utf-8") as table, (folder / "t.jsonl").open("w") as lines:
        writer = csv.writer(table, lineterminator="\n")
        writer.writerow(NAMES)
        for row in rows(count):
            writer.writerow(row)
            lines.write(json.dumps(dict(zip(NAMES, row, strict=True))) + "\n")
    options = pyarrow.csv.ParseOptions(newlines_in_values=True)
    pyarrow.parquet.write_table(pyarrow.csv.read_csv(folder / "t.csv", parse_options=options), folder / "t.parquet")


def measure(path: Path) -> None:
    start = time.process_time()
    columns = Columns(gistline.read(path))
    read = time.process_time()
    for by in ("week", "rating", "version"):
        columns.groups(by)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    print(f"| `{path.suffix}` | {read - start:.0f} s | {time.process_time() - read:.0f} s | {peak:,.0f} MB |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["measure"]:
        measure(Path(sys.argv[2]))
    elif sys.argv[1:2] == ["write"]:
        write(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        print("| Format | Reading | Typing and grouping | Peak memory |\n| --- | --- | --- | --- |", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, __file__, "write", folder, *(sys.argv[1:] or ["1000000"])], check=True)
            for path in sorted(Path(folder).iterdir()):
                subprocess.run([sys.executable, __file__, "measure", path], check=True)
