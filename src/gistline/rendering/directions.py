"""Which way one finding or theme is moving, in a word and a few figures."""

from typing import NamedTuple

from gistline.rendering import movement
from gistline.rendering.wording import is_period, percent
from gistline.results import NOW, Briefing, Change, Issue


class Direction(NamedTuple):
    word: str
    figures: str = ""
    sign: int = 0
    """1 for a rise and -1 for a fall, beyond chance."""
    is_with_mix: bool = False
    """The share moved only because the kind of rows did, such as their length."""

    @property
    def is_rising(self) -> bool:
        """Over time, and not across a column."""
        return self.word in ("Up", "New")

    def __str__(self) -> str:
        return f"{self.word} {self.figures}".strip()


def are_known(briefing: Briefing) -> bool:
    return movement.is_compared(briefing) or len(briefing.totals) > 1


def of(briefing: Briefing, issue: Issue) -> Direction | None:
    """Since the period before or, without one, across `by`. None if nothing was compared."""
    is_compared = movement.is_compared(briefing)
    if not are_known(briefing):
        return None

    def is_own(change: Change) -> bool:
        return change.issue.id == issue.id and (change.value == NOW) == is_compared

    if is_compared and issue.status == "new":
        return Direction("New", _before(briefing, issue), 1)
    if changes := list(filter(is_own, briefing.changes)):
        return _moved(briefing, changes)
    if mixed := [change for mix in briefing.mix_changes for change in mix.explains if is_own(change)]:
        moved = _moved(briefing, mixed)
        return Direction(f"{moved.word} with the mix", moved.figures, is_with_mix=True)
    if is_compared:
        return Direction("No clear change", _before(briefing, issue))
    return Direction("No clear change" if any(map(is_period, briefing.totals)) else "No clear difference")


def _before(briefing: Briefing, issue: Issue) -> str:
    share = movement.share_before(briefing, issue)
    return "" if share is None else f"from {percent(share)}"


def _moved(briefing: Briefing, changes: list[Change]) -> Direction:
    """By the latest period's change if there is one, and otherwise by the clearest."""
    periods = list(filter(is_period, briefing.totals))
    change = next((each for each in changes if each.value in periods[-1:]), changes[0])
    sign = 1 if change.share > change.usual else -1
    if change.value == NOW:
        return Direction("Up" if sign > 0 else "Down", f"from {percent(change.usual)}", sign)
    place = movement.place_of(briefing, change.value)
    there = f"{percent(change.share)} {place}"
    if change.value in periods[-1:]:
        return Direction("Up" if sign > 0 else "Down", f"to {there}", sign)
    if change.value in periods[:1]:
        return Direction("Down" if sign > 0 else "Up", f"from {there}", -sign)
    if change.value in periods:
        return Direction("Peaked" if sign > 0 else "Dipped", f"at {there}")
    return Direction("Higher" if sign > 0 else "Lower", f"{place} ({percent(change.share)})", sign)
