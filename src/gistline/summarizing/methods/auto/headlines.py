"""The headline facts of a source: its figures, its sums of money and its decisions.

They are favoured only as far as the source is about them, and figures only in a brief summary. A long report mentions
many sums and a few votes, and a page that took all those first would tell of nothing else.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from gistline.summarizing.methods.auto.emphasis import Emphasis
from gistline.summarizing.methods.auto.weighing import Worth
from gistline.text import flags, gaps
from gistline.text.corpus import Corpus

FIGURE = 2.0
"""The factor for a sentence that states an amount in a document's own summary or conclusion."""
MONEY = 2.5
"""In a document that is about money, the factor for a sentence that states a sum."""
ABOUT_MONEY = (0.05, 0.12)
"""Between these shares of sentences with a sum, a document comes to be about money."""
_FEWEST_SUMS = 8
"""A short text reaches those shares by chance."""
DECISION = 4.0
"""In minutes, the factor for a sentence that records a decision."""
MINUTES = (0.01, 0.03)
"""Between these shares of sentences that record a decision, a source comes to be minutes."""
_CURRENCY = re.compile(f"[{gaps.CURRENCIES}]")


def favour_figures(corpus: Corpus, span: slice, worth: Worth, brevity: float) -> None:
    """Raise the factors of one source's figures and sums. `brevity` is 1 for a brief summary, and less for a longer."""
    emphasis = worth.emphasis
    if figures := _within(emphasis.figures, span):
        emphasis.factors[figures] *= FIGURE**brevity
    amounts = (corpus.marks[span] & flags.AMOUNT).nonzero()[0]
    if len(amounts) < _FEWEST_SUMS or corpus.sentence_documents[span.start] != corpus.sentence_documents[span.stop - 1]:
        return
    sums = [each for each in (amounts + span.start).tolist() if _CURRENCY.search(corpus.sentence_text(each))]
    if len(sums) >= _FEWEST_SUMS:
        about_money = np.interp(len(sums) / (span.stop - span.start), ABOUT_MONEY, (0, 1))
        emphasis.factors[sums] *= MONEY ** (about_money * brevity**2)
        if brevity < 1:
            # The model learned from earnings calls to prize sums, so a long summary takes that advantage back.
            densities = worth.densities(corpus, span)
            advantage = densities[np.subtract(sums, span.start)].mean() / (densities.mean() + 1e-9)
            emphasis.factors[sums] /= max(advantage, 1) ** (1 - brevity)


def favour_decisions(span: slice, emphasis: Emphasis) -> bool:
    """Raise the factors of one source's decisions, and say whether it reads as minutes."""
    if not (decisions := _within(emphasis.decisions, span)):
        return False
    minutes = np.interp(len(decisions) / (span.stop - span.start), MINUTES, (0, 1))
    emphasis.factors[decisions] *= DECISION**minutes
    return bool(minutes)


def _within(sentences: Sequence[int], span: slice) -> list[int]:
    return list(sentences[bisect_left(sentences, span.start) : bisect_left(sentences, span.stop)])
