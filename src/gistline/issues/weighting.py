"""How much a word says about what a text is about."""

import numpy as np

from gistline.issues.index import Index, Term, tally
from gistline.issues.pile import Pile, Units
from gistline.text import flags, lexicon
from gistline.text.flags import Floats, Ints


def commonness(index: Index) -> Floats:
    """For each word, roughly the share of all articles that use it.

    English words go by their frequency rank. Other languages go by Zipf's observation that short words are common.
    """
    corpus = index.corpus
    first = corpus.first_tokens
    english = np.array([code == "en" for code in corpus.languages])
    english = english[corpus.sentence_documents[corpus.token_sentences[first]]]
    unspaced = corpus.flags[first] & flags.UNSPACED != 0
    letters = (corpus.token_ends[first] - corpus.token_starts[first]) * np.where(unspaced, 3, 1)
    guessed = 0.05 * 0.8 ** (letters.clip(0, 16) - 4.0) * (1 - 0.9 * index.capitalised[: index.word_count])
    listed = np.where(corpus.ranks < len(lexicon.vocabulary()), (1 + corpus.ranks / 150) ** -1.4, 0)
    return np.where(english & ~unspaced, listed, guessed)


def rarity(index: Index, frequency: Ints, count: int, background: float) -> Floats:
    """Each word's inverse document frequency among `count` units, as if `background` ordinary ones lay beside them."""
    seen = np.maximum(frequency, 1) + background * commonness(index)
    return np.log((count + background + 1) / seen).clip(0.05)


def relevance(pile: Pile, units: Units, terms: list[Term]) -> Floats:
    """How much each unit is about some terms: BM25 with slow saturation, so that a passing mention counts little."""
    counts = tally(terms, pile.corpus, units.of, len(units.documents))
    lengths = pile.words_in(units)
    rare = np.log1p(len(lengths) / np.maximum(np.diff(counts.indptr), 1))
    counts.data /= counts.data + (lengths[counts.indices] / 150).clip(0.3, 4)
    scores: Floats = counts @ rare
    return scores


def relevant(scores: Floats) -> Floats:
    """The scores, with those well below the best made 0."""
    return scores * (scores >= 0.4 * scores.max(initial=0))
