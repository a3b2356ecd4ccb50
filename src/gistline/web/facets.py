"""The columns that the app offers to filter and compare by, and their values."""

import numpy as np

from gistline.index.columns import OUTLET, Columns
from gistline.index.groups import PERIODS
from gistline.rendering.records import Record

_SAMPLE_ROWS = 1000  # enough to tell a column of groups from one of ids
_LEAST_ROWS_PER_VALUE = 2
"""A column with fewer, on average, names rows and not groups of them."""
_MOST_VALUES = 100  # in the filter's list; a search finds the others
_FREE_TEXT_ROLES = ("date", "title", "link")


def facets_of(columns: Columns) -> Record:
    """What can be filtered by, what is worth comparing by, and the first and last day."""
    taken = {*columns.texts, *(columns.used.get(role) for role in _FREE_TEXT_ROLES)}
    sample = columns.documents[:: len(columns.documents) // _SAMPLE_ROWS + 1]
    variety = {
        name: len({document.columns.get(name) for document in sample}) for name in columns.names if name not in taken
    }
    shared = [name for name, count in variety.items() if 1 < count <= len(sample) / _LEAST_ROWS_PER_VALUE]
    if columns.has_outlets and len(columns.groups(OUTLET).values) > 1:
        shared.insert(0, OUTLET)
    days = None if columns.dates is None else columns.dates.astype("datetime64[D]")
    span = [] if days is None else [str(np.nanmin(days)), str(np.nanmax(days))]
    periods = [period for period in PERIODS if len(set(span)) > 1 and period not in columns.names]
    return {
        "filters": shared + [name for name in variety if name not in shared],
        "comparisons": shared,
        "periods": periods,
        "span": span,
    }


def values_of(columns: Columns, name: str, containing: str) -> Record:
    """A column's commonest values that contain some text, in their natural order, each with its count of rows."""
    groups = columns.groups(name)
    # Blank cells are numbered -1, so they come first.
    values, counts = ("", *groups.values), np.bincount(groups.numbers + 1, minlength=len(groups.values) + 1)
    wanted = containing.strip().casefold()
    found = [at for at, value in enumerate(values) if counts[at] and wanted in value.casefold()]
    listed = sorted(sorted(found, key=lambda at: -counts[at])[:_MOST_VALUES], key=lambda at: (at == 0, at))
    return {"values": [(values[at], int(counts[at])) for at in listed], "total": len(found)}
