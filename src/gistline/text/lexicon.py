"""A bounded cache of what is known of each word and gap, looked up a whole array at a time."""

from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np

from gistline.text import flags, gaps, hashing
from gistline.text.flags import Ints
from gistline.text.words import Profile, profile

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
        self.stems = dict(zip(vocabulary(), range(len(vocabulary())), strict=True))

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
            self._rows[own[::-1] >> 64 - _SLOT_BITS] = np.array((own, shape, stems, _TALLIES[shape & 127])).T[::-1]

    def look_up(self, text: str, edges: Ints, keys: Ints, profiles: list[Profile], owners: Ints | None) -> Ints:
        """A row for each piece of the text: gaps at even places, words at odd. `owners` indexes `profiles`."""
        slots = keys >> 64 - _SLOT_BITS
        with LOCK:
            rows = self._rows.take(slots, axis=0)
            missed = (rows[:, KEY] != keys).nonzero()[0]
            if len(missed):
                for number, reader in enumerate(profiles):
                    self._learn(
                        text, edges, missed if owners is None else missed[owners[missed] == number], reader, rows
                    )
                rows[:, KEY] = keys
                # Whole rows as single items move several times faster.
                self._rows.view("V32").put(slots.take(missed), rows.view("V32").take(missed))
        return rows

    def _learn(self, text: str, edges: Ints, places: Ints, reader: Profile, rows: Ints) -> None:
        odd = places & 1
        if np.count_nonzero(odd) < len(places):
            for place in places[odd == 0].tolist():
                gap = text[edges.item(place) : edges.item(place + 1)]
                rows[place, FLAGS:] = gaps.describe(gap, reader.code == "th")
            places = places[odd == 1]
        spans = zip(edges.take(places).tolist(), edges[1:].take(places).tolist(), strict=True)
        bits, stems, quarters = reader.describe([text[start:end] for start, end in spans])
        known = self.stems
        rows[:, VALUE][places] = [known.setdefault(stem, len(known)) for stem in stems]
        rows[:, FLAGS][places] = shapes = np.array(bits, np.int64)
        tallies = _TALLIES.take(shapes & 127)
        rows[:, TALLY][places] = tallies + quarters if quarters else tallies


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
