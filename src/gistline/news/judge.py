"""The chance that two groups of articles report one event. `python -m training.events` fits the weights.

A small network judges every pair by its words, names, places, figures and dates: there is one for full articles in one
language, and one for all other piles. A third, which has the encoder's evidence too, is asked about the close calls.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from gistline.news.reports import Reports
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text.exact import product

PATH = Path(__file__).with_name("judges.json")
CLOSE_CALLS = (0.03, 0.97)
"""The first network's chances between which the second is asked."""
_PARAPHRASES = (
    0.7,
    0.95,
)  # the cosines under a user's model between which reports come to be one, whatever their words
_UPDATED_COPY = 0.8  # the cosine of words from which one report is a version of another; the networks have seen few
# Two earthquakes share many words and no name.
_FIRM_BY_NAMES = 0.02  # the part of two full articles' cosine that names give, under which the odds fall in step
_NAMED = 0.15  # the length of an article's vector of names, from which it is expected to share some
_COSINE, _BY_NAMES, _FEWER_NAMES = 0, 1, 12  # columns of `Judge.word_features`
_MOST_READ = 2000  # articles, so that the encoder's time has a bound
_LARGEST_PILE = 1000  # items; the networks have seen no larger pile
_LARGEST_FULL_PILE = 150  # and few larger ones of full articles
_LONGEST_GAP = 7  # days; nor a longer gap
_LARGEST_GROUP = 30  # articles
_PAIRS_AT_ONCE = 20_000
_FAINT = 0.005  # added to a cosine before its logarithm is taken
_TINY = 1e-9


