"""The one scorer of quotes: a product of factors, whose powers are all that differs between kinds of issue."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from gistline.describing import factors
from gistline.describing.factors import Pool
from gistline.grouping.base import Group, Grouping, Kind
from gistline.index.core import Index
from gistline.index.phrases import tokens_of
from gistline.sharing import Candidates
from gistline.text.flags import Floats, Ints

_SHORTLIST = 120
_OFF_QUERY = 0.1  # what a sentence with no word of the query counts for, beside one with all
_CONTAINED = 1.5  # a sentence is fully repeated by one with all its words, or with this many times fewer
_REPEAT_DAMPING = 0.95

Powers = Mapping[Callable[[Pool], Floats], float]


class Style(NamedTuple):
    """How one kind of issue is quoted."""

    units_read: int
    powers: Powers
    same_source: float
    """What taking a sentence leaves of the scores of the others from its unit, or in feedback from its side."""


_ACCOUNT: Powers = dict.fromkeys(
    [factors.importance, factors.centrality, factors.opening, factors.terms_held, factors.fluency], 1.0
)
STYLES: dict[Kind, Style] = {
    "stories": Style(8, _ACCOUNT, 0.8),
    "sections": Style(8, _ACCOUNT, 0.8),
    "subthemes": Style(
        100, {factors.salience: 1, factors.importance: 0.6, factors.terms_held: 1.7, factors.fluency: 1}, 0.8
    ),
    "feedback": Style(
        400, {factors.typicality: 1, factors.brevity: 1, factors.terms_held: 1, factors.exclusivity: 1}, 0.4
    ),
}


def candidates(index: Index, grouping: Grouping, group: Group) -> Candidates:
    """The best prose of an issue's units. Taking one sentence damps those that it repeats."""
    style = STYLES[grouping.kind]
    pool = _pool(index, grouping, group, style.units_read)
    scores = np.prod([factor(pool) ** power for factor, power in style.powers.items()], axis=0)
    sources: Ints = pool.owners
    if grouping.kind == "feedback":
        scores, sources = factors.balanced(pool, scores), pool.sides[0]
    scores += 1e-9
    if grouping.relevance:
        scores *= _OFF_QUERY + grouping.relevance.own[pool.sentences]
    prose = ~index.corpus.noise[pool.sentences]
    allowed = index.shown[pool.sentences]
    if grouping.seen is not None:
        allowed &= ~grouping.seen[pool.sentences]
    kept = (prose & allowed if (prose & allowed).any() else allowed).nonzero()[0]
    best = kept[np.argsort(-scores[kept], kind="stable")[:_SHORTLIST]]

    shared = (pool.words[best] @ pool.words[best].T).toarray()
    repeated = shared / np.maximum(np.minimum.outer(shared.diagonal() * _CONTAINED, shared.diagonal()), 1)
    damping = (1 - _REPEAT_DAMPING * repeated) ** (1 + style.same_source)
    damping *= np.where(np.equal.outer(sources[best], sources[best]), style.same_source, 1)
    return Candidates(pool.sentences[best], scores[best] / scores[best].max(initial=1e-9), damping)


def _pool(index: Index, grouping: Grouping, group: Group, most: int) -> Pool:
    """The best units' sentences. Of feedback, it is an even sample of rows, and the sentences that raise the theme."""
    units = grouping.units
    if grouping.kind != "feedback":
        return Pool(index, grouping, group, group.units[:most], units.sentences(group.units[:most]))
    sample = np.sort(group.units)[:: len(group.units) // most + 1]
    raising = index.corpus.token_sentences[tokens_of(group.terms)]
    raising = np.unique(index.past_titles(raising[units.mask(sample)[units.of[raising]]]))
    silent = np.setdiff1d(sample, units.of[raising])
    return Pool(index, grouping, group, sample, np.union1d(raising, units.sentences(silent)))
