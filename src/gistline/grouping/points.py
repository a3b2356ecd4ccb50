"""A theme's points: the specific things that many of its rows say, each stated by one of their sentences.

A point is a set of two or three words, or their synonyms, that stand together near a row's evidence.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gistline.grouping.base import Group, Grouping, identified
from gistline.grouping.grid import directions
from gistline.index.arrays import ranges
from gistline.index.core import Index
from gistline.index.phrases import Term, best_first
from gistline.index.subjects import Subjects
from gistline.text.exact import product
from gistline.text.flags import Floats, Ints, Mask

MOST_POINTS = 5
_REACH = 14  # tokens on each side of the evidence
_WORDS = 120
_SYNONYMS = 0.6
_FEWEST, _LEAST_SHARE = 3, 0.02  # of a theme's rows, for a point
_LEAST_ROOT = 0.6  # or this many times the square root of their number, if that is fewer
_WHOLE_THEME, _SAME_ROWS = 0.9, 0.45
_LEAST_LIFT = 2.0  # over the rows that chance would give
_ON_THEME = 0.4  # the share of a point's rows whose evidence is one of its words
_THIRD_WORD = 0.22  # the share of a pair's rows from which a further word is part of the point
_NEW = 0.6  # the share of a point's rows that no earlier point may have
_VAGUE = 0.35  # what a word that cannot name a theme says, beside one that can
_CLEAR = 0.5  # the tone, from -1 to 1, from which a clause plainly takes a side
_OPPOSED = 0.5  # how far from the usual tone of a point a member may be
_MINED = 5000  # members, among which sets of words are sought
_SAME_STATEMENT = 0.75  # the cosine from which two statements make one point
_TRIES = 25
_CANDIDATES = 400  # sentences, for a statement
_SHORTEST, _LONGEST = 5, 20  # tokens, outside which a statement is less good
_LENGTH_PRIOR = 8.0
_AGREEMENT = 0.7  # the power of the share of the members that use a word


def points(index: Index, grouping: Grouping, theme: Group) -> list[Group]:
    """A theme's points, the largest first."""
    if grouping.subjects is None or len(theme.units) < _FEWEST:
        return []
    evidence = grouping.evidence(theme)
    said = _Said(index, grouping.subjects, evidence, theme.terms)
    tone = index.tone
    tones = (tone.clauses[tone.clause_of(evidence)] + tone.sentences[index.corpus.token_sentences[evidence]]) / 2
    found: list[_Point] = []
    for senses, members, new in _word_sets(said):
        # Those who say the opposite, in the same words, do not make this point.
        side = np.sign(tones[members].sum())
        usual = min(float(np.median(side * tones[members])), _CLEAR)
        agreeing = members & (side * tones > usual - _OPPOSED)
        if agreeing.sum() < _least(len(evidence)) or _is_a_theme(grouping, theme, theme.units[agreeing]):
            continue
        speakers = (agreeing & new & (side * tones >= usual)).nonzero()[0]
        if (best := _speaker(index, grouping, evidence[speakers])) is None:
            continue
        meaning = _meaning(index, evidence[speakers[best]])
        twin = next((p for p in found if p.side == side and (p.meaning * meaning).sum() >= _SAME_STATEMENT), None)
        if twin:
            # Those who have only some of a point's words may not make it.
            twin.members[agreeing & (not set(senses) < set(twin.senses))] = True
        elif len(found) < MOST_POINTS:
            found.append(_Point(senses, agreeing, speakers[best], side, meaning))
        else:
            break

    def group_of(point: _Point) -> Group:
        order = best_first(point.members + 1.0 * (np.arange(len(evidence)) == point.speaker))
        terms = tuple(said.term(sense, point.members) for sense in point.senses)
        statement = int(index.corpus.token_sentences[evidence[point.speaker]])
        return Group(terms, theme.units[order], cues=evidence[order], statement=statement)

    groups = sorted(map(group_of, found), key=lambda group: -len(group.units))
    return [group._replace(id=f"{theme.id}-{group.id}") for group in identified(groups)]


class _Point(NamedTuple):
    senses: list[int]
    members: Mask
    speaker: int
    side: float
    meaning: Floats


def _meaning(index: Index, token: int) -> Floats:
    """The vector of the sentence that a token is in."""
    corpus, vectors = index.corpus, index.vectors
    terms = corpus.terms[slice(*corpus.sentence_bounds[corpus.token_sentences[token] :][:2])]
    return directions(np.einsum("t,td->d", vectors.strengths[terms], vectors.spelled[terms])[None])


