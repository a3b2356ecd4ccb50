"""Near copies: sentences that say the same thing in almost the same words."""

from typing import NamedTuple

from gistline.text import flags
from gistline.text.corpus import Corpus

_LEAST_SHARED = 0.7  # of the longer sentence's terms, under which two are never copies
_MOST_COMPARED = 8  # the latest sentences under each key, which keeps the time linear
_KEYS = 5  # terms under which a sentence is indexed
_WITH_ADDITIONS = 9  # shared terms that make a copy, where one sentence only adds content words
_WITH_CHANGES = 16  # the same where a content word was put for another
_SHARE_WITH_CHANGES = 0.85  # and the share of the longer one's terms that they must then be


class _Signature(NamedTuple):
    sentence: int
    terms: frozenset[int]
    keys: list[int]


class Copies:
    """Sentences of a corpus, indexed so that a near copy of any is found without comparing all."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._by_term: dict[int, list[_Signature]] = {}
        self._unindexed: list[int] = []

    def add(self, sentence: int, *, novel: bool = False) -> bool:
        """Keep a sentence, unless it is a near copy of one that is kept. Say whether it was new.

        One that the caller knows to be `novel` is kept without a look, and indexed only if that is ever needed.
        """
        if novel:
            self._unindexed.append(sentence)
            return True
        while self._unindexed:
            self._index(self._signature(self._unindexed.pop()))
        new = self._signature(sentence)
        if any(self._same(old, new) for key in new.keys for old in self._by_term.get(key, ())[-_MOST_COMPARED:]):
            return False
        self._index(new)
        return True

    def _signature(self, sentence: int) -> _Signature:
        bounds = self._corpus.sentence_bounds
        terms = frozenset(self._corpus.terms[bounds.item(sentence) : bounds.item(sentence + 1)].tolist())
        # Near copies share one of their highest-numbered terms, and those are mostly the rare ones.
        return _Signature(sentence, terms, sorted(terms)[int(_LEAST_SHARED * len(terms)) - 1 :][-_KEYS:])

    def _index(self, signature: _Signature) -> None:
        for key in signature.keys:
            self._by_term.setdefault(key, []).append(signature)

    def _same(self, one: _Signature, other: _Signature) -> bool:
        shared, longer = len(one.terms & other.terms), max(len(one.terms), len(other.terms))
        if shared < _LEAST_SHARED * longer:
            return False
        (facts, content), (other_facts, other_content) = self._facts_and_content(one), self._facts_and_content(other)
        if facts != other_facts:
            return False
        if one.terms <= other.terms or other.terms <= one.terms:
            return True
        # One word put for another can reverse a sentence, so it takes a long match to outweigh that.
        if content <= other_content or other_content <= content:
            return shared >= _WITH_ADDITIONS
        return shared >= max(_WITH_CHANGES, _SHARE_WITH_CHANGES * longer)

    def _facts_and_content(self, signature: _Signature) -> tuple[tuple[list[int], int], set[int]]:
        """A sentence's numbers in order and its count of negations; and its content terms."""
        tokens = slice(*self._corpus.sentence_bounds[signature.sentence : signature.sentence + 2].tolist())
        terms, bits = self._corpus.terms[tokens], self._corpus.flags[tokens]
        facts = terms[bits & flags.QUANTITY != 0].tolist(), int((bits & flags.NEGATION != 0).sum())
        return facts, set(terms[bits & flags.STOP == 0].tolist())
