"""Cutting sentences into clauses, and marking the words that a negation or a wish governs."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from gistline.text import flags, lexicon
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask
from gistline.text.words import normalize, profile

PLAIN, NEGATED, WISHED = CONTEXTS = range(3)
BUT, THOUGH, AND, WISH, NOT = range(1, 6)
_ROLES = {"but": BUT, "though": THOUGH, "and": AND, "wish": WISH, "not": NOT}
_NEGATION_REACH, _WISH_REACH, _BACKWARD_REACH = 2, 4, 2  # in words other than stop words
_NEGATING_LAST = ("de", "nl", "ja", "ko", "hi")
"""The languages in which a negation may close its clause, as in "gefällt mir nicht"."""
_CONCEDED, _STRESSED = 0.6, 1.3
"""What a clause counts for in its sentence, before "but" and after it."""
_BLOCK = 1 << 17  # tokens that are read at once
_EMOJI = re.compile("[\u2600-\u27bf\u2b50\U0001f300-\U0001f3fa\U0001f400-\U0001faff]")
_EMOTICON = re.compile(r"[:;]-?[()]")


class Clauses(NamedTuple):
    """The clauses of some whole documents."""

    tokens: slice
    of: Ints
    """Each token's clause, from 0."""
    opens: Mask
    """Whether each token is the first of its clause."""
    roles: Ints
    contexts: Ints
    sentences: Ints
    """Each clause's sentence in the corpus."""
    emphasis: Floats
    """What each clause counts for in its sentence."""
    asks: Mask
    """Whether each clause is in a question."""
    faces: tuple[Ints, Ints]
    """The clause and the key of each emoji."""


class Reader:
    """Reads a corpus in blocks, so that little is held for each token."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        codes = {code: number for number, code in enumerate(corpus.distinct_languages)}
        self._languages = np.fromiter(map(codes.__getitem__, corpus.languages), np.int16, len(corpus.languages))
        self._negates_last = np.isin([*codes], _NEGATING_LAST)
        self._document_tokens = corpus.sentence_bounds[corpus.document_bounds]
        self.keys = np.zeros(len(corpus.first_tokens), np.int64)
        """For each term, a number that is the same in any corpus."""
        spoken = self._languages[self._document_tokens.searchsorted(corpus.first_tokens, "right") - 1]
        for code, number in codes.items():
            words = normalize([*map(corpus.spelling, corpus.first_tokens[spoken == number].tolist())])
            self.keys[spoken == number] = keys_of(_stems(words, code))
        self._roles = np.zeros((len(codes), len(self.keys)), np.int8)
        for code, number in codes.items():
            for role, keys in _cues(code):
                self._roles[number, np.isin(self.keys, keys)] = role

    def __iter__(self) -> Iterator[Clauses]:
        edges = self._document_tokens.searchsorted(np.arange(0, self._document_tokens[-1], _BLOCK))
        for first, after in pairwise(np.unique(np.append(edges, len(self._languages))).tolist()):
            if self._document_tokens[first] < self._document_tokens[after]:
                yield self._read(first, after)

    def _read(self, first: int, after: int) -> Clauses:
        corpus, starts = self._corpus, self._document_tokens[first : after + 1]
        tokens, sentences = slice(starts[0], starts[-1]), slice(*corpus.document_bounds[[first, after]])
        spoken = self._languages[first:after].repeat(np.diff(starts))
        roles = self._roles[spoken, corpus.terms[tokens]]
        # In unspaced text the flag also marks words that only start like a negation, such as 不错 ("good").
        roles[corpus.flags[tokens] & (flags.NEGATION | flags.UNSPACED) == flags.NEGATION] = NOT
        roles[corpus.in_address[tokens]] = 0

        owners = np.arange(sentences.start, sentences.stop).repeat(corpus.lengths[sentences])
        opens = _openings(np.diff(owners, prepend=-1) != 0, corpus.gaps[tokens], roles)
        of, owners = opens.cumsum() - 1, owners[opens]
        content = ~corpus.stop[tokens]
        negated = _follows(roles == NOT, opens, content, _NEGATION_REACH)
        if (last := self._negates_last[spoken] & (roles == NOT)).any():
            goes_on = np.append((content & ~opens)[1:], False)
            negated |= _follows((last & ~goes_on)[::-1], np.roll(opens, -1)[::-1], content[::-1], _BACKWARD_REACH)[::-1]
        contexts = np.where(negated, NEGATED, WISHED * _follows(roles == WISH, opens, content, _WISH_REACH))
        asks = corpus.gaps[corpus.sentence_bounds[owners + 1]] & flags.QUESTION != 0
        before, faces = self._faces(first, after)
        emphasis = _emphasis(roles[opens], owners)
        return Clauses(tokens, of, opens, roles, contexts, owners, emphasis, asks, (of[before - tokens.start], faces))

    def _faces(self, first: int, after: int) -> tuple[Ints, Ints]:
        """For each emoji in some documents' text, the nearest token before it in its document, and its key."""
        corpus, starts = self._corpus, self._document_tokens
        end = corpus.offsets[after] if after < len(corpus.offsets) else len(corpus.text)
        found = [
            each for kind in (_EMOJI, _EMOTICON) for each in kind.finditer(corpus.text, corpus.offsets[first], end)
        ]
        places = np.array([each.start() for each in found], np.int64)
        documents = corpus.offsets.searchsorted(places, "right") - 1
        before = np.maximum(
            corpus.token_starts.searchsorted(places.astype(corpus.token_starts.dtype)) - 1, starts[documents]
        )
        kept = before < starts[documents + 1]
        # A row of the same emoji counts once.
        pairs = np.unique((before << 32 | keys_of([each[0].replace("-", "") for each in found]))[kept])
        return pairs >> 32, pairs & (1 << 32) - 1


