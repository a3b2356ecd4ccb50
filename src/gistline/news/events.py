"""Running stories: which reports tell one event, from day to day."""

import numpy as np

from gistline.grouping import scope
from gistline.index.core import Index
from gistline.news import stories
from gistline.support.arrays import Ints


def reports_of(index: Index, documents: Ints) -> Ints:
    """All the documents that belong to the same running story as the given ones, them included, in ascending order."""
    start = scope.ungrouped(index, {"kind": "stories"})
    members = map(start.documents, stories.stories(index, start))
    return np.unique(np.concatenate([documents, *(each for each in members if np.isin(each, documents).any())]))
