"""The one scorer of quotes: a product of factors, whose powers are all that differs between kinds of issue."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gistline.describing import factors, remarks, tone
from gistline.describing.pool import Pool
from gistline.grouping.base import Group, Grouping, Kind
from gistline.index.core import Index
from gistline.sharing import Candidates, Sides
from gistline.text import exact
from gistline.text.flags import Floats, Ints, Mask

_SHORTLIST = 120
_OFF_QUERY = 0.1  # what a sentence with no word of the query counts for, beside one with all
_CONTAINED = 1.5  # a sentence is fully repeated by one with all its words, or with this many times fewer
_REPEAT_DAMPING, _REPEAT_POWER = 0.95, 1.8
_SAME = (0.55, 0.9)  # the cosines between which two remarks come to say the same
_SAME_UNIT = 0.8  # what taking a sentence leaves of the scores of the others from its unit
_ROWS_OF_A_POINT = 70
_CLOSE_TO_POINT = 2.5  # the power of a sentence's cosine with its point
_EVENING = 0.7  # how far each side's scores are measured against its own best
_NEITHER_SIDE = 0.3  # what a sentence that takes no side counts for, when the sides are weighed
# The part of a theme's best score under which the statement of its largest point, or of another, is passed over.
_FIT_TO_OPEN, _FIT_TO_FOLLOW = 0.15, 0.45
_WIDESPREAD = 12  # rows
_TINY = 1e-9

Powers = Mapping[Callable[[Pool], Floats], float]


class Style(NamedTuple):
    """How one kind of issue is quoted."""

    units_read: int
    powers: Powers


_ACCOUNT: Powers = dict.fromkeys([factors.importance, factors.opening, factors.terms_held, factors.fluency], 1.0)
_NEWS = (factors.centrality, factors.latest_figure, factors.freshness, factors.on_headline, factors.beyond_headline)
_ON_THEME = (remarks.typicality, remarks.closeness, remarks.exclusivity, remarks.dedication)
_FIT_TO_SHOW = (remarks.wholeness, remarks.decorum, remarks.tidiness, remarks.spelling)
_TELLING = (remarks.specificity, remarks.brevity, remarks.plainness)
STATEMENT: Powers = dict.fromkeys([*_ON_THEME, *_FIT_TO_SHOW, *_TELLING], 1)
"""For the sentence that states a point."""
STYLES: dict[Kind, Style] = {
    "stories": Style(8, {**_ACCOUNT, **dict.fromkeys(_NEWS, 1)}),
    "sections": Style(8, _ACCOUNT),
    "subthemes": Style(
        100, {factors.salience: 1, factors.importance: 0.6, factors.terms_held: 1.7, factors.fluency: 1}
    ),
    "feedback": Style(250, {**STATEMENT, remarks.closeness: 2, factors.terms_held: 1.5}),
}


def candidates(index: Index, grouping: Grouping, group: Group, points: Sequence[Group] = ()) -> Candidates:
    """The statements of an issue's points, and then its best prose. Taking one damps those that it repeats."""
    most, powers = STYLES[grouping.kind]
    stating = np.array([point.statement for point in points], np.int64)
    if grouping.kind == "feedback":
        pool = _pool_of(index, grouping, group, np.append(_raising(index, grouping, group, most), stating))
    else:
        pool = Pool(index, grouping, group, group.units[:most], grouping.units.sentences(group.units[:most]))
    scores, kept = _scored(pool, powers)
    sides = _sides(pool) if grouping.kind == "feedback" else None
    if sides:
        # Complaints are worded more variously than praise, so each side is measured against its own best.
        tops = np.array([scores[kept & (sides.of == side)].max(initial=_TINY) for side in range(len(sides.shares))])
        scores /= tops[sides.of] ** _EVENING
    leading = pool.sentences.searchsorted(stating)
    least = np.where(np.arange(len(leading)), _FIT_TO_FOLLOW, _FIT_TO_OPEN) * scores[kept].max(initial=0)
    fitness = scores[leading]
    # A point that many make may well join two themes, so its statement loses nothing by naming the other.
    if widespread := [place for place, point in enumerate(points) if len(point.units) >= _WIDESPREAD]:
        fitness[widespread] /= (remarks.exclusivity(pool) * remarks.dedication(pool))[leading[widespread]]
    leading = leading[_quotable(pool)[leading] & (fitness >= least)]
    kept[leading] = False
    rest = kept.nonzero()[0]
    best = np.append(leading, rest[np.argsort(-scores[rest], kind="stable")[:_SHORTLIST]])

    words = pool.words[best].toarray()
    shared = words @ words.T
    repeated = shared / np.maximum(np.minimum.outer(shared.diagonal() * _CONTAINED, shared.diagonal()), 1)
    if sides:
        # "Sounds great" and "the audio is good" share no word.
        repeated = np.maximum(
            repeated, np.interp(exact.product(pool.meanings[best], pool.meanings[best].T), _SAME, (0, 1))
        )
    damping = (1 - _REPEAT_DAMPING * repeated) ** _REPEAT_POWER
    damping *= np.where(np.equal.outer(pool.owners[best], pool.owners[best]), _SAME_UNIT, 1)
    scores = scores[best] / scores[best].max(initial=_TINY)
    return Candidates(pool.sentences[best], scores, damping, len(leading), sides and sides._replace(of=sides.of[best]))


