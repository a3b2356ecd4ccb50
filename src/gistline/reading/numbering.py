"""The numbers that a program gives to clauses, headings and the items of a list."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_ROMAN = dict(
    zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), "m cm d cd c xc l xl x ix v iv i".split(), strict=True)
)
_LARGEST_SPELLED = 3999  # Roman numerals end here.
_ALPHABET = 26
_LONGEST_TEMPLATE = 60  # It is repeated for every item.
_PLACEHOLDER = re.compile(r"%([1-9])")


class Level(NamedTuple):
    """How one level of a list is numbered."""

    template: str = ""
    """Such as "%1.%2", where each figure stands for the count at that level. Empty for a bullet."""
    style: str = "1"
    """The first numeral: "1", "01", "a", "A", "i" or "I". Any other is written in figures."""
    start: int = 1
    is_legal: bool = False
    """It shows the counts of the levels above it in figures, as in "Article IV" and its "4.1"."""


class Counts:
    """The count that each level of a list has reached. Levels are numbered from 0."""

    def __init__(self) -> None:
        self._counts: dict[int, int] = {}

    def next(self, levels: Mapping[int, Level], depth: int, restart: int | None = None) -> str:
        """The next item's number as it is shown. The levels under it start again."""
        level = levels.get(depth, Level())
        self.end(depth + 1)
        self._counts[depth] = self._counts.get(depth, level.start - 1) + 1 if restart is None else restart

        def shown(placeholder: re.Match[str]) -> str:
            other = levels.get(at := int(placeholder[1]) - 1, Level())
            return numeral(
                self._counts.setdefault(at, other.start), "1" if level.is_legal and at < depth else other.style
            )

        return _PLACEHOLDER.sub(shown, level.template[:_LONGEST_TEMPLATE])

    def end(self, depth: int) -> None:
        """Have a level, and those under it, start again."""
        self._counts = {at: count for at, count in self._counts.items() if at < depth}


def numeral(number: int, style: str) -> str:
    """A number in the style whose first numeral is given. After "z" come "aa" and "bb", as in Word."""
    if style.lower() not in ("a", "i") or not 0 < number <= _LARGEST_SPELLED:
        return f"{number:02}" if style == "01" else str(number)
    if style.lower() == "a":
        rounds, letter = divmod(number - 1, _ALPHABET)
        return chr(ord(style) + letter) * (rounds + 1)
    letters = ""
    for value, sign in _ROMAN.items():
        times, number = divmod(number, value)
        letters += sign * times
    return letters.upper() if style.isupper() else letters


def integer(attribute: str | None, default: int) -> int:
    """The count or the level that an attribute gives."""
    return int(attribute) if attribute and attribute.isdecimal() and len(attribute) < 10 else default
