"""Near copies: sentences that say the same thing in almost the same words."""

from typing import NamedTuple

from gistline.text import flags
from gistline.text.corpus import Corpus

_LEAST_SHARED = 0.7


class _Wording(NamedTuple):
    sentence: int
    terms: frozenset[int]


class Copies:
    """Sentences of a corpus, indexed so that a near copy of any is found without comparing all."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._by_term: dict[int, list[_Wording]] = {}

    def add(self, sentence: int) -> bool:
        """Keep a sentence, unless it is a near copy of one that is kept. Say whether it was new."""
        bounds = self._corpus.sentence_bounds
        terms = self._corpus.terms[bounds.item(sentence) : bounds.item(sentence + 1)].tolist()
        new = _Wording(sentence, frozenset(terms))
        # Near copies share one of their highest-numbered terms, and those are mostly the rare ones.
        keys = sorted(new.terms)[int(_LEAST_SHARED * len(new.terms)) - 1 :][-4:]
        for key in keys:
            for old in self._by_term.get(key, ())[-50:]:
                if self._same(old, new):
                    return False
        for key in keys:
            self._by_term.setdefault(key, []).append(new)
        return True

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
