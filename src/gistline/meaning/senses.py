"""The meanings of a corpus's words, and their sums over groups of tokens."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistline.document import Document
from gistline.meaning.table import DIMENSIONS, Floats, unit_rows
from gistline.meaning.words import Meanings, likeliest_languages, look_up
from gistline.text.corpus import Corpus
from gistline.text.flags import Ints
from gistline.text.words import normalize

_BLOCK = 512
"""Vectors are summed about this many at a time, so that they stay in the processor's cache."""


class Senses:
    """A sense is a term in one language: "die" has two in a corpus of English and German."""

    def __init__(self, corpus: Corpus, languages: Sequence[str]) -> None:
        """`languages` gives each document's language."""
        codes = sorted(set(languages))
        self.of_tokens, self.of_terms = corpus.terms, np.arange(len(corpus.first_tokens))
        """Each token's sense, and each term's commonest one."""
        examples, bounds = corpus.first_tokens, [0, len(corpus.first_tokens)]
        if len(codes) > 1:
            spoken = np.searchsorted(codes, languages)[corpus.sentence_documents].repeat(corpus.lengths)
            pairs = spoken * len(examples) + corpus.terms
            _, examples, self.of_tokens, counts = np.unique(pairs, True, True, True)
            bounds = spoken[examples].searchsorted(np.arange(len(codes) + 1)).tolist()
            # Where an index repeats, the last value put there stays.
            rarest_first = counts.argsort(kind="stable")
            self.of_terms[corpus.terms[examples[rarest_first]]] = rarest_first
        words, stop = _words_at(corpus, examples), corpus.stop[examples]
        parts = [
            look_up(words[start:end], stop[start:end], code, codes)
            for code, (start, end) in zip(codes or ["en"], pairwise(bounds), strict=True)
        ]
        self.meanings = parts[0] if len(parts) == 1 else Meanings(*map(np.concatenate, zip(*parts, strict=True)))

    def means(self, owners: Ints, count: int) -> Floats:
        """A unit vector for each of `count` groups of tokens. `owners` gives each token's group, or -1."""
        vectors, _, _, strengths = self.meanings
        pairs, repeats = np.unique((owners * len(vectors) + self.of_tokens)[owners >= 0], return_counts=True)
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
    return Senses(corpus, languages).means(owners, len(texts))


def _words_at(corpus: Corpus, tokens: Ints) -> list[str]:
    text, starts, ends = corpus.text, corpus.token_starts[tokens].tolist(), corpus.token_ends[tokens].tolist()
    return normalize([text[start:end] for start, end in zip(starts, ends, strict=True)])
