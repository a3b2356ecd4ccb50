"""The sub-themes of one story or one long report: specific terms whose passages have other words in common."""

from functools import partial

import numpy as np

from gistline.grouping.base import Group
from gistline.grouping.cover import Vocabulary, cover
from gistline.index import grammar, terms
from gistline.index.core import Index
from gistline.index.phrases import NAME_SHARE, Term
from gistline.index.units import Units
from gistline.support.arrays import Floats, Mask
from gistline.text import flags, layout

_FEWEST_THEMES = 3  # that are sought, however short the text
_MOST_THEMES = 15  # as many as a briefing quotes
_MANY_PASSAGES = 60  # from which a sub-theme needs three of them, and not two
_LEAST_SHARE = 0.01  # of the passages, which a sub-theme must add to those covered
_RAREST_SHARE = 0.004  # of ordinary articles, which caps a word's IDF
_NOUN_PHRASE = 0.45  # the least score of `grammar.noun_phrase_scores` for a seed
_LEAST_COHESION = 0.1  # added to a term's cohesion, so that a short text still has seeds
_COHESION_POWER = 0.35  # so that cohesion does not outweigh coverage
_CHANCE_MEETINGS = 1.5  # passages that two words may share by chance, beyond the expected number
_SUBJECT_SHARE = 0.22  # of the prose; what more of it mentions is the subject itself
_TAG_TOKENS = 3  # at the start of a paragraph, where a dateline or a speaker's name stands
_FULLER_SHARE = 0.25  # of a seed's passages, from which a longer phrase leads
_ALWAYS_SHARE = 0.75  # from which the seed itself is left out


def subthemes(index: Index, units: Units, asked: Mask | None) -> list[Group]:
    """The sub-themes of some passages, the longest first. `asked` marks those that hold a word of the query."""
    vocabulary, count = Vocabulary(index, units), len(units)
    least = max(2 + (count > _MANY_PASSAGES), _LEAST_SHARE * count)
    most = int(np.clip(count**0.5, _FEWEST_THEMES, _MOST_THEMES))
    seed_terms = partial(_seed_terms, vocabulary)
    groups = cover(vocabulary, _seed_weights(vocabulary), seed_terms, least=least, most=most, asked=asked)
    return sorted(groups, key=lambda group: -units.prose_words[group.units].sum())


def _seed_weights(vocabulary: Vocabulary) -> Floats:
    """How fit each phrase is to start a sub-theme."""
    capitalised, several = vocabulary.index.phrases.capitalised[vocabulary.numbers], vocabulary.sizes > 1
    idf = -np.log(vocabulary.commonness + _RAREST_SHARE)
    weights = (np.maximum(idf[vocabulary.first_words], idf[vocabulary.last_words]) + several) * (1 + several)
    weights *= (1 - capitalised / 2) * vocabulary.noun_phrase * (vocabulary.noun_phrase > _NOUN_PHRASE)
    weights *= (_cohesion(vocabulary) + _LEAST_COHESION) ** _COHESION_POWER * _prominence(vocabulary)
    # What most passages mention is the subject itself, and a name of it no less so in full.
    lengths = vocabulary.units.prose_words
    subject = (lengths @ vocabulary.matrix > _SUBJECT_SHARE * lengths.sum()) & (vocabulary.frequency > 3)
    names = (subject & (capitalised > NAME_SHARE)).nonzero()[0]
    named = np.isin(vocabulary.last_words, vocabulary.numbers[names])
    for name in names:
        named |= [terms.alike(vocabulary.spelled[name], text) for text in vocabulary.spelled]
    short = np.array([len(text) < 3 and text.isascii() for text in vocabulary.spelled], bool)
    vague = vocabulary.vague() & ~several
    return np.asarray(weights * ~(subject | named | vague | (short & (capitalised < NAME_SHARE))))


def _cohesion(vocabulary: Vocabulary) -> Floats:
    """How far each phrase's passages share other words, beyond chance."""
    frequency, matrix = vocabulary.frequency, vocabulary.matrix
    partners = ((vocabulary.sizes == 1) & (frequency > 2)).nonzero()[0]
    together = (matrix.T @ matrix[:, partners]).tocoo()
    row, column = together.row, partners[together.col]
    product = frequency[row].astype(np.float64) * frequency[column]
    excess = (together.data - _CHANCE_MEETINGS - product / len(vocabulary.units)).clip(0) ** 2 / product
    partner = vocabulary.numbers[column]
    apart = (vocabulary.first_words[row] != partner) & (vocabulary.last_words[row] != partner)
    return np.bincount(row, excess * apart, len(frequency)).astype(np.float64, copy=False)


def _prominence(vocabulary: Vocabulary) -> Floats:
    """More for a phrase that headings use, and little for one seen mostly in them, datelines or speakers' names."""
    phrases, corpus = vocabulary.index.phrases, vocabulary.index.corpus
    heading = corpus.kinds[phrases.sentences] >= layout.HEADING
    opening = phrases.tokens - corpus.sentence_bounds[phrases.sentences] < _TAG_TOKENS
    opening &= corpus.opens_paragraph[phrases.sentences]
    colons = corpus.gaps & flags.COLON != 0
    before_colon = (colons | np.roll(colons, -1) | np.roll(colons, -2))[phrases.tokens + 1]
    tag = (corpus.flags[phrases.tokens] & flags.UPPER != 0) | before_colon
    headed = np.bincount(phrases.numbers, heading, len(phrases.counts))[vocabulary.numbers]
    plain = np.bincount(phrases.numbers, ~heading & ~(opening & tag), len(phrases.counts))[vocabulary.numbers]
    return np.asarray((1 + np.minimum(headed, 2) / 2) * np.minimum(plain / vocabulary.frequency, 1) ** 2)


def _seed_terms(vocabulary: Vocabulary, column: int) -> list[Term]:
    """The phrase or name that the seed often stands in, and the seed too unless it nearly always does."""
    phrases = vocabulary.index.phrases
    seed = phrases.term(vocabulary.numbers[column])
    term = vocabulary.fuller(seed, _FULLER_SHARE, vocabulary.frequency > 0)
    if term.size == 1 and term.text.islower():
        term = term._replace(text=grammar.as_noun(phrases.corpus, term.tokens).lower())
    term = terms.completed(phrases, term, term.tokens)
    return [term] if len(term.tokens) >= _ALWAYS_SHARE * len(seed.tokens) else [term, seed]
