"""Where an issue's members speak of it, and how well each word there stands for the issue."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistline.describing.wordings import Anchors, Words
from gistline.grouping.base import Group, Grouping
from gistline.index.arrays import ranges
from gistline.index.core import Index
from gistline.index.phrases import tokens_of
from gistline.text import exact, flags
from gistline.text.flags import Floats, Ints, Mask

_ROWS_READ, _ARTICLES_READ, _PASSAGES_READ = 250, 8, 60
_TERMS_READ, _USES_READ = 6, 80
_RANK_DECAY = 0.9  # each term counts for at most this much of the one before
_WEIGHT_POWER = 0.5
_LENGTH_POWER = 0.4  # of a term's length, by which its weight is divided for each of its words
_LEAD_TOKENS, _LEAD_WEIGHT = 35, 1.2
_LEAD_PRIOR = 0.5  # so that two leads that agree count for less than eight that do
_LEAST_AGREEMENT = 0.25
_WORDS_JUDGED = 40
_RELATED, _SYNONYM = 0.35, 0.7  # the cosines between which one word comes to stand for another
_PLAIN_IDF, _IDF_POWER = 4.0, 0.3
_LEAST_DISTINCTIVE = 0.3
_USUAL_NEGATION = 0.1  # the share of any rows that have one


def sample(grouping: Grouping, group: Group) -> Ints:
    """The places in `group.units` of the members that are read: the best, or of feedback an even spread."""
    places = np.arange(len(group.units))
    if grouping.kind == "feedback":
        return places[:: len(places) // _ROWS_READ + 1]
    return places[: _PASSAGES_READ if grouping.in_passages else _ARTICLES_READ]


def of_articles(index: Index, grouping: Grouping, groups: Sequence[Group]) -> tuple[Words, Floats]:
    """The words round each issue's terms. One is worth its term's weight, and in a story more if the leads share it."""
    corpus, count = index.corpus, len(index.corpus.first_tokens)
    found, values = [], defaultdict[int, float](float)
    for issue, group in enumerate(groups):
        read, terms = grouping.units.mask(group.units[sample(grouping, group)]), group.terms[:_TERMS_READ]
        own = [_within(grouping, read, term.tokens) for term in terms]
        step = sum(map(len, own)) // _USES_READ + 1
        found.append(np.concatenate([tokens[::step] for tokens in own]))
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
    words = Words(index, _anchors(grouping, tokens, issues))
    keys, which = np.unique(words.issues * count + corpus.terms[words.heads], return_inverse=True)
    return words, np.array([values.get(key, 0.0) for key in keys.tolist()])[which]


def _shared_by_leads(index: Index, grouping: Grouping, groups: Sequence[Group]) -> tuple[Ints, Ints, Floats]:
    """The tokens of the words that many of a story's articles open with, their stories, and how many do, up to 1."""
    corpus, count = index.corpus, len(index.corpus.first_tokens)
    members, issues = _flat([group.units[sample(grouping, group)] for group in groups])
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


def of_feedback(index: Index, grouping: Grouping, groups: Sequence[Group]) -> tuple[Words, Floats]:
    """The words round what put each row in its theme. One is worth the share of the rows that say it."""
    found = []
    for group in groups:
        places = sample(grouping, group)
        own = _within(grouping, grouping.units.mask(group.units[places]), tokens_of(group.terms))
        found.append(np.append(own, grouping.evidence(group)[places]))
    anchors = _anchors(grouping, *_flat(found))
    words = Words(index, anchors)
    return words, _by_meaning(index, words, anchors)


def _within(grouping: Grouping, units: Mask, tokens: Ints) -> Ints:
    return tokens[units[grouping.units.of[grouping.units.corpus.token_sentences[tokens]]]]


def _flat(lists: Sequence[Ints]) -> tuple[Ints, Ints]:
    """The numbers of some lists, and the list that each is from."""
    return np.concatenate(lists), np.arange(len(lists)).repeat([len(each) for each in lists])


def _anchors(grouping: Grouping, tokens: Ints, issues: Ints) -> Anchors:
    return Anchors(tokens, issues, grouping.units.of[grouping.units.corpus.token_sentences[tokens]])


def _by_meaning(index: Index, words: Words, anchors: Anchors) -> Floats:
    """For each word, the share of its issue's rows that say it or a synonym, so far as other rows do not."""
    corpus, values = index.corpus, np.zeros(len(words.first))
    usual = np.bincount(corpus.terms) / len(corpus)
    bounds = words.issues.searchsorted(np.arange(anchors.issues.max(initial=0) + 2))
    for issue, (start, end) in enumerate(pairwise(bounds)):
        own = anchors.issues == issue
        sentences, firsts = np.unique(corpus.token_sentences[anchors.tokens[own]], return_index=True)
        tokens = ranges(corpus.sentence_bounds[sentences], corpus.sentence_bounds[sentences + 1])
        rows, content = anchors.members[own][firsts].repeat(corpus.lengths[sentences]), ~corpus.stop[tokens]
        if not content.any():
            continue
        rows, said = np.divmod(np.unique(rows[content] * len(usual) + corpus.terms[tokens[content]]), len(usual))
        terms, which, counts = np.unique(said, return_inverse=True, return_counts=True)
        judged = np.sort(np.argsort(-counts, kind="stable")[:_WORDS_JUDGED])
        vectors, count = index.vectors.spelled[terms], len(np.unique(rows))
        likeness = ((exact.product(vectors, vectors[judged].T) - _RELATED) / (_SYNONYM - _RELATED)).clip(0, 1)
        share = np.maximum.reduceat(likeness[which], np.diff(rows, prepend=-1).nonzero()[0]).mean(axis=0)
        share = (share + counts[judged] / count) / 2
        distinctive = (1 - usual[terms[judged]] / (counts[judged] / count)).clip(_LEAST_DISTINCTIVE)
        worth = np.zeros(len(usual))
        worth[terms[judged]] = share * distinctive * (index.vectors.weights[terms[judged]] / _PLAIN_IDF) ** _IDF_POWER
        values[start:end] = worth[corpus.terms[words.heads[start:end]]]
        negated = anchors.members[own][firsts][corpus.marks[sentences] & flags.NEGATION != 0]
        values[start:end][words.negation[start:end]] = len(np.unique(negated)) / count - _USUAL_NEGATION
    return values
