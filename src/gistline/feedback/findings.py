"""Findings: groups of statements that make one point, each written down as examples that the judge can apply."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from gistline.feedback import judge
from gistline.feedback.judge import LIKELY, MEASURED, Exemplars, vectors_of
from gistline.feedback.reading import Statements
from gistline.issues_file import Topic
from gistline.masking import masked
from gistline.meaning.encoder import KINDS, NEUTRAL, SPECIFIC, STANDS_ALONE, WELL_PUT
from gistline.text.exact import directions
from gistline.text.flags import Floats, Ints

FEWEST_ROWS = 3
_CLUSTERED = 5000  # statements; the time and memory of clustering grow with their square
_MOST_GROUPS, _MOST_FINDINGS = 150, 80
_CENTRING = 0.8  # how much of what all the statements share is taken from each
_LINKAGE = 0.5  # the mean cosine down to which groups are joined
_MEMBER = 0.6  # the cosine with its group's centre that a statement needs
_EXAMPLES, _COUNTEREXAMPLES = 12, 8
_HEADLINE_MERIT = 0.25  # what being well put is worth in a headline, beside its cosine with the centre
_TRUSTED = 0.7  # the least mean chance of a finding's rows


class Finding(NamedTuple):
    code: Topic
    statements: Ints
    """The places of the sample's statements that make its point."""


class Pool:
    """The different specific statements of a sample, centred so that what they all share counts for little."""

    def __init__(self, statements: Statements) -> None:
        specific = statements.readings.qualities[:, SPECIFIC] > LIKELY
        self.places = (specific & np.isin(statements.languages, MEASURED)).nonzero()[0]
        self.statements = statements.at(self.places)
        self.plain = vectors_of(self.statements.readings)
        self.vectors = directions(self.plain - _CENTRING * self.plain.sum(axis=0) / (len(self.places) + _EXAMPLES))

    def rows(self, group: Ints) -> int:
        return len(set(self.statements.rows[group].tolist()))

    def centres(self, groups: list[Ints]) -> Floats:
        return directions(np.array([self.vectors[group].sum(axis=0) for group in groups]))


def findings(statements: Statements) -> list[Finding]:
    """The points that several rows make, the commonest first."""
    pool = Pool(statements)
    groups = regrouped(pool, merged(pool, clusters(pool)))
    found = []
    vectors = vectors_of(statements.readings)
    for code, exemplars in codes(pool, groups):
        chances = exemplars.chances(statements.readings, vectors, judge.models()["found"])
        members = (chances > LIKELY).nonzero()[0]
        best = np.zeros(len(statements.rows) and statements.rows[-1] + 1)
        np.maximum.at(best, statements.rows[members], chances[members])
        if np.count_nonzero(best) >= FEWEST_ROWS and best[best > 0].mean() >= _TRUSTED:
            found.append((np.count_nonzero(best), Finding(code, members)))
    return [each for _, each in sorted(found, key=lambda each: -each[0])][:_MOST_FINDINGS]


def clusters(pool: Pool) -> list[Ints]:
    """Average linkage on the first statements, and then every statement to its nearest group."""
    vectors = pool.vectors[:_CLUSTERED]
    if len(vectors) < FEWEST_ROWS:
        return []
    distances = squareform((1 - vectors @ vectors.T).clip(0), checks=False)
    labels = fcluster(linkage(distances, "average"), 1 - _LINKAGE, "distance")
    return regrouped(pool, regrouped(pool, _largest(pool, labels)))


def regrouped(pool: Pool, groups: list[Ints]) -> list[Ints]:
    """One round of k-means, which leaves out the statements that are far from every centre."""
    if not groups:
        return []
    cosines = pool.vectors @ pool.centres(groups).T
    return _largest(pool, np.where(cosines.max(axis=1) >= _MEMBER, cosines.argmax(axis=1), -1))


def _largest(pool: Pool, labels: Ints) -> list[Ints]:
    common = np.argsort(-np.bincount(labels[labels >= 0]), kind="stable")[:_MOST_GROUPS]
    return [group for label in common if pool.rows(group := (labels == label).nonzero()[0]) >= FEWEST_ROWS]


