"""Summarization by relevance measure (Gong & Liu 2001, section 3.1).

Take the sentence whose vector has the largest inner product with the document's, strike its terms from the
document, and repeat. The sentence vectors and the global weights stay as they were at the start.
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods import weighting
from gistline.summarizing.methods.matrix import Entries, Matrix, Totals
from gistline.summarizing.methods.picking import Picker
from gistline.support.arrays import Floats
from gistline.text.corpus import Corpus


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the sentences that are most relevant to what is still uncovered."""
    matrix, scheme = Matrix(corpus, selection.allowed), weighting.scheme_of(options)
    fill(selection, matrix, None if scheme == "bnn" else weighting.weigh(matrix, scheme), scheme)


def fill(selection: Selection, matrix: Matrix, weights: Floats | None, scheme: str) -> None:
    """Fill what room is left. The terms of sentences that are already taken count as struck. No weights means all 1."""
    counts = matrix.frequencies()
    for sentence in selection.scores:
        counts[matrix.terms[matrix.entries_of(sentence)]] = 0
    augmented = scheme[0] == "a"

    def document_vector() -> Floats:
        vector = weighting.local_weights(scheme[0], counts, most)
        return vector * weighting.inverse_frequencies(matrix) if scheme[1] == "t" else vector

    most = int(counts.max(initial=1)) if augmented else 1
    document = document_vector()

    def worth(entries: Entries) -> Floats:
        shared = document[matrix.terms[entries]]
        return shared if weights is None else shared * weights[entries]

    products = Totals(matrix, worth)
    picker = Picker(selection)
    while True:
        scores = products.values / (np.square(document).sum() ** 0.5 or 1) if scheme[2] == "c" else products.values
        if (taken := picker.take(scores)) is None or picker.done:
            return
        terms = matrix.terms[matrix.entries_of(taken)]
        struck = terms if products.small else terms.compress(document.take(terms) > 0)
        document[struck] = 0
        if augmented:
            counts[terms] = 0
        if augmented and (highest := int(counts.max(initial=1))) < most:
            most = highest
            document = document_vector()
            products.redo()
        else:
            products.update(struck)
