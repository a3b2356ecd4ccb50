"""What the columns say of any set of documents: their rating, their dates, and their counts across a column."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gistline.describing import comparison
from gistline.describing.comparison import Breakdown
from gistline.index.columns import Columns
from gistline.index.ratings import Ratings
from gistline.results import Change, Issue
from gistline.support.arrays import Ints, Mask


class Figures(NamedTuple):
    columns: Columns
    ratings: Ratings | None
    split: Breakdown | None

    def of(self, documents: Ints | Mask) -> dict[str, Any]:
        """Some fields of an `Issue`."""
        counts = self.split.named_counts(documents) if self.split else {}
        rated = int(np.isfinite(self.ratings.values[documents]).sum()) if self.ratings else 0
        return {"rating": self._rating(documents), "rated": rated, "dates": self._dates(documents), "counts": counts}

    def of_all(self, documents: Mask) -> dict[str, Any]:
        """Some fields of a `Briefing`."""
        fields = self.of(documents)
        return {
            "totals": fields.pop("counts"),
            "by": self.split.by if self.split else None,
            "scale": (self.ratings.worst, self.ratings.best) if self.ratings else None,
            "columns": self.columns.used,
            "notes": self.columns.notes,
        } | fields

    def changes(
        self, issues: Sequence[Issue], members: Sequence[Ints], counted: Mask, strata: Ints
    ) -> tuple[Change, ...]:
        if not self.split:
            return ()
        found = comparison.differences(self.split, members, counted, strata)
        return tuple(Change(issues[d.issue], self.split.values[d.value], d.share, d.usual) for d in found if d.holds)

    def _rating(self, documents: Ints | Mask) -> float | None:
        values = self.ratings.values[documents] if self.ratings else np.zeros(0)
        return None if np.isnan(values).all() else float(np.nanmean(values))

    def _dates(self, documents: Ints | Mask) -> tuple[str, ...]:
        """The first and the last day."""
        dates = self.columns.dates
        if dates is None or np.isnat(own := dates[documents]).all():
            return ()
        return tuple(str(end(own).astype("datetime64[D]")) for end in (np.nanmin, np.nanmax))
