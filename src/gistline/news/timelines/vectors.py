"""Sentences as sparse TF-IDF vectors of unit length."""

from typing import NamedTuple

import numpy as np

from gistline.support.arrays import Floats, Ints, ranges
from gistline.text.corpus import Corpus


class Vectors(NamedTuple):
    """One entry for each distinct term of each sentence, in order of sentence."""

    rows: Ints
    terms: Ints
    values: Floats

    @classmethod
    def of(cls, corpus: Corpus, sentences: Ints, idf: Floats) -> "Vectors":
        tokens = ranges(corpus.sentence_bounds[sentences], corpus.sentence_bounds[sentences + 1])
        keys = np.arange(len(sentences)).repeat(corpus.lengths[sentences]) * len(idf) + corpus.terms[tokens]
        rows, terms = np.divmod(np.unique(keys), len(idf))
        values = idf[terms]
        return cls(rows, terms, values / np.maximum(np.sqrt(np.bincount(rows, values**2)), 1e-9)[rows])

    def centroid_shares(self, weights: Floats, groups: Ints, own_group: float) -> Floats:
        """Each entry's part in its row's cosine with the weighted sum of all rows.

        For each row, the rows of its own group count only `own_group` times as much.
        """
        columns = np.unique(self.terms, return_inverse=True)[1]
        cells = np.unique(columns * (groups.max() + 1) + groups[self.rows], return_inverse=True)[1]
        weighted = self.values * weights[self.rows]
        total, own = np.bincount(columns, weighted), np.bincount(cells, weighted)
        centroid = (total[columns] - (1 - own_group) * own[cells]) / max(np.sqrt((total**2).sum()), 1e-9)
        shares: Floats = self.values * centroid
        return shares

    def row(self, number: int) -> dict[int, float]:
        """One vector's values by term, less those that are 0."""
        own = slice(*self.rows.searchsorted([number, number + 1]))
        pairs = zip(self.terms[own].tolist(), self.values[own].tolist(), strict=True)
        return {term: value for term, value in pairs if value}
