"""Dates as people export them, to ISO 8601."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

_LANGUAGES = "en de fr es pt it nl ru pl tr sv da nb fi cs uk id el ro hu ar".split()
_LONGEST = 120  # characters, with a weekday and a zone's full name
_MAX_OTHER_WORDS = 8
"""Room for a weekday, a zone's name, or "Reviewed in the United States on"."""
_YEARS = range(1000, 2200)
"""Databases write the years 1 and 9999 for no date."""
_CENTURY_PIVOT = 69  # Two-digit years from here on are in the 1900s, as in POSIX.
_MAJORITY = 20
"""How many times as many cells must prove one order as prove the other."""
_SERIALS = (20_000, 70_000)
"""The spreadsheet day numbers of 1954 to 2091."""
_SERIAL_ZERO = datetime(1899, 12, 30)
_EPOCH = datetime(1970, 1, 1)
_EPOCH_SECONDS = (3e8, 4e9)  # the Unix times of 1979 to 2096

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE]\+?\d\d?)?")
_CLOCK = re.compile(
    r"(?:(?<=\d)T|(上午|午前|오전)\s*|(下午|午後|오후)\s*|(?<![\d:]))(\d\d?)[:h時时](\d\d)(?:[:分](\d\d)(?:[.,]\d+)?)?"
    r"(?:\s*([ap])\.?\s?m\b\.?)?(?:\s*(Z\b|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?\b)?)",
    re.IGNORECASE,
)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NUMERIC_DAY = re.compile(r"(?<!\d)\d\d?([/. -])\s?\d\d?\1\s?(?:\d\d|\d{4})\b")
_WORDS = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d+")


class Readings(NamedTuple):
    """The ISO day that some text stands for in each order of its parts; None where that is no day."""

    dmy: str | None = None
    mdy: str | None = None
    ymd: str | None = None


def iso(cell: str, order: str | None = None) -> str | None:
    """A date, with its time and offset if it has them. None if it is no date, or depends on an order not given."""
    cell = cell.strip()
    if cell[4:5] == "-" and len(cell) > 9:
        try:
            moment = datetime.fromisoformat(cell)
        except ValueError:
            pass
        else:
            if moment.year not in _YEARS:
                return None
            if len(cell) == 10 and cell[5] != "W":
                return cell
            # Most exports need only a T, and writing a datetime takes longer than all the rest.
            is_plain = len(cell) == 19 and cell[7:17:3] in ("- ::", "-T::")
            return f"{cell[:10]}T{cell[11:]}".removesuffix("T00:00:00") if is_plain else _written(moment)
    return _counted(cell) if _NUMBER.fullmatch(cell) else _spelled(cell, order)


@lru_cache(maxsize=1 << 12)
def _spelled(cell: str, order: str | None) -> str | None:
    day, clock = _split(cell)
    readings = _readings(day)
    found: str | None = getattr(readings, order) if order else None
    if found is None and not _is_ambiguous(readings):
        found = readings.dmy or readings.mdy
    return found + _time(clock) if found and clock and len(found) == 10 else found


def is_ambiguous(cell: str) -> bool:
    """Whether a cell is one date with the day first, and another with the month first."""
    return _is_ambiguous(_readings(_split(cell)[0]))


def is_date(cell: str) -> bool:
    return iso(cell, "dmy") is not None


def has_order(cell: str) -> bool:
    """Whether a cell is a date in figures that does not open with a full year."""
    return not _ISO_DAY.match(cell) and _NUMERIC_DAY.search(_split(cell)[0]) is not None


def order_of(cells: Iterable[str]) -> str | None:
    """The order of day, month and year that a column's cells prove, if they prove one."""
    days = {day for cell in cells if not _ISO_DAY.match(cell) and _NUMERIC_DAY.search(day := _split(cell)[0])}
    votes = Counter((bool(readings.dmy), bool(readings.mdy)) for readings in map(_readings, days))
    day_first, month_first = votes[True, False], votes[False, True]
    if day_first > month_first * _MAJORITY:
        return "ymd" if _opens_with_year(days) else "dmy"
    if month_first > day_first * _MAJORITY:
        return "mdy"
    # Wherever dates are written with full stops, the day comes first.
    return "dmy" if days and not month_first and all(day.count(".") > 1 for day in days) else None


def _opens_with_year(days: set[str]) -> bool:
    """Whether dates such as 24/05/17 vary in their last part as days do, and in their first as years do."""
    parts = [_DIGITS.findall(day) for day in days if _readings(day).ymd]
    return len(parts) == len(days) and len({part[-1] for part in parts}) > 2 * len({part[0] for part in parts})


def _is_ambiguous(readings: Readings) -> bool:
    return bool(readings.dmy and readings.mdy and readings.dmy != readings.mdy)


def _written(moment: datetime) -> str:
    return moment.isoformat("T", "seconds").removesuffix("T00:00:00")