class Network(NamedTuple):
    """A perceptron with one hidden layer of rectified units."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def chances(self, features: Floats) -> Floats:
        hidden = (product(features, self.hidden) + self.hidden_bias).clip(0)
        chances: Floats = (1 + np.tanh(((hidden * self.output).sum(axis=1) + self.output_bias) / 2)) / 2
        return chances.round(5)


@cache
def networks() -> dict[str, Network]:
    """The judges of full "articles", and of other piles by "words" and by "meaning"."""
    return {name: Network(*map(np.array, parts)) for name, parts in json.loads(PATH.read_text("utf-8")).items()}


class Judge:
    """The judge of one pile, as `linkage.Judge`. It keeps what the encoder has read."""

    def __init__(self, reports: Reports) -> None:
        self.reports = reports
        self._is_read = np.zeros(len(reports), np.bool_)
        self._readings = np.zeros((len(reports), 0), np.float32)

    def __call__(self, group: Ints, pairs: Ints) -> Floats:
        features = self.word_features(group, pairs)
        chances = networks()["words" if self.reports.needs_meaning else "articles"].chances(features)
        if not self.reports.needs_meaning:
            chances = _doubted(chances, features)
        chances[np.exp(features[:, _COSINE]) >= _UPDATED_COPY] = 1
        close = ((chances > CLOSE_CALLS[0]) & (chances < CLOSE_CALLS[1])).nonzero()[0]
        close = close[np.argsort(-chances[close], kind="stable")]
        close = close[self.read(group, pairs[:, close])]
        if len(close):
            features = np.hstack([features[close], self.meaning_features(group, pairs[:, close])])
            chances[close] = networks()["meaning"].chances(features)
        if self.reports.readings is not None:
            cosines = _nearness(_averager(group, self.reports.readable) @ self.reports.readings, pairs)[0]
            chances = np.maximum(chances, np.interp(cosines, _PARAPHRASES, (0, 1)).round(5))
        return chances

    def read(self, group: Ints, pairs: Ints) -> Mask:
        """Encode the articles of some pairs, the first ones first. Returns whether each pair has some on both sides."""
        readable = (np.bincount(group, self.reports.readable) > 0)[pairs].all(axis=0)
        wanted, firsts = np.unique(pairs[:, readable].T.ravel(), return_index=True)
        turn = np.full(group.max() + 1, np.inf)
        turn[wanted] = firsts
        waiting = (np.isfinite(turn[group]) & self.reports.readable & ~self._is_read).nonzero()[0]
        waiting = waiting[np.argsort(turn[group[waiting]], kind="stable")][: _MOST_READ - self._is_read.sum()]
        if len(waiting):
            vectors = self.reports.read(waiting)
            if not self._is_read.any():
                self._readings = np.zeros((len(group), vectors.shape[1]), np.float32)
            self._readings[waiting], self._is_read[waiting] = vectors, True
        is_read = np.bincount(group, self._is_read) > 0
        both: Mask = is_read[pairs[0]] & is_read[pairs[1]]
        return both

    def meaning_features(self, group: Ints, pairs: Ints) -> Floats:
        """A row for each pair that has been read."""
        return np.column_stack(_nearness(_averager(group, self._is_read) @ self._readings, pairs))

    def word_features(self, group: Ints, pairs: Ints) -> Floats:
        """A row for each pair. Its first entry is the logarithm of the pair's cosine."""
        wanted, places = np.unique(pairs, return_inverse=True)
        parts = np.array_split(places.reshape(pairs.shape), pairs.shape[1] // _PAIRS_AT_ONCE + 1, axis=1)
        groups = _Groups(self.reports, group, wanted)
        return np.vstack([np.column_stack([*groups.shared(each), *groups.circumstances(each)]) for each in parts])


class _Groups:
    """The means of some groups' reports. Pairs are given by their places in `wanted`."""

    def __init__(self, reports: Reports, group: Ints, wanted: Ints) -> None:
        self._reports, self._sizes = reports, np.bincount(group)[wanted]
        self._mean = mean = _averager(group, np.ones(len(group), np.bool_))[wanted]
        self._words, self._figures = mean @ reports.words, mean @ reports.figures
        self._squares, self._holders = mean @ reports.words.power(2), (mean @ reports.words.sign()).sqrt()
        self._totals, self._meanings = mean @ reports.totals, mean @ reports.meanings
        # The mean cosine of two different members.
        own = self._words.power(2).sum(axis=1) * self._sizes - self._squares.sum(axis=1)
        self._tightness = own.clip(0) / (self._sizes - 1).clip(1)

    def shared(self, pairs: Ints) -> list[Floats]:
        """What the two of each pair have in common."""
        reports, (one, other) = self._reports, pairs
        products = self._words[one] * self._words[other]
        cosines, by_names, by_places = (products @ reports.kinds).T
        beyond_chance = (cosines - (self._mean @ reports.usual)[pairs].mean(axis=0)).clip(0)
        breadth = cosines**2 / (products.power(2).sum(axis=1) + _TINY)  # the effective number of shared words
        # The part of each one's words, names and places that the other uses too. It is 1 where there are none.
        used = np.array([(self._squares[a] * self._holders[b]) @ reports.kinds for a, b in (pairs, pairs[::-1])])
        used = np.sqrt((used + _TINY) / (self._totals[pairs] + _TINY))
        named = np.sqrt(self._totals[pairs][..., 1:])
        figures = (self._figures[one] * self._figures[other]).sum(axis=1)
        return [
            *np.log(np.array([beyond_chance, by_names, by_places, (cosines - by_names).clip(0)]) + _FAINT),
            np.sqrt(beyond_chance),
            np.log1p(breadth),
            *used.min(axis=0).T,
            *used.max(axis=0).T,
            *named.min(axis=0).T,
            np.log1p(figures),
            np.log1p(self._figures.sum(axis=1)[pairs].min(axis=0)),
            *_nearness(self._meanings, pairs),
        ]

    def circumstances(self, pairs: Ints) -> list[Floats]:
        """What each of the two is like, and when and by whom they were published."""
        reports, mean = self._reports, self._mean
        dated = ~np.isnan(reports.days)
        dated_share = mean @ dated
        days = mean @ np.nan_to_num(reports.days - reports.days[dated.argmax()]) / (dated_share + _TINY)
        both_dated = (dated_share > 0)[pairs].all(axis=0)
        gaps = np.abs(days[pairs[0]] - days[pairs[1]]).clip(max=_LONGEST_GAP) * both_dated
        largest = _LARGEST_PILE if reports.needs_meaning else _LARGEST_FULL_PILE
        traits = [np.log(self._sizes.clip(max=_LARGEST_GROUP)), np.sqrt(self._tightness), mean @ reports.shortness]
        traits += [*np.sqrt(mean @ reports.crowding).T]
        return [
            *(extreme(trait[pairs], axis=0) for trait in traits for extreme in (np.min, np.max)),
            both_dated,
            np.log1p(gaps),
            self._agreement(reports.outlets, pairs),
            self._agreement(reports.languages, pairs),
            np.full(len(gaps), np.log(min(len(reports), largest))),
        ]

    def _agreement(self, labels: Ints, pairs: Ints) -> Floats:
        """The share of the pairs of articles across two groups that have the same label."""
        if not labels.any():
            return np.ones(pairs.shape[1])
        shares = self._mean @ sparse.csr_array((np.ones(len(labels)), (np.arange(len(labels)), labels)))
        agreement: Floats = (shares[pairs[0]] * shares[pairs[1]]).sum(axis=1)
        return agreement


def _doubted(chances: Floats, features: Floats) -> Floats:
    """Lower chances for pairs of full articles that both have names and share hardly any."""
    by_names = (np.exp(features[:, _BY_NAMES]) / _FIRM_BY_NAMES).clip(max=1)
    kept = chances * np.where(features[:, _FEWER_NAMES] > _NAMED, by_names, 1)
    doubted: Floats = kept / (kept + 1 - chances)
    return doubted.round(5)


def _averager(group: Ints, counted: Mask) -> sparse.csr_array:
    """The matrix that averages the counted articles of each group."""
    weights = counted / np.bincount(group, counted).clip(1)[group]
    return sparse.csr_array((weights.astype(np.float32), (group, np.arange(len(group)))))


def _nearness(means: Floats, pairs: Ints) -> list[Floats]:
    """From groups' mean unit vectors: each pair's mean cosine, the cosine of its means, and the shorter mean."""
    lengths = np.sqrt(np.einsum("id,id->i", means, means))[pairs]
    cosines = np.einsum("id,id->i", means[pairs[0]], means[pairs[1]])
    return [cosines, cosines / (lengths.prod(axis=0) + _TINY), lengths.min(axis=0)]
