"""Counts the parts of speech of English words, for the grammar of labels.

    python training/parts_of_speech.py DATA

It needs spaCy and its en_core_web_sm model (MIT licence), whose tagger reads news, papers and reviews.
"""

import csv
import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import numpy as np
import spacy

TARGET = Path(__file__).parents[1] / "src/gistline/index/parts_of_speech.npz"
ARTICLES = ("bbc", "cnn", "multinews", "scisummnet", "opinosis")
REVIEWS = {"netflix_reviews.csv": "content", "amazon_alexa.tsv": "verified_reviews"}
COLUMNS = (("NN", "NNS"), ("JJ", "JJR", "JJS"), ("VB", "VBP", "VBZ"), ("VBN", "VBD"), ("VBG",), ("RB", "RBR", "RBS"))
"""The Penn Treebank tags of each of `grammar.PARTS`."""
LEVELS = 15
ENOUGH_USES = 10
"""A sentence is tagged only if it has two words that were seen less often than this."""
FEWEST_USES, FEWEST_WORDS = 2, 5
PRIOR_USES = 1.0


def sentences_of(texts: list[str]) -> list[str]:
    return [each for text in texts for each in re.split(r"(?<=[.!?])\s+|\n", text) if 20 < len(each) < 200]


def sources(folder: Path) -> Iterator[list[str]]:
    for name in ARTICLES:
        with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            yield sentences_of([document["text"] for line in lines for document in json.loads(line)["documents"]])
    for name, column in REVIEWS.items():
        with (folder / name).open(encoding="utf-8", newline="") as rows:
            delimiter = "\t" if name.endswith(".tsv") else ","
            yield sentences_of([row[column] or "" for row in csv.DictReader(rows, delimiter=delimiter)])


def informative(folder: Path) -> Iterator[str]:
    """Sentences from each source in turn, while they still show new uses."""
    seen = Counter[str]()
    for sentence in (each for turn in zip_longest(*sources(folder)) for each in turn if each):
        words = re.findall(r"\b[a-z]{3,}\b", sentence)
        if sum(seen[word] < ENOUGH_USES for word in words) >= 2:
            seen.update(words)
            yield sentence


def main(folder: Path) -> None:
    tagger = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])
    column = {tag: place for place, tags in enumerate(COLUMNS) for tag in tags}
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(COLUMNS)))
    for tagged in tagger.pipe(informative(folder), batch_size=128):
        for token in tagged:
            if token.is_alpha and token.tag_ in column:
                counts[token.lower_][column[token.tag_]] += 1

    # An ending's shares are the mean over its words, and are the prior for each of them.
    shares = {word: row / row.sum() for word, row in counts.items()}
    endings = defaultdict(list)
    for word, row in shares.items():
        for ending in {"-" + word[-3:], "-" + word[-1:]}:
            endings[ending].append(row)
    table = {ending: np.mean(rows, axis=0) for ending, rows in endings.items() if len(rows) >= FEWEST_WORDS}
    table[""] = np.eye(len(COLUMNS))[0]
    for word, row in counts.items():
        if row.sum() >= FEWEST_USES:
            table[word] = (row + PRIOR_USES * table.get("-" + word[-3:], shares[word])) / (row.sum() + PRIOR_USES)
    keys = sorted(table)
    values = np.rint(np.array([table[key] for key in keys]) * LEVELS).astype(np.uint8)
    np.savez_compressed(TARGET, words=np.frombuffer("\n".join(keys).encode(), np.uint8), values=values.T.copy())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
