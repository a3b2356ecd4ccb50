"""Findings: groups of statements that make one point, each written down as examples that the judge can apply."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from gistline.feedback import judge
from gistline.feedback.judge import LIKELY, MEASURED, Exemplars, vectors_of
from gistline.feedback.reading import Statements
from gistline.issues_file import Topic
from gistline.masking import masked
from gistline.meaning.encoder import KINDS, NEUTRAL, SPECIFIC, WELL_PUT, Readings
from gistline.text.exact import directions
from gistline.text.flags import Floats, Ints
from gistline.text.scripts import count_words

FEWEST_ROWS = 3  # fewer are not "many"
_CLUSTERED = 5000  # statements; the time and memory of clustering grow with their square
_MOST_GROUPS = 150  # that are tried as findings
_MOST_FINDINGS = 80  # more would not be read
_CENTRING = 0.8  # how much of what all the statements share is taken from each
_LINKAGE = 0.48  # the mean cosine down to which groups are joined
_MEMBER = 0.6  # the cosine with its group's centre that a statement needs
_EXAMPLES = 12  # enough to fix a finding's centre, and few enough to read
_FILLER = 0.86  # the mean chance of being specific under which a group is filler
_NARRATIVE = 0.4  # and the mean chance of being neutral from which it only tells what people did
_OVERLAP = 1 / 3  # the share of a finding's statements that larger ones may have too
_WELL_PUT = 0.5  # what being well put adds to a headline's chance of standing for its group
_TIDY = 0.15  # and what being tidily typed adds
_USUAL_WORDS = 7  # in a good headline
_UNTIDY = re.compile(r"^[a-z]|\bi\b|[A-Z]{3,} [A-Z]{2,}|[.!?,]{2}| [.,!?]|[^\w\s.,'’!?()$€£%:/\"，。！？、-]")
"""No capital, shouting, doubled or stray marks, and emoji."""


class Finding(NamedTuple):
    code: Topic
    statements: Ints
    """The places of the sample's statements that make its point."""


class Pool:
    """The specific statements of a sample, centred so that what they all share counts for little."""

    def __init__(self, statements: Statements) -> None:
        specific = statements.readings.qualities[:, SPECIFIC] > LIKELY
        self.places = (specific & np.isin(statements.languages, MEASURED)).nonzero()[0]
        self.statements = statements.at(self.places)
        self.language = max(spoken := Counter(self.statements.languages.tolist()), key=spoken.__getitem__, default="")
        """The commonest."""
        self.plain = vectors_of(self.statements.readings)
        self.vectors = directions(self.plain - _CENTRING * self.plain.sum(axis=0) / (len(self.places) + _EXAMPLES))

    def rows(self, group: Ints) -> int:
        return len(set(self.statements.rows[group].tolist()))

    def centres(self, groups: list[Ints]) -> Floats:
        return directions(np.array([self.vectors[group].sum(axis=0) for group in groups]))


def findings(statements: Statements) -> list[Finding]:
    """The points that several rows make, the commonest first."""
    pool = Pool(statements)
    drafts = [(group, examples) for group in clusters(pool) if len(examples := examples_of(pool, group))]
    texts, read = pool.statements.texts, pool.statements.readings.at
    vectors, measured, found = vectors_of(statements.readings), np.isin(statements.languages, MEASURED), []
    for group, examples in _without_twins(pool, drafts):
        chances = Exemplars(read(examples), read(examples[:0])).chances(statements.readings, vectors, "found")
        code = Topic(texts[examples[0]], (), kind=KINDS[_kind(read(group))], examples=tuple(texts[examples]))
        found.append(Finding(code, ((chances > LIKELY) & measured).nonzero()[0]))
    return _apart(found, statements)[:_MOST_FINDINGS]


def _apart(found: list[Finding], statements: Statements) -> list[Finding]:
    """The findings that enough rows make, by size, without those that larger ones mostly cover."""
    taken, kept = np.zeros(len(statements.rows), np.bool_), []
    sizes = [len(np.unique(statements.rows[each.statements])) for each in found]
    for size, finding in sorted(zip(sizes, found, strict=True), key=lambda pair: -pair[0]):
        if size >= FEWEST_ROWS and taken[finding.statements].mean() <= _OVERLAP:
            taken[finding.statements] = True
            kept.append(finding)
    return kept


def clusters(pool: Pool) -> list[Ints]:
    """Average linkage on the first statements, and then every statement to its nearest group."""
    vectors = pool.vectors[:_CLUSTERED]
    if len(vectors) < FEWEST_ROWS:
        return []
    distances = squareform((1 - vectors @ vectors.T).clip(0), checks=False)
    labels = fcluster(linkage(distances, "average"), 1 - _LINKAGE, "distance")
    return _regrouped(pool, _regrouped(pool, _largest(pool, labels)))


