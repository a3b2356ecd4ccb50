"""When documents were published, and how fresh each is beside the newest. The clock is never read."""

import numpy as np

from gistline.index.core import Index
from gistline.support.arrays import Floats

_DAY = 86_400  # seconds
_NEWEST = 0.95  # the quantile of the dates that stands for the present, so that a few wrong ones cannot move it
_SHORTEST_HALF_LIFE = 1.0  # days
_HALF_LIVES_AHEAD = 30  # a date that is further past the present is taken for a mistake
_UNDATED = 0.5  # the freshness of an undated document among dated ones


def days(index: Index) -> Floats:
    """Each document's moment of publication in days since 1970, or NaN if it has none that can be believed."""
    moments: Floats = np.array([document.published for document in index.corpus.documents], float) / _DAY
    if (dates := index.columns.dates) is not None:
        moments = np.where(np.isnan(moments), (dates - np.datetime64(0, "s")) / np.timedelta64(1, "D"), moments)
    if np.count_nonzero(~np.isnan(moments)) > 2:
        present, half_life = _present(moments)
        moments[moments > present + _HALF_LIVES_AHEAD * half_life] = np.nan
    return moments


def freshness(moments: Floats) -> Floats:
    """1 for the newest of some moments, and half as much for each half-life before them."""
    if np.isnan(moments).all():
        return np.ones(len(moments))
    present, half_life = _present(moments)
    fresh: Floats = np.nan_to_num(0.5 ** ((present - moments).clip(0) / half_life), nan=_UNDATED)
    return fresh


def _present(moments: Floats) -> tuple[float, float]:
    """The present and the half-life. That is the median age, so a year's archive ages more slowly than a day's feed."""
    median, present = np.quantile(moments[~np.isnan(moments)], [0.5, _NEWEST], method="lower").tolist()
    return present, max(present - median, _SHORTEST_HALF_LIFE)
