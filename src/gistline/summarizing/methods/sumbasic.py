"""SumBasic (Nenkova & Vanderwende 2005).

Among the sentences that hold the likeliest word, take the one whose words have the highest mean probability. Then
square the probabilities of its words, and repeat.
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods.matrix import Matrix
from gistline.summarizing.methods.picking import Picker
from gistline.text.corpus import Corpus


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take sentences of likely words. A score is the mean probability times the number of words in the source."""
    matrix = Matrix(corpus, selection.allowed)
    frequencies = matrix.frequencies()
    total = max(frequencies.sum(), 1)
    chances = frequencies / total
    shares = total * matrix.counts / matrix.by_sentence(matrix.counts)[matrix.sentences]
    # The chances of the words that some open sentence may still hold, and -1 for the others.
    live = np.where(frequencies > 0, chances, -1)
    picker = Picker(selection)
    while not picker.done and live[word := int(live.argmax())] >= 0:
        holders = matrix.sentences[matrix.holding([word])]
        entries, firsts = matrix.entries_of_each(holders)
        taken = picker.take(np.add.reduceat(shares[entries] * chances[matrix.terms[entries]], firsts), holders)
        if taken is None:
            live[np.bincount(matrix.terms, picker.remaining()[matrix.sentences] > 0, len(live)) == 0] = -1
            continue
        terms = matrix.terms[matrix.entries_of(taken)]
        live[terms] = chances[terms] = chances[terms] ** 2
    if not picker.done:
        selection.take_best(np.zeros(len(corpus)))
