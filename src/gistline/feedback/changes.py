"""Which findings and themes are up or down, and where it is only the mix of rows that changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from gistline.describing import comparison
from gistline.describing.comparison import FALSE_ALARM_RATE, MOST_VALUES_TOLD, Difference, baseline
from gistline.describing.significance import binomial_test, mean_test
from gistline.feedback.evidence import Comparison
from gistline.results import Change, Issue, MixChange
from gistline.support.arrays import Floats, Mask

_FEWEST_ROWS = 20  # on each side of a comparison of means, for the normal approximation
_MEANS_ALARM_RATE = FALSE_ALARM_RATE / 10  # for each of the two figures of the rating and the five of the mix
_LEAST_MIX_MOVE = 0.05  # in the share of one kind of row
_Kind = Literal["short", "bare praise", "bare blame"]


def differences(compared: Comparison, ids: Sequence[str]) -> list[Difference]:
    """Where the shares of some codes differ beyond chance, the clearest first."""
    rows, weighed = compared.rows, compared.weighed
    strata = np.zeros(len(weighed), np.int64)
    strata[weighed] = comparison.length_strata(rows.words[weighed], rows.bare[weighed] != 0) if weighed.any() else 0
    members, backed = [compared.tested[id] for id in ids], [n for n, id in enumerate(ids) if id in compared.backed]
    found = comparison.differences(compared.split, members, weighed, strata, compared.at, backed)
    return [each for each in found if not compared.before or _is_shown(compared, ids[each.issue], each)]


def _is_shown(compared: Comparison, id: str, difference: Difference) -> bool:
    """Whether a code's own count bears out a difference that was found with its near misses."""
    log_p, rises = binomial_test(compared.tally(compared.rows.members[id]), compared.split.tally(compared.weighed))
    is_rise = difference.share > difference.usual
    return bool(log_p[difference.value] < np.log(FALSE_ALARM_RATE) and rises[difference.value] == is_rise)


def changes(compared: Comparison, issues: Sequence[Issue]) -> tuple[tuple[Change, ...], tuple[MixChange, ...]]:
    """The changes of some findings and themes, and those of the mix."""
    mixes, own = _Mixes(compared), list[Change]()
    explained: dict[int, list[Change]] = {}
    # Candidates that did not join the codebook were tested too, and so count in the correction.
    ids = [*dict.fromkeys([*(issue.id for issue in issues), *compared.tested])]
    found = [each for each in differences(compared, ids) if each.issue < len(issues)]
    of_mix = [each for each in found if not each.holds and mixes.at(each.value)]
    for each in [*_told_once(compared, [each for each in found if each not in of_mix], issues), *of_mix]:
        issue = issues[each.issue]
        change = Change(issue, compared.split.values[each.value], *compared.shares(issue.id, each.value))
        # A flood can turn the stated shares the other way.
        if (change.share > change.usual) == (each.share > each.usual):
            (explained.setdefault(each.value, []) if each in of_mix else own).append(change)
    return tuple(own), tuple(mixes.told(explained))


def moves(compared: Comparison, numbers: Floats, least: float) -> dict[int, float]:
    """The values at which the mean of some numbers differs beyond chance and by `least`, each with its log p-value."""
    rest, found = compared.weighed & ~np.isnan(numbers), dict[int, float]()
    stated, directions = _mean_moves(compared, numbers, rest, least)
    # A value that stands out is set aside, so that it does not make all the others differ the other way.
    for _ in range(MOST_VALUES_TOLD):
        log_p, signs = _mean_moves(compared, numbers, rest, least)
        log_p = np.maximum(log_p, stated) * (signs == directions)
        others = log_p * ~baseline(compared.split.tally(rest))
        # Of two values that differ from each other, the later is told.
        value = len(log_p) - 1 - int((others if others.any() else log_p).round(6)[::-1].argmin())
        if not log_p[value]:
            break
        found[value] = float(log_p[value])
        rest &= compared.split.numbers != value
    return found


def _mean_moves(compared: Comparison, numbers: Floats, among: Mask, least: float) -> tuple[Floats, Floats]:
    """For each value: its log p-value if its mean has moved, or else 0; and the sign of the move."""
    sizes = compared.split.tally(among)
    log_p, moved = mean_test(compared.split.numbers[among], numbers[among], len(sizes))
    large = np.minimum(sizes, sizes.sum() - sizes) >= _FEWEST_ROWS
    level = np.log(_MEANS_ALARM_RATE / (large.sum() if large.sum() > 2 else 1))
    return log_p * (large & (log_p < level) & (np.abs(moved) >= least)), np.sign(moved)


def _told_once(compared: Comparison, found: Sequence[Difference], issues: Sequence[Issue]) -> list[Difference]:
    """Without the differences that lie mostly in the rows of a finding that is told, or of a clearer theme."""
    told: dict[tuple[int, bool], Mask] = {}
    kept, weighed = [], compared.weighed
    for each in sorted(found, key=lambda each: issues[each.issue].kind is None):
        rows = np.bincount(compared.tested[issues[each.issue].id], minlength=len(weighed)) > 0
        key = each.value, each.share > each.usual
        taken = told.get(key, np.zeros_like(rows))
        share, usual = compared.means(rows & ~taken, each.value, weighed)
        if 2 * (share - usual) / (each.share - each.usual) > 1:
            kept.append(each)
            told[key] = taken | rows
    return [each for each in found if each in kept]


class _Mixes:
    """The shares of short rows, of bare praise and of bare blame."""

    def __init__(self, compared: Comparison) -> None:
        rows, weighed = compared.rows, compared.weighed
        cuts = np.quantile(rows.words[weighed], comparison.QUARTILES, method="lower").tolist() if weighed.any() else []
        self._compared = compared
        self._kinds: dict[tuple[_Kind, int | None], Floats] = {
            ("short", cut): 1.0 * (rows.words <= cut) for cut in cuts
        }
        self._kinds |= {("bare praise", None): 1.0 * (rows.bare > 0), ("bare blame", None): 1.0 * (rows.bare < 0)}
        self._log_p = {
            kind: _mean_moves(compared, flags, weighed, _LEAST_MIX_MOVE)[0] for kind, flags in self._kinds.items()
        }

    def at(self, value: int) -> tuple[_Kind, int | None] | None:
        """The kind of row whose share has moved most clearly at a value, if any has."""
        kind = min(self._log_p, key=lambda kind: self._log_p[kind][value])
        return kind if self._log_p[kind][value] else None

    def told(self, explained: Mapping[int, Sequence[Change]]) -> Iterator[MixChange]:
        """One change for each value that stands out, or at which the mix explains some issues' changes."""
        compared = self._compared
        outstanding = {value for flags in self._kinds.values() for value in moves(compared, flags, _LEAST_MIX_MOVE)}
        clearest = np.min(list(self._log_p.values()), axis=0)
        values = sorted(outstanding, key=lambda value: (clearest[value], value))[:MOST_VALUES_TOLD]
        for value in sorted({*values, *explained}, key=lambda value: (clearest[value], value)):
            if kind := self.at(value):
                change = MixChange(compared.split.values[value], kind[0], *compared.means(self._kinds[kind], value))
                yield replace(change, words=kind[1], explains=tuple(explained.get(value, ())))
