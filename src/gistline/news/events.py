"""Running stories: which reports tell one event, on one day and from day to day."""

import numpy as np

from gistline.grouping import linkage, scope
from gistline.index.core import Index
from gistline.news.judge import Judge
from gistline.news.reports import reports_in, similarity_of
from gistline.support.arrays import Floats, Ints

_SAME_ARTICLES = 0.4  # the chance from which two groups of full articles are one story
_SAME_ITEMS = 0.48  # and two groups of short items
_SAME_IN_FEEDS = 0.65  # and in a day's feeds, where many items are on one subject without being on one event
_FEWEST_IN_FEEDS = 100  # items
# A false "continuing" misleads more than a false "new".
_CONTINUES = 0.87  # the chance from which a story continues another
_LARGE_CONTINUES = 0.5  # and for large stories, whose reports take many angles
_LARGE = 60  # pairs of reports across the two
_SUPPORT = 0.5  # the chance that half of a small story's reports need, each alone, so that one stray makes no link


def events(judge: Judge, least: float | None = None) -> Ints:
    """Each article's event, numbered from 0. Groups join from a chance of `least`, if that is given."""
    reports = judge.reports
    for_items = _SAME_IN_FEEDS if len(reports) >= _FEWEST_IN_FEEDS else _SAME_ITEMS
    usual = for_items if reports.needs_meaning else _SAME_ARTICLES
    return linkage.cluster(np.arange(len(reports)), reports.links(), judge, least or usual)


def continuations(judge: Judge, story: Ints, first_new: int) -> Ints:
    """Pairs of an earlier story and a new one that continues it, as two rows, the likeliest first.

    `story` gives each article's. The earlier stories are those numbered under `first_new`.
    """
    new, earlier = (story >= first_new).nonzero()[0], (story < first_new).nonzero()[0]
    if not (len(new) and len(earlier) and (links := judge.reports.links_between(new, earlier)).size):
        return np.zeros((2, 0), np.int64)
    pairs, _ = linkage.distinct_pairs(story[links])
    chances = judge(story, pairs)
    large = np.bincount(story)[pairs].prod(axis=0) >= _LARGE
    kept = chances >= np.where(large, _LARGE_CONTINUES, _CONTINUES)
    if (small := kept & ~large).any():
        kept[small] = _support(judge, story, first_new, pairs[:, small]) >= _SUPPORT
    return pairs[:, kept][:, np.argsort(-chances[kept], kind="stable")]


def _support(judge: Judge, story: Ints, first_new: int, pairs: Ints) -> Floats:
    """For pairs of an earlier story and a new one, the median chance that a report of the new one is on the earlier."""
    is_new = story >= first_new
    alone = np.where(is_new, first_new + is_new.cumsum() - 1, story)
    pair, report = (pairs[1][:, None] == story).nonzero()
    chances = judge(alone, np.array([pairs[0, pair], alone[report]]))
    return np.array([np.median(own) for own in np.split(chances, np.bincount(pair).cumsum()[:-1])])


def reports_of(index: Index, documents: Ints) -> Ints:
    """All the documents that belong to the same running story as the given ones, them included, in ascending order."""
    start = scope.ungrouped(index, {"kind": "stories"})
    event = np.full(len(index.sizes), -1)
    event[start.units.documents] = events(Judge(reports_in(similarity_of(index, start.units))))
    event = event[start.census.originals]
    return np.union1d(documents, (np.isin(event, event[documents]) & (event >= 0)).nonzero()[0])
