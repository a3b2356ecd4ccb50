"""A theme's points: the specific things that many of its rows say."""

from gistline.grouping.base import Group, Grouping
from gistline.index.core import Index


def points(index: Index, grouping: Grouping, theme: Group) -> list[Group]:
    """A theme's points, the largest first. None are sought yet."""
    return []
