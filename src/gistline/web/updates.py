"""The app's `known=`: which of the open documents the user has read already, and which may bring news."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from gistline.document import Document
from gistline.errors import OptionError
from gistline.index.columns import Columns, end_of
from gistline.index.groups import by_period
from gistline.rendering.wording import period
from gistline.results import Scope

ADDED = "added"
_DAYS_OFFERED = 14  # a fortnight away from the news


class Wording(NamedTuple):
    """A way to split documents, in words."""

    news: str
    feedback: str


class Split(NamedTuple):
    known: Sequence[Document]
    recent: Sequence[Document]
    stated: Wording

    def scope(self, filtered: Scope | None) -> Scope:
        """What a result of the recent documents rests on."""
        filters, kept = (filtered.filters, filtered.kept) if filtered else ((), len(self.recent))
        return Scope((f"what is {self.stated.news}", *filters), kept, len(self.known) + len(self.recent))


def offered(columns: Columns, added: Sequence[int]) -> list[tuple[str, ...]]:
    return [(choice, *wording) for choice, wording in choices_of(columns, added).items()]


def choices_of(columns: Columns, added: Sequence[int]) -> dict[str, Wording]:
    """The ways in which some documents can be split: by the files added last, or after a day."""
    days = () if columns.dates is None else by_period(columns.dates, "day").values
    files = Wording("new in the added files", "added files vs earlier")
    return ({ADDED: files} if 0 < len(added) < len(columns.documents) else {}) | {
        day: Wording(f"new after {period(day)}", f"after {period(day)} vs earlier")
        for day in days[-2::-1][:_DAYS_OFFERED]
    }


def split(columns: Columns, added: Sequence[int], choice: str) -> Split:
    """`added` has the places of the documents that were added last. One without a date is never taken as read."""
    if (stated := choices_of(columns, added).get(choice)) is None:
        raise OptionError("These documents cannot be split that way; choose again under Show.")
    if choice == ADDED:
        is_known = ~np.isin(np.arange(len(columns.documents)), added)
    else:
        is_known = columns.dates < end_of(np.datetime64(choice))  # type: ignore[operator]
    return Split([*compress(columns.documents, is_known)], [*compress(columns.documents, ~is_known)], stated)
