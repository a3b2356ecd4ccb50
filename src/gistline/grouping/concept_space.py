"""The key issues of Tang's concept space (2001, chapter 5). Their documents are those that hold a term.

Terms are the runs of one to three words between stop words. `concepts` links and groups them, and `anchors` finds
their documents and sentences. Besides those that `concepts` gives, the departures from the thesis are:

- Terms are stems, with no numbers or single letters, so that "share" and "shares" are one.
- "Occurrences of both" terms in a paragraph, which the thesis does not define, is the smaller count.
- The thesis gives no constants for the net and no caps. Without caps, one issue can swallow hundreds of terms.
- It stops over-general terms by hand. Here a term that joins no other ranks last, or "new" would top every pile.
- A term's place is counted in its paragraph, as Figure 4 does, and not in its sentence, as the prose says.
- A title scores for its document but is never quoted, since a result is a slice of the text.
- An anchor document gives further sentences while there is room, since one long document needs several.
- With fewer than four paragraphs the unit is the sentence, or no term would have weights.
- Reprints and non-answers do not count, since copies would set the ranks.

As a summary, the sentences come in source order, and spare room goes to the earliest other sentences unless `issues`
or `per_issue` is given.
"""

import numpy as np

from gistline.errors import OptionError
from gistline.grouping import anchors, concepts
from gistline.grouping.base import Group
from gistline.index import grammar, terms
from gistline.index.core import Index
from gistline.index.phrases import NAME_SHARE, Phrases, Term
from gistline.index.units import Units, paragraphs
from gistline.options import Choices
from gistline.support.arrays import Ints

_MOST_TERMS = 5000
_MOST_ALONE = 40
_TERMS_A_PARAGRAPH, _TERMS_A_ROOT_PARAGRAPH = 0.8, 12
_FEWEST_KEPT, _MOST_KEPT = 20, 500
_VERB = 0.6


def key_issues(index: Index, units: Units, options: Choices) -> list[Group]:
    """The issues of some documents, in the order of their seeds."""
    found = _term_groups(index.phrases, paragraphs(units), options) or [[terms.opening(index, units.bounds.item(0, 0))]]
    return [Group(tuple(each), anchors.documents(index, units, each, options.get("position"))) for each in found]


def _term_groups(phrases: Phrases, units: Units, options: Choices) -> list[list[Term]]:
    counts = phrases.matrix(units.of, len(units))
    frequency = np.diff(counts.indptr) * ~phrases.fragments
    ranked = np.lexsort((-phrases.counts, -frequency))[: min(np.count_nonzero(frequency), _MOST_TERMS)]
    if least := options.get("min_frequency"):
        ranked = ranked[frequency[ranked] >= least]
        if not len(ranked):
            raise OptionError(f"No term is in {least} paragraphs or more; lower min_frequency, or leave it out.")
    else:
        wanted = min(_TERMS_A_PARAGRAPH * len(units), _TERMS_A_ROOT_PARAGRAPH * len(units) ** 0.5)
        ranked = _without_verbs(phrases, ranked)[: int(np.clip(wanted, _FEWEST_KEPT, _MOST_KEPT))]
        ranked = ranked[frequency[ranked] >= min(2, frequency.max(initial=0))]
    weight = options.get("min_weight")
    weights = concepts.cluster_weights(
        counts[:, ranked], phrases.sizes[ranked], concepts.MIN_WEIGHT if weight is None else weight
    )
    net = options.get("net_threshold") or concepts.NET_THRESHOLD, options.get("net_slope") or concepts.NET_SLOPE
    groups = concepts.classify(weights, options.get("max_terms") or concepts.MAX_TERMS, *net)
    # A rare term that is tied to no other is no issue.
    groups = (group for group in groups if least or len(group) > 1 or group[0] < _MOST_ALONE)
    return [terms.unrepeated([phrases.term(phrase) for phrase in ranked[group].tolist()]) for group in groups]


def _without_verbs(phrases: Phrases, numbers: Ints) -> Ints:
    """The thesis stops pure verbs, and no list holds them all."""
    verb = grammar.word_classes(phrases.corpus, phrases.tokens[phrases.bounds[numbers]])[1]
    kept = (phrases.sizes[numbers] > 1) | (phrases.capitalised[numbers] > NAME_SHARE) | (verb < _VERB)
    return numbers[kept] if kept.any() else numbers
