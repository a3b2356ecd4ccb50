"""Tests of whether some values of a column differ from the rest, and the level that many such tests must reach."""

from bisect import bisect_right

import numpy as np

from gistline.support.arrays import Floats, Ints, Mask


def binomial_test(counts: Ints, totals: Ints | Floats) -> tuple[Floats, Mask]:
    """For each value, the log of an exact one-sided p-value for its part of the counts, and whether that is high.

    If the value makes no difference, each counted document has it as often as any document does.
    """
    from scipy.special import bdtr, bdtrc, rel_entr

    size, chance = int(counts.sum()), totals / (totals.sum() or 1)
    rises = counts > size * chance
    tail = np.where(rises, bdtrc(counts - 1, size, chance), bdtr(counts, size, chance))
    # Where the tail is too small for a float, Chernoff's bound on it still tells the clearer change.
    bound = -(rel_entr(counts, size * chance) + rel_entr(size - counts, size * (1 - chance)))
    with np.errstate(divide="ignore"):
        return np.where(tail > 0, np.log(tail), bound), rises


def mean_test(groups: Ints, numbers: Floats, count: int) -> tuple[Floats, Floats]:
    """For each of `count` groups, the log of a two-sided p-value for its mean, and that mean less the others'.

    It is the normal approximation to shuffling the numbers among the groups.
    """
    from scipy.special import log_ndtr

    sizes, size = np.bincount(groups, minlength=count), len(numbers)
    if size < 2 or not np.ptp(numbers):
        return np.zeros(count), np.zeros(count)
    excess, pairs = np.bincount(groups, numbers - numbers.mean(), count), sizes * (size - sizes) / size
    moves = np.divide(excess, pairs, out=np.zeros(count), where=pairs > 0)
    return np.log(2) + log_ndtr(-np.abs(moves) * np.sqrt(pairs / numbers.var(ddof=1))), moves


def significant(log_p: Floats, sizes: Ints, chances: Floats, fewest: Ints, rate: float) -> Mask:
    """Which of some binomial tests of a high count pass, so that chance lets any pass at most `rate` of the time.

    A count passes only from `fewest` up, and one that is lower has a `log_p` of 0. This is Bonferroni's correction for
    discrete tests (Westfall and Wolfinger, 1997): each test is charged the chance that it would really pass. So one too
    small to reach the level costs nothing, as in Tarone's correction, and nor does one far from its `fewest`.
    """
    from scipy.special import bdtrc

    tests, copies = np.unique(np.stack([sizes, chances, fewest]), axis=1, return_counts=True)
    trials, chance, least = tests[0].astype(np.int64), tests[1], tests[2].astype(np.int64)

    def alarms(level: float) -> float:
        # Bisection finds each test's lowest passing count. One more than its trials means that none passes.
        low, high = np.minimum(least, trials + 1), trials + 1
        while (low < high).any():
            middle = (low + high) // 2
            passes = bdtrc(middle - 1, trials, chance) <= np.exp(level) * (1 + 1e-9)
            low, high = np.where(passes, low, np.minimum(middle + 1, high)), np.where(passes, middle, high)
        return float(bdtrc(high - 1, trials, chance) @ copies)

    sure = np.log(rate / max(len(log_p), 1))
    doubtful = np.unique(log_p[(sure < log_p) & (log_p <= np.log(rate))]).tolist()
    passed: Mask = log_p <= [sure, *doubtful][bisect_right(doubtful, rate, key=alarms)]
    return passed
