"""BM25's share of answers kept, and the time to answer beside bm25s: python -m benchmarks.questions DATA

DATA holds `questions`, as training/asked.py describes it, and the news corpus `bbc`. BM25 ranks chunks of half
the budget, cut at sentence ends, and its text is cut at the budget. Times are CPU times, on one core.
"""

import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median
from typing import Any

import bm25s
import numpy as np
import Stemmer

import gistline
from gistline.text.languages import LANGUAGES
from training.asked import squashed
from training.data import records

WORDS = 100  # the budget
CHINESE_CHARACTERS = 170  # they say about as much
QUESTIONS = 20  # asked in each timed round
ROUNDS = 3  # the fastest counts
ARTICLES = 20_000  # in the large collection


def chunks_of(texts: list[str], size: Callable[[str], int], most: int) -> list[str]:
    chunks: list[str] = []
    for text in texts:
        chunks.append("")
        for sentence in re.split(r"(?<=[.!?])\s+|(?<=[。！？])|\n\n", text):
            if chunks[-1] and size(chunks[-1] + sentence) > most:
                chunks.append("")
            chunks[-1] += sentence + " "
    return [chunk for chunk in chunks if chunk.strip()]


def word_count(text: str) -> int:
    return len(text.split())


def kept_by_bm25(case: dict[str, Any]) -> list[bool]:
    """Chinese is indexed by pairs of characters, and other languages by stems."""
    language, texts = case.get("language", "en"), [document["text"] for document in case["documents"]]
    is_chinese, stemmer = language == "zh", Stemmer.Stemmer(LANGUAGES[language].stemmer)

    def terms(text: str) -> list[str]:
        if is_chinese:
            return [text[place : place + 2] for place in range(len(text))]
        return stemmer.stemWords(re.findall(r"\w+", text.lower())) or [""]

    chunks = chunks_of(texts, len, CHINESE_CHARACTERS // 2) if is_chinese else chunks_of(texts, word_count, WORDS // 2)
    index, kept = bm25s.BM25(), []
    index.index(list(map(terms, chunks)), show_progress=False)
    for pair in case["questions"]:
        order = np.argsort(-index.get_scores(terms(pair["question"])), kind="stable")
        text = "".join(chunks[place] for place in order[:12])
        text = text[:CHINESE_CHARACTERS] if is_chinese else " ".join(text.split()[:WORDS])
        kept.append(squashed(pair["answer"]) in squashed(text))
    return kept


def ask_gistline(texts: list[str], questions: list[str]) -> None:
    collection = gistline.Collection(texts)
    for question in questions:
        collection.ask(question, words=WORDS, quick=True)


def ask_bm25s(texts: list[str], questions: list[str]) -> None:
    options, index = {"stemmer": Stemmer.Stemmer("english"), "show_progress": False}, bm25s.BM25()
    index.index(bm25s.tokenize(chunks_of(texts, word_count, WORDS // 2), **options), show_progress=False)
    for question in questions:
        index.retrieve(bm25s.tokenize(question, **options), k=2, show_progress=False)


SYSTEMS = {"gistline": ask_gistline, "bm25s": ask_bm25s}


def seconds(function: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def articles_in(folder: Path) -> list[str]:
    return [case["documents"][0]["text"] for case in records(folder, "bbc")]


def time_first_collection(folder: Path, system: str) -> float:
    """From raw text to the last answer, after a warm-up on other text."""
    case = next(records(folder, "questions"))
    questions = [pair["question"] for pair in case["questions"][:QUESTIONS]]
    SYSTEMS[system](articles_in(folder)[:25], questions)
    return seconds(SYSTEMS[system], [document["text"] for document in case["documents"]], questions)


def time_further_questions(folder: Path) -> None:
    """The articles are repeated to make up the number, and the questions are their headlines."""
    articles = articles_in(folder)
    documents = [gistline.Document(articles[n % len(articles)], title=f"Article {n}") for n in range(ARTICLES)]
    collection = gistline.Collection(documents)
    first, *further = [seconds(collection.ask, f"Why is it that {text.splitlines()[0]}?") for text in articles[:51]]
    print(
        f"{ARTICLES:,} articles: the first question {first:.1f} s, a further one {1e3 * median(further):.0f} ms", end=""
    )
    print(f" (the slowest {1e3 * max(further):.0f} ms)")


def main(folder: Path) -> None:
    kept = defaultdict(list)
    for case in records(folder, "questions"):
        kept[case["id"]] += kept_by_bm25(case)
    shares = {name: 100 * fmean(hits) for name, hits in kept.items()}
    print("BM25:", *(f"{name} {share:.1f}," for name, share in shares.items()), f"mean {fmean(shares.values()):.1f}")
    for system in SYSTEMS:
        command = [sys.executable, "-m", "benchmarks.questions", str(folder), system]
        best = min(float(subprocess.check_output(command)) for _ in range(ROUNDS))
        print(f"{system}: {1e3 * best:.0f} ms to index the first collection and answer {QUESTIONS} questions")
    time_further_questions(folder)


if __name__ == "__main__":
    if len(sys.argv) > 2:
        print(time_first_collection(Path(sys.argv[1]), sys.argv[2]))
    else:
        main(Path(sys.argv[1]))
