"""The keys of the lists that a page can open. The templates and the evidence must agree on them."""

from collections.abc import Sequence

from gistline.rendering import wording
from gistline.rendering.records import excerpts
from gistline.results import NOW, Briefing, Issue, Summary, Timeline

Shown = Summary | Briefing | Timeline


class IssueKeys:
    """An issue is known by its place from 0, and a finding by its theme's and its own, as in `point-2-0`."""

    def __init__(self, briefing: Briefing) -> None:
        self._values = {value: place for place, value in enumerate(briefing.totals)}
        self._places = {issue.id: f"{number}" for number, issue in enumerate(briefing.issues)}
        for number, issue in enumerate(briefing.issues):
            self._places |= {point.id: f"{number}-{place}" for place, point in enumerate(issue.points)}

    def of(self, issue: Issue, value: str = NOW) -> str:
        """The key of an issue's rows: all of them, or those with one value of `by`."""
        place = self._places[issue.id]
        if value != NOW:
            return f"value-{place}-{self._values[value]}"
        return f"{'point' if '-' in place else 'issue'}-{place}"

    def side(self, theme: Issue, side: str) -> str:
        return f"{side}-{self._places[theme.id]}"


def sentence_keys(result: Shown) -> dict[tuple[str, int], str]:
    """The key of each quoted sentence's list, by its document and its start."""
    places = dict.fromkeys((excerpt.document, excerpt.start) for excerpt in excerpts(result))
    return {place: f"sentence-{number}" for number, place in enumerate(places)}


def groups_of(result: Shown) -> dict[str, tuple[str, Sequence[str]]]:
    """The account of a result's documents: for each key, a heading and the ids under it."""
    groups: dict[str, tuple[str, Sequence[str]]] = {"read": ("Read", [document.id for document in result.sources])}
    if isinstance(result, Briefing):
        groups["reprints"] = ("Reprints", result.reprints)
        groups["known"] = ("Already seen", result.known)
        groups["set-aside"] = ("Set aside as blank or no answer", result.set_aside)
        groups["general"] = ("Praise or blame with no subject", result.general)
        groups["unassigned"] = (f"In no {wording.issue_nouns(result)[0]}", result.unassigned)
    return groups
