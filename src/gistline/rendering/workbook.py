"""Results as an Excel workbook: the report, and then a sheet for each table. Text is only ever written as text."""

import datetime
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count, islice
from typing import Any

import xlsxwriter

from gistline.document import Document
from gistline.index.columns import Columns
from gistline.reading.tables.cells import cell_text, prose_of
from gistline.reading.tables.columns import position
from gistline.rendering import privacy
from gistline.rendering.cells import typed
from gistline.rendering.comparisons import Rows
from gistline.rendering.listings import Result
from gistline.rendering.safety import lines
from gistline.rendering.sections import CUT
from gistline.rendering.tables import all_cells, columns_for, tables
from gistline.rendering.text import Line, lay_out
from gistline.rendering.wording import counted, is_good_or_bad
from gistline.results import Briefing
from gistline.text.masking import masked

_MOST_ROWS = 1_048_576  # Excel's limit for a sheet
_MOST_COLUMNS = 16_384  # the same
_LONGEST_CELL = 32_767  # Excel's limit, in characters
_NARROWEST = 9  # characters, about Excel's default column
_WIDEST = 70  # characters, so that a column of text leaves others in view
_REPORT_WIDTH = 130  # characters, about a laptop's screen
_FIRST_YEAR = 1900  # Excel has no earlier dates.
_ROWS_MEASURED = 200  # enough to choose a column's width without holding the whole table
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
"""A cell that a spreadsheet shows just the same as a number. A version such as 1.10, or a long id, stays text."""
_SHARES = ("share", "usual", "low_share", "usual_low_share", "part")
_RATINGS = ("rating", "usual_rating", "rating_effect")
_WRAPPED = ("decided", "to_do", "discussed")  # columns with a line for each quote
_CREATED = datetime.datetime(2000, 1, 1)  # so that equal results are equal files


def render(result: Result, form: str, *, with_sources: bool = False, title: str | None = None) -> bytes:
    exact, result = result, result if with_sources else privacy.masked_result(result)
    used = _UsedCells(result) if isinstance(result, Briefing) and not with_sources else None
    notes = ([] if result is exact else [privacy.NOTE]) + (used.notes if used else [])
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"constant_memory": True, "use_zip64": True}) as book:
        book.set_properties({"created": _CREATED, "comments": "Made by Gistline"})
        _report(book, lay_out(result, form, with_sources=True, title=title), notes)
        made, is_feedback = tables(result, used), isinstance(result, Briefing) and result.kind == "feedback"
        if is_feedback:
            # The findings' sheet holds all that "points" does.
            del made["points"]
            made = {"findings": made.pop("findings"), "themes": made.pop("issues"), **made}
        elif isinstance(result, Briefing) and result.kind == "matters":
            made = {"matters": made.pop("issues"), **made}
        for name, make in made.items():
            rows = typed(result, make, mixed=True)
            _sheets(book, name.capitalize().replace("_", " "), rows, {} if name == "rows" else _formats(book, result))
    return out.getvalue()


class _UsedCells:
    """What a workbook shows of a row by default: its number, and the columns that were used, masked."""

    def __init__(self, briefing: Briefing) -> None:
        self._names = columns_for(briefing, *briefing.columns)
        self._prose = columns_for(briefing, "text", "title")
        self._values = columns_for(briefing, "date", "rating")
        self._id = columns_for(briefing, "id")
        names = [str(name) for name in Columns(briefing.sources).names]
        if briefing.by and (place := position(names, briefing.by)) is not None:
            self._names.add(names[place])
        left_out = len(set(names) - self._names)
        self.notes = [f"Left out of the rows: {counted(left_out, 'unused column')}."] if left_out else []

    def __call__(self, document: Document) -> Mapping[str, str | None]:
        if not document.columns:
            return all_cells(document)
        cells = {name: self._masked(name, cell) for name, cell in document.columns.items() if name in self._names}
        place = {"id": document.id} if document.row is None else {"row": str(document.row)}
        text = {"text": document.text} if self._prose.isdisjoint(cells) else {}
        return (
            text | cells | {name: at for name, at in place.items() if self._id.isdisjoint(cells) and name not in cells}
        )

    def _masked(self, name: str, cell: object) -> str:
        if name in self._values and "@" not in str(cell):
            return cell_text(cell)
        if name in self._prose:
            return masked(prose_of(cell_text(cell)))
        return masked(cell_text(cell), "id" if name in self._id else name)


