"""Counting how often common words and word pairs reached people's summaries, beside how often they should."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from gistline.summarizing.methods.auto import model
from gistline.support.arrays import Floats, Ints
from gistline.text.lexicon import RARE_CLASSES, vocabulary
from training.references import Case

WORD_SMOOTHING = 2  # added to both counts of a word, so that a rare word's prior stays near 0
PAIR_SMOOTHING = 0.5  # the same for pairs, whose counts are far smaller
TRUSTED_CASES = 60
"""Each case of a corpus that has more than this counts for less, so that no corpus swamps the others."""


class _Tally(NamedTuple):
    places: Ints
    counts: Floats
    """A row of hits, and a row of expected hits."""


class Counts:
    """Each case's tallies of words, of pairs, and of the sentences that hold each pair."""

    def __init__(self, cases: list[Case]) -> None:
        sizes = Counter(case.name for case in cases)
        self._tallies = [_tallies(case, min(1, TRUSTED_CASES / sizes[case.name]) ** 0.5) for case in cases]

    def priors(self, used: list[int]) -> model.Priors:
        """The priors from some of the cases, scaled as if they were all."""

        def excess(kind: int, size: int, smoothing: float) -> Floats:
            places, counts = (
                np.concatenate(part, axis=-1) for part in zip(*(self._tallies[n][kind] for n in used), strict=True)
            )
            scale = len(self._tallies) / len(used)
            hits, expected = (np.bincount(places % size, row, size) * scale + smoothing for row in counts)
            logs: Floats = np.log(hits / expected)
            return logs

        known = len(vocabulary())
        idf = np.log(np.minimum(np.arange(known + len(RARE_CLASSES)), known) + 2) / np.log(known)
        words = np.array([idf, excess(0, len(idf), WORD_SMOOTHING)], np.float32)
        pairs = np.column_stack([excess(kind, 1 << model.PAIR_BITS, PAIR_SMOOTHING) for kind in (1, 2)])
        return model.Priors(words, (16 * pairs).round().clip(-127, 127).astype(np.int8))


def _tallies(case: Case, weight: float) -> list[_Tally]:
    corpus, (pair_hits, word_hits) = case.corpus, case.labels
    terms, bounds = corpus.terms, corpus.sentence_bounds
    classes, repeats = corpus.word_classes[terms], np.bincount(terms)[terms]
    _, pairs, pair_repeats = np.unique(terms << 32 | np.roll(terms, -1), return_inverse=True, return_counts=True)
    starts_pair = np.ones(len(terms), np.bool_)
    starts_pair[bounds[1:] - 1] = False
    # What a text repeats is expected to reach its summary more often, so only the excess is a word's own.
    expected = _expected(pair_hits, pair_repeats[pairs] ** 0.6 * (repeats * np.roll(repeats, -1)) ** 0.12 * starts_pair)
    buckets = model.pair_buckets(classes, np.roll(classes, -1))[starts_pair]

    def by_sentence(values: Floats) -> Floats:
        means: Floats = (np.add.reduceat(values, bounds[:-1]) / (corpus.lengths + 4)).repeat(corpus.lengths)
        return means[starts_pair]

    return [
        _tally(classes, word_hits, _expected(word_hits, repeats**0.6), weight),
        _tally(buckets, pair_hits[starts_pair], expected[starts_pair], weight),
        _tally(buckets, by_sentence(pair_hits), by_sentence(expected), weight),
    ]


def _expected(hits: Floats, odds: Floats) -> Floats:
    expected: Floats = np.minimum(odds * hits.sum() / max(odds.sum(), 1), 0.9)
    return expected


def _tally(places: Ints, hits: Floats, expected: Floats, weight: float) -> _Tally:
    """One text's hits and expected hits, counting each word or pair once."""
    held, which, tokens = np.unique(places, return_inverse=True, return_counts=True)
    return _Tally(held, weight * np.array([np.bincount(which, hits), np.bincount(which, expected)]) / tokens)
