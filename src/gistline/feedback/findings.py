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
from gistline.meaning.encoder import KINDS, NEUTRAL, PRAISE, PROBLEM, QUESTION, REQUEST, SPECIFIC, STANDS_ALONE, WELL_PUT, Readings
from gistline.text.exact import directions
from gistline.text.flags import Floats, Ints, Mask
from gistline.text.scripts import count_words

FEWEST_ROWS = 3  # fewer are not "many"
_CLUSTERED = 5000  # statements; the time and memory of clustering grow with their square
_MOST_GROUPS = 150  # that are tried as findings
_MOST_FINDINGS = 80  # more would not be read
_CENTRING = 0.8  # how much of what all the statements share is taken from each
_LINKAGE = 0.5  # the mean cosine down to which groups are joined
_MEMBER = 0.63  # the cosine with its group's centre that a statement needs
_EXAMPLES = 12  # enough to fix a finding's centre, and few enough to read
_SPECIFIC = 0.82  # the mean chance of being specific that a finding's statements need
_ONE_SIDED = 0.8  # and of being all praise, or all complaint and request
_AGREEMENT = 0.52  # the mean cosine with its headline that a large finding's examples need
_DOUBT = 0.25  # and what a small one's need on top of that, over the root of its size
_OVERLAP = 1 / 3  # the share of a finding's statements that larger ones may have too
_WELL_PUT = 0.5  # what being well put adds to a headline's chance of standing for its group
_PARTICULAR = 0.2  # what each word that the others do not use takes away, since they may not say that
_MOST_PARTICULARS = 2.5  # a headline with so many such words says what only its author does
_TIDY = 0.15  # and what being tidily typed adds
_SHORTLIST = 10  # headlines that are tried on their group
_SUPPORT = 2.0  # what it adds to a headline that its whole group makes its point
_USUAL_WORDS = 7  # in a good headline
_USUAL_SHARE = 0.4  # of a group's statements, from which a word is theirs and not one author's
_STEM = re.compile(r"[\u4e00-\u9fff]|\b[^\W\d\u4e00-\u9fff]{4,5}")
"""A Chinese character, or the start of a word that is not short."""
_UNTIDY = re.compile(r"^[a-z]|\bi\b|[A-Z]{3,} [A-Z]{2,}|[.!?,]{2}| [.,!?]|[^\w\s.,'’!?()$€£%:/\"，。！？、-]")
"""No capital, shouting, doubled or stray marks, and emoji."""


_Draft = tuple[Ints, Ints]
"""A group and its examples, as places in the pool."""


class Finding(NamedTuple):
    code: Topic
    statements: Ints
    """The places of the sample's statements that make its point."""


class Pool:
    """The specific statements of a sample, centred so that what they all share counts for little."""

    def __init__(self, statements: Statements) -> None:
        self.statements = statements
        self.language = max(spoken := Counter(self.statements.languages.tolist()), key=spoken.__getitem__, default="")
        """The commonest."""
        self.plain = vectors_of(self.statements.readings)
        centred = directions(self.plain - _CENTRING * self.plain.sum(axis=0) / (len(self.plain) + _EXAMPLES))
        praises = statements.readings.kinds[:, [PRAISE]] > LIKELY
        self.vectors = np.where(praises, np.roll(centred, 1, axis=1), centred)
        """Those of praise have their dimensions shifted, so that it falls in no group with its opposite."""

    def rows(self, group: Ints) -> int:
        return len(set(self.statements.rows[group].tolist()))

    def centres(self, groups: list[Ints]) -> Floats:
        return directions(np.array([self.vectors[group].sum(axis=0) for group in groups]))


def eligible(statements: Statements) -> Mask:
    """Whether each statement is specific, and in a language whose counts have been measured."""
    found: Mask = (statements.readings.qualities[:, SPECIFIC] > LIKELY) & np.isin(statements.languages, MEASURED)
    return found


def findings(statements: Statements) -> list[Finding]:
    """The points that several rows make, the commonest first."""
    pool = Pool(statements.at(eligible(statements)))
    drafts = [(group, examples) for group in clusters(pool) if len(examples := examples_of(pool, group))]
    texts, read = pool.statements.texts, pool.statements.readings.at
    vectors, measured, found = vectors_of(statements.readings), np.isin(statements.languages, MEASURED), []
    for group, examples in drafts:
        chances = Exemplars(read(examples), read(examples[:0])).chances(statements.readings, vectors)
        members = ((chances > LIKELY) & measured).nonzero()[0]
        if _is_sound(statements.readings.at(members)) and _is_trusted(read(examples), len({*statements.rows[members]})):
            code = Topic(texts[examples[0]], (), kind=KINDS[_kind(read(group))], examples=tuple(texts[examples]))
            found.append((Finding(code, members), (group, examples)))
    return _distinct(found, pool, statements)[:_MOST_FINDINGS]


def _is_sound(members: Readings) -> bool:
    """Whether some statements are a point, and not filler or an account of what people did."""
    if len(members.kinds) < FEWEST_ROWS:
        return False
    kinds = members.kinds.mean(axis=0)
    # A lack, the wish for it and a question about it make one point.
    side = max(kinds[PRAISE], kinds[[PROBLEM, REQUEST, QUESTION]].sum())
    return bool(members.qualities[:, SPECIFIC].mean() >= _SPECIFIC and side >= _ONE_SIDED)


