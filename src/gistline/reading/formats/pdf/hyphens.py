"""Whether a hyphen at the end of a line belongs to its word, as in "cost-effective", or only breaks it."""

import gzip
import re
from functools import cache, cached_property
from pathlib import Path

from gistline.reading.formats.pdf.lines import HYPHEN, Line

WORD_LIST = Path(__file__).with_name("english.txt.gz")

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]+$")
_BROKEN_WORD = re.compile(rf"\b(\w++)[{HYPHEN}-]\n(\w*)")
_CONJUNCTION = re.compile(r"(?:and|or|to|und|oder|bzw|och|og|of)\b[. ]")
_ENDINGS = frozenset(
    "able ability ably ally ant ants ate ates ed er ers es ion ions ism ist less ness or ors ship".split()
)
"""Words, or names, that after a hyphen are far more often the end of a longer word."""
_PREFIXES = frozenset("pre re un de dis mis sub over under inter super".split())
_RARE_BREAKS = 25
"""A typesetter that breaks words does so more often than once in this many lines."""


@cache
def _english() -> frozenset[str]:
    return frozenset(gzip.decompress(WORD_LIST.read_bytes()).decode().split())


class Spelling:
    """How one document spells its words. A dictionary of English is asked only where the document does not say."""

    def __init__(self, lines: list[Line]) -> None:
        text = "\n".join(line.text for line in lines).lower()
        self._breaks = _BROKEN_WORD.findall(text)
        self._full_lines = sum(len(line.text) > 40 for line in lines)
        words = set(_WORD.findall(_BROKEN_WORD.sub(" ", text)))
        self._words = words | {part for word in words if "-" in word for part in word.split("-")}

    def joint(self, before: str, after: str) -> str:
        """What stands for the hyphen between two lines: nothing, a hyphen, or one with a space ("pre- and post-")."""
        left, right = _LAST_WORD.search(before), _WORD.match(after)
        if not left or not right or (right[0][0].isupper() and not left[0].isupper()):
            return "-"
        head, tail = left[0].lower(), right[0].lower().partition("-")[0]
        # No typesetter leaves one letter, as in "e-mail", or carries over the two of "follow-up".
        is_own = len(head) == 1 or (tail == "up" and self._is_word(head)) or f"{head}-{tail}" in self._words
        if is_own and head + tail not in self._words:
            return "-"
        if head + tail in self._words or (self._breaks_words and self._is_word(head + tail)):
            return ""
        if _CONJUNCTION.match(after):
            return "- "
        return "-" if self._is_compound(head, tail) or not self._breaks_words else ""

    def _is_word(self, word: str) -> bool:
        return word in self._words or (self._is_english and word in _english())

    def _is_compound(self, head: str, tail: str) -> bool:
        is_long = min(len(head), len(tail)) > 3 or (self._is_english and len(head + tail) > 4)
        return (
            is_long
            and tail not in _ENDINGS
            and head not in _PREFIXES
            and (self._is_word(head) or head == "non")
            and self._is_word(tail)
        )

    @cached_property
    def _is_english(self) -> bool:
        words = [word for word in self._words if word.isascii() and len(word) > 3]
        return len(_english().intersection(words)) * 2 >= len(words)

    @cached_property
    def _breaks_words(self) -> bool:
        """Whether it may have been hyphenated. Word processors and browsers break only at a word's own hyphen."""
        is_sure = (self._is_word(head + tail) and not self._is_word(tail) for head, tail in self._breaks if tail)
        return self._full_lines < _RARE_BREAKS * max(len(self._breaks), 1) or any(is_sure)