def _counted(cell: str) -> str | None:
    """A date given as a number: 20240501, a spreadsheet's serial, or Unix time in seconds or parts of one."""
    if len(cell) == 8 and cell.isdigit():
        return _day(cell[:4], cell[4:6], cell[6:])
    if len(cell) == 14 and cell.isdigit() and (day := _day(cell[:4], cell[4:6], cell[6:8])):
        return day + _time(_CLOCK.search(f"{cell[8:10]}:{cell[10:12]}:{cell[12:]}"))
    number = float(cell.replace(",", "."))
    if _SERIALS[0] <= number < _SERIALS[1]:
        return _written(_SERIAL_ZERO + timedelta(seconds=round(number * 86_400)))
    for per_second in (1, 1e3, 1e6, 1e9):
        if _EPOCH_SECONDS[0] <= number / per_second < _EPOCH_SECONDS[1]:
            return _written(_EPOCH + timedelta(seconds=number // per_second))
    return None


def _split(cell: str) -> tuple[str, re.Match[str] | None]:
    """A cell without its time of day, and that time."""
    if len(cell) > _LONGEST:
        return "", None
    clock = _CLOCK.search(cell)
    if clock is None:
        return cell, None
    before, after = cell[: clock.start()], cell[clock.end() :]
    # Words alone after a day and its time are the zone's name, of any length.
    return before if _DIGITS.search(before) and not _DIGITS.search(after) else f"{before} {after}", clock


def _time(clock: re.Match[str] | None) -> str:
    """What follows the day in ISO form. Nothing for a plain midnight, which is how exports write a bare day."""
    return "" if clock is None else _time_of(clock.groups(""))


@lru_cache(maxsize=1 << 12)
def _time_of(parts: tuple[str, ...]) -> str:
    morning, afternoon, hours, minutes, seconds, half, utc, sign, zone_hours, zone_minutes = parts
    hour, minute, second = int(hours), int(minutes), int(seconds or 0)
    if half or morning or afternoon:
        hour = hour % 12 + (12 if afternoon or half in ("p", "P") else 0)
    if hour > 23 or minute > 59 or second > 59:
        return ""
    zone = f"{sign}{int(zone_hours):02}:{int(zone_minutes or 0):02}" if sign else "+00:00" if utc else ""
    return f"T{hour:02}:{minute:02}:{second:02}{zone}" if hour or minute or second or zone else ""


@lru_cache(maxsize=1 << 14)
def _readings(text: str) -> Readings:
    numbers, words = _DIGITS.findall(text), _WORDS.findall(_folded(text))
    if len(words) > _MAX_OTHER_WORDS + 1 or any(len(number) > 4 for number in numbers):
        return Readings()
    if len(numbers) == 3 and len(numbers[0]) < 3 and "年" not in text:
        if not _NUMERIC_DAY.search(text):
            return Readings()
        first, second, third = numbers
        year_first = _day(first, second, third) if len(third) < 3 else None
        return Readings(_day(third, second, first), _day(third, first, second), year_first)
    # The last such word, since a weekday comes first and "mar" can be Tuesday.
    month = next((_months()[word] for word in reversed(words) if word in _months()), None)
    if len(numbers) == 3:
        day = _day(*numbers)
    elif month and len(numbers) == 2:
        year, number = numbers if len(numbers[0]) == 4 else numbers[::-1]
        # In "1 hour 20 minutes ago", the last word is not the Spanish for August.
        day = _day(year, month, number) if len(year) == 4 or len(words) < 3 else None
    elif month and len(numbers) == 1:
        day = _month(numbers[0], month)
    elif len(numbers) == 2 and set(words) <= {"年", "月"}:
        day = _month(*sorted(numbers, key=len, reverse=True))
    else:
        day = None
    return Readings(day, day, day)


def _day(year: str, month: str, day: str) -> str | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < _CENTURY_PIVOT else 1900
    try:
        return date(number, int(month), int(day)).isoformat() if number in _YEARS else None
    except ValueError:
        return None


def _month(year: str, month: str) -> str | None:
    day = _day(year, month, "1") if len(year) == 4 else None
    return day and day[:7]


def month_number(word: str) -> int | None:
    """The month that a word names, in any of the languages."""
    return int(_months().get(_folded(word).rstrip("."), 0)) or None


def _folded(text: str) -> str:
    return "".join(mark for mark in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(mark))


@cache
def _months() -> dict[str, str]:
    """Each month's number by its full and short names, from ICU. An earlier language wins a name that two share."""
    from icu4py.messageformat import MessageFormat

    months = {"mrz": "3"}  # Excel's German for March.
    for language in _LANGUAGES:
        names = MessageFormat("{day,date,MMM} {day,date,MMMM} {day,date,LLLL}", language)
        for month in range(1, 13):
            for name in _WORDS.findall(_folded(names.format({"day": datetime(2020, month, 15)}))):
                months.setdefault(name, str(month))
    return months
