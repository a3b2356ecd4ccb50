"""A bounded cache of what is known of each word and gap, looked up a whole array at a time."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from pathlib import Path
from struct import Struct
from threading import Lock

import numpy as np

from gistline.support.arrays import Ints
from gistline.text import common_words, flags, gaps
from gistline.text.words import Profile, profile

KEY, FLAGS, VALUE, TALLY = range(4)
RARE_CLASSES = ("<word>", "<name>", "<number>")
"""These take the numbers after the vocabulary's, so that no stem has them."""
_SLOT_BITS = 19  # The table then takes 16 MB.
_MOST_STEMS = 300_000  # Past this many, the lexicon starts afresh.
_LEARNED_ALONE = 1000
"""Past this many words of a language, its common ones are read in. One short text is quicker without them."""
_LONG_TEXT = 25_000
"""In characters. Such a text would bring that many words by itself."""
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
        self._learned: Counter[str] = Counter()
        """How many words of each language have been learned."""
        self._prepared: set[str] = set()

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
        self._learned[reader.code] += len(words)

    def prepare(self, profiles: list[Profile], characters: int) -> None:
        """Before a text, take in the common words of each of its languages that it or earlier texts use much."""
        is_long = characters >= _LONG_TEXT and len(profiles) == 1
        for reader in profiles:
            due = (is_long or self._learned[reader.code] >= _LEARNED_ALONE) and reader.code not in self._prepared
            # The files know nothing of a caller's stop words.
            if due and reader is profile(reader.code):
                with LOCK:
                    self._prepared.add(reader.code)
                    self._take_in_common_words(reader)

    def _take_in_common_words(self, reader: Profile) -> None:
        """Fill free slots from the language's file, except for words whose place on the word lists has changed."""
        words = common_words.read(reader.code)
        if not words:
            return
        known = self.stems
        stems = np.fromiter(map(known.setdefault, words.stems, map(len, repeat(known))), np.int64, len(words.stems))
        rows = np.empty((len(words.hashes), 4), np.int64)
        rows[:, KEY], rows[:, VALUE] = words.hashes + reader.salt, stems.take(words.stem_places)
        rows[:, FLAGS], rows[:, TALLY] = words.shapes.T.take(words.shape_places, axis=1)
        slots = rows[:, KEY] >> 64 - _SLOT_BITS
        wanted = self._rows[:, KEY][slots] == 0
        if words.listed != reader.listed:
            changed = reader.stems([word for word, _ in words.listed.items() ^ reader.listed.items()])
            wanted &= ~np.isin(rows[:, VALUE], [known.get(stem, -1) for stem in changed])
        free = wanted.nonzero()[0]
        # Of two words that want one slot, the later and commoner keeps it.
        self._whole_rows.put(slots[free], rows.view(_ROW).take(free))


@cache
def _shared() -> Lexicon:
    return Lexicon()


def current() -> Lexicon:
    """The shared lexicon. One that has grown large is dropped, so that a long-running process does not grow."""
    if len(_shared().stems) > _MOST_STEMS:
        _shared.cache_clear()
    return _shared()
