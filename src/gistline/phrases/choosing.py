"""From scored candidates to the list that the reader sees."""

import re
from collections import Counter, defaultdict

import numpy as np

from gistline.phrases.candidates import Candidates
from gistline.results import Keyphrase
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats
from gistline.text.scripts import flatten

_ADDRESS = re.compile(r"\bwww\.|\bhttps?\b|\w\.\w+/", re.IGNORECASE)
# Marks that belong to the word before them, as in "U.S." and "C++".
_OWN_MARK = re.compile(r"(?<=\b[^\W\d]\.[^\W\d])\.|(?<=[A-Z])(?:\+\+|#)")


def choose(corpus: Corpus, found: Candidates, scores: Floats, count: int) -> list[Keyphrase]:
    """The best phrases, less each that nearly repeats a better one. Ties go to the earliest."""
    chosen: list[Keyphrase] = []
    holders: dict[int | str, list[frozenset[int | str]]] = defaultdict(list)
    for phrase in np.lexsort((found.firsts[found.bounds[:-1]], -scores)).tolist():
        parts = _parts(corpus, found, phrase)
        if any(_repeats(parts, other) for part in parts for other in holders[part]):
            continue
        text = spelling(corpus, found, phrase)
        if _ADDRESS.search(text):
            continue
        chosen.append(Keyphrase(text, scores.item(phrase)))
        if len(chosen) == count:
            break
        for part in parts:
            holders[part].append(parts)
    return chosen


def spelling(corpus: Corpus, found: Candidates, phrase: int) -> str:
    """A phrase's commonest wording, with the capitals that it has inside a sentence."""
    uses = slice(found.bounds.item(phrase), found.bounds.item(phrase + 1))
    wordings: dict[str, Counter[str]] = defaultdict(Counter)
    for first, last in zip(found.firsts[uses].tolist(), found.lasts[uses].tolist(), strict=True):
        mark = _OWN_MARK.match(corpus.text, corpus.token_ends.item(last))
        text = flatten(corpus.spelling(first, last - first + 1)) + (mark[0] if mark else "")
        sentence = corpus.token_sentences.item(first)
        telling = first != corpus.sentence_bounds.item(sentence) and corpus.kinds.item(sentence) < layout.HEADING
        wordings[text.lower()][text] += 3 if telling else 1
    return max(wordings.values(), key=Counter.total).most_common(1)[0][0]


def _parts(corpus: Corpus, found: Candidates, phrase: int) -> frozenset[int | str]:
    """A phrase's content terms. Unspaced words count by pairs of characters, since they can be cut in several ways."""
    use = found.bounds.item(phrase)
    parts: set[int | str] = set()
    unspaced = ""
    for token in range(found.firsts.item(use), found.lasts.item(use) + 1):
        bits = corpus.flags.item(token)
        if bits & flags.UNSPACED:
            unspaced += corpus.spelling(token)
        elif not bits & flags.STOP:
            parts.add(corpus.terms.item(token))
    return frozenset(parts.union([unspaced[n : n + 2] for n in range(len(unspaced) - 1)] or unspaced))


def _repeats(one: frozenset[int | str], other: frozenset[int | str]) -> bool:
    """Whether at least three quarters of the shorter phrase is in the longer."""
    return 4 * len(one & other) >= 3 * min(len(one), len(other))
