"""Which sentences a reader of other sources has seen already, in whatever words.

Each sentence is aligned word by word, by meaning, with the known sentences nearest to it. It is seen if they cover what
it says, and it gives no other figure and no other outcome.
"""

import re
from functools import cached_property
from itertools import accumulate, chain

import numpy as np

from gistline.index.core import Index
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import flags
from gistline.text.exact import product
from gistline.text.scripts import flatten

_BLOCK = 32  # sentences of one document, which are compared with known ones together
_BLOCKS_COMPARED = 12
_BLOCKS_AT_ONCE = 512
_SENTENCES_COMPARED = 3
_RELATED = 0.45  # the cosine from which a known sentence is on the same subject
_UNRELATED_WORDS, _SYNONYMS = 0.15, 0.45  # the cosines between which a word goes from unmatched to matched
_CLOSE_SYNONYMS = 0.55
_SAME_WORD = 0.99
_NEW_WORDS = 0.75  # so much unmatched meaning is news, where a typical content word has 1
_WORDS_A_CLAIM = 7  # a longer sentence may have more unmatched, in proportion
_PARAPHRASE = 0.88  # the cosine under a sentence model from which twice as much may be unmatched
_NEAR_POLE, _POLE_MARGIN = 0.6, 0.08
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


def _texts(index: Index) -> list[str]:
    return [flatten(index.corpus.sentence_text(each)).casefold() for each in range(len(index.corpus))]


def repeated_sentences(index: Index, known: Index) -> Mask:
    """Whether the known documents have each sentence word for word."""
    verbatim = set(_texts(known))
    return np.array([text in verbatim for text in _texts(index)])


def seen_sentences(index: Index, known: Index, repeated: Mask) -> Mask:
    """Whether a reader of the known documents has seen what each sentence says. Those `repeated` have."""
    new, old = _Statements(index), _Statements(known)
    seen = repeated.copy()
    waiting = np.logical_or.reduceat(~seen, new.block_bounds[:-1]).nonzero()[0]
    for blocks in np.split(waiting, range(_BLOCKS_AT_ONCE, len(waiting), _BLOCKS_AT_ONCE)):
        for block, nearest in zip(blocks.tolist(), _nearest(product(new.blocks[blocks], old.blocks.T)), strict=True):
            sentences = np.arange(*new.block_bounds[block : block + 2])
            sentences, others = sentences[~seen[sentences]], ranges(*old.block_bounds[[nearest, nearest + 1]])
            for sentence, cosines in zip(
                sentences, product(new.vectors[sentences], old.vectors[others].T), strict=True
            ):
                if cosines.max() >= _RELATED:
                    best = np.argsort(-cosines, kind="stable")[: np.count_nonzero(cosines >= _RELATED)]
                    seen[sentence] = _is_seen(new, sentence, old, others[best], cosines.max())
    return seen


def _nearest(cosines: Floats) -> Ints:
    """The places of each row's highest values."""
    if cosines.shape[1] <= _BLOCKS_COMPARED:
        return np.tile(np.arange(cosines.shape[1]), (len(cosines), 1))
    return np.sort(np.argpartition(-cosines, _BLOCKS_COMPARED, axis=1)[:, :_BLOCKS_COMPARED])


def _is_seen(new: _Statements, sentence: int, old: _Statements, related: Ints, cosine: float) -> bool:
    """Whether a sentence adds nothing to the related known ones, of which the nearest comes first."""
    own = np.array([sentence])
    tokens, others = new.content(own), old.content(related[:_SENTENCES_COMPARED])
    if not len(tokens) or not len(others) or new.figures(own) - old.figures(related):
        return False
    if all(new.is_negated(sentence) != old.is_negated(each) for each in related[:_SENTENCES_COMPARED].tolist()):
        return False
    words, known_words = new.corpus.terms[tokens], old.corpus.terms[others]
    vectors = new.index.vectors
    cosines = product(vectors.spelled(words), old.index.vectors.spelled(known_words).T)
    closeness = cosines.max(axis=1)
    ours, theirs = new.outcomes[words[closeness < _SAME_WORD]], old.outcomes[known_words]
    if any(((ours == side).any(axis=0) & ~(theirs == side).any(axis=0)).any() for side in (1, -1)):
        return False
    # A sentence that is repeated with one word swapped for an unlike one has had its point changed.
    aligned = cosines.diagonal()
    if len(old.content(related[:1])) == len(words) and np.count_nonzero(aligned < _SAME_WORD) == 1:
        return bool(aligned.min() >= _CLOSE_SYNONYMS)
    unmatched = vectors.strengths[words] ** 2 @ np.interp(closeness, (_UNRELATED_WORDS, _SYNONYMS), (1, 0))
    allowed = _NEW_WORDS * max(len(words) / _WORDS_A_CLAIM, 1) * (2 if vectors.model and cosine >= _PARAPHRASE else 1)
    return bool(unmatched < allowed)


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
