"""Sentences that would only fill an answer's budget."""

from functools import cached_property

import numpy as np

from gistline.index.scoring import Scorer
from gistline.index.structure import ITEM, PROSE
from gistline.summarizing.methods.auto import judge
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags

FEWEST_WORDS = 3
"""Prose of fewer words, such as "Abstract", is a fragment."""
FEWEST_UNENDED = 7
"""So is prose of fewer words than this with no closing mark, such as an unmarked heading or a line of an address."""
MOST_FURNITURE = 0.5
"""A sentence is padding if the judge finds it likelier than this to be there for form."""
LEAST_INFORMATIVE = 0.05
"""Or less likely than this to tell a reader anything alone."""
MOST_FURNITURE_IF_UNCLEAR = 0.25
"""Such a sentence gets less benefit of the doubt."""


class Padding:
    """What tells padding in one corpus: a sentence's shape, and in English the fitted judge of sentences."""

    def __init__(self, scorer: Scorer) -> None:
        self._corpus, self._roles = scorer.corpus, scorer.structure.roles

    def fragments(self, sentences: Ints) -> Mask:
        """Whether each of some sentences is too little to be one."""
        corpus = self._corpus
        is_ended = corpus.gaps[corpus.sentence_bounds[sentences + 1]] & (flags.TERMINAL | flags.COLON) != 0
        is_short = corpus.lengths[sentences] < np.where(is_ended, FEWEST_WORDS, FEWEST_UNENDED)
        fragments: Mask = is_short & (self._roles[sentences] <= ITEM)
        return fragments

    def says_nothing(self, index: int, is_supported: bool) -> bool:
        """Whether a sentence is a greeting, a cross-reference or the like. A lead-in is worth what follows it.

        One that is merely unclear alone may stay if it `is_supported`: by the sentence before it, or by its chance.
        """
        corpus = self._corpus
        is_english = corpus.languages[corpus.sentence_documents.item(index)] == "en"
        if not is_english or self._roles.item(index) not in (PROSE, ITEM) or corpus.sentence_text(index).endswith(":"):
            return False
        evidence = judge.evidence_of(corpus, slice(index, index + 1), self._centralities)
        verdicts = judge.Verdicts.of(judge.shipped().logits(evidence))
        if verdicts.informative.item() >= LEAST_INFORMATIVE:
            return verdicts.furniture.item() > MOST_FURNITURE
        return not is_supported or verdicts.furniture.item() > MOST_FURNITURE_IF_UNCLEAR

    @cached_property
    def _centralities(self) -> Floats:
        return judge.centralities_of(self._corpus, slice(0, len(self._corpus)))