def _is_trusted(examples: Readings, rows: int) -> bool:
    """Whether a finding's examples agree with its headline more than so few might by chance."""
    agreement = (examples.points[1:] @ examples.points[0]).mean() if len(examples.points) > 1 else 1
    return bool(agreement >= _AGREEMENT + _DOUBT / rows**0.5)


def _distinct(found: list[tuple[Finding, _Draft]], pool: Pool, statements: Statements) -> list[Finding]:
    """By size, the findings that no larger one repeats. Adding a twin's rows would make a count less true."""
    sizes = np.array([len(np.unique(statements.rows[each.statements])) for each, _ in found], np.int64)
    twins, taken, kept = np.zeros((len(found), len(found))), np.zeros(len(statements.rows), np.bool_), list[int]()
    if len(found) > 1:
        one, other = np.triu_indices(len(found), 1)
        features = twin_features(pool, [draft for _, draft in found], one, other)
        twins[one, other] = twins[other, one] = judge.models()["twins"].chances(features)
    # The more statements the rows have, the more of them share one in passing.
    fewest = max(FEWEST_ROWS, np.count_nonzero(pool.statements.whole) / max(len(np.unique(pool.statements.rows)), 1) + 1)
    for place in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= fewest)].tolist():
        own = found[place][0].statements
        if taken[own].mean() <= _OVERLAP and not (twins[place, kept] > LIKELY).any():
            taken[own] = True
            kept.append(place)
    return [found[place][0] for place in kept]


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


def twin_features(pool: Pool, drafts: list[_Draft], one: Ints, other: Ints) -> Floats:
    """A row of cosines for each of some pairs of groups: between their centres, and their headlines."""
    parts = [pool.statements.readings.at(group) for group, _ in drafts]
    points, subjects, kinds, _ = (np.array([each.mean(axis=0) for each in own]) for own in zip(*parts, strict=True))
    headlines = pool.statements.readings.points[[examples[0] for _, examples in drafts]]
    vectors = pool.centres([group for group, _ in drafts]), directions(points), directions(subjects), headlines, kinds
    return np.column_stack([(each[one] * each[other]).sum(axis=1) for each in vectors])


def headline_features(pool: Pool, group: Ints, candidates: Ints) -> Floats:
    """A row for each statement that might head a group: how central, well put and short it is."""
    readings, texts = pool.statements.readings, pool.statements.texts[candidates].tolist()
    centres = (directions(each[group].sum(axis=0, keepdims=True))[0] for each in (pool.plain, readings.points))
    lengths = np.log([count_words(text) / _USUAL_WORDS for text in texts])
    cosines = [each[candidates] @ centre for each, centre in zip((pool.plain, readings.points), centres, strict=True)]
    return np.column_stack(
        [*cosines, readings.qualities[candidates], lengths, lengths**2, _particulars(pool, group, texts)]
    )


def _particulars(pool: Pool, group: Ints, texts: list[str]) -> Floats:
    """For each text, about how many of its words the rest of a group does not use."""
    uses = Counter(stem for text in pool.statements.texts[group] for stem in set(_STEM.findall(text.casefold())))
    usual = max(_USUAL_SHARE * len(group), 1)
    return np.array(
        [sum(max(1 - (uses[stem] - 1) / usual, 0) for stem in _STEM.findall(text.casefold())) for text in texts]
    )


def examples_of(pool: Pool, group: Ints) -> Ints:
    """A group's headline, and then statements that stand for the rest."""
    statements, readings = pool.statements, pool.statements.readings
    # An example is saved in the issues file, so it must hold no personal detail.
    texts, firsts = np.unique([text.casefold() for text in statements.texts[group]], return_index=True)
    own = np.sort(group[firsts[[masked(text) == text for text in texts.tolist()]]])
    candidates = own[statements.whole[own] & statements.quotable[own] & (readings.qualities[own, STANDS_ALONE] > LIKELY)]
    if not len(candidates):
        return group[:0]
    features = headline_features(pool, group, candidates)
    chances = judge.models()["headlines"].chances(features) - _PARTICULAR * features[:, -1]
    tidy = np.array([not _UNTIDY.search(text) for text in statements.texts[candidates]])
    merits = chances + _WELL_PUT * readings.qualities[candidates, WELL_PUT] + _TIDY * tidy
    merits *= readings.kinds[candidates, _kind(readings.at(group))] ** 0.5
    usual = statements.languages[candidates] == pool.language
    best = np.lexsort((-merits, ~usual))[: min(_SHORTLIST, np.count_nonzero(usual) or len(usual))]
    drafts, members = [_under(pool, own, headline) for headline in candidates[best]], readings.at(group)
    # Of the best put, the one whose point most of the group would be judged to make.
    chances = np.array([Exemplars(readings.at(each), readings.at([])).chances(members, pool.plain[group]) for each in drafts])
    chosen = (merits[best] + _SUPPORT * (chances > LIKELY).mean(axis=1)).argmax()
    return drafts[chosen] if features[best[chosen], -1] < _MOST_PARTICULARS else group[:0]


def _under(pool: Pool, group: Ints, headline: int) -> Ints:
    """A headline and its examples. A row gives only one, since a sentence and its own clause are no two witnesses."""
    rows, nearest = pool.statements.rows, group[np.argsort(-(pool.vectors[group] @ pool.vectors[headline]), kind="stable")]
    nearest = np.append(headline, nearest)
    return herded(pool.vectors, np.sort(nearest[np.unique(rows[nearest], return_index=True)[1]]), headline)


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
