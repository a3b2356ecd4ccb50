"""A caller's choices for a briefing, checked."""

from typing import NamedTuple

from gistline.budgets.budget import Budget, budget_of
from gistline.grouping.issues_file import Topic, topics_of
from gistline.options import CONCEPT_OPTIONS, Choices, check, method_of

DEFAULT_WORDS = 500  # two pages
METHODS: dict[str, tuple[str, ...]] = {
    "auto": ("query", "kind", "themes", "watch", "known", "by", "issues", "per_issue"),
    "concept-space": (*CONCEPT_OPTIONS, "by"),
}
"""Each method's name, and the options of its own that it honours."""
_NOT_IN_KEY = ("known", "by", "issues", "per_issue")  # the options that leave the found issues as they are


class Closed(tuple[object, ...]):
    """A codebook, as `issues=`, for which nothing new is sought when two periods are compared."""


class Plan(NamedTuple):
    """A caller's choices, checked."""

    choices: Choices
    budget: Budget
    topics: list[Topic] | None
    cache_key: str
    """Equal for any two plans under which the same issues are found, `known` aside."""


def plan_of(choices: Choices) -> Plan:
    check(choices, Choices.__optional_keys__)
    method, issues = method_of(choices, METHODS), choices.get("issues")
    key = repr([method, *(choices.get(name) for name in METHODS[method] if name not in _NOT_IN_KEY)])
    return Plan(choices, budget_of(choices, DEFAULT_WORDS), None if issues is None else topics_of(issues), key)
