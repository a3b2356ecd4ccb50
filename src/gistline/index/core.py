"""The index: everything that later stages look up in a corpus, each part built when it is first needed."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gistline.errors import NO_TEXT, InputError
from gistline.index import kinds, reprints
from gistline.index.scoring import Scorer
from gistline.index.vectors import Vectors
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import layout
from gistline.text.corpus import Corpus
from gistline.text.noise import is_non_answer
from gistline.text.scripts import count_words

if TYPE_CHECKING:
    from gistline.index.columns import Columns
    from gistline.index.phrases import Phrases


class Census(NamedTuple):
    """Which documents count. Each array has an entry for each document."""

    answered: Mask
    """It is neither blank nor a non-answer such as "N/A"."""
    originals: Ints
    """The document that it reprints, or else itself."""

    @property
    def counted(self) -> Mask:
        return self.answered & np.equal(self.originals, np.arange(len(self.originals)))

    @property
    def reprints(self) -> Ints:
        """The documents that repeat an earlier one."""
        return (self.answered & ~self.counted).nonzero()[0]


class Index:
    """A corpus, with its phrases, its scorer and its census."""

    def __init__(self, corpus: Corpus, model: Any = None, columns: "Callable[[], Columns] | None" = None) -> None:
        """`columns` gives those of the whole table, where the corpus is only some of its rows."""
        self.corpus, self._model, self._columns = corpus, model, columns
        self.shown: Mask = corpus.kinds != layout.HIDDEN
        """Whether each sentence is in its document's text, as a title is not."""
        sizes = np.bincount(corpus.sentence_documents, corpus.words * self.shown, len(corpus.documents))
        self.sizes: Floats = sizes.astype(np.float64, copy=False)
        """Each document's length in words."""
        if not self.sizes.any():
            raise InputError(NO_TEXT)

    @cached_property
    def columns(self) -> "Columns":
        from gistline.index.columns import Columns

        return self._columns() if self._columns else Columns(self.corpus.documents)

    @cached_property
    def phrases(self) -> "Phrases":
        from gistline.index.phrases import Phrases

        return Phrases(self.corpus)

    @cached_property
    def vectors(self) -> Vectors:
        return Vectors(self.corpus, self._model)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.corpus, self.vectors)

    @cached_property
    def idf(self) -> Floats:
        """Each word's inverse document frequency here."""
        from gistline.index import idf

        phrases, count = self.phrases, len(self.sizes)
        frequency = np.diff(phrases.matrix(self.corpus.sentence_documents, count).indptr[: phrases.word_count + 1])
        return idf.idf(phrases, frequency, count)

    @cached_property
    def is_feedback(self) -> bool:
        """The guess that stands where the caller does not say what kind of collection this is."""
        return kinds.is_feedback(self.corpus, self.sizes[self._answered]) and not self.is_minutes

    @cached_property
    def is_minutes(self) -> bool:
        return kinds.is_minutes(self.corpus)

    def census(self, feedback: bool) -> Census:
        """Which documents count. In feedback, two people who write the same words both do."""
        return Census(self._answered, np.arange(len(self.sizes)) if feedback else self._originals)

    @cached_property
    def _answered(self) -> Mask:
        worded = self.sizes > 0
        answers: Mask = worded & ~np.array([is_non_answer(document.text.strip()) for document in self.corpus.documents])
        return answers if answers.any() else worded

    @cached_property
    def _originals(self) -> Ints:
        if len(self.sizes) == 1:
            return np.zeros(1, np.int64)
        if self.is_minutes:
            # Short minutes share most of their words, so only the very same text is a reprint.
            firsts: dict[tuple[str | None, str], int] = {}
            texts = ((document.title, document.text) for document in self.corpus.documents)
            return np.array([firsts.setdefault(text, place) for place, text in enumerate(texts)])
        rows = np.array([document.row is not None for document in self.corpus.documents])
        return reprints.originals(self.corpus, self._answered & ~rows)

    @cached_property
    def word_count(self) -> int:
        """The words of all the documents, as a budget counts them."""
        return sum(count_words(document.text) for document in self.corpus.documents)

    @cached_property
    def ids(self) -> "np.ndarray[tuple[int], np.dtype[np.object_]]":
        """Each document's id."""
        return np.array([document.id for document in self.corpus.documents], object)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each document's place, by its id."""
        return {document.id: number for number, document in enumerate(self.corpus.documents)}

    def past_titles(self, sentences: Ints) -> Ints:
        """Each sentence, or for one in a title the first of its document's text."""
        nearest: Ints = self._quotable[self._quotable.searchsorted(sentences).clip(max=len(self._quotable) - 1)]
        return nearest

    @cached_property
    def _quotable(self) -> Ints:
        return self.shown.nonzero()[0]
