"""The labelled sentences, as the judge sees them.

`labels.txt` holds a model's labels of real sentences, by hash. `written.txt` holds sentences that a model wrote.
"""

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2s
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from gistline import Document
from gistline.summarizing.methods.auto.judge import Evidence, centralities_of, evidence_of
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten

FOLDER = Path(__file__).parent
VERDICTS_OF = {
    "furniture": (1, 0, 0, 0),
    "weak": (0, 0, 0, 0),
    "informative": (0, 1, 0, 0),
    "key": (0, 1, 1, 0),
    "rule": (0, 1, 0, 1),
    "main-rule": (0, 1, 1, 1),
}
"""What each label means for each of the judge's verdicts. A weak sentence is a fragment, a detail or unclear alone."""
_LABEL_OF_ROLE = {"d": "key", "a": "informative", "i": "informative", "t": "weak", "p": "furniture"}
"""For a decision, an action, information, talk and procedure."""
_FEWEST_WORDS = 7
"""A shorter decision, such as "No objections", is not clear alone."""


class Example(NamedTuple):
    genre: str
    label: str
    evidence: Evidence
    written: bool = False
    """Whether it was written alone, with no document around it."""


def key_of(sentence: str) -> str:
    return blake2s(flatten(sentence).encode(), digest_size=5).hexdigest()


def labelled(sources: Iterable[tuple[str, list[Document]]]) -> Iterator[Example]:
    """The sentences of some sources that have a label."""
    labels = {key: label for (_, label), line in _sections("labels.txt") for key in line.split()}
    for genre, documents in sources:
        corpus = Corpus(documents)
        centralities = centralities_of(corpus, slice(0, len(corpus)))
        for index in (~corpus.noise).nonzero()[0].tolist():
            if label := labels.pop(key_of(corpus.sentence_text(index)), None):
                yield Example(genre, label, evidence_of(corpus, slice(index, index + 1), centralities))


def written() -> Iterator[Example]:
    """The sentences that were written alone."""
    for (genre, label), text in chain(_sections("written.txt"), _of_minutes()):
        corpus, only = Corpus([Document(text, spans=[(0, len(text))])], {"language": "en"}), slice(0, 1)
        yield Example(genre, label, evidence_of(corpus, only, centralities_of(corpus, only)), written=True)


def _of_minutes() -> Iterator[tuple[tuple[str, str], str]]:
    """The sentences of the fictional minutes in `training/minutes`, each labelled by its role."""
    for path in sorted(FOLDER.parent.glob("minutes/written/*.txt")):
        for role, text in re.findall(r"\{([a-z])\}(\w[^{\n|*]*)", path.read_text("utf-8")):
            if (label := _LABEL_OF_ROLE.get(role)) and len(text.split()) >= _FEWEST_WORDS:
                yield ("meetings", label), text.strip()


def _sections(name: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Each line of a file, with the genre and the label in the last line in brackets above it."""
    genre = label = ""
    for line in (FOLDER / name).read_text("utf-8").splitlines():
        if line.startswith("["):
            genre, _, label = line.strip("[]").rpartition(" ")
        elif line and not line.startswith("#"):
            yield (genre, label), line
