"""Inverse document frequency (IDF), smoothed by how common each word is in ordinary text."""

import numpy as np

from gistline.index.phrases import Phrases
from gistline.support.arrays import Floats, Ints
from gistline.text import flags, lexicon
from gistline.text.corpus import Corpus

_RANKED = ("en", "zh")  # the languages whose common words the vocabulary covers well
_BACKGROUND = 1500  # articles that the vocabulary's ranks count for
_GUESSED_BACKGROUND = 300  # articles that a guess from a word's length counts for


def background(phrases: Phrases) -> tuple[Floats, Floats]:
    """For each word, roughly the share of all articles that use it, and how many articles that knowledge is worth.

    It goes by the word's frequency rank, or in other languages by Zipf's observation that short words are common.
    """
    corpus = phrases.corpus
    first = corpus.first_tokens
    ranked = np.array([code in _RANKED for code in corpus.languages])
    ranked = ranked[corpus.sentence_documents[corpus.token_sentences[first]]]
    unspaced = corpus.flags[first] & flags.UNSPACED != 0
    letters = (corpus.token_ends[first] - corpus.token_starts[first]) * np.where(unspaced, 3, 1)
    guessed = 0.1 * 0.8 ** (letters.clip(0, 16) - 4.0) * (1 - 0.9 * phrases.capitalised[: phrases.word_count])
    listed = 0.3 * np.exp(-corpus.ranks / 2500) * (corpus.ranks < len(lexicon.vocabulary()))
    shares = np.where(ranked, listed, np.maximum(listed, guessed))
    return shares, np.where(ranked, _BACKGROUND, _GUESSED_BACKGROUND)


def chance_cosine(corpus: Corpus) -> float:
    """The most that the cosine of unrelated articles should come to. It is higher where common words are guessed."""
    return 0.02 + 0.04 * sum(code not in _RANKED for code in corpus.languages) / len(corpus.languages)


def idf(phrases: Phrases, frequency: Ints, count: int) -> Floats:
    """Each word's inverse document frequency among `count` units, as if ordinary articles lay beside them."""
    shares, articles = background(phrases)
    return np.log((count + articles + 1) / (np.maximum(frequency, 1) + articles * shares))
