"""Part-of-speech patterns: how well a run of words reads as a label."""

from collections.abc import Mapping

import numpy as np

from gistline.describing.labels.candidates import Context, LabelCandidates
from gistline.index import grammar
from gistline.phrases import usage
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags

Patterns = Mapping[str, float]
"""Sequences of the classes below, each with how well it reads."""

_CLOSED = {
    "of": "of",
    "link": "for in on at to with from",
    "and": "and",
    "the": "a an the my your our their",
}
"""English function words. Those of other languages are all links."""
_CLASSES = (*grammar.PARTS, "name", "modifier", *_CLOSED)
_COLUMN = {name: column for column, name in enumerate(_CLASSES)}
_GERUND_AS_NOUN = 0.7  # how well a word such as "flooding" serves as a noun
_GERUND_AS_MODIFIER = 0.4  # and before one
_GENERAL_WORD = 0.6  # what is left of a word on the long stop list, such as "thing" or "former", as a noun or modifier
_UNGRAMMATICAL = 0.01  # the score of a candidate that fits no pattern

THINGS: Patterns = {
    "noun": 0.7,
    "modifier noun": 1,
    "modifier modifier noun": 0.9,
    "modifier modifier modifier noun": 0.6,
    "modifier modifier modifier modifier noun": 0.4,
    "noun of noun": 0.9,
    "noun of the noun": 0.6,
    "noun of modifier noun": 0.7,
    "modifier noun of noun": 0.7,
    "noun link noun": 0.5,
    "noun link modifier noun": 0.45,
    "noun and noun": 0.5,
}
_ANY_LANGUAGE: Patterns = {
    "modifier noun": 0.9,
    "noun adjective": 0.7,
    "modifier modifier noun": 0.6,
    "noun modifier adjective": 0.5,
    "noun link noun": 0.8,
    "noun link link noun": 0.55,
    "noun link noun modifier": 0.5,
}


def pattern_scores(candidates: LabelCandidates, chosen: Ints, english: Patterns) -> Floats:
    """How well each of some candidates reads, from 0 to 1."""
    words, sizes = candidates.words, candidates.sizes[chosen]
    # A candidate is judged by one of its occurrences, where a capital may be a stray one.
    named = words.named[candidates.places[chosen]] & candidates.named[chosen]
    keys, which = np.unique(candidates.places[chosen] * 2 + named, return_inverse=True)
    places, named = keys // 2, keys % 2 == 1
    in_english = grammar.languages_of(words.index.corpus, words.first[places]) == "en"
    classes, scores = _classes(words, places, in_english, named), np.full(len(chosen), _UNGRAMMATICAL)
    lone = {name: english[name] for name in ("noun", "name") if name in english}
    others = {**lone, **_ANY_LANGUAGE}
    for patterns, spoken in ((english, in_english), (others, ~in_english)):
        for pattern, worth in patterns.items() if spoken.any() else ():
            columns = [_COLUMN[name] for name in pattern.split()]
            rows = ((sizes == len(columns)) & spoken[which[:, 0]]).nonzero()[0]
            fit = worth * classes[which[rows, : len(columns)], columns].prod(axis=1)
            scores[rows] = np.maximum(scores[rows], fit)
    return scores


def _classes(words: Context, places: Ints, in_english: Mask, named: Mask) -> Floats:
    """How well each word fits each of _CLASSES."""
    corpus, heads = words.index.corpus, words.heads[places]
    stop, negation = words.stop[places], words.negation[places]
    # One look at each form of a word is enough.
    _, examples, which = np.unique(
        words.forms[places] * 2 + words.capital[places], return_index=True, return_inverse=True
    )
    parts = grammar.parts_of_speech(corpus, heads[examples])[which]
    parts[named] = np.eye(len(grammar.PARTS))[0]
    parts[stop | negation] = 0
    noun, adjective, _, participle, gerund, _ = parts.T
    classes = np.zeros((len(places), len(_CLASSES)))
    # The square root favours a reading that is possible, though not the commonest, as "charge" is for a noun.
    classes[:, : len(grammar.PARTS)] = np.sqrt(parts)
    general = np.where(corpus.flags[heads] & flags.WIDE_STOP, _GENERAL_WORD, 1)
    possessive = heads != words.last[places]
    classes[:, _COLUMN["noun"]] = np.sqrt(noun + _GERUND_AS_NOUN**2 * gerund) * general
    classes[:, _COLUMN["modifier"]] = np.sqrt(noun + adjective + participle + _GERUND_AS_MODIFIER * gerund) * general
    classes[:, _COLUMN["name"]] = named
    ending = np.array(usage.spellings(corpus, words.last[places[examples]]), np.str_)[which]
    classes[possessive & (ending == "s")] *= np.arange(len(_CLASSES)) == _COLUMN["modifier"]
    alone = words.first[places] == words.last[places]
    for name, listed in _CLOSED.items():
        classes[:, _COLUMN[name]] = in_english & alone & np.isin(ending, listed.split())
    classes[:, _COLUMN["link"]] += ~in_english & stop & ~negation
    return classes
