"""The one scorer of quotes: a product of factors, whose powers are all that differs between kinds of issue."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from gistline.budgets.sharing import Candidates
from gistline.describing.quotes import facts, features
from gistline.describing.quotes.pool import Pool
from gistline.grouping.base import Group, Grouping, Kind
from gistline.index.core import Index
from gistline.support.arrays import Floats, Ints, Mask

_SHORTLIST = 120  # sentences, among which an issue's quotes are chosen
_OFF_QUERY = 0.1  # what a sentence with no word of the query counts for, beside one with all
_CONTAINED = 1.5  # a sentence is fully repeated by one with all its words, or with this many times fewer
_REPEAT_DAMPING = 0.95  # what a full repeat loses
_REPEAT_POWER = 1.8
_SAME_UNIT = 0.8  # what taking a sentence leaves of the scores of the others from its unit
_TINY = 1e-9

Powers = Mapping[Callable[[Pool], Floats], float]


class Style(NamedTuple):
    """How one kind of issue is quoted."""

    units_read: int
    powers: Powers


_ACCOUNT: Powers = dict.fromkeys([features.importance, features.opening, features.terms_held, features.fluency], 1.0)
_NEWS = (
    features.centrality,
    features.latest_figure,
    features.freshness,
    features.on_headline,
    features.beyond_headline,
)
STYLES: dict[Kind, Style] = {
    "stories": Style(8, {**_ACCOUNT, **dict.fromkeys(_NEWS, 1)}),
    "sections": Style(8, _ACCOUNT),
    "subthemes": Style(
        100, {features.salience: 1, features.importance: 0.6, features.terms_held: 1.7, features.fluency: 1}
    ),
}


def candidates(index: Index, grouping: Grouping, group: Group) -> Candidates:
    """An issue's best prose."""
    style = STYLES[grouping.kind]
    units = group.units[: style.units_read]
    pool = Pool(index, grouping, group, units, grouping.units.sentences(units))
    scores = scored(pool, style.powers) * on_query(pool) * on_watch(pool)
    best = shortlist(scores, quotable_prose(pool))
    found = as_candidates(pool, best, scores, repetition(pool, best))
    return facts.for_story(pool, best, found) if grouping.kind == "stories" and not group.written else found


def scored(pool: Pool, powers: Powers) -> Floats:
    scores: Floats = np.prod([factor(pool) ** power for factor, power in powers.items()], axis=0) + _TINY
    return scores


def on_query(pool: Pool) -> Floats:
    """More for a sentence that has the words of the query, if there is one."""
    relevance = pool.grouping.relevance
    return _OFF_QUERY + relevance.own[pool.sentences] if relevance else np.ones(len(pool.sentences))


def on_watch(pool: Pool) -> Floats:
    """More for a sentence that speaks of a subject for which its story is watched."""
    watch = pool.grouping.watch
    if not (watch and pool.group.watched):
        return np.ones(len(pool.sentences))
    naming: Mask = np.any([watch.naming[name][pool.sentences] for name in pool.group.watched], axis=0)
    return naming + _OFF_QUERY


def quotable(pool: Pool) -> Mask:
    shown, seen = pool.index.shown[pool.sentences], pool.grouping.seen
    return shown if seen is None else shown & ~seen[pool.sentences]


def quotable_prose(pool: Pool) -> Mask:
    """What is not prose may be quoted only if nothing else is."""
    allowed = quotable(pool)
    prose = allowed & ~pool.corpus.noise[pool.sentences]
    return prose if prose.any() else allowed


def shortlist(scores: Floats, kept: Mask) -> Ints:
    """The places of the best of the kept sentences."""
    places = kept.nonzero()[0]
    return places[np.argsort(-scores[places], kind="stable")[:_SHORTLIST]]


def repetition(pool: Pool, places: Ints) -> Floats:
    """How far each of some sentences repeats each other one, from 0 to 1."""
    words = pool.words[places].toarray()
    shared = words @ words.T
    found: Floats = shared / np.maximum(np.minimum.outer(shared.diagonal() * _CONTAINED, shared.diagonal()), 1)
    return found


def as_candidates(pool: Pool, places: Ints, scores: Floats, repeated: Floats) -> Candidates:
    """Some of a pool's sentences. Taking one damps those that it repeats, and the others of its unit."""
    damping = (1 - _REPEAT_DAMPING * repeated) ** _REPEAT_POWER
    damping *= np.where(np.equal.outer(pool.owners[places], pool.owners[places]), _SAME_UNIT, 1)
    return Candidates(pool.sentences[places], scores[places] / scores[places].max(initial=_TINY), damping)
