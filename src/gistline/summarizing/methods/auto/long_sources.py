"""Which sources are long or structured, and the evidence that only a long one gives of what it is about."""

import numpy as np

from gistline.summarizing.methods.auto.weighing import Worth
from gistline.text.corpus import Corpus

LONG_DOCUMENT = 5000
"""In tokens. A shorter plain text keeps the quick path, since judging it would take a third more time."""
FEWEST_HEADINGS = 2
"""Documents that average more headings than this are structured, however short they are."""
_MODALS = ("shall", "SHALL", "must", "MUST")
_TOKENS_A_MODAL = 250
"""Standards and contracts have one of those at least this often, and other prose far more seldom."""
_SHORTEST_NORMATIVE = 1000
"""In tokens. A shorter text reaches that rate by chance."""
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
    """Whether a source's documents mark their sections. Guessed headings do not count, being often wrong."""
    if not corpus.outline:
        return False
    documents = corpus.documents[documents_of(corpus, span)]
    headings = sum(
        sum(block.kind == "heading" for block in each.blocks) if each.blocks else each.text.count("\n#")
        for each in documents
    )
    return headings > FEWEST_HEADINGS * len(documents)


def may_be_normative(corpus: Corpus, span: slice) -> bool:
    """Whether a source that is no short text says "shall" or "must" so often that the judge should read it."""
    tokens = corpus.sentence_bounds.item(span.stop) - corpus.sentence_bounds.item(span.start)
    if tokens < _SHORTEST_NORMATIVE:
        return False
    text = corpus.text[corpus.starts.item(span.start) : corpus.ends.item(span.stop - 1)]
    return sum(map(text.count, _MODALS)) * _TOKENS_A_MODAL >= tokens


def documents_of(corpus: Corpus, span: slice) -> slice:
    """A source's documents, given its sentences."""
    return slice(corpus.sentence_documents.item(span.start), corpus.sentence_documents.item(span.stop - 1) + 1)


def favour_subject(corpus: Corpus, span: slice, worth: Worth) -> None:
    """Raise the factors of the sentences in a long source's most central passages."""
    scores = worth.densities(corpus, span)
    sums, places = np.append(0, scores.cumsum()), np.arange(len(scores))
    firsts, ends = np.maximum(places - _REACH, 0), np.minimum(places + _REACH + 1, len(scores))
    around = (sums[ends] - sums[firsts]) / (ends - firsts) + 1e-9
    worth.emphasis.factors[span] *= (around / around.mean()) ** CONTEXT