def _report(book: Any, said: Iterable[Line], notes: Sequence[str]) -> None:
    sheet, plain, bold = (
        book.add_worksheet("Report"),
        book.add_format({"text_wrap": True}),
        book.add_format({"bold": True}),
    )
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, _REPORT_WIDTH)
    report = chain(said, (Line("   ", [(note, "")]) for note in notes))
    for row, (margin, spans) in enumerate(report):
        is_heading = not margin and any("bold" in style for _, style in spans)
        sheet.write_string(row, 0, _fitted(margin + "".join(text for text, _ in spans)), bold if is_heading else plain)


def _formats(book: Any, result: Result) -> dict[str, Any]:
    """How each column of figures is shown, by its name."""
    rating = "0.0%" if isinstance(result, Briefing) and is_good_or_bad(result) else "0.00"
    patterns = dict.fromkeys(_SHARES, "0.0%") | dict.fromkeys(_RATINGS, rating) | {"score": "0.000"}
    return {name: book.add_format({"num_format": pattern}) for name, pattern in patterns.items()}


def _sheets(book: Any, name: str, rows: Rows, numbers: Mapping[str, Any]) -> None:
    """A table, on as many sheets as it needs, and on none if it is empty."""
    header = [str(each) for each in next(rows)][:_MOST_COLUMNS]
    for number in count(1):
        first = list(islice(rows, _ROWS_MEASURED))
        if not first:
            return
        sheet = book.add_worksheet(name if number == 1 else f"{name} {number}")
        for place, title in enumerate(header):
            widest = max(
                len(title) + 3, *(len(_text(row[place])) for row in first if not isinstance(row[place], float)), 0
            )
            sheet.set_column(place, place, min(max(widest + 1, _NARROWEST), _WIDEST))
        _fill(book, sheet, header, chain(first, islice(rows, _MOST_ROWS - 1 - len(first))), numbers)


def _fill(book: Any, sheet: Any, header: Sequence[str], rows: Rows, numbers: Mapping[str, Any]) -> None:
    bold = book.add_format({"bold": True, "bottom": 1})
    whole, day, moment = (book.add_format({"num_format": each}) for each in ("0", "yyyy-mm-dd", "yyyy-mm-dd hh:mm"))
    wrapped = book.add_format({"text_wrap": True})
    for place, title in enumerate(header):
        sheet.write_string(0, place, _fitted(title), bold)
    last = 0
    for last, row in enumerate(rows, 1):
        for place, value in enumerate(row[:_MOST_COLUMNS]):
            if isinstance(value, float):
                sheet.write_number(last, place, value, numbers.get(header[place]))
            elif type(value) is int:
                sheet.write_number(last, place, value, whole)
            elif isinstance(value, datetime.date) and value.year >= _FIRST_YEAR:
                has_time = isinstance(value, datetime.datetime) and value.time() != datetime.time()
                sheet.write_datetime(last, place, value, moment if has_time else day)
            elif _WHOLE_NUMBER.fullmatch(text := _text(value)):
                sheet.write_number(last, place, int(text))
            elif text:
                sheet.write_string(last, place, _fitted(text), wrapped if header[place] in _WRAPPED else None)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, last, len(header) - 1)


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return cell_text(value)
    return "" if value is None else "; ".join(value) if isinstance(value, tuple) else str(value)


def _fitted(text: str) -> str:
    text = text if text.isprintable() else lines(text)
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - len(CUT)] + CUT
