"""Keyness: how well each word near an issue's terms stands for the issue."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.budgets.sharing import QUOTED_ISSUES
from gistline.describing.labels.candidates import Anchors, Context
from gistline.grouping.base import Group, Grouping
from gistline.index.core import Index
from gistline.index.phrases import tokens_of
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import flags

_ARTICLES_READ = 8  # of a story, the best; more would add time and no better label
_PASSAGES_READ = 60  # the same for a section or a sub-theme
_TERMS_READ = 6  # of an issue, the best
_USES_READ = 48  # occurrences of those terms, evenly spaced
_USES_OF_UNQUOTED = 16  # the same for an issue that is only listed
_RANK_DECAY = 0.9  # each term counts for at most this much of the one before
_WEIGHT_POWER = 0.5  # of a term's weight, so that the first term does not decide alone
_LENGTH_POWER = 0.4  # of a term's length, by which its weight is divided for each of its words
_LEAD_TOKENS = 35  # at the start of an article, which say what it is about
_LEAD_WEIGHT = 1.2  # what a word gains if all the leads have it
_LEAD_PRIOR = 0.5  # so that two leads that agree count for less than eight that do
_LEAST_AGREEMENT = 0.25  # the share of leads under which a word gains nothing


class Keyness(NamedTuple):
    words: Context
    values: Floats
    """What each word is worth to its issue's label."""


def sample(grouping: Grouping, group: Group) -> Ints:
    """The members that are read: the best."""
    return group.units[: _PASSAGES_READ if grouping.in_passages else _ARTICLES_READ]


def of_articles(index: Index, grouping: Grouping, groups: Sequence[Group]) -> Keyness:
    """The words round each issue's terms. One is worth its term's weight, and in a story more if the leads share it."""
    corpus, count = index.corpus, len(index.corpus.first_tokens)
    found, values = [], defaultdict[int, float](float)
    for issue, group in enumerate(groups):
        read, terms = grouping.units.mask(sample(grouping, group)), group.terms[:_TERMS_READ]
        most = _USES_READ if issue < QUOTED_ISSUES else _USES_OF_UNQUOTED
        own = _within(grouping, read, tokens_of(terms))
        found.append(own[:: len(own) // most + 1])
        weight, best = 1 / _RANK_DECAY, max(term.weight for term in terms)
        for term in terms:
            weight = min(weight * _RANK_DECAY, (term.weight / best) ** _WEIGHT_POWER)
            for word in index.phrases.words_of(term) if len(term.tokens) else ():
                values.setdefault(issue * count + word, weight / term.size**_LENGTH_POWER)
    tokens, issues = _flat(found)
    if grouping.kind == "stories":
        shared, owners, agreement = _shared_by_leads(index, grouping, groups)
        tokens, issues = np.append(tokens, shared), np.append(issues, owners)
        for key, value in dict(zip((owners * count + corpus.terms[shared]).tolist(), agreement, strict=True)).items():
            values[key] += _LEAD_WEIGHT * value
    words = Context(index, _anchors(grouping, tokens, issues))
    keys, which = np.unique(words.issues * count + corpus.terms[words.heads], return_inverse=True)
    return Keyness(words, np.array([values.get(key, 0.0) for key in keys.tolist()])[which])


def _shared_by_leads(index: Index, grouping: Grouping, groups: Sequence[Group]) -> tuple[Ints, Ints, Floats]:
    """The tokens of the words that many of a story's articles open with, their stories, and how many do, up to 1."""
    corpus, count = index.corpus, len(index.corpus.first_tokens)
    members, issues = _flat([sample(grouping, group) for group in groups])
    starts, ends = corpus.sentence_bounds[grouping.units.bounds[members]].T
    ends = np.minimum(ends, starts + _LEAD_TOKENS)
    tokens, readers = ranges(starts, ends), np.arange(len(members)).repeat(ends - starts)
    content = corpus.flags[tokens] & (flags.WIDE_STOP | flags.NUMBER) == 0
    tokens, readers = tokens[content], readers[content]
    keys, which = np.unique(issues[readers] * count + corpus.terms[tokens], return_inverse=True)
    holders = np.bincount(np.unique(which * len(members) + readers) // len(members), minlength=len(keys))
    agreement = ((holders - 1) / (np.bincount(issues)[keys // count] - _LEAD_PRIOR))[which]
    kept = agreement >= _LEAST_AGREEMENT
    return tokens[kept], issues[readers[kept]], agreement[kept]


def _within(grouping: Grouping, units: Mask, tokens: Ints) -> Ints:
    return tokens[units[grouping.units.of[grouping.units.corpus.token_sentences[tokens]]]]


def _flat(lists: Sequence[Ints]) -> tuple[Ints, Ints]:
    """The numbers of some lists, and the list that each is from."""
    return np.concatenate(lists), np.arange(len(lists)).repeat([len(each) for each in lists])


def _anchors(grouping: Grouping, tokens: Ints, issues: Ints) -> Anchors:
    return Anchors(tokens, issues, grouping.units.of[grouping.units.corpus.token_sentences[tokens]])
