"""The collections and questions that `training.questions` fits to.

DATA/questions.jsonl.gz holds one collection a line: its `id`, its `documents`, and `questions`, each with a `question`
and the text of its `answer`. These questions borrow the text's words. Ids that agree up to their first hyphen are one
source, such as a set of translations.

Each folder DATA/asked/NAME holds documents for everyday questions. These are in DATA/asked/NAME.json, each with its
`answers`, or else in `everyday/NAME.jsonl` beside this file. A question with no answers is not answered there.

The questions in `everyday` are for these files, as Debian 12 and its packages have them:

    bugs          doc-debian: bug-reporting.txt, bug-maint-info.txt and bug-maint-mailcontrol.txt
    constitution  doc-debian: constitution.txt
    duties        developers-reference: developer-duties.html, new-maintainer.html and beyond-pkging.html
    licences      base-files: GPL-3, named GPL-3.txt
    node          Node.js: CONTRIBUTING, GOVERNANCE, SECURITY and onboarding; from doc/contributing, collaborator-guide,
                  pull-requests, issues, writing-tests, backporting-to-release-lines and commit-queue
    nvidia        NVIDIA's 10-Q of November 2023, as a PDF
    pip           python3-pip: getting-started, installation, user_guide, topics/*.md, cli/pip_*, reference/requirement*
    valgrind      valgrind: faq.html, quick-start.html, manual-core.html, mc-manual.html and ms-manual.html
"""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gistline
from gistline.index.scoring import Scorer
from gistline.text.corpus import Corpus
from training.data import records
from training.network import Array

EVERYDAY = Path(__file__).with_name("everyday")
_DIGEST_LETTERS = 12


class Pair(NamedTuple):
    question: str
    answers: list[str]


class Collection:
    def __init__(self, id: str, documents: list[gistline.Document], pairs: list[Pair], budget: dict[str, int]) -> None:
        self.id, self.pairs, self.budget, self.scorer = id, pairs, budget, Scorer(Corpus(documents))
        self.source, self.is_everyday = id.partition("-")[0], budget == {"words": 150}
        self.is_english = "en" in self.scorer.corpus.distinct_languages[:1] and "asked-in" not in id

    def holding(self, answers: list[str]) -> Array:
        """Whether each sentence holds one of some answers, or a part of one."""
        text, bounds = self._squashed
        holds = np.zeros(len(bounds), bool)
        for answer in answers:
            for place in re.finditer(re.escape(squashed(answer)), text):
                holds[bounds.searchsorted(place.start(), "right") : bounds.searchsorted(place.end()) + 1] = True
        return holds

    @cached_property
    def _squashed(self) -> tuple[str, Array]:
        corpus = self.scorer.corpus
        sentences = [squashed(corpus.sentence_text(index)) for index in range(len(corpus))]
        return "".join(sentences), np.cumsum([len(sentence) for sentence in sentences])


def squashed(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())


def collections_in(folder: Path) -> Iterator[Collection]:
    for case in records(folder, "questions"):
        documents = [gistline.Document(d["text"], d["id"], d["title"]) for d in case["documents"]]
        pairs = [Pair(pair["question"], [pair["answer"]]) for pair in case["questions"]]
        yield Collection(
            case["id"], documents, pairs, {"chars": 170} if case.get("language") == "zh" else {"words": 100}
        )
    for path in sorted(each for each in (folder / "asked").iterdir() if each.is_dir()):
        documents = list(gistline.read(path))
        if path.with_suffix(".json").exists():
            pairs = [Pair(**pair) for pair in json.loads(path.with_suffix(".json").read_text("utf-8"))]
        else:
            pairs = _unhashed(EVERYDAY / f"{path.name}.jsonl", documents)
        yield Collection(path.name, documents, pairs, {"words": 150})


def _unhashed(path: Path, documents: list[gistline.Document]) -> list[Pair]:
    """An answer is given as its number of words and the start of their SHA-256, in lower case and joined by spaces."""
    pairs = [Pair(**json.loads(line)) for line in path.read_text("utf-8").splitlines()]
    words = re.findall(r"\w+", " ".join(each.text for each in documents).lower())
    wanted, texts = {answer for pair in pairs for answer in pair.answers}, {}
    for count in {int(answer.partition(":")[0]) for answer in wanted}:
        for text in (" ".join(words[first : first + count]) for first in range(len(words))):
            if (name := f"{count}:{hashlib.sha256(text.encode()).hexdigest()[:_DIGEST_LETTERS]}") in wanted:
                texts[name] = text
    return [Pair(pair.question, [texts[answer] for answer in pair.answers]) for pair in pairs]
