"""The themes of reviews, tickets and survey answers. A row belongs to every theme that it raises.

docs/themes.md describes the method.
"""

from collections.abc import Iterator

import numpy as np

from gistline.grouping.base import Group
from gistline.grouping.clusters import clusters
from gistline.grouping.space import Space, summing
from gistline.grouping.votes import Themes, Votes, themes_of, vote
from gistline.index import grammar, terms
from gistline.index.phrases import Term, best_first
from gistline.text.flags import Floats, Ints, Mask

_MOST_THEMES = 24
_OWN_SHARE = 0.25  # of a theme's pieces, which no larger theme may explain
_FEWEST = 0.2  # such pieces, times the square root of the number of all pieces
_MOST_TERMS = 6
_TERM_LOYALTY = 0.5  # the share of a term's pieces in which it voted for its theme
_LIGHTEST_TERM = 0.04  # beside the first


def themes(space: Space) -> list[Group]:
    """The themes of some rows, the largest first."""
    if (fitted := fit(space)) is None:
        return []
    found = groups_of(space, vote(space, fitted, np.arange(len(space.pieces))), fitted.affinity.shape[1])
    return sorted((group for group in found if group.terms), key=lambda group: -len(group.units))


def fit(space: Space) -> Themes | None:
    """Cluster a sample, let its words vote, and centre each theme on the words that voted for it."""
    if not space.fit.any() or (cluster := clusters(space)).max() < 0:
        return None
    pieces, cluster = space.sample[cluster >= 0], cluster[cluster >= 0]
    count = cluster.max() + 1
    first = themes_of(space, (summing(cluster, count) @ space.matrix[pieces]).toarray(), pieces, cluster)
    votes = vote(space, first, space.sample)
    owners = _owners(space, votes, count)
    if owners.max() < 0:
        return None
    votes = Votes(*(each[owners[votes.themes] >= 0] for each in votes._replace(themes=owners[votes.themes])))
    return themes_of(space, votes.mass(space, owners.max() + 1), votes.pieces, votes.themes)


def general(space: Space, groups: list[Group]) -> Mask:
    """Whether each row is bare praise or blame: it judges, it names no subject, and no theme has it."""
    if not len(space.words):
        return np.zeros(len(space.units), np.bool_)
    judges, names = (
        np.bincount(space.rows, space.holds @ words.astype(np.float32), len(space.units)) > 0
        for words in (space.subjects.judging > 0.5, space.subjects.fit)
    )
    bare: Mask = judges & ~names
    for group in groups:
        bare[group.units] = False
    return bare


def _owners(space: Space, votes: Votes, count: int) -> Ints:
    """Each theme's new number, or -1 for one that is dropped: a greedy set cover of the pieces."""
    members = np.zeros((count, len(space.sample)), np.bool_)
    members[votes.themes, space.sample.searchsorted(votes.pieces)] = True
    sizes, owners, unexplained = members.sum(axis=1), np.full(count, -1), members.copy()
    least = np.maximum(min(max(2, _FEWEST * len(space.sample) ** 0.5), sizes.max()), _OWN_SHARE * sizes)
    for number in range(_MOST_THEMES):
        gains = unexplained.sum(axis=1)
        gains[gains < least] = 0
        if not gains.any():
            break
        owners[gains.argmax()] = number
        unexplained &= ~members[gains.argmax()]
    return owners


def groups_of(space: Space, votes: Votes, count: int) -> Iterator[Group]:
    """Each theme's rows, with first those that are most about it; the word that weighed most in each; its terms."""
    rows, frequency = space.rows[votes.pieces], np.bincount(space.holds.indices, minlength=len(space.words))
    totals = np.bincount(rows, votes.weights, len(space.units))
    for theme in range(count):
        own = (votes.themes == theme).nonzero()[0]
        weights = np.bincount(rows[own], votes.weights[own], len(space.units))
        members = best_first(weights**2 / np.maximum(totals, 1e-9))
        own = own[space.fit[votes.words[own]]]
        own = own[np.argsort(-votes.weights[own], kind="stable")]
        cues = space.tokens[votes.entries[own[np.unique(rows[own], return_index=True)[1]]]]
        mass, voted = (np.bincount(votes.words[own], each, len(space.words)) for each in (votes.weights[own], None))
        yield Group(_terms(space, mass, voted, frequency), members, cues=cues)


def _terms(space: Space, mass: Floats, voted: Floats, frequency: Ints) -> tuple[Term, ...]:
    """A theme's heaviest words, of those that mostly vote for it."""
    loyal = (voted >= _TERM_LOYALTY * frequency) & (voted >= min(2, voted.max()))
    mass = mass * loyal if (mass * loyal).any() else mass
    chosen = best_first(mass * (mass >= _LIGHTEST_TERM * mass.max()))[:_MOST_TERMS]
    return tuple(terms.unrepeated([word_term(space, word, mass[word] / mass.max()) for word in chosen.tolist()]))


def word_term(space: Space, word: int, weight: float) -> Term:
    """A word as a term, spelt as a noun if it is also used as one."""
    tokens = space.index.phrases.occurrences(space.words[word])
    if not len(tokens):
        tokens = (space.index.corpus.terms == space.words[word]).nonzero()[0]
    return Term(grammar.as_noun(space.index.corpus, tokens), tokens, weight=float(weight))
