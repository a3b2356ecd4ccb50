"""Stretches: a few sentences in a row under one heading, as the built-in encoder and reranker read them."""

from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from gistline.index.structure import CHAPTER, HEADER, SECTION, Structure
from gistline.index.vectors import Vectors
from gistline.meaning import encoder, reranker
from gistline.meaning.glossing import glossed
from gistline.support import cache
from gistline.support.arrays import Floats, Ints, ranges
from gistline.text.corpus import Corpus
from gistline.text.exact import on_grid

GLOSSED = ("de", "es", "fr")
"""Word for word, these are near enough to English for the networks. Chinese gained nothing."""
STRETCH_TOKENS = 44
"""A stretch ends before the sentence that would take it past this. Longer ones blur, and shorter ones lack context."""
POOL = 96
"""So many stretches are compared with a query."""
NEAREST = 16
"""The sentences of so many stretches count for their meaning alone."""
REACH = 2
"""The neighbours of a stretch are so many on each side."""
_NEARBY = (0.1, 0.2, 1, 0.2, 0.1)  # what a stretch's rough score counts for each of those within reach
_WITH_NEIGHBOURS = 8  # of the nearest stretches
_WHOLE_PARAGRAPH = 20  # tokens, from which a stretch also ends with its paragraph
_LONGEST_HEADING = 80  # characters, so that a mistaken heading does not drown the text
_LONGEST_TEXT = 1200  # characters, which is about as far as the encoder reads


