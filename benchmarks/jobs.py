"""Time the three jobs through Python, the command and the JSON API, on small and large inputs.

Usage: python -m benchmarks.jobs REVIEWS.csv FEEDS QUERY
       python -m benchmarks.jobs REVIEWS.csv --bertopic
REVIEWS.csv is a large table with dates and ratings. FEEDS holds a folder of feeds for each day, and QUERY names a story
in them. The second form races BERTopic on one core, and needs the packages bertopic and sentence-transformers.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gistline
from benchmarks.speed import best, header, row

SMALL = Path(__file__).parents[1] / "examples"
RACE_ROWS, WARM_UP_ROWS = 10_000, 500


def _python(call: str, path: Path, options: dict[str, Any]) -> object:
    known = {"known": gistline.read(options["known"])} if "known" in options else {}
    return getattr(gistline, call)(gistline.read(path), **options | known)


def _command(call: str, path: Path, options: dict[str, Any], *more: object) -> None:
    flags = [
        each for name, value in options.items() for each in ([value] if name == "question" else [f"--{name}", value])
    ]
    command = [sys.executable, "-m", "gistline", call, *flags, path, *more]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def _records(path: Path) -> list[dict[str, Any]]:
    return [
        {"text": d.text, "title": d.title, "date": d.date, "outlet": d.outlet, "columns": dict(d.columns)}
        for d in gistline.read(path)
    ]


def interfaces(reviews: Path, feeds: Path, query: str) -> None:
    from fastapi.testclient import TestClient

    from gistline.web.app import create_app

    *_, yesterday, today = sorted(feeds.iterdir())
    jobs: list[tuple[str, str, Path, dict[str, Any]]] = [
        ("Feedback, by week", "brief", SMALL / "reviews.csv", {"by": "week"}),
        ("Feedback, by week", "brief", reviews, {"by": "week"}),
        ("Stories", "brief", SMALL / "news", {}),
        ("Stories", "brief", today, {}),
        ("What is new since the day before", "brief", today, {"known": yesterday}),
        ("Timeline", "timeline", SMALL / "flood.rss", {}),
        ("Timeline, with a query", "timeline", feeds, {"query": query}),
        ("Question", "ask", SMALL / "report.md", {"question": "What caused late departures?"}),
        ("Question", "ask", feeds, {"question": f"What caused the {query}?"}),
    ]
    header("Job", "Documents", "Python", "Command", "Command, to a page", "API")
    with TestClient(create_app(), base_url="http://127.0.0.1") as client, tempfile.TemporaryDirectory() as scratch:
        for name, call, path, options in jobs:
            body = options | {"source": _records(path)} | ({"known": _records(yesterday)} if "known" in options else {})
            ways: list[Callable[[], object]] = [
                partial(_python, call, path, options),
                partial(_command, call, path, options),
                partial(_command, call, path, options, "-o", Path(scratch, "page.html")),
                partial(lambda *post: client.post(post[0], json=post[1]).raise_for_status(), f"/api/{call}", body),
            ]
            row(name, f"{len(body['source']):,}", *(f"{float(f'{best(way, 2):.2g}'):g}" for way in ways))


def race(reviews: Path) -> None:
    """Each side sees the rows once, after a warm-up on others."""
    # This comes before the imports, so that no library starts more threads than there are cores.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    texts, model = [each.text for each in gistline.read(reviews)], SentenceTransformer("all-MiniLM-L6-v2", device="cpu")
    for name, run in {
        "Gistline": gistline.brief,
        "BERTopic": lambda rows: BERTopic(embedding_model=model).fit(rows),
    }.items():
        run(texts[-WARM_UP_ROWS:])
        start = time.perf_counter()
        run(texts[:RACE_ROWS])
        print(f"{name}: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    if sys.argv[2] == "--bertopic":
        race(Path(sys.argv[1]))
    else:
        interfaces(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
