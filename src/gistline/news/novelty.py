"""Which sentences a reader of other sources has seen already, in whatever words.

Each sentence is aligned word by word, by meaning, with the known sentences nearest to it. Another figure or outcome is
always news. The close calls that remain go to a logistic regression, which `python -m training.events.novelty` fits.
"""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistline.index.core import Index
from gistline.meaning import encoder
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import flags
from gistline.text.exact import product
from gistline.text.scripts import flatten

PATH = Path(__file__).with_name("novelty_weights.json")
SEEN = 0.6
"""The chance from which a sentence is left out. A repeat costs a reader less than a missed update."""
_BLOCK = 32  # sentences of one document, which are compared with known ones together
_BLOCKS_COMPARED = 12  # the nearest known ones
_BLOCKS_AT_ONCE = 512
_SENTENCES_COMPARED = 3  # the nearest known ones
_RELATED = 0.45  # the cosine from which a known sentence is on the same subject
_SYNONYMS = (0.15, 0.6)  # the cosines between which a word goes from unmatched to matched
_CLOSE_SYNONYMS = 0.55  # the cosine from which one word may be swapped for another
_SAME_WORD = 0.99
_PLAINLY_NEW = 0.33  # the unmatched share of a sentence's meaning from which it is no close call
_MOST_READ = 2000  # close calls, so that the encoder's time has a bound
_NEAR_POLE = 0.6  # the cosine from which a word means one of the outcomes below
_POLE_MARGIN = 0.08  # by which it must be nearer to that than to the opposite
_PROSPECTS = "will would could may might should expected plans talks hopes nears close considers seeks"
"""Words that mark what has yet to happen."""
_OPPOSITES = """
    rise,rose,increase,raise fall,fell,decrease,cut  approve,allow,agree reject,ban,refuse  win,won lose,lost
    succeed,pass fail  open,reopen close  start,begin,began,resume end,suspend,cancel  guilty,convicted acquitted
    arrest release  missing found,rescued  alive,survive dead,die,killed  hire,appoint resign,dismiss  confirm deny
    profit loss  positive negative  uphold overturn  support oppose  buy,bought sell,sold  impose lift
"""
"""Pairs of outcomes. A word counts as one of them, in any language, if its vector is near it and not its opposite."""
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_NUMBER_WORDS = {
    **dict(zip("two three four five six seven eight nine ten eleven twelve".split(), range(2, 13), strict=True)),
    **dict(zip("twenty thirty forty fifty sixty seventy eighty ninety".split(), range(20, 100, 10), strict=True)),
}


class _Statements:
    """An index's sentences, in the forms in which they are compared."""

    def __init__(self, index: Index) -> None:
        self.index, corpus = index, index.corpus
        self.corpus = corpus
        within = np.arange(len(corpus)) - corpus.document_bounds[corpus.sentence_documents]
        self.block_bounds = np.append((within % _BLOCK == 0).nonzero()[0], len(corpus))
        self.texts = _texts(index)

    @cached_property
    def vectors(self) -> Floats:
        return self.index.vectors.units(np.arange(len(self.corpus)), len(self.corpus))

    @cached_property
    def blocks(self) -> Floats:
        sums = np.add.reduceat(self.vectors, self.block_bounds[:-1])
        unit: Floats = sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
        return unit

    @cached_property
    def outcomes(self) -> Ints:
        """For each term and each pair of opposites, 1 or -1 for the one that it means, or else 0."""
        poles = [pole.split(",") for pole in _OPPOSITES.split()]
        near = product(self.index.vectors.terms, self.index.vectors.words([*chain.from_iterable(poles)]).T)
        near = np.maximum.reduceat(near, [0, *accumulate(map(len, poles[:-1]))], axis=1)
        one, other = near[:, ::2], near[:, 1::2]
        clear = (np.maximum(one, other) > _NEAR_POLE) & (np.abs(one - other) > _POLE_MARGIN)
        sides: Ints = (np.sign(one - other) * clear).astype(np.int8)
        return sides

    def content(self, sentences: Ints) -> Ints:
        """The tokens of some sentences that are neither stop words nor figures."""
        tokens = ranges(self.corpus.sentence_bounds[sentences], self.corpus.sentence_bounds[sentences + 1])
        return tokens.compress(self.corpus.flags[tokens] & (flags.STOP | flags.QUANTITY) == 0)

    def figures(self, sentences: Ints) -> set[str]:
        """Without separators, so that 1,400 is 1.400 and 1400. Small numbers count spelled out too."""
        text = " ".join(self.texts[each] for each in sentences.tolist())
        spelled = {str(_NUMBER_WORDS[word]) for word in _NUMBER_WORDS.keys() & re.findall(r"[a-z]+", text)}
        return spelled | {re.sub(r"[.,](?=\d{3}\b)", "", each).replace(",", ".") for each in _FIGURE.findall(text)}

    def is_negated(self, sentence: int) -> bool:
        return bool(self.corpus.marks[sentence] & flags.NEGATION)

    def is_prospective(self, sentence: int) -> bool:
        return not set(_PROSPECTS.split()).isdisjoint(re.findall(r"[a-z]+", self.texts[sentence]))

    def is_english(self, sentence: int) -> bool:
        return self.corpus.languages[self.corpus.sentence_documents.item(sentence)] == "en"


