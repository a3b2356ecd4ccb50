"""A bounded cache of what is known of each word and gap, looked up a whole array at a time."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from struct import Struct
from threading import Lock

import numpy as np

from gistline.text import flags, gaps, hashing
from gistline.text.flags import Ints
from gistline.text.words import Profile, profile

KEY, FLAGS, VALUE, TALLY = range(4)
RARE_CLASSES = ("<word>", "<name>", "<number>")
"""These take the numbers after the vocabulary's, so that no stem has them."""
_SLOT_BITS = 18
_MOST_STEMS = 300_000
_COUNTED = (
    (flags.STOP, flags.STOPS),
    (flags.CAPITAL, flags.CAPITALS),
    (flags.UPPER, flags.UPPERS),
    (flags.NUMBER, flags.NUMBERS),
)
_TALLIES = [sum(flags.lane(lane) for flag, lane in _COUNTED if bits & flag) for bits in range(128)]
_ROW = np.dtype("V32")
"""A whole row as one item, which NumPy moves several times faster."""
_write_row = Struct("4q").pack_into
LOCK = Lock()
"""Guards every lexicon, and the stemmers."""


@cache
def vocabulary() -> list[str]:
    """Common stems, the commonest first."""
    return Path(__file__).with_name("vocabulary.txt").read_text("utf-8").split()


class Lexicon:
    """Rows of (key, flags, value, tally). A word's value numbers its stem, and a gap's says where it is cut.

    A stem in the vocabulary is numbered by its place there. The others are numbered as they are met, so their
    numbers tell stems apart and must never decide a result.
    """

    def __init__(self) -> None:
        self._rows = np.zeros((1 << _SLOT_BITS, 4), np.int64)
        self._whole_rows = self._rows.view(_ROW).ravel()
        listed = [*vocabulary(), *RARE_CLASSES]
        self.stems = dict(zip(listed, range(len(listed)), strict=True))

    def learn_forms(self) -> None:
        """Take in common English words at once, which is several times quicker than stemming them as they come.

        Each line of the file holds the words, in plain lower case, whose stem is on that line of the vocabulary.
        """
        english = profile("en")
        text = " " + Path(__file__).with_name("forms.txt").read_text("ascii")
        codes = hashing.code_points(text)
        letters = codes > ord(" ")
        edges = (letters[1:] != letters[:-1]).nonzero()[0]
        stems = (codes == ord("\n")).nonzero()[0].searchsorted(edges[::2], "right")
        keys = hashing.hashes(codes, edges)[::2] + english.salt
        bits = np.array(english.listed(text.split()))
        capitalized = keys + np.full(1, ord("A") - ord("a")) * hashing.BASE
        # The commonest words go in last, so that they keep a slot that two want.
        for own, shape in ((capitalized, bits | flags.CAPITAL), (keys, bits)):
            self._rows[own[::-1] >> 64 - _SLOT_BITS] = np.array((own, shape, stems, np.take(_TALLIES, shape & 127))).T[
                ::-1
            ]

    def look_up(self, text: str, edges: Ints, keys: Ints, profiles: list[Profile], owners: Ints | None) -> Ints:
        """A row for each piece of the text: gaps at even places, words at odd. `owners` indexes `profiles`."""
        slots = keys >> 64 - _SLOT_BITS
        with LOCK:
            whole = self._whole_rows.take(slots)
            rows = whole.view(np.int64).reshape(-1, 4)
            missed = (rows[:, KEY] != keys).nonzero()[0]
            if len(missed):
                # One piece with each key is learned, and its row is copied to the others.
                leaders: dict[int, int] = {}
                followed = list(map(leaders.setdefault, keys[missed].tolist(), missed.tolist()))
                for number, reader in enumerate(profiles):
                    own = (
                        leaders.values()
                        if owners is None
                        else [p for p in leaders.values() if owners.item(p) == number]
                    )
                    self._learn(text, edges.data, keys.data, own, reader, rows.data.cast("B"))
                learned = whole.take(followed)
                whole.put(missed, learned)
                self._whole_rows.put(slots[missed], learned)
        return rows

    def _learn(
        self, text: str, edges: memoryview, keys: memoryview, places: Iterable[int], reader: Profile, rows: memoryview
    ) -> None:
        """Fill in the rows of some pieces."""
        words, spellings, size = [], [], _ROW.itemsize
        for place in places:
            piece = text[edges[place] : edges[place + 1]]
            if place & 1:
                words.append(place)
                spellings.append(piece)
            else:
                _write_row(rows, place * size, keys[place], *gaps.describe(piece, reader.code == "th"))
        known, shift = self.stems, flags.QUARTERS_SHIFT
        for place, bits, stem, quarters in zip(words, *reader.describe(spellings), strict=True):
            tally = _TALLIES[bits & 127] + (quarters << shift) if quarters else _TALLIES[bits & 127]
            _write_row(rows, place * size, keys[place], bits, known.setdefault(stem, len(known)), tally)


@cache
def _shared() -> Lexicon:
    lexicon = Lexicon()
    lexicon.learn_forms()
    return lexicon


def current() -> Lexicon:
    """The shared lexicon. One that has grown large is dropped, so that a long-running process does not grow."""
    if len(_shared().stems) > _MOST_STEMS:
        _shared.cache_clear()
    return _shared()
