"""A bounded cache of what is known of each word and gap, looked up a whole array at a time."""

from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from gistline.text import flags, gaps
from gistline.text.flags import Ints
from gistline.text.words import Profile

KEY, FLAGS, VALUE, TALLY = range(4)
_SLOT_BITS = 17
_MOST_STEMS = 300_000
_COUNTED = (
    (flags.STOP, flags.STOPS),
    (flags.CAPITAL, flags.CAPITALS),
    (flags.UPPER, flags.UPPERS),
    (flags.NUMBER, flags.NUMBERS),
)
_TALLIES = np.array([sum(flags.lane(lane) for flag, lane in _COUNTED if bits & flag) for bits in range(128)])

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
        self.stems = {stem: number for number, stem in enumerate(vocabulary())}

    def look_up(self, text: str, edges: Ints, keys: Ints, profiles: list[Profile], owners: Ints | None) -> Ints:
        """A row for each piece of the text: gaps at even places, words at odd. `owners` indexes `profiles`."""
        slots = keys >> (64 - _SLOT_BITS)
        with LOCK:
            rows = self._rows.take(slots, axis=0)
            missed = (rows[:, KEY] != keys).nonzero()[0]
            for number, profile in enumerate(profiles):
                places = missed if owners is None else missed[owners[missed] == number]
                if len(places):
                    rows[places] = self._rows[slots[places]] = self._learn(text, edges, keys[places], places, profile)
        return rows

    def _learn(self, text: str, edges: Ints, keys: Ints, places: Ints, profile: Profile) -> Ints:
        # One example of each key, the words before the gaps.
        order = keys & ~(-1 << 63) | places << 63
        distinct = np.sort(order)
        distinct = distinct[np.concatenate(((True,), distinct[1:] != distinct[:-1]))]
        which = distinct.searchsorted(order)
        examples = np.empty_like(distinct)
        examples[which] = places
        pieces = [text[a:b] for a, b in zip(edges[examples].tolist(), edges[1:][examples].tolist(), strict=True)]
        count = int(distinct.searchsorted(0))
        bits, stems, quarters = profile.describe(pieces[:count])
        known = self.stems
        rows = np.empty((len(pieces), 4), np.int64)
        rows[:count, FLAGS] = bits
        rows[:count, VALUE] = [known.setdefault(stem, len(known)) for stem in stems]
        rows[:, TALLY] = _TALLIES[rows[:, FLAGS] & 127]
        if quarters:
            rows[:count, TALLY] += quarters
        if count < len(pieces):
            rows[count:, FLAGS:] = [gaps.describe(gap, thai=profile.code == "th") for gap in pieces[count:]]
        rows = rows.take(which, axis=0)
        rows[:, KEY] = keys
        return rows


_shared = cache(Lexicon)


def current() -> Lexicon:
    """The shared lexicon. One that has grown large is dropped, so that a long-running process does not grow."""
    if len(_shared().stems) > _MOST_STEMS:
        _shared.cache_clear()
    return _shared()
