"""Score the peers on the corpora, at the budgets and by the ROUGE with which the default method is reported.

Usage: python -m benchmarks.peer_rouge DATA [CORPUS...]
It needs the `bench` extra. All the corpora take about 40 minutes, nearly all of it in sumy and summa.
"""

import re
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from training import references
from training.data import records

_SUMY = {"LSA": "lsa", "LexRank": "lex_rank", "TextRank": "text_rank", "Luhn": "luhn"}
_LANGUAGES = {"en": "english", "es": "spanish", "fr": "french", "zh": "chinese"}


class Source(NamedTuple):
    """One case as the peers take it. It also serves sumy as a tokenizer, since sumy's own needs a download."""

    texts: list[str]
    code: str
    query: str | None
    budget: int

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts)

    @property
    def language(self) -> str:
        return _LANGUAGES[self.code]

    def to_sentences(self, text: str) -> list[str]:
        sentences = import_module("sentencex").segment(self.code, text)
        return list(filter(None, (" ".join(each.split()) for each in sentences)))

    def to_words(self, sentence: str) -> list[str]:
        if self.code == "zh":
            return list(filter(str.isalpha, import_module("rjieba").cut(sentence)))
        return re.findall(r"[^\W\d_]+(?:['-]+[^\W\d_]*)*", sentence)


def lead(source: Source) -> list[str]:
    """The documents' first sentences, then their second ones, and so on."""
    return [each for turn in zip_longest(*map(source.to_sentences, source.texts)) for each in turn if each]


@cache
def _sumy_method(name: str, language: str) -> Any:
    kind = getattr(import_module(f"sumy.summarizers.{_SUMY[name]}"), f"{name.replace('LSA', 'Lsa')}Summarizer")
    method = kind(import_module("sumy.nlp.stemmers").Stemmer(language))
    method.stop_words = import_module("sumy.utils").get_stop_words(language)
    return method


def sumy(name: str, source: Source) -> list[str]:
    # sumy returns its picks in reading order, but shows its whole ranking to a function that it is given as the count.
    ranking: list[Any] = []

    def count(ranked: list[Any]) -> list[Any]:
        ranking[:] = ranked
        return ranked

    parser = import_module("sumy.parsers.plaintext").PlaintextParser.from_string(source.text, source)
    with warnings.catch_warnings(action="ignore"):
        _sumy_method(name, source.language)(parser.document, count)
    return [str(each.sentence) for each in ranking]


def summa(source: Source) -> list[str]:
    scored = import_module("summa.summarizer").summarize(source.text, ratio=1.0, scores=True, language=source.language)
    return [text for text, _ in sorted(scored, key=lambda each: each[1], reverse=True)]


def lede(source: Source) -> list[str]:
    characters = round(source.budget * len(source.text) / len(source.text.split()))
    return source.to_sentences(import_module("lede").summarize(source.text, max_length=characters).summary)


def bm25(source: Source) -> list[str]:
    bm25s, stemmer = import_module("bm25s"), import_module("Stemmer").Stemmer("english")
    sentences = list(dict.fromkeys(source.to_sentences(source.text)))
    query, *tokens = bm25s.tokenize([source.query, *sentences], stemmer=stemmer, return_ids=False, show_progress=False)
    index = bm25s.BM25()
    index.index(tokens, show_progress=False)
    return [sentences[place] for place in (-index.get_scores(query)).argsort(kind="stable")]


def peers_for(source: Source) -> Iterator[tuple[str, Callable[[Source], list[str]]]]:
    """The peers that can take a source. Each gives its sentences best first."""
    yield "lead", lead
    yield from ((f"sumy {name}", partial(sumy, name)) for name in _SUMY)
    if source.code != "zh":
        yield from (("summa", summa), ("lede", lede))
    if source.query:
        yield "BM25", bm25


def filled(ranking: list[str], plan: references.Plan) -> str:
    """The best sentences that fit the budget whole, or else the start of the best."""
    separator = "" if plan.unit == "chars" else " "
    pieces = [each.split() if separator else list(each) for each in ranking]
    kept: list[str] = []
    for each in pieces:
        kept += each if len(kept) + len(each) <= plan.budget else []
    return separator.join(kept or (pieces[0][: plan.budget] if pieces else []))


def main(folder: Path, names: list[str]) -> None:
    print("corpus\tpeer\tROUGE-1\tROUGE-2")
    for name in names or references.PLANS:
        plan = references.PLANS[name]
        scores: dict[str, list[list[float]]] = {}
        for case in records(folder, name):
            texts = [document["text"] for document in case["documents"]]
            source = Source(texts, case.get("language", "en"), case.get("query"), plan.budget)
            wanted = references.grams_of(case["references"], plan)
            for peer, rank in peers_for(source):
                scores.setdefault(peer, []).append(references.rouge(filled(rank(source), plan), wanted, plan))
        for peer, rows in scores.items():
            print(name, peer, *(f"{mean:.2f}" for mean in np.mean(rows, axis=0)), sep="\t", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
