"""A theme's points: the specific things that many of its rows say, each stated by one of their sentences.

A point is a set of two or three words, or their synonyms, that stand together near a row's evidence.
"""

import math
from collections.abc import Iterator

import numpy as np

from gistline.grouping.base import Group, Grouping, identified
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
_THIRD_WORD = 0.4  # the share of a pair's rows from which a further word is part of the point
_NEW = 0.6  # the share of a point's rows that no earlier point may have
_VAGUE = 0.35  # what a word that cannot name a theme says, beside one that can
_CLEAR = 0.5  # the tone, from -1 to 1, from which a clause plainly takes a side
_OPPOSED = 0.5  # how far from the usual tone of a point a member may be
_MINED = 5000  # members, among which sets of words are sought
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
    said = _Said(index, grouping.subjects, evidence)
    tones = index.tone.clauses[index.tone.clause_of(evidence)]
    found, stated = list[Group](), set[str]()
    for senses, members, new in _word_sets(said):
        # Those who say the opposite, in the same words, do not make this point.
        side = np.sign(tones[members].sum()) * tones
        usual = min(float(np.median(side[members])), _CLEAR)
        agreeing = members & (side > usual - _OPPOSED)
        speakers = (agreeing & new & (side >= usual)).nonzero()[0]
        if agreeing.sum() < _least(len(evidence)) or _is_a_theme(grouping, theme, theme.units[agreeing]):
            continue
        if (best := _speaker(index, grouping, evidence[speakers])) is None:
            continue
        statement = int(index.corpus.token_sentences[evidence[speakers[best]]])
        if (text := index.corpus.sentence_text(statement).casefold()) not in stated:
            stated.add(text)
            order = best_first(agreeing + 1.0 * (np.arange(len(evidence)) == speakers[best]))
            terms = tuple(said.term(sense, agreeing) for sense in senses)
            found.append(Group(terms, theme.units[order], cues=evidence[order], statement=statement))
        if len(found) == MOST_POINTS:
            break
    found.sort(key=lambda point: -len(point.units))
    return [point._replace(id=f"{theme.id}-{point.id}") for point in identified(found)]


class _Said:
    """The words near each member's evidence. Synonyms are one sense."""

    def __init__(self, index: Index, subjects: Subjects, evidence: Ints) -> None:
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
        self.worth: Floats = np.where(subjects.fit[words], 1, _VAGUE)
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
    worth = np.outer(said.worth, said.worth) * np.triu(left >= _LEAST_LIFT * np.maximum(expected, expected.T), 1)
    free, extended = np.ones(said.holds.shape[1], np.bool_), dict[tuple[int, int], Mask]()
    for _ in range(_TRIES):
        if not (scores := worth * left * (left >= least)).any():
            return
        pair = divmod(int(scores.argmax()), len(scores))
        # Those who said more than the pair have their own point.
        senses, members = list(pair), said.holds[pair[0]] & said.holds[pair[1]] & ~extended.get(pair, np.False_)
        further = rows[(members & free)[::step]].sum(axis=0) * (said.worth == 1)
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
