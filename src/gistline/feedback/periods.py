"""Comparing a period's rows with those of the period before, both under one codebook."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gistline.feedback import coding, novelty, surges
from gistline.feedback.coding import codes_of, fixed_of
from gistline.feedback.evidence import Comparison, Scale, off_scale, on_scale
from gistline.feedback.history import MOST_PERIODS, History, Rows
from gistline.feedback.report import Report
from gistline.grouping.issues_file import Topic
from gistline.results import Briefing, Issue, Period
from gistline.support.arrays import Ints

_SAME_CODE = 0.05  # If an edit changes more of a code's rows than this, its counts in older periods are dropped.


class Compared(NamedTuple):
    report: Report
    """Of this period, under the codebook with what is new."""
    comparison: Comparison
    earlier: tuple[Period, ...]
    made: frozenset[str]
    """The ids of the codes that some row of an earlier period has."""
    notes: tuple[str, ...]


def report_of(rows: Rows, codebook: Sequence[Topic]) -> Report:
    return Report(*rows, codebook, coding.apply(codebook, rows.table, rows.counted))


def compare(now: Rows, past: History, codebook: Sequence[Topic], *, given: bool, closed: bool) -> Compared | None:
    """Seek what is new, count it in both periods, and let what matters of it join the codebook."""
    if not (before := past.rows) or not now.counted.any():
        return None
    sample = now.sample(fixed_of(codebook))
    surged = surges.surges(before.sample(fixed_of(codebook)), sample)
    fresh = [] if closed else novelty.candidates(codebook, sample, surged.findings, now.table.options)
    trials = [report_of(rows, [*codebook, *fresh]) for rows in (before, now)]
    twins = novelty.twins(codebook, fresh, trials[1].evidence)
    backed = surges.backed([*codebook, *fresh], surged.groups, sample)
    trial = _comparison(trials[0], trials[1], trials[0].period(), twins, backed)
    joiners = novelty.joining(codebook, fresh, trial, given=given)
    final = novelty.grown(codebook, fresh, joiners, twins, trials[1].evidence, trials[0].evidence if given else None)
    earlier, later = (
        Report(*rows, final, novelty.regrouped(each.coding, final))
        for rows, each in zip((before, now), trials, strict=True)
    )
    periods: tuple[Period, ...] = (earlier.period(),)
    if past.periods:
        old = trials[0] if list(past.codebook) == list(codebook) else report_of(before, past.codebook)
        periods = _recounted(past, {code.id or "": len(old.rows(code)) for code in codes_of(past.codebook)}, earlier)
    periods = tuple(_rescaled(each, past.scale or earlier.scale, later.scale) for each in periods[1 - MOST_PERIODS :])
    made = frozenset(id for each in (*periods, earlier.period()) for id, count in each.counts.items() if count)
    comparison = _comparison(earlier, later, periods[-1], twins, backed)
    return Compared(later, comparison, periods, made, _notes(earlier, periods[-1]))


def with_statuses(briefing: Briefing, compared: Compared) -> Briefing:
    """A theme or finding is new if this is its first report, and no older period had it either."""

    def marked(issue: Issue) -> Issue:
        is_new = issue.id not in compared.made and novelty.is_first_report(compared.comparison, issue.id)
        return replace(issue, status="new" if is_new else "continuing", points=tuple(map(marked, issue.points)))

    issues = tuple(map(marked, briefing.issues))
    points = {point.id: point for issue in issues for point in issue.points}
    return replace(briefing, issues=issues, findings=tuple(points[each.id] for each in briefing.findings))


def _comparison(
    earlier: Report, now: Report, before: Period, twins: Collection[str | None], backed: frozenset[str]
) -> Comparison:
    evidence = earlier.evidence
    if earlier.scale and now.scale and _is_one_scale(earlier.scale, now.scale):
        evidence = evidence._replace(ratings=off_scale(on_scale(evidence.ratings, earlier.scale), now.scale).clip(0, 1))
    first, second = (_tested(each, backed) for each in (earlier, now))
    shift = len(evidence.counted)
    tested = {id: np.concatenate([rows, second[id] + shift]) for id, rows in first.items() if id not in twins}
    return Comparison.of_periods(evidence, now.evidence, tested, before)._replace(backed=backed)


def _tested(report: Report, backed: Collection[str]) -> dict[str, Ints]:
    """Each code's rows that are evidence of a change.

    A finding fits the period that it was found in best, which would pass for a change. With its near misses it fits
    both alike.
    """
    rows, near = dict(report.evidence.members), report.coding.near
    for theme in report.codebook:
        loose = [each.id or "" for each in theme.points if each.id not in backed]
        rows |= {id: np.union1d(rows[id], near[id]) for id in loose}
        if not (theme.terms or theme.names):
            rows[theme.id or ""] = np.unique(np.concatenate([rows[id] for id in (theme.id or "", *loose)]))
    return rows


def _recounted(past: History, old: Mapping[str, int], earlier: Report) -> tuple[Period, ...]:
    """The remembered periods under today's codebook. `old` has the last one's codes, counted in its kept rows.

    A count stands as it was reported unless its code has changed. Then it is corrected, if every row was kept.
    """
    *older, last = past.periods
    recount = earlier.period()
    moved = {id: count - old.get(id, 0) for id, count in recount.counts.items()}
    is_whole = recount.rows == last.rows
    counts = {
        id: max(last.counts.get(id, 0) + move, 0) for id, move in moved.items() if is_whole or (id in old and not move)
    }
    alike = {id for id in old if id in moved and abs(moved[id]) <= _SAME_CODE * old[id]}
    older = [replace(each, counts={id: n for id, n in each.counts.items() if id in alike}) for each in older]
    return *older, replace(last, counts=counts)


def _is_one_scale(one: Scale, other: Scale) -> bool:
    """Ratings out of 10 are read as starting from 1 until someone gives a 0."""
    return max(one) == max(other) and (one[0] < one[1]) == (other[0] < other[1]) and {min(one), min(other)} <= {0, 1}


def _rescaled(period: Period, own: Scale | None, scale: Scale | None) -> Period:
    if period.rating is None or not own or not scale or own == scale or _is_one_scale(own, scale):
        return period
    return replace(period, rating=on_scale(off_scale(period.rating, own), scale))


def _notes(earlier: Report, before: Period) -> tuple[str, ...]:
    notes, kept = [], np.count_nonzero(earlier.counted)
    if kept < before.rows:
        notes.append(
            f"The memory keeps {kept:,} of the last period's {before.rows:,} rows. The earlier shares of new or edited "
            "findings, and of kinds of rows, are estimated from those."
        )
    if copies := sum(map(len, earlier.floods)):
        notes.append(
            f"{copies:,} rows of the period before were floods of one text. Their end is not told as a change."
        )
    return tuple(notes)
