"""Cutting text into words and the gaps between them, with no Python object for any that was seen before."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.support.arrays import Ints, Mask
from gistline.text import hashing, lexicon
from gistline.text.scripts import HAN, chinese_words, is_spaced, other_words, quarter_words, runs_of
from gistline.text.words import Profile

_GAP, _LETTER, _HAN, _OTHER_UNSPACED, _UNSEEN = range(5)
_KINDS = np.full(0x110000, _UNSEEN, np.uint8)
_KINDS[:128] = [chr(code).isalnum() for code in range(128)]
_KINDS[0x4E00:0xA000] = _HAN
_WORD_END = re.compile(r"(?<=[^\W_])[\s,.。，]")

_OWN_MARKS = (
    ("+", r"\+(?:(?<=[A-Za-z]\+)\+(?![A-Za-z+])|(?<=[A-Za-z]{2}\+)(?=[\s,.;:!?)])(?! ?[\d+]))"),
    ("#", r"#(?<=[A-Za-z]#)(?<![A-Za-z0-9/=&]{2}#)(?![A-Za-z#])"),
)
"""Marks that are part of a name, as in "C++", "Disney+" and "F#". Each has a string to look for first."""
_DOT_NET = re.compile(r"\.(?:NET|[Nn]et)(?![A-Za-z])")
_SPARE = 1.1
"""The arrays for a long text are made this much longer than the blocks so far suggest."""


class Pieces(NamedTuple):
    """A text as gap, word, gap, word and so on. A gap inside unspaced text is empty."""

    edges: Ints
    """Where each piece starts."""
    flags: Ints
    values: Ints
    tallies: Ints


_PACKED: tuple[type[np.signedinteger[Any]], ...] = np.int64, np.int32, np.int32, np.int64
"""The type of each field, for a text of several blocks."""


def scan(text: str, starts: Ints, profiles: list[Profile], known: lexicon.Lexicon) -> Pieces:
    """Cut a text that starts with a gap and ends with a word. `profiles[n]` applies from offset `starts[n]` on."""
    languages = _Languages.of(profiles, starts)
    known.prepare(languages.profiles, len(text))
    if len(text) <= hashing.BLOCK:
        return _scan_block(text, languages, known)
    # The blocks go straight into their arrays, where joining them at the end would need the memory twice.
    columns: list[Ints] = [np.empty(0, kind) for kind in _PACKED]
    start = filled = 0
    while start < len(text):
        found = _WORD_END.search(text, start + hashing.BLOCK)
        end = found.start() if found else len(text)
        first, last = max(bisect(starts.data, start - 1) - 1, 0), bisect(starts.data, end)
        block = _scan_block(text[start:end], _Languages.of(profiles[first:last], starts[first:last] - start), known)
        reached = filled + len(block.edges)
        for number, values in enumerate(block._replace(edges=block.edges + start)):
            if reached > len(columns[number]):
                columns[number] = _lengthened(columns[number][:filled], int(_SPARE * reached * len(text) / end))
            columns[number][filled:reached] = values
        start, filled = end, reached
    return Pieces(*(column[:filled] for column in columns))


def _lengthened(values: Ints, length: int) -> Ints:
    longer = np.empty(length, values.dtype)
    longer[: len(values)] = values
    return longer


class _Languages(NamedTuple):
    """The distinct profiles of a block and, if there are several, which of them applies from each of `starts` on."""

    profiles: list[Profile]
    numbers: Ints | None
    starts: Ints

    @staticmethod
    def of(profiles: list[Profile], starts: Ints) -> "_Languages":
        distinct = list(dict.fromkeys(profiles))
        return _Languages(distinct, np.array([*map(distinct.index, profiles)]) if len(distinct) > 1 else None, starts)

    def at(self, places: Ints) -> Ints | None:
        """The index of the profile for each of some places, which are in order; None when there is only one."""
        if self.numbers is None:
            return None
        return self.numbers.repeat(np.diff(places.searchsorted(self.starts[1:]), prepend=0, append=len(places)))


def _scan_block(text: str, languages: _Languages, known: lexicon.Lexicon) -> Pieces:
    # A letter before the first gap and a space after the last word make edges of both ends.
    codes = hashing.code_points(f"x{text} ")
    kinds = _KINDS.take(codes, mode="clip")
    highest = _LETTER if text.isascii() else kinds.item(kinds.argmax())
    if highest == _UNSEEN:
        for code in set(codes[kinds == _UNSEEN].tolist()):
            _KINDS[code] = _kind_of(chr(code))
        kinds = _KINDS.take(codes)
        highest = kinds.max()
    for sign, pattern in _OWN_MARKS:
        if sign in text:
            for found in re.finditer(pattern, text):
                kinds[found.start() + 1 : found.end() + 1] = _LETTER
    for found in _DOT_NET.finditer(text):
        before = text[found.start() - 1] if found.start() else "x"
        if before.isspace() or before in '(/"“，' or "\u3001" <= before <= "\u9fff":
            kinds[found.start() + 1] = _LETTER
    changes = kinds[1:] != kinds[:-1]
    edges = changes.nonzero()[0] if highest <= _LETTER else _segment(codes, kinds, changes, languages)

    starts = edges[:-1]
    owners = languages.at(starts)
    keys = hashing.hashes(codes, edges)
    keys += languages.profiles[0].salt if owners is None else np.array([p.salt for p in languages.profiles])[owners]
    rows = known.look_up(text, edges, keys, languages.profiles, owners)
    return Pieces(starts, rows[:, lexicon.FLAGS], rows[:, lexicon.VALUE], rows[:, lexicon.TALLY])


def _kind_of(character: str) -> int:
    is_mark = unicodedata.category(character) in ("Mn", "Mc") and not "\ufe00" <= character <= "\ufe0f"
    if not (character.isalnum() or is_mark or character in "\xad\u200c"):
        return _GAP
    if is_spaced(character):
        return _LETTER
    return _HAN if runs_of(HAN).match(character) else _OTHER_UNSPACED if quarter_words(character) else _LETTER


def _segment(codes: Ints, kinds: NDArray[np.uint8], changes: Mask, languages: _Languages) -> Ints:
    """The edges of a block that holds unspaced text, with an empty gap wherever one word touches the next."""
    chinese = kinds == _HAN
    japanese = [profile.code == "ja" for profile in languages.profiles]
    if any(japanese):
        owners = languages.at(np.arange(-1, len(codes) - 1))
        chinese &= False if owners is None else ~np.take(japanese, owners)
    for letters, cut in ((chinese, chinese_words), ((kinds >= _HAN) & ~chinese, other_words)):
        # A lone letter is a word already, so a stray one in English text does not load a segmenter.
        if np.count_nonzero(inside := letters[1:] & letters[:-1]):
            changes &= ~inside
            changes[_word_starts(codes, letters, cut) - 1] = True
    edges = changes.nonzero()[0]
    touching = np.logical_and(kinds[edges], kinds[1:][edges])
    return edges.repeat(touching + 1)


def _word_starts(codes: Ints, letters: Mask, cut: Callable[[str], list[str]]) -> Ints:
    """Where words start among the marked letters. The segmenter sees those alone, with a space after each run."""
    shown = letters.copy()
    shown[1:] |= letters[:-1]
    places = shown.nonzero()[0]
    words = cut(np.where(letters[places], codes[places], ord(" ")).astype("<u4").tobytes().decode("utf-32-le"))
    return places.take(np.fromiter(map(len, words), np.int64, len(words)).cumsum()[:-1])