class Stretches:
    """A corpus's stretches. Each is encoded when a query first needs it."""

    def __init__(self, corpus: Corpus, structure: Structure, vectors: Vectors) -> None:
        self._corpus, self._above, self._table = corpus, structure.above, vectors
        quotable = np.ones(len(corpus), np.bool_)
        quotable[structure.unquotable] = False
        sentences = quotable.nonzero()[0]
        apart = (np.diff(sentences, prepend=-2) > 1) | (np.diff(corpus.sentence_documents[sentences], prepend=-1) > 0)
        opens, size = [], 0
        rows = zip(
            apart.tolist(), corpus.opens_paragraph[sentences].tolist(), corpus.lengths[sentences].tolist(), strict=True
        )
        for is_apart, opens_paragraph, length in rows:
            opens.append(is_apart or size + length > STRETCH_TOKENS or (opens_paragraph and size >= _WHOLE_PARAGRAPH))
            size = length if opens[-1] else size + length
        self.of: Ints = np.full(len(corpus), -1)
        """Each sentence's stretch, or -1 for a heading."""
        self.of[sentences] = np.cumsum(opens) - 1
        self.starts: Ints = sentences[np.array(opens, np.bool_)]
        self.ends: Ints = self.starts + np.bincount(self.of[sentences])
        self.documents: Ints = corpus.sentence_documents[self.starts]
        self._texts: dict[int, str] = {}
        self._vectors: dict[str, Floats] = {}
        """By text, since a stretch is often one sentence."""

    def __len__(self) -> int:
        return len(self.starts)

    def text(self, stretch: int) -> str:
        """Its words, after its headings and its table's header, in English if they can be glossed."""
        corpus, first = self._corpus, self.starts.item(stretch)
        above = [each for each in self._above[[CHAPTER, SECTION, HEADER], first].tolist() if each >= 0]
        headings = dict.fromkeys(corpus.sentence_text(each)[:_LONGEST_HEADING] for each in above)
        own = corpus.text[corpus.starts[first] : corpus.ends[self.ends[stretch] - 1]][:_LONGEST_TEXT]
        return in_english(" ".join(": ".join([*headings, own]).split()), corpus.languages[self.documents[stretch]])

    def nearness(self, query: str, scores: Floats) -> Floats:
        """Each stretch's cosine with a query, or 0 if it was not compared.

        Only the likeliest are, by the sentences' rough `scores` and the word vectors; then neighbours of the nearest.
        So the work does not grow with the corpus, and the result does not depend on what was encoded before.
        """
        by_words = np.maximum.reduceat(scores * (self.of >= 0), self.starts)
        words, vectors = (each / max(each.std(), 1e-6) for each in (by_words, self.table_cosines(query)))
        rough: Floats = np.convolve(words + vectors, _NEARBY)[REACH:-REACH]
        pool, nearness = (-rough).argsort(kind="stable")[:POOL], np.zeros(len(self), np.float32)
        nearness[pool] = self.cosines(query, pool)
        nearest = (-nearness).argsort(kind="stable")[:_WITH_NEIGHBOURS]
        beside = np.setdiff1d((nearest[:, None] + np.arange(-REACH, REACH + 1)).clip(0, len(self) - 1), pool)
        nearness[beside] = self.cosines(query, beside) if len(beside) else 0
        return nearness.clip(0)

    def closeness(self, query: str, nearness: Floats) -> Floats:
        """For each sentence of the nearest stretches, the mean of its own cosine and its stretch's. The rest have 0."""
        nearest = (-nearness).argsort(kind="stable")[:NEAREST]
        sentences, closeness = ranges(self.starts[nearest], self.ends[nearest]), np.zeros(len(self.of), np.float32)
        closeness[sentences] = (self.sentence_cosines(query, sentences) + nearness[self.of[sentences]]) / 2
        return closeness.clip(0, 1)

    def sentence_cosines(self, query: str, sentences: Ints) -> Floats:
        """How close each of some sentences is to a query, by the encoder and without its headings."""
        return self._cosines(query, self._sentence_texts(sentences))

    def _sentence_texts(self, sentences: Ints) -> list[str]:
        corpus = self._corpus
        return [
            in_english(" ".join(corpus.sentence_text(each)[:_LONGEST_TEXT].split()), corpus.languages[document])
            for each, document in zip(sentences.tolist(), corpus.sentence_documents[sentences].tolist(), strict=True)
        ]

    def _stretch_texts(self, stretches: Ints) -> list[str]:
        self._texts.update({each: self.text(each) for each in stretches.tolist() if each not in self._texts})
        return [self._texts[each] for each in stretches.tolist()]

    def table_cosines(self, query: str) -> Floats:
        """How close every stretch is to a query, by the word vectors."""
        cosines: Floats = self._table_vectors @ on_grid(self._table.table_texts([query]))[0]
        return cosines

    @cached_property
    def _table_vectors(self) -> Floats:
        return on_grid(self._table.table_units(self.of, len(self)))

    def cosines(self, query: str, stretches: Ints) -> Floats:
        """How close each of some stretches is to a query, by the encoder."""
        return self._cosines(query, self._stretch_texts(stretches))

    def _cosines(self, query: str, texts: list[str]) -> Floats:
        asked = _query_vector(query)
        if new := [each for each in texts if each not in self._vectors]:
            self._vectors.update(zip(new, _embedded(new), strict=True))
        matrix = np.array([self._vectors[each] for each in texts], np.float32).reshape(-1, len(asked))
        cosines: Floats = matrix @ asked.astype(np.float32)
        return cosines

    def reranked(self, question: str, stretches: Ints) -> Floats:
        """The reranker's logit that each of some stretches answers a question."""
        return _reranked(question, self._stretch_texts(stretches))

    def sentences_reranked(self, question: str, sentences: Ints) -> Floats:
        """The same for some sentences, each read alone."""
        return _reranked(question, self._sentence_texts(sentences))


def in_english(text: str, language: str) -> str:
    """A text as the networks read it: word for word in English if its language is one of `GLOSSED`."""
    return glossed([text], [language])[0] if language in GLOSSED else text


def _reranked(question: str, texts: list[str]) -> Floats:
    kept = cache.remembered(
        _keys(reranker.PATH, question, texts),
        lambda places: [each.tobytes() for each in reranker.scores(question, [texts[n] for n in places])],
    )
    return np.frombuffer(b"".join(kept), np.float32)


@lru_cache(maxsize=1)
def _query_vector(query: str) -> Floats:
    """Each stage of one query needs it."""
    return _embedded([query])[0]


def _embedded(texts: list[str]) -> list[Floats]:
    """In half precision, which holds the encoder's grid exactly."""
    kept = cache.remembered(
        _keys(encoder.FOLDER / "encoder.onnx", "", texts),
        lambda places: [each.tobytes() for each in encoder.embed([texts[n] for n in places]).astype("<f2")],
    )
    return [np.frombuffer(each, "<f2") for each in kept]


def _keys(network: Path, question: str, texts: list[str]) -> list[bytes]:
    weights = cache.key_of_installed(network) if cache.is_on() else b""
    return [cache.key_of(weights, question, text) for text in texts]
