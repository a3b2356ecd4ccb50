"""Finding a list of words and phrases in a corpus, by their stems."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from gistline.support.arrays import Mask
from gistline.text.corpus import Corpus
from gistline.text.flags import UNSPACED
from gistline.text.scripts import quarter_words


def of_terms(corpus: Corpus, text: str) -> Mask:
    """Whether each token is a form of some word of a text."""
    # The spare last place takes the -1 of an absent word.
    listed = np.zeros(len(corpus.first_tokens) + 1, np.bool_)
    for reading in corpus.terms_of(text) if text else ():
        listed[reading] = True
    return listed[corpus.terms]


def mentions(corpus: Corpus, entries: Collection[str]) -> Mask:
    """Whether each token is one of the words, or part of one of the phrases."""
    words, phrases, unspaced = _sorted_out(tuple(entries))
    found, terms = of_terms(corpus, words), corpus.terms
    if unspaced and (corpus.marks & UNSPACED).any():
        phrases += tuple(entry for entry in unspaced if entry in corpus.text or not entry.isalpha())
    for phrase in (reading for entry in phrases for reading in corpus.terms_of(entry)):
        if phrase and -1 not in phrase:
            starts = (terms[: max(len(terms) - len(phrase) + 1, 0)] == phrase[0]).nonzero()[0]
            runs = starts[:, None] + np.arange(len(phrase))
            whole = corpus.token_sentences[starts] == corpus.token_sentences[runs[:, -1]]
            found[runs[whole & (terms[runs] == phrase).all(axis=1)]] = True
    return found


@lru_cache(16)
def _sorted_out(entries: tuple[str, ...]) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """The single words as one text, the phrases, and the entries in unspaced scripts, which may be either."""
    spaced = [entry for entry in entries if not quarter_words(entry)]
    return (
        " ".join(filter(str.isalnum, spaced)),
        tuple(entry for entry in spaced if not entry.isalnum()),
        tuple(filter(quarter_words, entries)),
    )
