"""Tang's anchor documents and anchor sentences (2001, section 6.2): where an issue's terms stand earliest and most."""

from collections.abc import Sequence

import numpy as np

from gistline.budgets.sharing import Candidates
from gistline.grouping.base import Group
from gistline.index.core import Index
from gistline.index.phrases import Term, best_first, tokens_of
from gistline.index.units import Units
from gistline.support.arrays import Floats, Ints
from gistline.text import layout

_MOST_ANCHORS = 2000


def documents(index: Index, units: Units, terms: Sequence[Term], position: str | None) -> Ints:
    """The anchor documents, by equation 17. Its square root does not change their order."""
    sentences, scores = _scores(index, units, terms, position)
    return best_first(np.bincount(units.of[sentences], scores).astype(np.float64, copy=False))


def sentences(index: Index, units: Units, group: Group, position: str | None) -> Candidates:
    """The best sentence of each anchor document in turn, then the second best of each, and so on."""
    found, scores = _scores(index, units, group.terms, position)
    kinds = index.corpus.kinds[found]
    kept = kinds < (layout.HEADING if (kinds < layout.HEADING).any() else layout.HIDDEN)
    kept &= units.mask(group.units)[units.of[found]]
    found, scores = found[kept], scores[kept]
    if not len(found):
        # The terms are only in titles, which are never quoted.
        return Candidates(index.past_titles(units.bounds[group.units, 0]), np.zeros(len(group.units)))
    places = np.zeros(len(units), np.int64)
    places[group.units] = np.arange(len(group.units))
    place = places[units.of[found]]
    order = np.lexsort((-scores, place))
    turn = np.arange(len(order)) - place[order].searchsorted(place[order])
    order = order[turn.argsort(kind="stable")[:_MOST_ANCHORS]]
    return Candidates(found[order], scores[order])


def _scores(index: Index, units: Units, terms: Sequence[Term], position: str | None) -> tuple[Ints, Floats]:
    """The sentences that hold the terms, and the sum of equation 15 or 16 over each one's occurrences."""
    corpus, tokens = units.corpus, tokens_of(terms)
    tokens = tokens[units.of[corpus.token_sentences[tokens]] >= 0]
    found, which = np.unique(corpus.token_sentences[tokens], return_inverse=True)
    paragraph, document = corpus.sentence_paragraphs[found], corpus.sentence_documents[found]
    first = corpus.sentence_paragraphs[corpus.document_bounds[document]]
    p = paragraph - first + 1
    if position == "head-tail":
        n = corpus.sentence_paragraphs[corpus.document_bounds[document + 1] - 1] - first + 1
        p = np.where(p <= n / 2, p, n - p + 1)
    opening = corpus.sentence_bounds[corpus.paragraph_bounds[paragraph]]
    s = index.phrases.word_numbers[tokens] - index.phrases.word_numbers[opening][which] + 1
    return found, np.bincount(which, 1 / np.sqrt(s), len(found)) / p