def _regrouped(pool: Pool, groups: list[Ints]) -> list[Ints]:
    """One round of k-means, which leaves out the statements that are far from every centre."""
    if not groups:
        return []
    cosines = pool.vectors @ pool.centres(groups).T
    return _largest(pool, np.where(cosines.max(axis=1) >= _MEMBER, cosines.argmax(axis=1), -1))


def _largest(pool: Pool, labels: Ints) -> list[Ints]:
    common = np.argsort(-np.bincount(labels[labels >= 0]), kind="stable")[:_MOST_GROUPS]
    return [group for label in common if pool.rows(group := (labels == label).nonzero()[0]) >= FEWEST_ROWS]


def twin_features(pool: Pool, groups: list[Ints], one: Ints, other: Ints) -> Floats:
    """A row for each of some pairs of groups."""
    centres, parts = pool.centres(groups), [pool.statements.readings.at(group) for group in groups]
    points, subjects, kinds, _ = (np.array([each.mean(axis=0) for each in own]) for own in zip(*parts, strict=True))
    vectors = centres, directions(points), directions(subjects), kinds
    tightness = np.array([(pool.vectors[g] @ centre).mean() for g, centre in zip(groups, centres, strict=True)])
    sizes = np.array(list(map(len, groups)))
    columns = [(each[one] * each[other]).sum(axis=1) for each in vectors]
    return np.column_stack([*columns, tightness[one] + tightness[other], np.minimum(sizes[one], sizes[other]) ** -0.5])


def _without_twins(pool: Pool, drafts: list[tuple[Ints, Ints]]) -> list[tuple[Ints, Ints]]:
    """Of groups that make the same point, the largest. Joining their rows instead makes the counts less true."""
    if len(drafts) < 2:
        return drafts
    one, other = np.triu_indices(len(drafts), 1)
    twins, kept = np.zeros((len(drafts), len(drafts)), np.bool_), list[int]()
    features = twin_features(pool, [group for group, _ in drafts], one, other)
    twins[one, other] = judge.models()["twins"].chances(features) > LIKELY
    for place in range(len(drafts)):
        if not twins[kept, place].any():
            kept.append(place)
    return [drafts[place] for place in kept]


def headline_features(pool: Pool, group: Ints, candidates: Ints) -> Floats:
    """A row for each statement that might head a group: how central, well put and short it is."""
    readings, texts = pool.statements.readings, pool.statements.texts[candidates].tolist()
    centres = (directions(each[group].sum(axis=0, keepdims=True))[0] for each in (pool.plain, readings.points))
    lengths = np.log([count_words(text) / _USUAL_WORDS for text in texts])
    cosines = [each[candidates] @ centre for each, centre in zip((pool.plain, readings.points), centres, strict=True)]
    return np.column_stack([*cosines, readings.qualities[candidates], lengths, lengths**2])


def examples_of(pool: Pool, group: Ints) -> Ints:
    """A group's headline, and then statements that stand for the rest. Filler has none."""
    statements, readings = pool.statements, pool.statements.readings
    # An example is saved in the issues file, so it must hold no personal detail.
    texts, firsts = np.unique([text.casefold() for text in statements.texts[group]], return_index=True)
    own = np.sort(group[firsts[[masked(text) == text for text in texts.tolist()]]])
    candidates = own[statements.whole[own] & statements.quotable[own]]
    is_narrative = readings.kinds[group, NEUTRAL].mean() > _NARRATIVE
    if not len(candidates) or is_narrative or readings.qualities[group, SPECIFIC].mean() < _FILLER:
        return group[:0]
    chances = judge.models()["headlines"].chances(headline_features(pool, group, candidates))
    tidy = np.array([not _UNTIDY.search(text) for text in statements.texts[candidates]])
    merits = chances + _WELL_PUT * readings.qualities[candidates, WELL_PUT] + _TIDY * tidy
    merits *= readings.kinds[candidates, _kind(readings.at(group))] ** 0.5
    usual = statements.languages[candidates] == pool.language
    headline = candidates[np.lexsort((-merits, ~usual))[0]]
    return herded(pool.vectors, own, headline)


def _kind(readings: Readings) -> int:
    return int(readings.kinds[:, :NEUTRAL].sum(axis=0).argmax())


def herded(vectors: Floats, group: Ints, first: int) -> Ints:
    """Some of a group, whose mean is near the whole group's (kernel herding, Chen, Welling and Smola 2010)."""
    own, chosen = vectors[group], [first]
    typical = (own * own.mean(axis=0)).sum(axis=1)
    while len(chosen) < min(_EXAMPLES, len(group)):
        repeated = (own @ vectors[chosen].T).sum(axis=1) / (len(chosen) + 1)
        chosen.append(group[np.where(np.isin(group, chosen), -np.inf, typical - repeated).argmax()])
    return np.array(chosen, np.int64)
