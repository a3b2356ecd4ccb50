"""Results as an Excel workbook: the report, and then a sheet for each table. Text is only ever written as text."""

import datetime
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import Any

import xlsxwriter

from gistline.rendering.listings import Result
from gistline.rendering.outline import CUT
from gistline.rendering.safety import lines
from gistline.rendering.tables import Rows, tables
from gistline.rendering.text import lay_out
from gistline.results import Briefing

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 1_048_576, 16_384, 32_767  # Excel's limits
_NARROWEST, _WIDEST, _REPORT_WIDTH = 9, 70, 130
_ROWS_MEASURED = 200
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
"""A cell that a spreadsheet shows just the same as a number. A version such as 1.10, or a long id, stays text."""
_NUMBER_FORMATS = {"share": "0.0%", "usual": "0.0%", "rating": "0.0", "score": "0.000"}
_CREATED = datetime.datetime(2000, 1, 1)  # so that equal results are equal files


def render(result: Result, form: str) -> bytes:
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"constant_memory": True, "use_zip64": True}) as book:
        book.set_properties({"created": _CREATED, "comments": "Made by Gistline"})
        _report(book, result, form)
        for name, make in tables(result).items():
            is_themes = name == "issues" and isinstance(result, Briefing) and result.kind == "feedback"
            _sheets(book, "Themes" if is_themes else name.capitalize(), make())
    return out.getvalue()


def _report(book: Any, result: Result, form: str) -> None:
    sheet, plain, bold = (
        book.add_worksheet("Report"),
        book.add_format({"text_wrap": True}),
        book.add_format({"bold": True}),
    )
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, _REPORT_WIDTH)
    for row, (margin, spans) in enumerate(lay_out(result, form)):
        is_heading = not margin and any("bold" in style for _, style in spans)
        sheet.write_string(row, 0, _fitted(margin + "".join(text for text, _ in spans)), bold if is_heading else plain)


def _sheets(book: Any, name: str, rows: Rows) -> None:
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
        _fill(book, sheet, header, chain(first, islice(rows, _MOST_ROWS - 1 - len(first))))


def _fill(book: Any, sheet: Any, header: Sequence[str], rows: Iterator[Sequence[object]]) -> None:
    bold = book.add_format({"bold": True, "bottom": 1})
    numbers = {name: book.add_format({"num_format": pattern}) for name, pattern in _NUMBER_FORMATS.items()}
    for place, title in enumerate(header):
        sheet.write_string(0, place, _fitted(title), bold)
    last = 0
    for last, row in enumerate(rows, 1):
        for place, value in enumerate(row[:_MOST_COLUMNS]):
            if isinstance(value, float):
                sheet.write_number(last, place, value, numbers.get(header[place]))
            elif _WHOLE_NUMBER.fullmatch(text := _text(value)):
                sheet.write_number(last, place, int(text))
            elif text:
                sheet.write_string(last, place, _fitted(text))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, last, len(header) - 1)


def _text(value: object) -> str:
    return "" if value is None else "; ".join(value) if isinstance(value, tuple) else str(value)


def _fitted(text: str) -> str:
    text = text if text.isprintable() else lines(text)
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - len(CUT)] + CUT
