"""The typed columns of any documents: dates, ratings, groups and filters."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import chain, compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.document import Document
from gistline.errors import OptionError
from gistline.index.groups import PERIODS, Groups, by_cell, by_period, by_rating, members
from gistline.index.ratings import Ratings, ratings_of, why_unused
from gistline.index.scales import RatingColumn
from gistline.reading.file import Roles
from gistline.reading.named_dates import named_dates
from gistline.reading.tables import dates
from gistline.reading.tables.cells import cell_text
from gistline.reading.tables.columns import listed, position
from gistline.reading.tables.roles import date_column, rating_column
from gistline.reading.tables.row import Header, Row
from gistline.reading.tables.rows import SAMPLE

Dates = NDArray[np.datetime64]
Day = str | date
OUTLET = "outlet"
_ROLES = ("text", "date", "rating", "id", "title", "link")
_CLOCK_TIME = len("2024-05-01T09:30:00")


class _Dated(NamedTuple):
    dates: Dates | None
    unclear: str | None = None
    """A date whose day and month cannot be told apart."""
    unread: int = 0


class Columns:
    """What documents' columns hold, whether they were read from tables or built by a caller. Each part is lazy."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.whole: Columns | None = None
        """Those of the table that these were filtered from."""
        self._groups: dict[str, Groups] = {}

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Every column, in the order in which they first appear."""
        read = (header.names for header in self._headers if header)
        built = (document.columns for document in self.documents if type(document.columns) is not Row)
        return tuple(dict.fromkeys(chain.from_iterable(chain(read, built))))

    @cached_property
    def used(self) -> dict[str, str]:
        """The column that gave the text, date, rating, id, title and link, for each that one did."""
        names = {role: {getattr(roles, role): None for roles in self._roles.values()} for role in _ROLES}
        names["text"] = dict.fromkeys(self.texts)
        if names["rating"].keys() - {None} and self.ratings is None:
            del names["rating"]
        return {role: joined for role, found in names.items() if (joined := ", ".join(filter(None, found)))}

    @cached_property
    def texts(self) -> tuple[str, ...]:
        """Every column that gave text."""
        return tuple(dict.fromkeys(name for roles in self._roles.values() for name in roles.texts))

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader should be told of dates and ratings that could not be used as they were written."""
        if self.ratings:
            return (*self._date_notes(), *self.ratings.notes)
        name = self._rated.rating if self._rated else self._column("rating")
        return (*self._date_notes(), *(why_unused(name, self.cells(name)) if name else ()))

    def _date_notes(self) -> tuple[str, ...]:
        if self._dated.unclear:
            return (self._unclear(),)
        if self._dated.unread and "date" in self.used:
            return (f"{self._dated.unread:,} of the dates in {self.used['date']!r} could not be read.",)
        return ()

    @property
    def dates(self) -> Dates | None:
        """Each document's date by its own clock, or NaT. None if there are none, or day and month are unclear."""
        return self._dated.dates

    @cached_property
    def ratings(self) -> Ratings | None:
        if not self._rated:
            return None
        # A header stands for its roles, which are slow to hash, and each origin for a table.
        tables: dict[tuple[str | None, Header | None], int] = {}
        of_rows = [tables.setdefault((each.origin, _header(each)), len(tables)) for each in self.documents]
        own = [RatingColumn(origin if header else None, self._roles[header]) for origin, header in tables]
        columns = {column: at for at, column in enumerate(dict.fromkeys(own))}
        numbers = [columns[column] for column in own]
        return ratings_of(list(columns), map(numbers.__getitem__, of_rows), self._cells_for("rating"))

    @property
    def best_rating(self) -> str | None:
        """The end of the scale that the user named as the best, "high" or "low"."""
        return self._rated.best_rating if self._rated else None

    @cached_property
    def has_outlets(self) -> bool:
        """Whether "outlet" means who published each document, as it does unless a column has that name."""
        return self._column(OUTLET) is None and any(document.outlet for document in self.documents)

    def cells(self, name: str) -> list[str]:
        """Each document's cell in a column, or "" where it has none."""
        if (found := self._column(name)) is None:
            raise self._no_column(name)
        return [_cell(document, found) for document in self.documents]

    def groups(self, by: str) -> Groups:
        """The documents by a column's values, or else by "day", "week", "month", "rating" or "outlet"."""
        if not isinstance(by, str):
            raise OptionError(f"{by!r} is not a column's name; give one name, as text.")
        if by not in self._groups:
            self._groups[by] = self._grouped(by)
        return self._groups[by]

    def matching(
        self, where: Mapping[str, object] | None = None, since: Day | None = None, until: Day | None = None
    ) -> NDArray[np.bool_]:
        """Which documents have one of the values given for each column, and a date from `since` to `until`."""
        if not isinstance(where, Mapping | None):
            raise OptionError(f"where cannot be {where!r}; give columns and values, as in {{'country': 'GB'}}.")
        kept = np.ones(len(self.documents), bool)
        for name, wanted in (where or {}).items():
            kept &= members(self.groups(name), name, self._values(name, wanted))
        start = None if since is None else bound("since", since)
        end = None if until is None else end_of(bound("until", until))
        if start is not None and end is not None and start >= end:
            raise OptionError(f"since ({since}) is after until ({until}); swap them.")
        if start is not None:
            kept &= self._needed_dates() >= start
        if end is not None:
            kept &= self._needed_dates() < end
        return kept

    def passing(self, where: Mapping[str, object] | None, since: Day | None, until: Day | None) -> NDArray[np.bool_]:
        """As `matching`, but filters that no document passes are refused."""
        kept = self.matching(where, since, until)
        if not kept.any():
            days = None if self.dates is None or not (since or until) else by_period(self.dates, "day").values
            span = f" The dates run from {days[0]} to {days[-1]}." if days else ""
            raise OptionError(f"None of the {len(kept):,} documents passes the filters; widen them.{span}")
        return kept

    def filtered(
        self, where: Mapping[str, object] | None = None, since: Day | None = None, until: Day | None = None
    ) -> "Columns":
        """The columns of the matching documents. They keep the whole table's scale, and its order of day and month."""
        kept = self.passing(where, since, until)
        if kept.all():
            return self
        part = Columns(tuple(compress(self.documents, kept.tolist())))
        part.whole, part._roles = self.whole or self, self._roles
        part.ratings = self.ratings and self.ratings.of(kept)
        part._dated = self._dated._replace(dates=None if self.dates is None else self.dates[kept])
        return part

    @cached_property
    def _headers(self) -> list[Header | None]:
        """The headers of the tables that were read, and None if any document is from elsewhere."""
        return list(dict.fromkeys(map(_header, self.documents)))

    @cached_property
    def _roles(self) -> dict[Header | None, Roles]:
        return {header: header.roles if header else self._found_roles() for header in self._headers}

    @property
    def _rated(self) -> Roles | None:
        return next((roles for roles in self._roles.values() if roles.rating), None)

    def _found_roles(self) -> Roles:
        """The roles among the columns that a caller gave, by the same rules as for a file."""
        built = [document for document in self.documents if document.columns and _header(document) is None]
        built = built[:: len(built) // SAMPLE + 1]
        names = list(dict.fromkeys(name for document in built for name in document.columns if isinstance(name, str)))
        sample = [[_cell(document, name) for name in names] for document in built]

        def source(field: str) -> int | None:
            """The column that a field was copied from."""
            values = [cell_text(getattr(document, field)).strip() for document in built]
            same = (at for at in range(len(names)) if [row[at].strip() for row in sample] == values)
            return next(same, None) if any(values) else None

        places = {role: source(role) for role in _ROLES if role != "rating"}
        if not any(document.date for document in built):
            places["date"] = date_column(names, sample, places["text"])
        places["rating"] = rating_column(names, sample, places["text"])
        return Roles.of({role: names[at] for role, at in places.items() if at is not None})

    def _cells_for(self, role: str) -> list[str]:
        names = {header: getattr(roles, role) for header, roles in self._roles.items()}
        return [_cell(document, names[_header(document)]) for document in self.documents]

    @cached_property
    def _dated(self) -> _Dated:
        cells = [cell_text(document.date) if document.date else "" for document in self.documents]
        if None in self._roles and self._roles[None].date:
            cells = [own or cell for own, cell in zip(cells, self._cells_for("date"), strict=True)]
        if not all(cells) and self._headers == [None]:
            undated = [document for document, cell in zip(self.documents, cells, strict=True) if not cell]
            # Among mostly dated documents, the odd one with a date in its title is not dated by it.
            named = iter(named_dates(undated) if 2 * len(undated) >= len(cells) else ())
            cells = [cell or next(named, "") for cell in cells]
        if not any(cells):
            return _Dated(None)
        read = {cell: dates.iso(cell) for cell in set(cells) - {""}}
        if unsettled := sorted(cell for cell, found in read.items() if found is None and dates.is_ambiguous(cell)):
            # One day's export may leave open what the other files settle.
            order = dates.order_of({*read, *self._cells_for("date")})
            if order is None:
                return _Dated(None, unsettled[0])
            read |= {cell: dates.iso(cell, order) for cell in unsettled}
        typed = np.array([(read.get(cell) or "NaT")[:_CLOCK_TIME] for cell in cells], "datetime64[s]")
        missing = int(np.isnat(typed).sum())
        return _Dated(typed if missing < len(cells) else None, unread=missing - cells.count(""))

    def _unclear(self) -> str:
        place = f"the column {self.used['date']!r}" if "date" in self.used else "the dates"
        option = "say which comes first with --date-order dmy or mdy, or " * bool(self.names)
        return (
            f"Day and month cannot be told apart in {place}, as in {self._dated.unclear!r}; "
            f"{option}write the dates as 2024-05-31."
        )

    def _needed_dates(self) -> Dates:
        if self.dates is not None:
            return self.dates
        if self._dated.unclear:
            raise OptionError(self._unclear())
        if not self.names:
            raise OptionError("The documents have no dates that can be read; give them dates such as 2024-05-31.")
        raise OptionError(
            f"No column says when the rows were written; if one of {self._listed()} does, name it with --date-column."
        )

    def _grouped(self, by: str) -> Groups:
        name, word = self._column(by), by.strip().casefold()
        is_rating = word == "rating" if name is None else name == self.used.get("rating")
        if is_rating and self.ratings:
            return by_rating(self.ratings)
        if is_rating and self.names:
            raise OptionError(
                f"No column holds ratings; if one of {self._listed()} does, name it with --rating-column."
            )
        if word == OUTLET and self.has_outlets:
            return by_cell([document.outlet or "" for document in self.documents])
        if name is None and word in (*PERIODS, "date"):
            return by_period(self._needed_dates(), "day" if word == "date" else word)
        if name is not None and name == self.used.get("date") and word not in PERIODS and self.dates is not None:
            return by_period(self.dates, "day")
        return by_cell(self.cells(by))

    def _values(self, name: str, wanted: object) -> list[object]:
        """The values that a filter gives. A rating or a date may also be given as its cells spell it."""
        values = list(wanted) if isinstance(wanted, Iterable) and not isinstance(wanted, str | bytes) else [wanted]
        column = self._column(name) or self.used.get(str(name).strip().casefold())
        if column in self.names and column in (self.used.get("rating"), self.used.get("date")):
            groups = self.groups(name)
            spelled = set(zip(self.cells(str(column)), groups.numbers.tolist(), strict=True))
            meant: dict[str, list[object]] = {}
            for cell, number in sorted(pair for pair in spelled if pair[1] >= 0):
                meant.setdefault(cell.strip().casefold(), []).append(groups.values[number])
            return [each for value in values for each in meant.get(cell_text(value).strip().casefold()) or [value]]
        return values

    def _column(self, name: str) -> str | None:
        names = [name for name in self.names if isinstance(name, str)]
        return None if (at := position(names, name)) is None else names[at]

    def _listed(self) -> str:
        return listed([str(name) for name in self.names])

    def _no_column(self, name: str) -> OptionError:
        others = [*(PERIODS if self.dates is not None else ()), *["rating"] * bool(self.ratings)]
        others += [OUTLET] * self.has_outlets
        if not self.names:
            remedy = f"; give one of {listed(others)}" if others else ""
            return OptionError(f"There is no column {name!r}, since the documents are not the rows of a table{remedy}.")
        also = "".join(f", {other!r}" for other in others if self._column(other) is None)
        return OptionError(f"There is no column {name!r}; give one of {self._listed()}{also}.")


def _header(document: Document) -> Header | None:
    return document.columns.header if type(document.columns) is Row else None


def _cell(document: Document, name: str | None) -> str:
    cell = None if name is None else document.columns.get(name)
    return cell if type(cell) is str else cell_text(cell)


def bound(option: str, day: Day) -> np.datetime64:
    """A filter's date, in the unit that it was given in, which may be a whole month or year."""
    text = str(day).strip()
    found = text if len(text) == 4 and text.isascii() and text.isdigit() else dates.iso(text)
    if found is None:
        cause = "could have its day or its month first" if dates.is_ambiguous(text) else "is not a date"
        raise OptionError(f"{option} {text!r} {cause}; write it as 2024-05-31.")
    return np.datetime64(found[:_CLOCK_TIME])


def end_of(period: np.datetime64) -> np.datetime64:
    """The first moment after a day, a month or whatever else a date's unit is."""
    unit: Any = np.datetime_data(period.dtype)[0]
    end: np.datetime64 = period + np.timedelta64(1, unit)
    return end
