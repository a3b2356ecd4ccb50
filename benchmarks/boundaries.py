"""F1 of the sentence ends that `split` finds, against those that people marked.

Usage: python -m benchmarks.boundaries DATA
DATA holds files named sent_*.jsonl.gz, whose cases have one document and its `sentences`.
"""

import gzip
import json
import sys
from itertools import accumulate
from pathlib import Path

from gistline import split


def _printed(text: str) -> int:
    """Places are counted in characters that print, since the marked sentences may be spaced differently."""
    return sum(map(len, text.split()))


def f1(path: Path) -> float:
    shared = total = 0
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for case in map(json.loads, lines):
            text = case["documents"][0]["text"]
            marked = set(accumulate(_printed(sentence) for sentence in case["sentences"]))
            found = {_printed(text[: sentence.end]) for sentence in split(text)}
            shared += len(marked & found)
            total += len(marked) + len(found)
    return 200 * shared / total


if __name__ == "__main__":
    for corpus in sorted(Path(sys.argv[1]).glob("sent_*.jsonl.gz")):
        print(corpus.name.partition(".")[0], f"{f1(corpus):.1f}", sep="\t")