def statements(index: Index, grouping: Grouping, theme: Group, points: Sequence[Group], taken: set[int]) -> list[int]:
    """The sentence that best states each of a theme's points. They join those `taken`, which no point gets again."""
    if not points:
        return []
    own = [np.append(_raising(index, grouping, point, _ROWS_OF_A_POINT), point.statement) for point in points]
    pool = _pool_of(index, grouping, theme, np.concatenate(own))
    (scores, kept), chosen = _scored(pool, STATEMENT), []
    for point, sentences in zip(points, own, strict=True):
        among = np.isin(pool.sentences, sentences)
        fit = scores * remarks.closeness(pool, among) ** _CLOSE_TO_POINT
        fit *= remarks.completeness(pool, point.terms) * remarks.agreement(pool, among)
        used = np.array([each in taken for each in pool.sentences.tolist()])
        chosen.append(pool.sentences.item(np.lexsort((-fit, used, ~kept, ~among))[0]))
        taken.add(chosen[-1])
    return chosen


def _scored(pool: Pool, powers: Powers) -> tuple[Floats, Mask]:
    """Each sentence's score, and whether it may be quoted. What is not prose may be only if nothing else is."""
    scores = np.prod([factor(pool) ** power for factor, power in powers.items()], axis=0) + _TINY
    if pool.grouping.relevance:
        scores *= _OFF_QUERY + pool.grouping.relevance.own[pool.sentences]
    allowed = _quotable(pool)
    prose = allowed & ~pool.corpus.noise[pool.sentences]
    return scores, prose if prose.any() else allowed


def _quotable(pool: Pool) -> Mask:
    shown, seen = pool.index.shown[pool.sentences], pool.grouping.seen
    return shown if seen is None else shown & ~seen[pool.sentences]


def _sides(pool: Pool) -> Sides:
    """Whether each sentence complains, takes no side or praises, and the share of the quotes that each is due."""
    of = tone.sides(pool.tones) + 1
    counts = np.bincount(of, minlength=3) * np.array([1, _NEITHER_SIDE, 1])
    return Sides(of, counts / counts.sum())


def _raising(index: Index, grouping: Grouping, group: Group, most: int) -> Ints:
    """The sentences that put an even sample of a theme's rows in it."""
    units, sample = grouping.units, slice(None, None, len(group.units) // most + 1)
    raising = index.past_titles(index.corpus.token_sentences[grouping.evidence(group)[sample]])
    if grouping.seen is None:
        return raising
    # A row whose evidence the reader has seen is quoted for what else it says.
    return np.append(raising, units.sentences(units.of[raising[grouping.seen[raising]]]))


def _pool_of(index: Index, grouping: Grouping, theme: Group, sentences: Ints) -> Pool:
    return Pool(index, grouping, theme, np.unique(grouping.units.of[sentences]), np.unique(sentences))
