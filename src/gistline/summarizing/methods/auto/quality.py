"""How the judge's verdicts change what the sentences of a long or structured English source are worth."""

import numpy as np

from gistline.summarizing.methods.auto.judge import Judge, Verdicts
from gistline.support.arrays import Floats
from gistline.text import layout
from gistline.text.corpus import Corpus

LONG_DOCUMENT = 1000
"""In tokens. A shorter text without sections has little furniture, and judging it would take a fifth more time."""
FEWEST_HEADINGS = 2
"""Documents that average more headings than this are structured, however short they are."""
FURNITURE = (0.3, 0.6)
"""Between these chances of being furniture, a sentence goes from keeping all its worth to keeping _LEAST_KEPT."""
_LEAST_KEPT = 0.02
"""Above 0, so that a source of nothing but furniture still has a best sentence."""
CLARITY = 1.0
"""The power of the chance that a sentence is informative, in a brief summary."""
LEAST_CLARITY = 0.25
"""The same in a long summary, whose sentences explain each other; under a query; and in speech or fiction."""
EXPOSITORY = (0.2, 0.35)
"""Between these shares of informative sentences, a source comes to be one whose sentences can be read alone."""
NORMATIVE = (0.07, 0.14)
"""Between these shares of rules among its sentences, a source comes to be a standard, a policy or a contract."""


def is_long_or_structured(corpus: Corpus, span: slice) -> bool:
    """Whether a source's usual word is in a long document, or its documents have sections."""
    low, high = _documents_of(corpus, span)
    if corpus.sentence_bounds.item(span.stop) - corpus.sentence_bounds.item(span.start) >= LONG_DOCUMENT:
        sizes = np.diff(corpus.sentence_bounds[corpus.document_bounds[low : high + 1]]).astype(np.int64)
        if sizes.dot(sizes) >= LONG_DOCUMENT * sizes.sum():
            return True
    headings = np.count_nonzero(corpus.kinds[span] == layout.HEADING) if corpus.outline else 0
    return bool(headings > FEWEST_HEADINGS * (high - low))


def is_english(corpus: Corpus, span: slice) -> bool:
    """Whether most of a source's documents are."""
    low, high = _documents_of(corpus, span)
    return 2 * corpus.languages[low:high].count("en") > high - low


def _documents_of(corpus: Corpus, span: slice) -> tuple[int, int]:
    return corpus.sentence_documents.item(span.start), corpus.sentence_documents.item(span.stop - 1) + 1


def factors_of(corpus: Corpus, span: slice, judge: Judge, brevity: float) -> Floats:
    """A factor for each sentence of a source. `brevity` is 1 for a brief summary, and nears 0 for a long one."""
    verdicts = judge.verdicts(corpus, span)
    factors = _by_verdicts(verdicts, corpus.lengths[span] * ~corpus.noise[span], brevity)
    # Sentences in other languages cannot be judged, so they get the usual factor.
    documents = corpus.sentence_documents[span]
    if len(corpus.distinct_languages) > 1:
        foreign = (np.array(corpus.languages) != "en")[documents]
        factors[foreign] = np.median(factors[~foreign]) if not foreign.all() else 1
    return factors


def _by_verdicts(verdicts: Verdicts, weights: Floats, brevity: float) -> Floats:
    """`weights` says how much each sentence counts towards what kind of source this is."""
    total = max(weights.sum(), 1)
    expository = np.interp((verdicts.informative * weights).sum() / total, EXPOSITORY, (0, 1))
    normative = np.interp((verdicts.rule * weights).sum() / total, NORMATIVE, (0, 1))
    factors: Floats = np.interp(verdicts.furniture, FURNITURE, (1, _LEAST_KEPT))
    factors *= verdicts.informative ** (LEAST_CLARITY + (CLARITY - LEAST_CLARITY) * expository * brevity)
    if normative:
        factors *= np.maximum(verdicts.rule, verdicts.key) ** (normative * brevity**0.5)
    return factors
