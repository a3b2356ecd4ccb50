"""Results as CSV that a spreadsheet opens without running any of it."""

import csv
import io
import re

from gistline.rendering import tables, wording
from gistline.rendering.listings import Result
from gistline.rendering.safety import lines
from gistline.results import Briefing

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"\s*[+-](\d[\d.,]*([eE][+-]?\d+)?%?)?\s*")


def render(result: Result, form: str, *, table: str | None = None) -> str:
    """A table: by default a briefing's rows, or of minutes the matters. A last column states a query or filter."""
    lists_rows = isinstance(result, Briefing) and result.kind != "matters"
    rows = tables.table(result, table or ("rows" if lists_rows else None))()
    scope = wording.scope(result)
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_cell, [*next(rows), *["gistline_scope"] * len(scope)]))
    writer.writerows(map(_cell, [*row, *scope]) for row in rows)
    return out.getvalue()


def _cell(value: object) -> str:
    text = "" if value is None else "; ".join(value) if isinstance(value, tuple) else str(value)
    if not text.isprintable():
        text = lines(text)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text
