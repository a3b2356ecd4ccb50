"""The measures of Tang (2001, chapter 7): key phrases matched by stems, compression ratio and information loss."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from gistline.document import Source
from gistline.errors import InputError
from gistline.evaluation.scores import Score
from gistline.evaluation.tokens import language_of, words
from gistline.reading.sources import documents_of
from gistline.summarizing.methods.mentions import mentions, of_terms
from gistline.text import flags, layout, lexicon
from gistline.text.corpus import Corpus
from gistline.text.languages import code_of
from gistline.text.scripts import count_words
from gistline.text.words import profile

_NO_WORDS = "The source holds no words; give it some text."


def keyphrase_score(
    found: Iterable[str], wanted: Iterable[str | Sequence[str]], *, language: str | None = None
) -> Score:
    """Phrases match if they are the same sequence of stems. A wanted phrase may be a list of its spellings."""
    groups = [[phrase] if isinstance(phrase, str) else phrase for phrase in wanted]
    code = code_of(language) if language else language_of([text for group in groups for text in group])

    def stems(phrase: str) -> tuple[str, ...]:
        with lexicon.LOCK:
            return tuple(profile(code).stems(words(phrase)))

    unclaimed = set(map(stems, found))
    offered = len(unclaimed)
    distinct = dict.fromkeys(frozenset(map(stems, group)) for group in groups)
    # A phrase counts for one wanted phrase at most, so those with the fewest spellings choose first.
    for spellings in sorted(distinct, key=len):
        if shared := spellings & unclaimed:
            unclaimed.remove(min(shared))
    return Score.of(offered - len(unclaimed), offered, len(distinct))


def compression_ratio(summary: str, source: Source) -> float:
    """The summary's words over the source's."""
    total = sum(count_words(document.text) for document in documents_of(source))
    if not total:
        raise InputError(_NO_WORDS)
    return count_words(summary) / total


def information_loss(terms: str | Collection[str], source: Source, *, language: str | None = None) -> float:
    """The share of the paragraphs, titles aside, that hold none of the terms. Those of a text are its content words."""
    documents = documents_of(source)
    if not documents:
        raise InputError(_NO_WORDS)
    return loss_in(Corpus(documents, {"language": language}), terms)


def loss_in(corpus: Corpus, terms: str | Collection[str]) -> float:
    """The information loss in a source that is already analysed."""
    firsts = corpus.paragraph_bounds[:-1]
    shown = np.logical_or.reduceat(corpus.kinds != layout.HIDDEN, firsts)
    if not shown.any():
        raise InputError(_NO_WORDS)
    if isinstance(terms, str):
        held = of_terms(corpus, terms) & (corpus.flags & flags.WIDE_STOP == 0)
    else:
        held = mentions(corpus, terms)
    reached = np.logical_or.reduceat(held, corpus.sentence_bounds[firsts])
    return 1 - float(reached[shown].mean())
