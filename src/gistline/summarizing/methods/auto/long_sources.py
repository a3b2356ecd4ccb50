"""Which sources are long or structured, and the evidence that only a long one gives of what it is about."""

import numpy as np

from gistline.summarizing.methods.auto.weighing import Worth
from gistline.text import layout
from gistline.text.corpus import Corpus

LONG_DOCUMENT = 1500
"""In tokens. A shorter text without sections has little furniture, and judging it would take a quarter more time."""
FEWEST_HEADINGS = 2
"""Documents that average more headings than this are structured, however short they are."""
CONTEXT = 0.2
"""The power of the mean score around a sentence, which favours the passages that keep to the subject."""
_REACH = 2
"""In sentences, on each side."""


def is_long(corpus: Corpus, span: slice) -> bool:
    """Whether a source's usual word is in a long document."""
    if corpus.sentence_bounds.item(span.stop) - corpus.sentence_bounds.item(span.start) < LONG_DOCUMENT:
        return False
    sizes = np.bincount(corpus.sentence_documents[span] - corpus.sentence_documents[span.start], corpus.lengths[span])
    return bool(np.square(sizes).sum() >= LONG_DOCUMENT * sizes.sum())


def is_structured(corpus: Corpus, span: slice) -> bool:
    """Whether a source's documents have sections."""
    if not corpus.outline:
        return False
    documents = corpus.sentence_documents.item(span.stop - 1) - corpus.sentence_documents.item(span.start) + 1
    return bool(np.count_nonzero(corpus.kinds[span] == layout.HEADING) > FEWEST_HEADINGS * documents)


def favour_subject(corpus: Corpus, span: slice, worth: Worth) -> None:
    """Raise the factors of the sentences in a long source's most central passages."""
    scores = worth.densities(corpus, span)
    sums, places = np.append(0, scores.cumsum()), np.arange(len(scores))
    firsts, ends = np.maximum(places - _REACH, 0), np.minimum(places + _REACH + 1, len(scores))
    around = (sums[ends] - sums[firsts]) / (ends - firsts) + 1e-9
    worth.emphasis.factors[span] *= (around / around.mean()) ** CONTEXT
