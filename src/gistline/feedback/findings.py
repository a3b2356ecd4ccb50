"""Findings: the groups of statements whose point is specific, whose rows can be trusted, and that repeat no other."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.feedback import judge
from gistline.feedback.groups import FEWEST_ROWS, Pool, clusters, eligible
from gistline.feedback.headlines import examples_of, kind_of, label_of
from gistline.feedback.judge import LIKELY, MEASURED, Exemplars, vectors_of
from gistline.feedback.reading import Statements, read_texts
from gistline.grouping.issues_file import Topic
from gistline.meaning.encoder import KINDS, PRAISE, PROBLEM, QUESTION, REQUEST, SPECIFIC, Readings
from gistline.support.arrays import Floats, Ints
from gistline.text.exact import directions

_MOST_FINDINGS = 80  # more would not be read
_SPECIFIC = 0.82  # the mean chance of being specific that a finding's statements need
_ONE_SIDED = 0.8  # and of being all praise, or all complaint and request
_AGREEMENT = 0.52  # the mean cosine with its headline that a large finding's examples need
_DOUBT = 0.2  # and what a small one's need on top of that, over the root of its witnesses
_OVERLAP = 1 / 3  # the share of a finding's statements that larger ones may have too
_CAPITALISED = 0.15  # of a name's uses, since people often leave the capital out
_NAME = re.compile(r"(?<=\w )[A-Z][a-z]+")

_Draft = tuple[Ints, Ints]
"""A group and its examples, as places in the pool."""


class Finding(NamedTuple):
    code: Topic
    statements: Ints
    """The places of the sample's statements that make its point."""


def findings(statements: Statements) -> list[Finding]:
    """The points that several rows make, the commonest first."""
    pool = Pool(statements.at(eligible(statements)))
    return _distinct(drafted(pool, clusters(pool), statements), pool, statements)[:_MOST_FINDINGS]


def drafted(pool: Pool, groups: Sequence[Ints], statements: Statements) -> list[tuple[Finding, _Draft]]:
    """The finding that each of a pool's groups makes among some statements, unless it is vague or cannot be trusted."""
    drafts = [(group, examples) for group in groups if len(examples := examples_of(pool, group))]
    texts, read = pool.statements.texts, pool.statements.readings.at
    vectors, measured, found = vectors_of(statements.readings), np.isin(statements.languages, MEASURED), []
    for group, examples in drafts:
        chances = Exemplars(read(examples), read(examples[:0])).chances(statements.readings, vectors)
        members = ((chances > LIKELY) & measured).nonzero()[0]
        witnesses = len({*statements.rows[members]}) / pool.statements_a_row
        if _is_sound(statements.readings.at(members)) and _is_trusted(read(examples), witnesses):
            label = label_of(pool.statements, examples[0])
            code = Topic(label, (), kind=KINDS[kind_of(read(group))], examples=tuple(texts[examples]))
            if pool.statements.languages[examples[0]] != "en" or not _is_bare_verdict(code.examples):
                found.append((Finding(code, members), (group, examples)))
    return found


def _is_sound(members: Readings) -> bool:
    """Whether some statements are a point, and not filler or an account of what people did."""
    if len(members.kinds) < FEWEST_ROWS:
        return False
    kinds = members.kinds.mean(axis=0)
    # A lack, the wish for it and a question about it make one point.
    side = max(kinds[PRAISE], kinds[[PROBLEM, REQUEST, QUESTION]].sum())
    return bool(members.qualities[:, SPECIFIC].mean() >= _SPECIFIC and side >= _ONE_SIDED)


def _is_bare_verdict(examples: Sequence[str]) -> bool:
    """Whether names are all that is specific in some examples, as in "I love my Nimbo Mini"."""
    capitals, uses = Counter(_NAME.findall("\n".join(examples))), " ".join(examples).casefold().count
    names = [name for name, count in capitals.items() if count > _CAPITALISED * uses(name.casefold())]
    if not any(name in examples[0] for name in names):
        return False
    named = re.compile(rf"(?:\b(?:{'|'.join(names)})s?\b ?)+", re.IGNORECASE)
    unnamed = read_texts([named.sub("product ", text) for text in examples], ["en"] * len(examples))
    return bool(unnamed.qualities[:, SPECIFIC].mean() < LIKELY)


def _is_trusted(examples: Readings, witnesses: float) -> bool:
    """Whether a finding's examples agree with its headline more than so few might by chance.

    A long row is only part of a witness, since it had many chances to come near.
    """
    agreement = (examples.points[1:] @ examples.points[0]).mean()
    return bool(agreement >= _AGREEMENT + _DOUBT / witnesses**0.5)


def _distinct(found: list[tuple[Finding, _Draft]], pool: Pool, statements: Statements) -> list[Finding]:
    """By size, the findings that no larger one repeats. Adding a twin's rows would make a count less true."""
    sizes = np.array([len(np.unique(statements.rows[each.statements])) for each, _ in found], np.int64)
    twins, taken, kept = np.zeros((len(found), len(found))), np.zeros(len(statements.rows), np.bool_), list[int]()
    if len(found) > 1:
        one, other = np.triu_indices(len(found), 1)
        features = twin_features(pool, [draft for _, draft in found], one, other)
        twins[one, other] = twins[other, one] = judge.models()["twins"].chances(features)
    fewest = max(FEWEST_ROWS, pool.statements_a_row + 1)
    for place in np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= fewest)].tolist():
        own = found[place][0].statements
        if taken[own].mean() <= _OVERLAP and not (twins[place, kept] > LIKELY).any():
            taken[own] = True
            kept.append(place)
    return [found[place][0] for place in kept]


def twin_features(pool: Pool, drafts: list[_Draft], one: Ints, other: Ints) -> Floats:
    """A row of cosines for each of some pairs of groups: between their centres, and their headlines."""
    parts = [pool.statements.readings.at(group)[:3] for group, _ in drafts]
    points, subjects, kinds = (np.array([each.mean(axis=0) for each in own]) for own in zip(*parts, strict=True))
    headlines = pool.statements.readings.points[[examples[0] for _, examples in drafts]]
    vectors = pool.centres([group for group, _ in drafts]), directions(points), directions(subjects), headlines, kinds
    return np.column_stack([(each[one] * each[other]).sum(axis=1) for each in vectors])