def _texts(index: Index) -> list[str]:
    return [flatten(index.corpus.sentence_text(each)).casefold() for each in range(len(index.corpus))]


def repeated_sentences(index: Index, known: Index) -> Mask:
    """Whether the known documents have each sentence word for word."""
    verbatim = set(_texts(known))
    return np.array([text in verbatim for text in _texts(index)])


class CloseCall(NamedTuple):
    sentence: int
    text: str
    known_text: str
    """Of the known sentence that says most of it."""
    is_english: bool
    features: list[float]


def seen_sentences(index: Index, known: Index, repeated: Mask) -> Mask:
    """Whether a reader of the known documents has seen what each sentence says. Those `repeated` have."""
    seen, calls = repeated.copy(), close_calls(index, known, repeated)
    if not calls:
        return seen
    weights = json.loads(PATH.read_text("utf-8"))
    read = [call for call in calls if call.is_english][:_MOST_READ]
    logits = {call.sentence: np.dot([1, *call.features], weights["words"]) for call in calls}
    for call, meaning in zip(read, meaning_features(read), strict=True):
        logits[call.sentence] = np.dot([1, *call.features, *meaning], weights["meaning"])
    seen[list(logits)] = np.round(list(logits.values()), 4) >= np.log(SEEN / (1 - SEEN))
    return seen


def meaning_features(calls: list[CloseCall]) -> Floats:
    """For each close call, how near the encoder finds its two sentences as statements and as passages."""
    if not calls:
        return np.zeros((0, 2))
    sides = [call.text for call in calls], [call.known_text for call in calls]
    points = np.prod([encoder.read(texts).points for texts in sides], axis=0)
    passages = np.prod([encoder.embed(texts) for texts in sides], axis=0)
    return np.column_stack([points.sum(axis=1), passages.sum(axis=1)])


def close_calls(index: Index, known: Index, repeated: Mask) -> list[CloseCall]:
    """The sentences, other than those `repeated`, that are not plainly new."""
    new, old = _Statements(index), _Statements(known)
    calls = (_compared(new, sentence, old, related) for sentence, related in _related(new, old, repeated))
    return [call for call in calls if call]


def _related(new: _Statements, old: _Statements, passed: Mask) -> Iterator[tuple[int, Ints]]:
    """Each sentence that is not `passed` and has known ones on its subject; and those, the nearest first."""
    waiting = np.logical_or.reduceat(~passed, new.block_bounds[:-1]).nonzero()[0]
    for blocks in np.split(waiting, range(_BLOCKS_AT_ONCE, len(waiting), _BLOCKS_AT_ONCE)):
        for block, nearest in zip(blocks.tolist(), _nearest(product(new.blocks[blocks], old.blocks.T)), strict=True):
            own = np.arange(*new.block_bounds[block : block + 2])
            own, others = own[~passed[own]], ranges(*old.block_bounds[[nearest, nearest + 1]])
            for sentence, cosines in zip(own.tolist(), product(new.vectors[own], old.vectors[others].T), strict=True):
                if count := np.count_nonzero(cosines >= _RELATED):
                    yield sentence, others[np.argsort(-cosines, kind="stable")[:count]]