def keys_of(texts: list[str]) -> Ints:
    return np.fromiter(map(crc32, map(str.encode, texts)), np.int64, len(texts))


def _stems(words: list[str], language: str) -> list[str]:
    with lexicon.LOCK:
        return profile(language).stems(words)


@cache
def _cues(language: str) -> list[tuple[int, Ints]]:
    """Each role, with the keys of its words. English ones turn up in every language."""
    lines = [
        line.replace(":", "").split() for line in Path(__file__).with_name("cues.txt").read_text("utf-8").splitlines()
    ]
    return [
        (_ROLES[role], keys_of(_stems(words, language))) for code, role, *words in lines if code in ("en", language)
    ]


def _openings(opens_sentence: Mask, gaps: Ints, roles: Ints) -> Mask:
    """Where clauses start: after a comma, at "but", and at an "and" that has two tokens or more on each side."""
    marked = gaps & (flags.COMMA | flags.JOINER) == flags.COMMA
    opens = opens_sentence | marked | (roles == BUT) | (roles == THOUGH)
    near = np.roll(opens, 1) | np.roll(opens, -1) | np.roll(opens, -2)
    cuts: Mask = opens | (roles == AND) & ~near
    return cuts


def _follows(cues: Mask, opens: Mask, counted: Mask, reach: int) -> Mask:
    """Whether each token comes after a cue of its clause, with fewer than `reach` counted tokens between them."""
    places, passed = np.arange(len(cues)), counted.cumsum()
    # The last cue before each token, or the start of its clause if that is later.
    after_cue = np.roll(cues, 1) & ~opens
    since = np.maximum.accumulate(places * (after_cue | opens))
    before = passed - counted
    governed: Mask = after_cue[since] & (before - before[since] < reach)
    return governed


def _emphasis(roles: Ints, sentences: Ints) -> Floats:
    """For each clause, by the role of its first word and those of the other clauses of its sentence."""
    turns = (roles == BUT).cumsum()
    opens = np.diff(sentences, prepend=-1) != 0
    own = opens.cumsum() - 1
    earlier, total = (turns - (roles == BUT))[opens][own], turns[np.roll(opens, -1)][own]
    return np.select([(turns < total) | (roles == THOUGH), turns > earlier], [_CONCEDED, _STRESSED], 1.0)