def twin_features(pool: Pool, groups: list[Ints]) -> tuple[Ints, Ints, Floats]:
    """The pairs of groups that are at all alike, and a row of features for each pair."""
    centres, parts = pool.centres(groups), [pool.statements.readings.at(group) for group in groups]
    one, other = np.triu(centres @ centres.T > _LINKAGE / 2, 1).nonzero()
    points, subjects, kinds, _ = (np.array([each.mean(axis=0) for each in own]) for own in zip(*parts, strict=True))
    tightness = np.array([(pool.vectors[g] @ centre).mean() for g, centre in zip(groups, centres, strict=True)])
    tones, smallness = np.array([each.tones.mean() for each in parts]), np.array([len(g) ** -0.5 for g in groups])
    columns = [
        (each[one] * each[other]).sum(axis=1) for each in (centres, directions(points), directions(subjects), kinds)
    ]
    columns += [end(each[one], each[other]) for each in (tightness, smallness) for end in (np.minimum, np.maximum)]
    return one, other, np.column_stack([*columns, np.abs(tones[one] - tones[other])])


def merged(pool: Pool, groups: list[Ints]) -> list[Ints]:
    """The groups, with those that make the same point joined, the surest pairs first."""
    while len(groups) > 1:
        one, other, features = twin_features(pool, groups)
        chances, partners = judge.models()["twins"].chances(features), dict[int, int]()
        for pair in np.argsort(-chances, kind="stable")[: np.count_nonzero(chances > LIKELY)].tolist():
            if {one[pair], other[pair]}.isdisjoint({*partners, *partners.values()}):
                partners[one[pair]] = other[pair]
        if not partners:
            break
        groups = [np.union1d(g, groups[partners.get(n, n)]) for n, g in enumerate(groups) if n not in partners.values()]
    return groups


def codes(pool: Pool, groups: list[Ints]) -> list[tuple[Topic, Exemplars]]:
    """Each group that one of its sentences can state, as a code."""
    statements, found = pool.statements, []
    # What is saved must hold no personal detail, and must be read again just as it was here.
    for group, centre in zip(groups, pool.centres(groups) if groups else (), strict=True):
        cosines, readings = pool.vectors @ centre, statements.readings.at(group)
        own = np.array([each for each in group.tolist() if masked(text := statements.texts[each]) == text], np.int64)
        merits = statements.readings.qualities[own][:, [STANDS_ALONE, WELL_PUT]].mean(axis=1)
        fit = statements.whole[own] & statements.quotable[own]
        if not fit.any():
            continue
        headline = own[fit][(cosines[own] + _HEADLINE_MERIT * merits)[fit].argmax()]
        examples = _herded(pool.vectors, own, [headline], _EXAMPLES)
        rivals = np.concatenate([g for g in groups if g is not group] or [own[:0]])
        rivals = rivals[~np.isin(statements.rows[rivals], statements.rows[group])]
        nearest = rivals[np.argsort(-cosines[rivals], kind="stable")[: max(len(group), 4 * _COUNTEREXAMPLES)]]
        against = _herded(pool.vectors, nearest, [], _COUNTEREXAMPLES)
        kind = KINDS[readings.kinds[:, :NEUTRAL].sum(axis=0).argmax()]
        texts = {"examples": tuple(statements.texts[examples]), "counterexamples": tuple(statements.texts[against])}
        code = Topic(statements.texts[headline], (), kind=kind, **texts)
        found.append((code, Exemplars(statements.readings.at(examples), statements.readings.at(against))))
    return found


def _herded(vectors: Floats, group: Ints, first: list[int], count: int) -> Ints:
    """Some of a group, whose mean is near the whole group's (kernel herding, Chen, Welling and Smola 2010)."""
    own, chosen = vectors[group], list(first)
    gains = (
        (own @ directions(own.sum(axis=0, keepdims=True))[0]) * np.linalg.norm(own.mean(axis=0)) if len(own) else own
    )
    while len(chosen) < min(count, len(group)):
        likeness = (own @ vectors[chosen].T).sum(axis=1) / (len(chosen) + 1)
        chosen.append(group[np.where(np.isin(group, chosen), -np.inf, gains - likeness).argmax()])
    return np.array(chosen, np.int64)
