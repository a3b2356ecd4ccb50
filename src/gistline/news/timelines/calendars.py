"""How each language names days, from the Unicode CLDR data that dateparser carries."""

import re
import runpy
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

_MONTHS = "january february march april may june july august september october november december".split()
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
# "Tomorrow" is left out: in German and Spanish it is also "morning".
_DAYS_AGO = ("0 day ago", "1 day ago", "2 day ago")
_SHORTEST_WEEKDAY = 5
"""In letters. Shorter names are abbreviations, and those are often words too: "sun", "sat", "die"."""
STEM = 4
"""The letters that "dernier" and "dernière" must share."""
UNSPACED = ("zh", "ja", "ko")
"""These write a date as 2020年8月4日, and put no space after a weekday."""

_DAY = r"(?P<{}>[0-3]?\d)(?:st|nd|rd|th|er|º|°|\.)?"
_NUMERIC = r"(?<![\w./-])(?P<numeric>\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{4})(?![\w/-]|\.\d)"


class Calendar(NamedTuple):
    """A language's names for days, in lower case."""

    months: dict[str, int]
    """From 1."""
    weekdays: dict[str, int]
    """From 0 for Monday."""
    days_ago: dict[str, int]
    last: frozenset[str]
    """The stems of the words that make "week" into "last week"."""
    next: frozenset[str]
    pattern: re.Pattern[str]
    last_year: re.Pattern[str]


@cache
def calendar_of(language: str) -> Calendar:
    """A language's calendar. One that the data lacks has only dates in figures."""
    names = _locale(language)
    months = {name.lower(): number for number, key in enumerate(_MONTHS, 1) for name in names.get(key, ())}
    spelled = {name.lower(): number for number, key in enumerate(_WEEKDAYS) for name in names.get(key, ())}
    shortest = 2 if language in UNSPACED else _SHORTEST_WEEKDAY
    weekdays = {
        name: number
        for name, number in spelled.items()
        if len(name) >= shortest and not any(other.startswith(name) for other in spelled.keys() - {name})
    }
    relative = names.get("relative-type", {})
    days_ago = {name.lower(): days for days, key in enumerate(_DAYS_AGO) for name in relative.get(key, ())}
    last, following = (
        {word[:STEM] for name in relative.get(key, ()) for word in name.split() if len(word) >= min(shortest, STEM)}
        for key in ("1 week ago", "in 1 week")
    )
    pattern = re.compile(_pattern(language, months, [*weekdays, *days_ago]), re.IGNORECASE)
    last_year = re.compile(_any_of(relative.get("1 year ago", [])), re.IGNORECASE)
    return Calendar(
        months, weekdays, days_ago, frozenset(last - following), frozenset(following - last), pattern, last_year
    )


def _locale(language: str) -> dict[str, Any]:
    # The data is one plain assignment. Importing its package would take longer than most timelines do.
    package = find_spec("dateparser")
    assert package and package.origin
    path = (
        Path(package.origin).parent / "data" / "date_translation_data" / f"{'nb' if language == 'no' else language}.py"
    )
    return runpy.run_path(str(path))["info"] if path.exists() else {}


def _pattern(language: str, months: dict[str, int], days: list[str]) -> str:
    """A pattern for a date in figures, a day of a month with or without its year, or a named day."""
    named = f"(?P<named>{_any_of(days)})"
    if language in UNSPACED:
        date = r"(?:(?P<year>\d{4}) ?[年년] ?)?(?<!\d)(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日号號일]"
        # News gives a recent day by its number alone. What may follow makes that a count of days.
        day = r"(?<![\d月第.])(?P<day_alone>\d\d?)日(?![間间后後前目内以連连ぶ本元])"
        return f"{_NUMERIC}|{date}|{day}|{named}"
    month = _any_of([name for name in months if not name.isdigit()])
    forms = rf"(?<![\d][.,:]){_DAY.format('day')}\s+(?:(?:of|de|d')\s*)?(?P<month>{month})"
    if language == "en":
        # Without its capital, "may" or "march" is a verb.
        forms = forms.replace("(?P<month>", "(?-i:(?=[A-Z]))(?P<month>")
        forms += rf"|(?-i:(?=[A-Z]))(?P<month_first>{month})\.?\s+(?:the\s+)?{_DAY.format('day_after')}(?![.,:]?\d|%)"
    year = r"(?:\.?\s*,?\s+(?:(?:del?|of|in)\s+|\()?(?P<year>(?:1\d|20)\d\d)\b)?"
    return rf"{_NUMERIC}|\b(?:(?:{forms})(?!\w){year}|{named}(?!\w))"


def _any_of(names: list[str]) -> str:
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return "|".join(re.sub("['’ʼ]", "['’]", re.escape(name)) for name in longest_first) or "(?!)"
