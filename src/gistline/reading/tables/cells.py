"""A cell's value as text, and a text cell as prose."""

import html
import json
import re
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from gistline.reading.decoding import cleaned

_EXACT_INTEGERS = 2**53  # A float holds every whole number below this.
_ODD = re.compile(r"[<&\x00-\x08\r\x0e-\x1f\xa0]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]|_x000D_", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_TAG = re.compile(r"<(/?)([a-z][\w:-]*+)((?:\s[^<>]*)?)/?>|<!--.*?-->|<!doctype[^<>]*>|<", re.IGNORECASE | re.DOTALL)
_BREAKS = re.compile(r"\s*+(?:<br ?/?>\s*+)+", re.IGNORECASE)
_NEEDS_NO_END = frozenset("br hr p li img wbr".split())
_ELEMENTS = _NEEDS_NO_END | frozenset(
    "a abbr article b big blockquote body caption center cite code dd del div dl dt em figcaption figure font footer "
    "h1 h2 h3 h4 h5 h6 head header html i iframe ins kbd link mark meta o:p ol pre q s script section small span "
    "strike strong style sub sup table tbody td tfoot th thead title tr tt u ul".split()
)


def cell_text(value: object) -> str:
    """A value as a spreadsheet would show it."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, list | tuple):
        if all(isinstance(item, str) for item in value):
            return ("\n\n" if any(len(item) > 40 for item in value) else ", ").join(value)
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, dict):
        return json.dumps(cells_of(value), ensure_ascii=False)
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


@lru_cache(maxsize=1 << 10)
def _number(value: float) -> str:
    """All the digits of a whole number, and of any other the 15 that spreadsheets keep. Never an exponent."""
    if value.is_integer() and abs(value) < _EXACT_INTEGERS:
        return str(int(value))
    if value != value:
        return ""
    shown = str(value).removesuffix(".0") if value.is_integer() else f"{value:.15g}"
    return f"{Decimal(shown):f}" if "e" in shown and 1e-20 < abs(value) < 1e30 else shown


def cells_of(record: object, prefix: str = "") -> dict[str, str]:
    """A record's values by name, with nested names joined by dots."""
    if not isinstance(record, dict):
        return {"text": cell_text(record)}
    cells: dict[str, str] = {}
    for key, value in record.items():
        if type(value) is str:
            cells[f"{prefix}{key}"] = value
        elif isinstance(value, dict):
            cells |= cells_of(value, f"{prefix}{key}.")
        else:
            cells[f"{prefix}{key}"] = cell_text(value)
    return cells


def prose_of(cell: str) -> str:
    """A cell without the HTML, colour codes and padding that exports leave in it."""
    if not (_ODD.search(cell) or "_x000D_" in cell):
        return cell.strip()
    cell = _CONTROL.sub("", cleaned(cell))
    if cell.startswith("&lt;") and "&lt;/" in cell:
        cell = html.unescape(cell)  # Some APIs escape their markup.
    if "<" in cell:
        cell = "\n\n".join(_BREAKS.split(cell)) if "<br" in cell.lower() else cell
        if (markup := _markup(cell)) is not None:
            return _shown(markup)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell).replace("\xa0", " ").strip()


def _markup(cell: str) -> str | None:
    """A cell as HTML, if it has any. A tag that is only mentioned, as in "the <table> is too wide", stays text."""
    ended = {tag[2].lower() for tag in _TAG.finditer(cell) if tag[1]}

    def is_markup(tag: re.Match[str]) -> bool:
        if tag[2] is None:
            return tag[0] != "<" and bool(ended)
        name = tag[2].lower()
        return name in ended or (name in _ELEMENTS and (name in _NEEDS_NO_END or "=" in tag[3]))

    if not any(tag[2] and tag[2].lower() in _ELEMENTS and is_markup(tag) for tag in _TAG.finditer(cell)):
        return None
    escaped = _TAG.sub(lambda tag: tag[0] if is_markup(tag) else "&lt;" + tag[0][1:], cell)
    # Without its semicolon, the "&copy" of an address is no entity.
    return re.sub(r"&(?!#?\w{1,8};)", "&amp;", escaped).replace("\n\n", "<br><br>")


def _shown(markup: str) -> str:
    from gistline.reading.markup import add_html
    from gistline.reading.prose import Prose

    prose = Prose()
    add_html(prose, markup)
    document = prose.document()
    return f"{document.title}\n\n{document.text}" if document.title else document.text
