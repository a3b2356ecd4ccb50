"""What lies between two words, and what it means for the sentence."""

import re
from enum import IntEnum
from functools import lru_cache

from gistline.text import flags


class Break(IntEnum):
    """How a gap might end a sentence. `sentences` decides from the words around it."""

    NONE = 0
    STOP = 1
    """A full stop, then space."""
    TIGHT = 2
    """A closing mark with no space after it."""
    MARK = 3
    """A question or exclamation mark."""
    SOFT = 4
    """An ellipsis, or a mark inside a closing quote or bracket."""
    FULL = 5
    """A mark that is used for nothing else, such as 。 or the danda."""
    NOTE = 6
    """The start or the end of what may be a footnote mark."""
    BLANK = 7
    """A space in Thai, which marks sentences no other way."""
    LINE = 8
    STOP_LINE = 9
    """A closing mark, then a line break."""
    PARAGRAPH = 10
    ITEM = 11
    HEADING = 12
    SPOKEN = 13
    """A question or exclamation mark inside a closing quote."""


CURRENCIES = "$€£¥￥₹₩₽"
_FULL = "。！？｡।॥؟۔։።፧။។"
_TERMINALS = ".!?…‼⁉．" + _FULL
_CLOSERS = "\"'”’»)\\]」』）】》*_"
_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\u200d\ufe0f"
_ENDING = re.compile(
    rf"[{_TERMINALS}](?:[{_TERMINALS}{_CLOSERS}]|[“«](?=\s)|\s*+(?:[{_EMOJI}.!?»”]|[:;]-?[()])|\s+[\"')](?=\s))*+"
)
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x0b\x85\u2028]")
_BULLET = re.compile(r"\s*(?:[-*+–]\s+|[•◦▪▫‣●○■□►➢✓·\uf0b7]\s*)")
_HASHES = re.compile(r" {0,3}#{1,6}\s+")
_SYMBOL = re.compile(r"[{}=|<>\\^~_\t│]|\(\)|\);| {3,}\S|^ {3,}$")
_MARKS = (
    ("?？؟", flags.QUESTION),
    ('"“”«»„「」', flags.QUOTE),
    ("()[]（）", flags.BRACKET),
    (":：", flags.COLON),
    (",;，；、،", flags.COMMA),
    (f"%％‰{CURRENCIES}", flags.AMOUNT),
    ("©", flags.SUSPECT),
)
_MARK_FLAGS = {mark: flag for marks, flag in _MARKS for mark in marks}
_OPENING_QUOTES = frozenset("\"“«„「‘'")
_JOINERS = frozenset("-‐‑'’.,/&_·:")
_CONTINUING = tuple(",;:，、；")
_LONGEST = 400  # characters; only the two ends of a longer gap are read
HEAD_SHIFT = 16  # The bits from here up say how much of a gap goes with the next sentence.


def describe(gap: str, thai: bool) -> tuple[int, int, int]:
    """A gap's flags; how much of it goes with the sentence before and, shifted, with the one after; and its tally."""
    if len(gap) > _LONGEST:
        middle = gap[_LONGEST // 2 : -_LONGEST // 2]
        gap = gap[: _LONGEST // 2] + "\n" * min(middle.count("\n"), 2) + gap[-_LONGEST // 2 :]
    return _describe(gap, thai)


@lru_cache(4096)
def _describe(gap: str, thai: bool) -> tuple[int, int, int]:
    lines = [gap] if gap.isprintable() else _LINE_BREAK.split(gap.replace("\f", "\n").replace("\u2029", "\n\n"))
    kind, tail, head = _across_lines(lines) if len(lines) > 1 else _within_line(gap)
    if thai and gap == " ":
        kind = Break.BLANK
    bits = flags.SPACE if not gap.strip() else flags.JOINER if gap in _JOINERS else 0
    for mark in tail if kind else gap:
        bits |= _MARK_FLAGS.get(mark, 0)
    if kind and kind != Break.TIGHT and _ENDING.search(tail):
        bits |= flags.TERMINAL
    if not _OPENING_QUOTES.isdisjoint(head):
        bits |= flags.OPENS_QUOTE
    tally = flags.lane(flags.SYMBOLS) if _SYMBOL.search(lines[0]) else 0
    # Each run of white space ends a word, as `str.split` counts them.
    words = len(f"x{gap[: len(tail) + 1] if kind else gap}x".split()) - 1
    tally += 4 * words << flags.QUARTERS_SHIFT
    return bits | kind << flags.BREAK_SHIFT, len(tail) | len(head) << HEAD_SHIFT, tally


def _across_lines(lines: list[str]) -> tuple[Break, str, str]:
    tail, last = lines[0].rstrip(), lines[-1]
    for marker, kind in ((_BULLET, Break.ITEM), (_HASHES, Break.HEADING)):
        if found := marker.match(last):
            return kind, tail, last[found.end() :]
    if len(lines) > 2:
        return Break.PARAGRAPH, tail, last.lstrip()
    ending = _ENDING.search(tail)
    return Break.STOP_LINE if ending and ending.end() == len(tail) else Break.LINE, tail, last.lstrip()


def _within_line(gap: str) -> tuple[Break, str, str]:
    ending = _ENDING.search(gap)
    rest = gap[ending.end() :] if ending else ""
    if not ending or rest.lstrip().startswith(_CONTINUING):
        before, space, head = gap.rpartition(" ")
        if not space:
            head = gap[len(gap.rstrip("“「（(《")) :]
            before = gap[: len(gap) - len(head)]
        return Break.NOTE if gap.startswith("] ") else Break.NONE, before.rstrip(), head.lstrip()
    if rest == " [":
        return Break.NOTE, gap[: ending.end()], "["
    return _break_at(ending[0], spaced=rest[:1].isspace()), gap[: ending.end()], rest.lstrip()


def _break_at(ending: str, *, spaced: bool) -> Break:
    if not set(ending).isdisjoint(_FULL):
        return Break.FULL
    if not spaced:
        return Break.TIGHT
    if ending == ".":
        return Break.STOP
    if set(ending) <= set("!? "):
        return Break.MARK
    return Break.SPOKEN if ending[0] in "!?" and ending[-1] in "\"'”’" else Break.SOFT
