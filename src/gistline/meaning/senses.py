"""The meanings of a corpus's words, and their sums over groups of tokens."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gistline.document import Document
from gistline.meaning.table import DIMENSIONS, Floats, unit_rows
from gistline.meaning.words import Meanings, likeliest_languages, look_up
from gistline.support.arrays import Ints
from gistline.text.corpus import Corpus
from gistline.text.hashing import code_points
from gistline.text.words import normalize

_BLOCK = 512
"""Vectors are summed about this many at a time, so that they stay in the processor's cache."""
_TOKENS_AT_ONCE = 1 << 16  # which bounds the memory
_MAIN_SHARE = 0.05  # of the documents; a rarer language is mostly a misreading


def main_languages(languages: Sequence[str]) -> list[str]:
    """The languages of more than a few of the documents, the commonest first. The others are mostly misread."""
    return [code for code, count in Counter(languages).most_common() if count >= _MAIN_SHARE * len(languages)]


class Senses:
    """A sense is one form of a term in one language: "park" and "parking" are two, as are English and German "die"."""

    def __init__(self, corpus: Corpus, languages: Sequence[str], others: Sequence[str]) -> None:
        """`languages` gives each document's language. A word that is not known in it is sought in the `others`."""
        codes = sorted(set(languages)) or ["en"]
        spoken = np.searchsorted(codes, languages).astype(np.uint8)[corpus.sentence_documents].repeat(corpus.lengths)
        self._terms = corpus.terms
        self._of_tokens, self._examples = _number_senses(corpus, spoken)
        bounds = spoken[self._examples].searchsorted(np.arange(len(codes) + 1)).tolist()
        words, stop = _words_at(corpus, self._examples), corpus.stop[self._examples]
        self._derived = np.array([word[-1:] == "y" for word in words], np.bool_)
        parts = [
            look_up(words[start:end], stop[start:end], code, others)
            for code, (start, end) in zip(codes, pairwise(bounds), strict=True)
        ]
        self.meanings = parts[0] if len(parts) == 1 else Meanings(*map(np.concatenate, zip(*parts, strict=True)))

    @cached_property
    def of_terms(self) -> Ints:
        """Each term's commonest sense."""
        order = (-np.bincount(self._of_tokens)).argsort(kind="stable")
        return order[np.unique(self._terms[self._examples[order]], return_index=True)[1]]

    @cached_property
    def blended(self) -> Floats:
        """A unit row for each term: the mean of its inflections here, each by its uses."""
        vectors, terms, uses = self.meanings.vectors, self._terms[self._examples], np.bincount(self._of_tokens)
        blended, rarer = vectors[self.of_terms], np.flatnonzero(self.of_terms[terms] != np.arange(len(terms)))
        weights = (uses[rarer] / uses[self.of_terms[terms[rarer]]]).astype(np.float32)
        weights *= self._derived[rarer] == self._derived[self.of_terms[terms[rarer]]]
        while len(rarer):
            # Each round adds one further sense to every term that has one.
            now = np.unique(terms[rarer], return_index=True)[1]
            blended[terms[rarer[now]]] += vectors[rarer[now]] * weights[now, None]
            rarer, weights = np.delete(rarer, now), np.delete(weights, now)
        return unit_rows(blended)

    def means(self, owners: Ints, count: int) -> Floats:
        """A unit vector for each of `count` groups of tokens. `owners` gives each token's group, or -1."""
        vectors, _, _, strengths = self.meanings
        pairs, repeats = np.unique((owners * len(vectors) + self._of_tokens)[owners >= 0], return_counts=True)
        groups, senses = np.divmod(pairs, max(len(vectors), 1))
        weights = strengths[senses] * repeats.astype(np.float32)
        sizes = np.bincount(groups, minlength=count)
        starts = sizes.cumsum() - sizes
        sums = np.zeros((count, DIMENSIONS), np.float32)
        # Groups of one size are summed together. Unlike BLAS, einsum adds in one order on any number of cores.
        for size in np.unique(sizes[sizes > 0]).tolist():
            alike, step = np.flatnonzero(sizes == size), _BLOCK // size + 1
            places = starts[alike, None] + np.arange(size)
            for first in range(0, len(alike), step):
                block = places[first : first + step]
                rows = vectors.take(senses[block], axis=0)
                sums[alike[first : first + step]] = np.einsum("gs,gsd->gd", weights[block], rows)
        return unit_rows(sums)


def text_vectors(texts: Sequence[str], expected: Sequence[str]) -> Floats:
    """A unit vector for each short text, which is likelier to be in an `expected` language than in another."""
    if not texts:
        return np.zeros((0, DIMENSIONS), np.float32)
    corpus = Corpus([Document(text) for text in texts])
    owners = corpus.sentence_documents.repeat(corpus.lengths)
    languages = likeliest_languages(_words_at(corpus, np.arange(len(owners))), owners, len(texts), expected)
    return Senses(corpus, languages, expected).means(owners, len(texts))


def _number_senses(corpus: Corpus, spoken: NDArray[np.uint8]) -> tuple[Ints, Ints]:
    """Each token's sense, and each sense's first token, in order of language. `spoken` numbers each token's language.

    A term's forms are told apart by their length and last letter, which takes no Python object for a token.
    """
    forms = np.zeros(len(spoken), np.int32)
    for first in range(0, len(forms), _TOKENS_AT_ONCE):
        part = slice(first, first + _TOKENS_AT_ONCE)
        starts, ends = corpus.token_starts[part], corpus.token_ends[part]
        last_letters = code_points(corpus.text[starts[0] : ends[-1]])[ends - starts[0] - 1]
        forms[part] = spoken[part].astype(np.int32) << 16 | (ends - starts & 0xFF) << 8 | last_letters & 0xFF
    # Most tokens are like their term's first, and need no sorting.
    unlike = np.flatnonzero(forms != forms[corpus.first_tokens][corpus.terms])
    sorted_tokens = np.concatenate([corpus.first_tokens, unlike])
    own = forms[sorted_tokens].astype(np.int64)
    keys = own >> 16 << 48 | corpus.terms[sorted_tokens] << 16 | own & 0xFFFF
    _, firsts, numbers = np.unique(keys, return_index=True, return_inverse=True)
    senses = numbers[: len(corpus.first_tokens)].astype(np.int32)[corpus.terms]
    senses[sorted_tokens] = numbers
    return senses, sorted_tokens[firsts]


def _words_at(corpus: Corpus, tokens: Ints) -> list[str]:
    text, starts, ends = corpus.text, corpus.token_starts[tokens].tolist(), corpus.token_ends[tokens].tolist()
    return normalize([text[start:end] for start, end in zip(starts, ends, strict=True)])
