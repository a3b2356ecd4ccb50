"""The long English documents on which the judge of sentences is fitted, by genre."""

from collections.abc import Iterator
from pathlib import Path

import gistline
from gistline import Document
from training.data import records

_CASES = (
    ("papers", "scisummnet", slice(40)),
    ("earnings calls", "earnings_calls", slice(40)),
    ("meetings", "qmsum", slice(0, None, 6)),
    ("mail", "bc3", slice(12)),
    ("stories", "squality", slice(10)),
    ("contracts", "questions", slice(6, 16)),
)
"""A genre, a corpus, and its cases that are used."""
_ARTICLES = (
    ("papers", "questions", slice(24)),
    ("encyclopedia", "questions", slice(79, 103)),
    ("news clusters", "duc2006", slice(0, None, 6)),
)
"""A genre, a corpus, and its documents that are used, each by itself."""


def sources(data: Path, more: Path) -> Iterator[tuple[str, list[Document]]]:
    """Each source with its genre. `more` has a folder of files for each further genre."""
    for genre, name, used in _CASES:
        for case in list(records(data, name))[used]:
            yield genre, [Document(each["text"]) for each in case["documents"]]
    for genre, name, used in _ARTICLES:
        texts = [each["text"] for case in records(data, name) for each in case["documents"]]
        yield from ((genre, [Document(text)]) for text in texts[used])
    for path in sorted(more.glob("*/*")):
        yield path.parent.name, list(gistline.read(path))
