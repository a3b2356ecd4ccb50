"""KLSum (Haghighi & Vanderwende 2009).

Add the sentence that leaves the least divergence KL(P ‖ Q) of the summary's word distribution Q from the source's P,
and repeat. With counts c in a summary of n words, Q(w) = (c(w) + δ) / (n + δ·V) over the source's V terms. So a
sentence of m words lowers the divergence by Σ P(w)·log(1 + count(w) / (c(w) + δ)) - log(1 + m / (n + δ·V)).
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods.matrix import Entries, Matrix, Totals
from gistline.summarizing.methods.picking import Picker
from gistline.support.arrays import Floats
from gistline.text.corpus import Corpus

SMOOTHING = 0.1
"""δ."""


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the sentences that bring the summary's words closest to the source's. A score is the fall in divergence."""
    matrix = Matrix(corpus, selection.allowed)
    frequencies = matrix.frequencies()
    source = frequencies / max(frequencies.sum(), 1)
    summary = np.full(matrix.term_count, SMOOTHING)
    mass = SMOOTHING * max(int(np.count_nonzero(frequencies)), 1)
    lengths = matrix.by_sentence(matrix.counts)
    # Sentences of one length pay the same for it.
    distinct, groups = np.unique(lengths, return_inverse=True)
    # A sentence of stop words changes nothing, which would beat every sentence that does harm. It goes last.
    empty = np.where(distinct > 0, 0, 100)

    def gain(entries: Entries) -> Floats:
        terms = matrix.terms[entries]
        gains: Floats = source.take(terms) * np.log1p(matrix.counts[entries] / summary.take(terms))
        return gains

    gains, picker = Totals(matrix, gain), Picker(selection)
    while not picker.done:
        taken = picker.take(gains.values - (np.log1p(distinct / mass) + empty)[groups])
        if taken is None:
            return
        entries = matrix.entries_of(taken)
        summary[matrix.terms[entries]] += matrix.counts[entries]
        mass += lengths[taken]
        gains.update(matrix.terms[entries])
