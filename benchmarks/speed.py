"""Time Gistline beside its peers, and at growing sizes, on a folder of English articles.

Usage: python -m benchmarks.speed FOLDER [peers | short | sizes | interfaces]...
It needs the `bench` extra, prints Markdown tables, and draws time-against-size.png in the current folder.
`short` alone also takes articles in any other language, such as French or Chinese.
"""

import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from html import escape
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.peers import runner
from benchmarks.texts import Texts
from gistline.summarizing.methods import METHODS
from gistline.text.scripts import count_words

RACES = [
    ("auto", "articles", "lede"),
    ("auto", "long articles", "lede"),
    ("auto", "papers", "lede"),
    ("auto", "book", "lede"),
    ("summarize_each", "articles", "lede"),
    ("summarize_each", "long articles", "lede"),
    ("brief", "pile", "lede"),
    ("keyphrases", "articles", "YAKE"),
    ("relevance", "articles", "lede"),
    ("lsa", "articles", "sumy LSA"),
    ("lsa", "report", "sumy LSA"),
    ("lexrank", "report", "sumy LexRank"),
    ("textrank", "report", "summa"),
]
ROUNDS = 3
# A spawned process would inherit this one's peak memory.
_FRESH = get_context("forkserver")


def _timed(name: str, warm_up: list[str], texts: list[str]) -> tuple[float, float]:
    run = runner(name)
    run(warm_up if len(texts) > 1 else ["\n\n".join(warm_up)])
    start = time.perf_counter()
    run(texts)
    seconds = time.perf_counter() - start
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 1024)


def fresh(name: str, warm_up: list[str], texts: list[str], rounds: int = ROUNDS) -> tuple[float, float]:
    """The best of some rounds, each in a new process: seconds, and the process's peak memory in MB."""
    with ProcessPoolExecutor(1, _FRESH, max_tasks_per_child=1) as pool:
        return min(pool.submit(_timed, name, warm_up, texts).result() for _ in range(rounds))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def race(texts: Texts, ours: str, kind: str, peer: str) -> None:
    inputs = texts.of(kind)
    calls = 1 if kind == "pile" else len(inputs)
    mine, theirs = (1e3 * fresh(name, texts.warm_up, inputs)[0] / calls for name in (ours, peer))
    size = sum(map(count_words, inputs)) // calls
    row(f"`{ours}`", f"{kind}, {size:,} words", f"{mine:.3g}", peer, f"{theirs:,.4g}", f"{theirs / mine:.1f}")


def peers(texts: Texts) -> None:
    header("Gistline", "Input", "ms", "Peer", "ms", "Times as fast")
    for each in RACES:
        race(texts, *each)


def short(texts: Texts) -> None:
    """The default on one article in the folder's language: its first 300 words, and the whole."""
    header("Gistline", "Input", "ms", "Peer", "ms", "Times as fast")
    for kind in ("short articles", "articles"):
        race(texts, "auto", kind, "lede")


def sizes(texts: Texts) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    header("Work", "Words", "Seconds", "Peak MB", "Time, over a tenth of it", "Memory, over a tenth of it")
    articles, reviews = texts.spliced(20_000, 18), texts.spliced(100_000, 2)
    works = [("brief", "100,000 short texts", reviews), ("brief", "20,000 articles", articles)]
    works += [(method, "one text", articles[:5000]) for method in METHODS]
    for name, label, inputs in works:
        parts = [inputs[: len(inputs) // divisor] for divisor in (100, 10, 1)]
        parts = parts if name == "brief" else [["\n\n".join(part)] for part in parts]
        words = [sum(len(text.split()) for text in part) for part in parts]
        seconds, memory = zip(*(fresh(name, texts.warm_up, part, 2) for part in parts), strict=True)
        growth = (f"{values[2] / values[1]:.1f}x" for values in (seconds, memory))
        row(f"`{name}`, {label}", f"{words[2]:,}", f"{seconds[2]:.2f}", f"{memory[2]:,.0f}", *growth)
        if name in ("brief", "auto", "lsa", "textrank"):
            axes.loglog(words, seconds, "o-", label=f"{name}, {label}")
    axes.set(xlabel="Words", ylabel="Seconds", title="Time against size")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig("time-against-size.png", dpi=110)


def best(action: Callable[[], Any], rounds: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return min(once() for _ in range(rounds))


def _python(*arguments: object, rounds: int = ROUNDS) -> float:
    command = [sys.executable, *map(str, arguments)]
    return best(lambda: subprocess.run(command, check=True, capture_output=True), rounds)


def interfaces(texts: Texts) -> None:
    from fastapi.testclient import TestClient

    from gistline.web.app import create_app

    header("Interface", "Work", "Seconds")
    with tempfile.TemporaryDirectory() as scratch:
        article, table = Path(scratch, "article.txt"), Path(scratch, "articles.csv")
        article.write_text(texts.real[0], "utf-8")
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text"], *([text] for text in texts.spliced(60_000, 18))])
        row("Python", '`python -c "import numpy"`', f"{_python('-c', 'import numpy', rounds=15):.3f}")
        row("Command", "`summarize`, one article", f"{_python('-m', 'gistline', 'summarize', article, rounds=15):.3f}")
        for workers in (1, 2):
            seconds = _python(
                "-m", "gistline", "batch", table, "--workers", workers, "-o", Path(scratch, str(workers)), rounds=1
            )
            row("Command", f"`batch --workers {workers}`, 60,000 articles", f"{seconds:.1f}")
        pages = Path(scratch, "pages")
        pages.mkdir()
        for number, text in enumerate(texts.of("papers") * 15):
            paragraphs = "".join(f"<p>{escape(each)}</p>" for each in text.split("\n\n"))
            (pages / f"{number}.html").write_text(f"<html><body><article>{paragraphs}</article></body></html>", "utf-8")
        read = f"import gistline; gistline.read({str(pages)!r})"
        each = f"import gistline.reading as r; [r.read(path) for path in r.find({str(pages)!r})]"
        row("Python", "`read`, 600 web pages, one call each", f"{_python('-c', each, rounds=1):.1f}")
        row("Python", "`read`, their folder", f"{_python('-c', read, rounds=1):.1f}")
    with TestClient(create_app(), base_url="http://127.0.0.1") as client:
        for call, source in (("summarize", texts.real[0]), ("brief", texts.of("pile"))):
            body = {"source": source}
            seconds = best(lambda: client.post(f"/api/{call}", json=body).raise_for_status(), 5)  # noqa: B023
            row("Web API", f"`{call}`, {'one article' if call == 'summarize' else 'the pile'}", f"{seconds:.3f}")


if __name__ == "__main__":
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    parts = {part.__name__: part for part in (peers, short, sizes, interfaces)}
    for chosen in sys.argv[2:] or parts:
        parts[chosen](Texts(Path(sys.argv[1])))