class _Said:
    """The words near each member's evidence. Synonyms are one sense."""

    def __init__(self, index: Index, subjects: Subjects, evidence: Ints, terms: Sequence[Term]) -> None:
        corpus, self._phrases = index.corpus, index.phrases
        sentences = corpus.token_sentences[evidence]
        starts = np.maximum(evidence - _REACH, corpus.sentence_bounds[sentences])
        ends = np.minimum(evidence + _REACH + 1, corpus.sentence_bounds[sentences + 1])
        tokens, members = ranges(starts, ends), np.arange(len(evidence)).repeat(ends - starts)
        uses = np.bincount(corpus.terms[tokens], minlength=len(corpus.first_tokens))[subjects.words]
        usable = subjects.fit | (
            np.max([subjects.filler, subjects.reviewed, subjects.foreign, subjects.slang], axis=0) < 0.5
        )
        words = best_first(uses * usable * ~index.phrases.fragments[subjects.words])[:_WORDS]
        alike = product(subjects.vectors[words], subjects.vectors[words].T) >= _SYNONYMS
        heads = np.full(len(words), -1)
        for word in range(len(words)):
            if heads[word] < 0:
                heads[alike[word] & (heads < 0)] = word
        senses = np.full(len(corpus.first_tokens), -1)
        senses[subjects.words[words]] = heads
        kept = senses[corpus.terms[tokens]] >= 0
        self._tokens, self._members, self._senses = tokens[kept], members[kept], senses[corpus.terms[tokens[kept]]]
        self.holds = np.zeros((len(words), len(evidence)), np.bool_)
        """Senses by members."""
        self.holds[self._senses, self._members] = True
        self.evidence: Ints = senses[corpus.terms[evidence]]
        self.fit: Mask = subjects.fit[words]
        self.worth: Floats = np.outer(*[np.where(self.fit, 1, _VAGUE)] * 2)
        """How much each pair says. One that is only the theme's name, such as "social media", says nothing."""
        for term in terms:
            if term.size == 2 and len(term.tokens) and (pair := senses[corpus.terms[term.tokens[0] :][:2]]).min() >= 0:
                self.worth[pair, pair[::-1]] = 0
        rates = np.bincount(heads, subjects.rates[words], len(words))
        self.chance: Floats = rates * (ends - starts).mean()
        """The share of the members that would have each sense, if it were spread evenly over the corpus."""

    def term(self, sense: int, members: Mask) -> Term:
        tokens = np.sort(self._tokens[(self._senses == sense) & members[self._members]])
        return Term(self._phrases.spelling(tokens, 1), tokens)


def _word_sets(said: _Said) -> Iterator[tuple[list[int], Mask, Mask]]:
    """Again and again, the senses that say most of the members still without a point; who has them; and who is new."""
    step = said.holds.shape[1] // _MINED + 1
    rows = said.holds[:, ::step].T.astype(np.float32)
    left, least = rows.T @ rows, _least(len(rows))
    expected = left.diagonal()[:, None] * said.chance
    worth = said.worth * np.triu(left >= _LEAST_LIFT * np.maximum(expected, expected.T), 1)
    free, extended = np.ones(said.holds.shape[1], np.bool_), dict[tuple[int, int], Mask]()
    for _ in range(_TRIES):
        if not (scores := worth * left * (left >= least)).any():
            return
        pair = divmod(int(scores.argmax()), len(scores))
        # Those who said more than the pair have their own point.
        senses, members = list(pair), said.holds[pair[0]] & said.holds[pair[1]] & ~extended.get(pair, np.False_)
        further = rows[(members & free)[::step]].sum(axis=0) * said.fit
        further[senses] = 0
        if pair not in extended and further.max() >= max(least, _THIRD_WORD * left[pair]):
            senses.append(int(further.argmax()))
            extended[pair] = members = members & said.holds[senses[-1]]
        else:
            worth[pair] = 0
        new, on_theme = members & free, said.evidence[members, None] == senses
        if new.any() and new.sum() >= _NEW * members.sum() and on_theme.sum() >= _ON_THEME * members.sum():
            yield senses, members, new
            left -= rows[new[::step]].T @ rows[new[::step]]
            free &= ~new


def _least(members: int) -> float:
    return max(_FEWEST, min(_LEAST_SHARE * members, _LEAST_ROOT * math.sqrt(members)))


def _is_a_theme(grouping: Grouping, theme: Group, units: Ints) -> bool:
    """Whether some of a theme's rows are nearly all of it, or most of another, so that a point would repeat a theme."""
    if len(units) >= _WHOLE_THEME * len(theme.units):
        return True
    chosen = grouping.units.mask(units)
    rivals = (
        each.units for each in grouping.groups if each.id != theme.id and len(each.units) * _SAME_ROWS <= len(units)
    )
    return any(chosen[own].sum() >= _SAME_ROWS * max(len(own), len(units)) for own in rivals)


def _speaker(index: Index, grouping: Grouping, evidence: Ints) -> int | None:
    """The member whose sentence best states a point: one of a good length, in the words that the others use."""
    if not len(evidence):
        return None
    corpus, read = index.corpus, np.arange(0, len(evidence), len(evidence) // _CANDIDATES + 1)
    sentences = corpus.token_sentences[evidence[read]]
    sizes = corpus.lengths[sentences]
    terms = corpus.terms[ranges(corpus.sentence_bounds[sentences], corpus.sentence_bounds[sentences + 1])]
    owners, terms = np.divmod(np.unique(np.arange(len(read)).repeat(sizes) << 32 | terms), 1 << 32)
    _, words, counts = np.unique(terms, return_inverse=True, return_counts=True)
    shares, idf = (counts[words] - 0.5) / len(read), index.vectors.weights[terms]
    typical = np.bincount(owners, idf**2 * shares**_AGREEMENT) / np.sqrt(np.bincount(owners, idf**2) + _LENGTH_PRIOR**2)
    typical *= np.minimum(sizes / _SHORTEST, 1) * np.minimum(_LONGEST / sizes, 1) * index.shown[sentences]
    if grouping.seen is not None:
        typical *= ~grouping.seen[sentences]
    return int(read[typical.argmax()]) if typical.any() else None
