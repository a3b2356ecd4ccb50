"""Fit the costs of the token estimate, or measure it: python -m training.tokens DATA [--report]

The costs are fitted to runs of sentences or lines from the even-numbered cases of each corpus. The report is on the
odd-numbered ones: on their summaries, and on runs of lines from Python's standard library and the app's scripts.
It needs the `tokens` and `bench` extras, and fetches the tokenizers from the Hugging Face hub.
"""

import re
import sys
import sysconfig
from collections.abc import Callable, Iterator
from pathlib import Path

import bpe_openai
import numpy as np
from scipy import sparse
from scipy.optimize import linprog

import gistline
from gistline.budgets import tokens
from gistline.text.scripts import flatten, join
from training.data import records

ENGLISH = ("cnn", "bbc", "pubmed", "scisummnet", "qmsum", "squality", "earnings_calls", "bc3", "opinosis")
OTHERS = ("klexikon_de", "orangesum_fr", "basse_es", "xlsum_zh", "vcsum_zh", "xlsum_ja", "multiling2011_other")
FITTED = ("o200k_base", "cl100k_base", "openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct")
UNSEEN = ("FacebookAI/xlm-roberta-base", "google-bert/bert-base-uncased")
BUDGETS = (50, 100, 200, 500)
TEXTS = 400
"""From each corpus."""
EXCESS_COST = 100
"""A token too few weighs as much as so many too many."""
LEAST_COSTS = {"digit": 1, "line break or tab": 1, "further space": 1, "accented letter": 1}
"""Some tokenizers spend a token on each of these, however many there are in a row."""
HEADROOM = 1.04
"""The fitted costs are raised by this, for other tokenizers and other kinds of text."""


def counter(name: str) -> Callable[[str], int]:
    if "/" in name:
        return tokens.counter(name)
    encoding = bpe_openai.get_encoding(name)
    return lambda text: len(encoding.encode(text, disallowed_special=()))


def sources(folder: Path, half: int) -> Iterator[tuple[str, list[list[str]], Callable[[list[str]], str]]]:
    """Each corpus's name, the sentences or lines of its documents, and how those are joined."""
    for name in ENGLISH + OTHERS:
        texts = [d["text"] for case in list(records(folder, name))[half::2] for d in case["documents"][:4]]
        yield (
            name,
            [
                [flatten(each.text) for each in gistline.split(text[:30_000])]
                for text in texts[:: len(texts) // 100 + 1]
            ],
            join,
        )
    library = sorted(Path(sysconfig.get_path("stdlib")).glob("[a-z]*.py"))
    scripts = sorted(
        path for path in Path(gistline.__file__).parent.rglob("*") if re.search(r"\.(js|css|html)$", path.name)
    )
    for name, paths in (("Python", library), ("JavaScript, CSS, HTML", scripts)):
        yield name, [path.read_text("utf-8").splitlines() for path in paths[half::2]], "\n".join


def samples(
    documents: list[list[str]], joined: Callable[[list[str]], str], size: Callable[[str], float]
) -> list[tuple[str, int]]:
    """Texts that fill a budget from a random place, passing over what does not fit, each with its budget."""
    rng, found = np.random.default_rng(0), []
    documents = [each for each in documents if each]
    for budget in rng.choice(BUDGETS, TEXTS).tolist():
        parts, taken, room = documents[rng.integers(len(documents))], [], budget - size("")
        start = rng.integers(len(parts))
        for part in (parts[start:] + parts[:start])[: budget // 4 + 20]:
            if (cost := size(part + "\n") - size("")) <= room + 1 and size(joined([*taken, part])) <= budget:
                taken.append(part)
                room -= cost - 1
        if size(joined(taken)) > 0.9 * budget:
            found.append((joined(taken), budget))
    return found


def summaries(documents: list[list[str]]) -> list[tuple[str, int]]:
    """Each document's summary within every budget that is at most half of it, with that budget."""
    texts = [join(sentences) for sentences in documents]
    pairs = [(text, budget) for text in texts for budget in BUDGETS if tokens.estimate(text) >= 2 * budget]
    return [(gistline.summarize(text, tokens=budget).text, budget) for text, budget in pairs]


def fit(folder: Path) -> dict[str, float]:
    """Quantile regression on the highest count of any tokenizer, as a linear program, in shares of that count."""
    counters = list(map(counter, FITTED))
    texts = [text for _, documents, joined in sources(folder, 0) for text, _ in samples(documents, joined, counters[2])]
    names = list(tokens.pieces_of(""))
    counts = np.array([max(count(text) for count in counters) for text in texts])
    pieces = np.array([list(tokens.pieces_of(text).values()) for text in texts]) / counts[:, None]
    objective = np.append(pieces.sum(0), np.full(len(texts), EXCESS_COST))
    constraints = sparse.hstack([-pieces, -sparse.eye_array(len(texts))])
    bounds = [(LEAST_COSTS.get(name, 0), None) for name in names] + [(0, None)] * len(texts)
    costs = linprog(objective, constraints, np.array(list(map(tokens.fixed_cost, texts))) / counts - 1, bounds=bounds).x
    return dict(zip(names, (HEADROOM * costs).round(2).tolist(), strict=False))


def report(folder: Path) -> None:
    """For each tokenizer: the mean share of the budget that is filled, and the share of texts that pass it."""
    counters = [counter(name) for name in FITTED + UNSEEN]
    print("corpus", "texts", *FITTED, *UNSEEN, sep="\t")
    groups: dict[str, list[list[float]]] = {"English": [], "other languages": [], "code": []}
    for name, documents, joined in sources(folder, 1):
        filled = summaries(documents) if joined is join else samples(documents, joined, tokens.estimate)
        fills = [[count(text) / budget for count in counters] for text, budget in filled]
        groups["English" if name in ENGLISH else "other languages" if name in OTHERS else "code"] += fills
        _print(name, fills)
    for name, fills in groups.items():
        _print(name, fills)


def _print(name: str, fills: list[list[float]]) -> None:
    print(name, len(fills), *(f"{each.mean():.0%} / {(each > 1).mean():.1%}" for each in np.array(fills).T), sep="\t")


if __name__ == "__main__":
    if "--report" in sys.argv:
        report(Path(sys.argv[1]))
    else:
        print(fit(Path(sys.argv[1])))
