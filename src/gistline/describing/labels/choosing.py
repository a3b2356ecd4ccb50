"""Each issue's label: of the phrases that its members write, the one that best stands for them all."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from gistline.describing.labels import features, keyness, patterns, titles
from gistline.describing.labels.candidates import LabelCandidates
from gistline.describing.labels.features import Shortlist
from gistline.describing.labels.keyness import Keyness
from gistline.describing.labels.titles import Phrase
from gistline.grouping.base import Group, Grouping, Kind
from gistline.index.core import Index
from gistline.index.terms import within
from gistline.support.arrays import Floats, Ints

_SHORTLIST = 30  # candidates of each issue whose grammar is judged, since that is slow
_LONGER = 0.7  # what a candidate keeps for each word when the shortlist is made, since few long ones are grammatical
_ON_STOP_WORD = 0.4  # what it keeps then if it ends on a stop word
_CLOSE = 0.2  # of the best phrase's score, from which another may stand in for it


class Style(NamedTuple):
    """How one kind of issue is labelled. Each phrase's score is the product of its features."""

    patterns: patterns.Patterns
    features: tuple[Callable[[Shortlist], Floats], ...]


_STORY = Style({**patterns.THINGS, "noun": 0.45, "name": 0.8}, (features.eventfulness, features.no_role))
_PART = Style(patterns.THINGS, (features.no_role,))
STYLES: dict[Kind, Style] = {"stories": _STORY}


def labelled(index: Index, grouping: Grouping) -> Grouping:
    """The grouping with a label for each issue that has none. No label made here repeats another."""
    options = _options(index, grouping, grouping.groups, STYLES.get(grouping.kind, _PART))
    return replace(grouping, groups=_distinct(grouping.groups, options))


def _options(index: Index, grouping: Grouping, groups: Sequence[Group], style: Style) -> list[Iterable[str]]:
    """The labels that each issue could have, best first."""
    # An issue that the user edited is named by their terms, and so is one of the concept-space method.
    found = [g for g in groups if not (g.label or g.edited) and len(g.units) and grouping.kind != "concepts"]
    ranked = {}
    if found:
        keys = keyness.of_articles(index, grouping, found)
        ranked = dict(zip(map(id, found), _ranked(index, keys, len(found), style), strict=True))

    def options(group: Group) -> Iterator[str]:
        if phrases := ranked.get(id(group)):
            if style is _STORY:
                yield titles.of_story(phrases, len(keyness.sample(grouping, group)))
            yield from (titles.capitalised(phrase.text) for phrase in phrases)
        yield titles.joined([term.text for term in group.terms])

    return list(map(options, groups))


def _ranked(index: Index, keys: Keyness, count: int, style: Style) -> list[list[Phrase]]:
    """The best phrases of each of `count` issues, best first."""
    ranked: list[list[Phrase]] = [[] for _ in range(count)]
    if not len(candidates := LabelCandidates(keys.words)):
        return ranked
    scores = features.coverage(candidates, keys.values) * features.popularity(candidates)
    prior = _LONGER**candidates.sizes * np.where(keys.words.stop[candidates.places[:, -1]], _ON_STOP_WORD, 1)
    chosen = _best(candidates.issues, scores * prior)
    shortlist, issues = Shortlist(index, candidates, chosen), candidates.issues[chosen]
    grammatical = patterns.pattern_scores(candidates, chosen, style.patterns)
    scores = np.prod([scores[chosen], grammatical, *(feature(shortlist) for feature in style.features)], axis=0)
    eventful = shortlist.eventful if style is _STORY else np.zeros(len(chosen))
    order = _best(issues, scores)
    order = order[scores[order] >= _CLOSE * scores[order][issues[order].searchsorted(issues[order])]]
    columns = (each[order].tolist() for each in (issues, chosen, scores, eventful))
    for issue, *fields in zip(*columns, strict=True):
        ranked[issue].append(Phrase(candidates, *fields))
    return ranked


def _best(issues: Ints, scores: Floats) -> Ints:
    """The places of each issue's highest scores, issue by issue and best first."""
    order = np.lexsort((-scores, issues))
    return order[np.arange(len(order)) - issues[order].searchsorted(issues[order]) < _SHORTLIST]


def _distinct(groups: Sequence[Group], options: Sequence[Iterable[str]]) -> tuple[Group, ...]:
    """The groups, each under the first of its options that is not in use."""
    seen = {_key(group.label) for group in groups}
    named = []
    for group, own in zip(groups, options, strict=True):
        label = group.label or next(each for each in _lengthened(own, group) if _key(each) not in seen)
        seen.add(_key(label))
        named.append(group._replace(label=label))
    return tuple(named)


def _lengthened(options: Iterable[str], group: Group) -> Iterator[str]:
    """Some labels, and then the last with a further term, or failing that a number."""
    label = ""
    for label in options:
        yield label
    yield from (label + titles.comma(label) + term.text for term in group.terms if not within(term.text, label))
    yield from (f"{label} ({number})" for number in count(2))


def _key(label: str) -> frozenset[str]:
    """Labels are the same if only their order, case or a plural tells them apart."""
    return frozenset(word.removesuffix("s") for word in re.split(r"[\s,、]+", label.casefold())) - {"and"}
