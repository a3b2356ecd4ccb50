"""Vectors for a corpus's terms and passages, and for queries put to it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.meaning.models import Encodings, Model, encoder_for
from gistline.meaning.senses import Senses, main_languages, text_vectors
from gistline.meaning.table import Floats
from gistline.options import Encoder
from gistline.support.arrays import Ints, Mask
from gistline.text.corpus import Corpus
from gistline.text.exact import on_grid
from gistline.text.scripts import flatten, join


class Vectors:
    """The meaning of a corpus. Nothing is loaded or worked out until it is asked for.

    Terms and words always come from the built-in table. Units and texts come from `model` if there is one, and are
    then in that model's space, where they cannot be compared with terms.
    """

    def __init__(self, corpus: Corpus, model: Model | None = None) -> None:
        self._corpus, self._model = corpus, model

    @property
    def model(self) -> Encoder | None:
        """The sentence model, if one was named. Asking for it loads it."""
        return self._encodings.encoder if self._encodings else None

    @cached_property
    def known(self) -> Mask:
        """Whether the table has a meaning for each term."""
        return self._senses.meanings.known[self._senses.of_terms]

    @cached_property
    def terms(self) -> Floats:
        """A unit row for each term, in its commonest form here, or zeros for one that is not known."""
        terms = self.spelled()
        terms[~self.known] = 0
        return terms

    def spelled(self, terms: Ints | slice = slice(None)) -> Floats:
        """Some rows of `terms`, except that a term that is not known has a unit row that only the same stem matches."""
        return self._senses.meanings.vectors.take(self._senses.of_terms[terms], axis=0)

    @cached_property
    def weights(self) -> Floats:
        """Each term's IDF in ordinary text: -log10 of its frequency, from about 1.3 for "the" to 7."""
        return self._senses.meanings.idf[self._senses.of_terms]

    @cached_property
    def strengths(self) -> Floats:
        """How much each term counts in the vector of a text. A typical content word has 1."""
        return self._senses.meanings.strengths[self._senses.of_terms]

    @cached_property
    def blended(self) -> Floats:
        """Like `spelled`, but from all of a term's forms here, and on the grid of `exact`."""
        return on_grid(self._senses.blended)

    def units(self, of: Ints, count: int) -> Floats:
        """A unit row for each of `count` groups of sentences, or zeros for an empty one.

        `of` gives each sentence's group, or -1 to leave it out.
        """
        if not self._encodings:
            return self.table_units(of, count)
        sentences: list[list[str]] = [[] for _ in range(count)]
        for index in np.flatnonzero(of >= 0).tolist():
            sentences[of[index]].append(flatten(self._corpus.sentence_text(index)))
        return self._encodings.of([*map(join, sentences)])

    def texts(self, texts: Sequence[str]) -> Floats:
        """A unit row for each query or name, in the space of `units`."""
        return self._encodings.of(texts) if self._encodings else self.table_texts(texts)

    def table_units(self, of: Ints, count: int) -> Floats:
        """`units` from the table, whether or not a model was named: the mean of the terms, weighted by strength."""
        return self._senses.means(np.asarray(of, np.int64).repeat(self._corpus.lengths), count)

    def table_texts(self, texts: Sequence[str]) -> Floats:
        """`texts` from the table, whether or not a model was named. Each may be in any language that it covers."""
        return text_vectors(texts, self._languages)

    def words(self, words: Sequence[str]) -> Floats:
        """A unit row for each word, in the space of `spelled`. It need not be in the corpus, or in its language."""
        return self.table_texts(words)

    @cached_property
    def _languages(self) -> list[str]:
        return main_languages(self._corpus.languages)

    @cached_property
    def _senses(self) -> Senses:
        return Senses(self._corpus, self._corpus.languages, self._languages)

    @cached_property
    def _encodings(self) -> Encodings | None:
        return None if self._model is None else Encodings(encoder_for(self._model))
