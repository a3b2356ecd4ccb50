"""What the map shows: the top issues, their first terms, and the strongest weights between them.

The browser lays it out, since only the browser knows how wide the words and the window are.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gistline.results import Issue, Link

_ISSUES = 15  # more would make the map longer than two screens
_TERMS = 6  # three on each side of a disc


class Spoke(NamedTuple):
    """A term, with its greatest weight with another term of its issue."""

    key: str
    term: str
    weight: float


class Hub(NamedTuple):
    number: int
    issue: Issue
    spokes: list[Spoke]
    size: float
    """The diameter, as a part of the largest. Area follows the issue's share."""


class Map(NamedTuple):
    hubs: list[Hub]
    bridges: list[tuple[str, str, float]]
    """The keys of terms in two issues, and the weight between them. One term in both has the weight 1."""

    def sides(self, hub: Hub) -> dict[str, list[Spoke]]:
        """A hub's terms on its two sides. Those with a bridge face the middle, so that it crosses no words."""
        bridged = {key for bridge in self.bridges for key in bridge[:2]}
        ordered = sorted(hub.spokes, key=lambda spoke: spoke.key in bridged)
        cut = min((len(ordered) + 1) // 2, sum(spoke.key not in bridged for spoke in ordered))
        return {"outer": ordered[:cut], "inner": ordered[cut:]}


def concept_map(issues: Sequence[Issue], links: Sequence[Link]) -> Map:
    """The map of the issues that are quoted."""
    weights: defaultdict[frozenset[str], float] = defaultdict(float)
    for source, target, weight in links:
        # The mean of the two directions, since nearly any rare term leads one way to a common one.
        weights[frozenset((source, target))] += weight / 2
    quoted = [(number, issue) for number, issue in enumerate(issues) if issue.sentences and issue.terms][:_ISSUES]
    largest = max((issue.share for _, issue in quoted), default=0) or 1
    hubs = [Hub(n, issue, _spokes(n, issue, weights), (issue.share / largest) ** 0.5) for n, issue in quoted]
    bridges = [_bridge(hub, other, weights) for place, hub in enumerate(hubs) for other in hubs[:place]]
    strongest = sorted((bridge for bridge in bridges if bridge[2]), key=lambda bridge: -bridge[2])
    del strongest[len(hubs) // 2 + 1 :]
    return Map(_neighboured(hubs, strongest), strongest)


def _neighboured(hubs: list[Hub], bridges: list[tuple[str, str, float]]) -> list[Hub]:
    """The hubs by rank, except that each is followed by those it has a bridge to, which keeps the bridges short."""
    owners = {spoke.key: hub for hub in hubs for spoke in hub.spokes}
    placed: dict[int, Hub] = {}

    def place(hub: Hub) -> None:
        if hub.number not in placed:
            placed[hub.number] = hub
            for one, other, _ in bridges:
                if hub in (owners[one], owners[other]):
                    place(owners[one])
                    place(owners[other])

    for hub in hubs:
        place(hub)
    return list(placed.values())


def _spokes(number: int, issue: Issue, weights: defaultdict[frozenset[str], float]) -> list[Spoke]:
    return [
        Spoke(f"term-{number}-{place}", term, max(weights[frozenset((term, other))] for other in issue.terms))
        for place, term in enumerate(issue.terms[:_TERMS])
    ]


def _bridge(one: Hub, other: Hub, weights: defaultdict[frozenset[str], float]) -> tuple[str, str, float]:
    pairs = (
        (a.key, b.key, 1.0 if a.term == b.term else round(weights[frozenset((a.term, b.term))], 3))
        for a in one.spokes
        for b in other.spokes
    )
    return max(pairs, key=lambda pair: pair[2])
