"""F1 of the sentence ends that `split` finds, against those that people marked.

Usage: python -m benchmarks.boundaries DATA
DATA holds files named sent_*.jsonl.gz, whose cases have one document and its `sentences`.
"""

import sys
from itertools import accumulate
from pathlib import Path

from gistline import split
from training.data import records


def _printed(text: str) -> int:
    """Places are counted in characters that print, since the marked sentences may be spaced differently."""
    return sum(map(len, text.split()))


def f1(folder: Path, name: str) -> float:
    shared = total = 0
    for case in records(folder, name):
        text = case["documents"][0]["text"]
        marked = set(accumulate(_printed(sentence) for sentence in case["sentences"]))
        found = {_printed(text[: sentence.end]) for sentence in split(text)}
        shared += len(marked & found)
        total += len(marked) + len(found)
    return 200 * shared / total


if __name__ == "__main__":
    for corpus in sorted(Path(sys.argv[1]).glob("sent_*.jsonl.gz")):
        name = corpus.name.partition(".")[0]
        print(name, f"{f1(corpus.parent, name):.1f}", sep="\t")
