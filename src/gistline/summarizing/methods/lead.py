"""The lead baseline: every document's first sentence, then every document's second, and so on."""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.text.corpus import Corpus


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take the earliest sentences."""
    before = selection.allowed.cumsum() - selection.allowed
    places = before - before[corpus.document_bounds[corpus.sentence_documents]]
    selection.take_best(np.reciprocal(places + 1.0))
