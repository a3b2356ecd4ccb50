"""How the judge's verdicts change what the sentences of a long or structured English source are worth."""

from typing import NamedTuple

import numpy as np

from gistline.summarizing.methods.auto.judge import Verdicts
from gistline.summarizing.methods.auto.long_sources import documents_of, is_structured
from gistline.support.arrays import Floats
from gistline.text.corpus import Corpus

FURNITURE = (0.3, 0.6)
"""Between these chances of being furniture, a sentence goes from keeping all its worth to keeping none."""
_KEPT_FOR_QUERY = 0.02
"""What furniture keeps under a query, which may ask for it."""
COMPRESSION = (22, 80)
"""Between these ratios of a source's length to its summary's, the judge goes from lenient to strict.

The shorter the summary, the more sentences there are to choose from, and the less its quotes explain each other.
"""
SECTIONED_STRICTNESS = 0.5
"""The least for a source that marks headings. Its quotes come from different sections, so each must stand alone."""
_FEW_WORDS = 50
"""In a longer summary, which quotes each section more fully, that least is this number over its words."""
CLARITY = (0.15, 1.5)
"""The power of the chance that a sentence is informative, when the judge is lenient and when it is strict."""
IMPORTANCE = 0.4
"""The power of the chance that it is a key sentence, when the judge is strict."""
FULL_SENTENCE = 15
"""In words. A strict judge discounts a shorter sentence in proportion, since it seldom says enough alone."""
EXPOSITORY = (0.3, 0.4)
"""Between these shares of informative sentences, a source that marks no headings comes to be judged for clarity.

Below them are speech, fiction and reviews, where few sentences stand alone, and those are not the ones that matter.
"""
SECTIONED = (0.003, 0.005)
"""So it does between these rates of guessed headings a token, which manuals pass and stories do not."""
NORMATIVE = (0.07, 0.095)
"""Between these shares of rules among its sentences, a source comes to be a standard, a policy or a contract."""
OBLIGATION = (0.75, 2)
"""There, the power of the chance that a sentence is a rule, when the judge is lenient and when it is strict."""
_KEY_AS_RULE = 0.5
"""What a key sentence, such as one on the scope, counts for there beside a rule."""


class Judgement(NamedTuple):
    """How a source's sentences are to be chosen."""

    factors: Floats
    """For each sentence."""
    strictness: float
    """From 0 to 1."""


def is_english(corpus: Corpus, span: slice) -> bool:
    """Whether most of a source's documents are."""
    languages = corpus.languages[documents_of(corpus, span)]
    return 2 * languages.count("en") > len(languages)


def apply(verdicts: Verdicts, corpus: Corpus, span: slice, words: float | None) -> Judgement:
    """What the verdicts on a source mean for a summary of so many `words`.

    Under a query, `words` is None: the reader has said what matters, so the judge is lenient.
    """
    lengths = corpus.lengths[span] * ~corpus.noise[span]
    total = max(lengths.sum(), 1)
    strictness = float(np.interp(np.log(total / words), np.log(COMPRESSION), (0, 1))) if words else 0.0
    normative = np.interp((verdicts.rule * lengths).sum() / total, NORMATIVE, (0, 1)) if words else 0
    expository = max(np.interp((verdicts.informative * lengths).sum() / total, EXPOSITORY, (0, 1)), normative)
    if corpus.outline:
        headings = sum(span.start <= section.heading < span.stop for section in corpus.outline.sections)
        expository = max(expository, np.interp(headings / corpus.lengths[span].sum(), SECTIONED, (0, 1)))
    if words and is_structured(corpus, span):
        strictness, expository = max(strictness, min(SECTIONED_STRICTNESS, _FEW_WORDS / words)), 1
    strictness *= float(expository)
    clarity = np.interp(strictness, (0, 1), CLARITY) * (expository if words else 1)
    factors = np.interp(verdicts.furniture, FURNITURE, (1, 0 if words else _KEPT_FOR_QUERY))
    factors *= verdicts.informative**clarity * verdicts.key ** (IMPORTANCE * strictness)
    factors *= np.minimum(corpus.words[span] / FULL_SENTENCE, 1) ** strictness
    if normative:
        chances = np.maximum(verdicts.rule, _KEY_AS_RULE * verdicts.key)
        factors *= chances ** (normative * np.interp(strictness, (0, 1), OBLIGATION))
    # Sentences in other languages cannot be judged, so they get the usual factor.
    if len(corpus.distinct_languages) > 1:
        foreign = (np.array(corpus.languages) != "en")[corpus.sentence_documents[span]]
        factors[foreign] = np.median(factors[~foreign]) if not foreign.all() else 1
    return Judgement(factors, strictness)