def _nearest(cosines: Floats) -> Ints:
    """The places of each row's highest values."""
    if cosines.shape[1] <= _BLOCKS_COMPARED:
        return np.tile(np.arange(cosines.shape[1]), (len(cosines), 1))
    return np.sort(np.argpartition(-cosines, _BLOCKS_COMPARED, axis=1)[:, :_BLOCKS_COMPARED])


def _compared(new: _Statements, sentence: int, old: _Statements, related: Ints) -> CloseCall | None:
    """A sentence beside the related known ones, or None if it is plainly new."""
    own, nearest = np.array([sentence]), related[:_SENTENCES_COMPARED]
    tokens, others = new.content(own), old.content(nearest)
    if not len(tokens) or not len(others):
        return None
    words, known_words = new.corpus.terms[tokens], old.corpus.terms[others]
    cosines = product(new.index.vectors.spelled(words), old.index.vectors.spelled(known_words).T)
    closeness, weights = cosines.max(axis=1), new.index.vectors.strengths[words] ** 2
    unmatched, total = weights * np.interp(closeness, _SYNONYMS, (1, 0)), weights.sum() + 1e-9
    if unmatched.sum() > _PLAINLY_NEW * total or new.figures(own) - old.figures(related):
        return None
    if all(new.is_negated(sentence) != old.is_negated(each) for each in nearest.tolist()):
        return None
    ours, theirs = new.outcomes[words[closeness < _SAME_WORD]], old.outcomes[known_words]
    if any(((ours == side).any(axis=0) & ~(theirs == side).any(axis=0)).any() for side in (1, -1)):
        return None

    owners = old.corpus.token_sentences[others]
    by_each = np.array([cosines[:, owners == each].max(axis=1, initial=0) for each in nearest])
    left_by_each = np.interp(by_each, _SYNONYMS, (1, 0)) * weights
    place = int(left_by_each.sum(axis=1).argmin())
    best, left = nearest.item(place), left_by_each[place]
    # A sentence that is repeated with one word swapped for an unlike one has had its point changed.
    swapped = by_each[place][by_each[place] < _SAME_WORD]
    is_swap = len(swapped) == 1 and np.count_nonzero(owners == best) == len(words)
    if is_swap and swapped[0] < _CLOSE_SYNONYMS:
        return None
    features = [
        np.sqrt(unmatched.sum()),
        np.sqrt(unmatched.sum() / total),
        np.sqrt(left.sum()),
        np.sqrt(left.max()),
        np.sqrt(1 - swapped[0]) if is_swap else 0,
        old.is_prospective(best) and not new.is_prospective(sentence),
    ]
    texts = flatten(new.corpus.sentence_text(sentence)), flatten(old.corpus.sentence_text(best))
    return CloseCall(sentence, *texts, new.is_english(sentence) and old.is_english(best), [*map(float, features)])


def known_terms(index: Index, known: Index) -> Floats:
    """For each term, from 0 to 1, the known documents' part in its use, with the two sets weighed alike."""
    ours, theirs = index.corpus, known.corpus
    rates = dict(zip(_keys(known), np.bincount(theirs.terms) / len(theirs.terms), strict=True))
    before = np.array([rates.get(key, 0.0) for key in _keys(index)])
    shares: Floats = before / (before + np.bincount(ours.terms) / len(ours.terms))
    return shares


def _keys(index: Index) -> list[bytes]:
    """What tells a term in any corpus: equal stems have equal vectors."""
    return [row.tobytes() for row in index.vectors.spelled()]
