"""Telling a line break that the author meant from one that wrapping put in."""

import re

_NARROW = re.compile("[\0-\u2fff]+")
_WIDEST_WRAP = 130  # columns; no program wraps text to longer lines
_NARROWEST_WRAP = 28  # columns; shorter lines are a list or verse
_CLOSING = tuple('.!?。！？"”')


def ends_block(text: str, end: int, resume: int, *, closed: bool) -> bool:
    """Whether the line that runs to `end` ends a paragraph, heading or entry. The next one starts at `resume`."""
    reach = 2 * _WIDEST_WRAP + 10
    *earlier, line = text[max(end - reach, 0) : end].split("\n")
    following, *later = text[resume : resume + reach].split("\n")
    previous = earlier[-1] if earlier else ""
    width, around = _width(line), max(_width(previous), _width(following))
    if width > _WIDEST_WRAP or around > _WIDEST_WRAP or max(width, around) < _NARROWEST_WRAP:
        return True
    next_word = min(len(following.partition(" ")[0]), 15)
    if width + next_word < 0.8 * around:
        return True
    if closed:
        return all(_is_entry(other) for other in (previous, following) if other.strip())
    # Lines of like length that each start with a capital and hold no full stop are a list.
    unpunctuated = not any(mark in line + following for mark in ".。")
    return unpunctuated and line.lstrip()[:1].isupper() and not (later and later[0].lstrip()[:1].islower())


def _is_entry(line: str) -> bool:
    return line.rstrip().endswith(_CLOSING)


def _width(line: str) -> int:
    """Columns on a screen, where a Chinese character takes two."""
    return len(line) if line.isascii() else len(line) + len(_NARROW.sub("", line))
