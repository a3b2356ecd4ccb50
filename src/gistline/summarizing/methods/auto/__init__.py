"""The default method: cover the words and word pairs that a person's summary would most likely hold.

docs/quality.md describes it, and `training/summaries.py` fits its model.
"""

from collections.abc import Sequence
from typing import NamedTuple

from gistline.budgets.selection import Selection
from gistline.options import Options
from gistline.summarizing.methods.auto import headlines, judge, long_sources, model, quality
from gistline.summarizing.methods.auto.covering import Cover
from gistline.summarizing.methods.auto.query import Focus
from gistline.summarizing.methods.auto.weighing import Worth, weigh
from gistline.support.arrays import Floats
from gistline.text import layout
from gistline.text.corpus import Corpus

BRIEF_SUMMARY = 100
"""In words. A summary this short is for the headline facts, and a longer one should mirror its source more evenly."""


class Guidance(NamedTuple):
    """What steers the method, apart from the text."""

    fitted: model.Model | None = None
    """In place of the shipped model."""
    focus: Focus | None = None
    novelty: Floats | None = None
    """A factor for each term."""
    judging: judge.Judge | None = None
    """In place of the shipped judge."""


def sentence_scores(corpus: Corpus) -> Floats:
    """How well each sentence would serve in a summary of its source, word for word. Scores are above 0."""
    return Cover(corpus, weigh(corpus, model.shipped())).scores + 1e-9


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Fill one selection, with no query."""
    select_each(corpus, [selection], Guidance())


def select_each(corpus: Corpus, selections: Sequence[Selection], guidance: Guidance) -> None:
    """Fill a selection for each of a corpus's sources, weighing them all at once."""
    worth = weigh(corpus, guidance.fitted or model.shipped(), guidance.focus, guidance.novelty)
    strictnesses = [_adjust(corpus, selection, guidance, worth) for selection in selections]
    cover = Cover(corpus, worth, by_sentence=selections[0].by_sentence)
    for selection, strictness in zip(selections, strictnesses, strict=True):
        whole = selection.holds_all()
        if not whole:
            cover.fill(selection, strictness)
        # The rules of good reading give way when the input fits whole, or when they leave too little.
        if whole or not selection.scores or (selection.by_sentence and not selection.full):
            selection.take_best(cover.scores[selection.span])
        if whole or (selection.by_sentence and not selection.full):
            selection.allow(corpus.kinds[selection.span] < (layout.HIDDEN if whole else layout.HEADING))
            selection.take_best(cover.scores[selection.span])


def _adjust(corpus: Corpus, selection: Selection, guidance: Guidance, worth: Worth) -> float:
    """Apply the factors that depend on one source's kind and its summary's length. Returns how strict to be."""
    span, emphasis = selection.span, worth.emphasis
    words = None if guidance.focus else selection.budget.in_words()
    if words:
        headlines.favour_figures(corpus, span, worth, min(BRIEF_SUMMARY / words, 1))
    minutes = headlines.favour_decisions(span, emphasis)
    if long := long_sources.is_long(corpus, span):
        long_sources.favour_subject(corpus, span, worth)
    judged = long or minutes or long_sources.is_structured(corpus, span) or long_sources.may_be_normative(corpus, span)
    if not (judged and quality.is_english(corpus, span)):
        return 0
    verdicts = (guidance.judging or judge.shipped()).verdicts(corpus, span)
    factors, strictness = quality.apply(verdicts, corpus, span, words)
    emphasis.factors[span] *= factors
    return strictness
