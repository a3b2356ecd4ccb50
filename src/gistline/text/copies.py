"""Near copies: sentences that say the same thing in almost the same words."""

from typing import NamedTuple

from gistline.text import flags
from gistline.text.corpus import Corpus

_LEAST_SHARED = 0.7
_MOST_COMPARED = 8


class _Wording(NamedTuple):
    sentence: int
    terms: frozenset[int]
    keys: list[int]


class Copies:
    """Sentences of a corpus, indexed so that a near copy of any is found without comparing all."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._by_term: dict[int, list[_Wording]] = {}
        self._unindexed: list[int] = []

    def add(self, sentence: int, *, novel: bool = False) -> bool:
        """Keep a sentence, unless it is a near copy of one that is kept. Say whether it was new.

        One that the caller knows to be `novel` is kept without a look, and indexed only if that is ever needed.
        """
        if novel:
            self._unindexed.append(sentence)
            return True
        while self._unindexed:
            self._index(self._wording(self._unindexed.pop()))
        new = self._wording(sentence)
        if any(self._same(old, new) for key in new.keys for old in self._by_term.get(key, ())[-_MOST_COMPARED:]):
            return False
        self._index(new)
        return True

    def _wording(self, sentence: int) -> _Wording:
        bounds = self._corpus.sentence_bounds
        terms = frozenset(self._corpus.terms[bounds.item(sentence) : bounds.item(sentence + 1)].tolist())
        # Near copies share one of their highest-numbered terms, and those are mostly the rare ones.
        return _Wording(sentence, terms, sorted(terms)[int(_LEAST_SHARED * len(terms)) - 1 :][-5:])

    def _index(self, wording: _Wording) -> None:
        for key in wording.keys:
            self._by_term.setdefault(key, []).append(wording)

    def _same(self, one: _Wording, other: _Wording) -> bool:
        shared, longer = len(one.terms & other.terms), max(len(one.terms), len(other.terms))
        if shared < _LEAST_SHARED * longer:
            return False
        (facts, content), (other_facts, other_content) = self._claims(one), self._claims(other)
        if facts != other_facts:
            return False
        if one.terms <= other.terms or other.terms <= one.terms:
            return True
        # One word put for another can reverse a sentence, so it takes a long match to outweigh that.
        if content <= other_content or other_content <= content:
            return shared >= 9
        return shared >= max(16, 0.85 * longer)

    def _claims(self, wording: _Wording) -> tuple[tuple[list[int], int], set[int]]:
        """A sentence's numbers in order and its count of negations; and its content terms."""
        tokens = slice(*self._corpus.sentence_bounds[wording.sentence : wording.sentence + 2].tolist())
        terms, bits = self._corpus.terms[tokens], self._corpus.flags[tokens]
        facts = terms[bits & flags.QUANTITY != 0].tolist(), int((bits & flags.NEGATION != 0).sum())
        return facts, set(terms[bits & flags.STOP == 0].tolist())
