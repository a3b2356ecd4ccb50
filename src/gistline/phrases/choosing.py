"""From scored candidates to the list that the reader sees."""

import re
from collections.abc import Iterator
from heapq import heappop, heappush

import numpy as np

from gistline.phrases.candidates import Candidates
from gistline.results import Keyphrase
from gistline.support.arrays import Floats
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.cues import NEVER_LAST
from gistline.text.scripts import flatten

_SAMENESS = 0.1
"""How much a score falls for each better phrase that holds one of its words."""
_SMALL_COLLECTION = 12  # documents, past which a phrase is also weighted by how many use it
_BREADTH = 0.35  # the power of that weight in a very large collection
_PUNCTUATION = re.compile(r"[\s/'’-]|(?<=.)\.")
# The full stop that closes an abbreviation such as "U.S.".
_OWN_MARK = re.compile(r"(?<=\b[^\W\d]\.[^\W\d])\.")
_Parts = frozenset[int | str]


def choose(corpus: Corpus, found: Candidates, chances: Floats, count: int) -> list[Keyphrase]:
    """The best phrases, less each that nearly repeats a better one or adds no word. Ties go to the earliest."""
    scores = _keeping_whole(corpus, found, chances)
    if len(corpus.documents) > _SMALL_COLLECTION:
        # The model has seen few large collections, and in one it matters more how many documents use a phrase.
        power = _BREADTH * (1 - _SMALL_COLLECTION / len(corpus.documents))
        scores *= (found.documents / found.documents.max()) ** power
    chosen: dict[str, Keyphrase] = {}
    holders: dict[int | str, list[_Parts]] = {}
    for phrase, score, parts in _best_first(corpus, found, scores, holders):
        text = spelling(corpus, found, phrase)
        # This catches what stems miss: "bus" and "buses", "Syria" and "Syrians", "e-mail" and "email".
        letters = _PUNCTUATION.sub("", text.lower()).removesuffix("ses").removesuffix("s").removesuffix("n")
        if letters in chosen:
            continue
        chosen[letters] = Keyphrase(text, score)
        if len(chosen) == count:
            break
        for part in parts:
            holders.setdefault(part, []).append(parts)
    return list(chosen.values())


def _keeping_whole(corpus: Corpus, found: Candidates, chances: Floats) -> Floats:
    """A repeated phrase such as "tremblement de terre" takes the place of its parts, if they never occur without it."""
    scores = chances.copy()
    uses = found.bounds[:-1]
    firsts, lasts = found.firsts[uses], found.lasts[uses]
    triples = ((found.counts > 1) & (found.lengths[uses] == 3)).nonzero()[0]
    for phrase in triples[corpus.stop[firsts[triples] + 1]].tolist():
        inside = (firsts >= firsts[phrase]) & (lasts <= lasts[phrase]) & (found.counts == found.counts[phrase])
        scores[inside] /= 2
        scores[phrase] = chances[inside].max()
    return scores


def _best_first(
    corpus: Corpus, found: Candidates, scores: Floats, holders: dict[int | str, list[_Parts]]
) -> Iterator[tuple[int, float, _Parts]]:
    """Phrases by their score given the chosen ones, which the caller adds to `holders` under each of their parts."""
    order = np.lexsort((found.firsts[found.bounds[:-1]], -scores))
    # Scores only fall, so a phrase's own is brought up to date when it reaches the top of the heap.
    waiting = [(-scores.item(order.item(0)), 0, _parts(corpus, found, order.item(0)))]
    unseen = 1
    while waiting:
        promised, rank, parts = heappop(waiting)
        if rank + 1 == unseen < len(order):
            following = order.item(unseen)
            heappush(waiting, (-scores.item(following), unseen, _parts(corpus, found, following)))
            unseen += 1
        phrase = order.item(rank)
        score = scores.item(phrase)
        if rivals := [holders[part] for part in parts if part in holders]:
            if len(rivals) == len(parts) or any(_repeats(parts, other) for others in rivals for other in others):
                continue
            score /= 1 + _SAMENESS * max(map(len, rivals))
        if score < -promised:
            heappush(waiting, (-score, rank, parts))
        else:
            yield phrase, score, parts


def spelling(corpus: Corpus, found: Candidates, phrase: int) -> str:
    """A phrase's commonest wording, with the capitals that it has inside a sentence."""
    wordings: dict[str, list[tuple[str, bool, int]]] = {}
    for use in range(found.bounds.item(phrase), found.bounds.item(phrase + 1)):
        first = found.firsts.item(use)
        start, end = corpus.token_starts.item(first), corpus.token_ends.item(found.lasts.item(use))
        text, sentence = corpus.text[start:end], corpus.token_sentences.item(first)
        opens = first == corpus.sentence_bounds.item(sentence) or corpus.kinds.item(sentence) >= layout.HEADING
        wordings.setdefault(text.lower(), []).append((text, opens, end))
    uses = max(wordings.values(), key=len)
    texts = [text for text, opens, _ in uses if not opens] or [text for text, _, _ in uses]
    mark = _OWN_MARK.match(corpus.text, uses[0][2])
    return flatten(max(texts, key=texts.count)) + (mark[0] if mark else "")


def _parts(corpus: Corpus, found: Candidates, phrase: int) -> _Parts:
    """A phrase's content terms. Unspaced words count by pairs of characters, since they can be cut in several ways."""
    use = found.bounds.item(phrase)
    parts: list[int | str] = []
    unspaced = ""
    first, last = found.firsts.item(use), found.lasts.item(use)
    for token in range(first, last + 1):
        bits = corpus.flags.item(token)
        if bits & flags.UNSPACED:
            unspaced += corpus.spelling(token)
        elif not bits & flags.STOP:
            parts.append(corpus.terms.item(token))
    # A title, as in "Mr Lee", is no part of a name.
    if (
        len(parts) > 1
        and corpus.flags.item(first) & flags.ABBREVIATION
        and corpus.spelling(first).lower() in NEVER_LAST
    ):
        del parts[0]
    if unspaced:
        parts += [unspaced[n : n + 2] for n in range(max(len(unspaced) - 1, 1))]
    return frozenset(parts)


def _repeats(one: _Parts, other: _Parts) -> bool:
    """Whether at least three quarters of the shorter phrase is in the longer."""
    return 4 * len(one & other) >= 3 * min(len(one), len(other))
