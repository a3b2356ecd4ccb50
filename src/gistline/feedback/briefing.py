"""The way from rows of feedback to a briefing: choose a codebook, apply it, report, and compare."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from weakref import WeakKeyDictionary

import numpy as np

from gistline.errors import OptionError
from gistline.feedback import changes, discovery, earlier, periods, rating_changes, repeats
from gistline.feedback.codebook import loaded
from gistline.feedback.evidence import Comparison
from gistline.feedback.history import History, Rows
from gistline.feedback.periods import Compared
from gistline.feedback.report import Report
from gistline.feedback.table import Table
from gistline.feedback.teaching import Lesson, lesson
from gistline.feedback.typed import typed_themes
from gistline.grouping import edits, searching
from gistline.grouping.base import Group, Grouping
from gistline.grouping.issues_file import Topic
from gistline.grouping.known import Knowledge, text_fingerprint
from gistline.grouping.plans import Closed, Plan
from gistline.index.columns import Columns
from gistline.index.core import Index
from gistline.index.phrases import NO_TOKENS
from gistline.index.units import whole
from gistline.options import Choices, TextOptions, conditions_of, filters_in_words
from gistline.results import Briefing, Issue, Paragraph, Scope, Sentence
from gistline.support.arrays import Mask


class Feedback:
    """A table of feedback. It keeps what it has read and discovered, so that a further briefing is quick."""

    def __init__(self, columns: Columns, options: TextOptions, index: Callable[[], Index]) -> None:
        """`index` is called only for a query or a search, since a large table's takes much memory."""
        self._columns, self._options, self._index = columns, options, index
        self._table, self._ids = Table(columns.documents, options), repeats.Ids(columns.documents)
        self._earlier = earlier.Earlier(options)
        self._codebooks = WeakKeyDictionary[Table, list[Topic]]()

    def brief(self, plan: Plan) -> Briefing | None:
        """None if the rows have no subject at all."""
        choices, known = plan.choices, plan.choices.get("known")
        # A mistake in a filter or in `by` is told before the long work.
        kept, scope = self._kept(choices)
        if by := choices.get("by"):
            self._columns.groups(by)
        digest = cache(lambda: repeats.digest(compress(self._table.documents, kept.tolist())))
        past = self._earlier.past(known, choices, digest)
        repeated = kept & self._repeated(past.history, digest)
        rows = Rows(self._table, self._columns, kept & ~repeated)
        if repeated.any() and not rows.counted.any():
            return self._with_repeats(self._nothing_new(past.history, rows), repeated, scope)
        codebook, asked = self._codebook(plan, past.history)
        if not codebook:
            return None
        closed = isinstance(choices.get("issues"), Closed)
        compared = periods.compare(rows, past.history, codebook, given=bool(asked), closed=closed)
        report = compared.report if compared else periods.report_of(rows, codebook)
        briefing = report.briefing(choices, plan.budget, self._searcher(report.codebook), ranked=not asked)
        briefing = _with_changes(briefing, report, compared, by)
        counted = (*(compared.earlier if compared else ()), report.period())

        def history() -> History:
            marks = [mark for row, mark in self._ids.marks.items() if rows.kept[row]]
            before, scale = past.history, report.scale or past.history.scale
            state = History(rows, counted, scale, report.codebook, asked, earlier.filters_of(choices))
            digests = (*before.digests, digest())[-len(counted) :]
            return state._replace(
                marks=[*marks, *before.marks], digests=digests, previous=before._replace(previous=None)
            )

        shown = counted if compared or isinstance(known, Knowledge) else ()
        briefing = replace(briefing, periods=shown, notes=(*briefing.notes, *past.notes), _history=history)
        return self._with_repeats(briefing, repeated, scope)

    def teach(self, topics: Sequence[Topic]) -> Lesson:
        return lesson(discovery.identified(loaded(topics, (), self._table.documents)), self._table)

    def _codebook(self, plan: Plan, past: History) -> tuple[Sequence[Topic], str]:
        """The user's own, or the earlier period's, or else this table's; and a digest of what the user gave."""
        names = plan.choices.get("themes") or ()
        asked = text_fingerprint(repr((plan.topics, list(names)))) if plan.topics or names else ""
        if past.codebook and asked in ("", past.asked):
            return past.codebook, past.asked
        if plan.topics:
            return discovery.identified(loaded(plan.topics, names, self._table.documents)), asked
        if names:
            return discovery.identified(discovery.with_fixed(typed_themes(names), self._table)), asked
        return (self._discovered(past.rows.table) if past.rows else []) or self._discovered(self._table), asked

    def _discovered(self, table: Table) -> list[Topic]:
        if table not in self._codebooks:
            self._codebooks[table] = discovery.identified(discovery.discover(table))
        return self._codebooks[table]

    def _kept(self, choices: Choices) -> tuple[Mask, Scope | None]:
        """The rows that pass the filters and are about the query."""
        filters = conditions_of(choices.get("where")), choices.get("since"), choices.get("until")
        kept, stated, query = self._columns.passing(*filters), filters_in_words(*filters), choices.get("query")
        if query and not (kept := kept & earlier.about(self._index(), query)).any():
            raise OptionError(f"No row that passes the filters is about the query {query!r:.60}; try other words.")
        return kept, Scope(tuple(stated), int(kept.sum()), len(kept)) if stated or query else None

    def _repeated(self, past: History, digest: Callable[[], str]) -> Mask:
        if past.digests and digest() in past.digests:
            return np.ones(len(self._table.of), np.bool_)
        return self._ids.repeated | self._ids.among(past.marks)

    def _with_repeats(self, briefing: Briefing, repeated: Mask, scope: Scope | None) -> Briefing:
        ids, notes = tuple(each.id for each in compress(self._table.documents, repeated.tolist())), briefing.notes
        if ids and briefing.issues:
            rows = f"{len(ids):,} rows were" if len(ids) > 1 else "1 row was"
            notes += (f"{rows} left out for repeating the id of a row already counted, so that each counts once.",)
        return replace(briefing, repeated=ids, notes=notes, scope=scope)

    def _nothing_new(self, past: History, rows: Rows) -> Briefing:
        sources = tuple(compress(self._table.documents, rows.kept.tolist()))
        empty = Briefing(
            (), "", "auto", 0, 0, (), tuple(each.id for each in sources), (), (), sources, (), self._searcher(())
        )
        reason = "Every row was counted in an earlier period, so there is nothing new to report."
        return replace(empty, kind="feedback", reason=reason, _history=lambda: past)

    def _searcher(self, codebook: Sequence[Topic]) -> Callable[[Sentence | Issue | str, int | None], list[Paragraph]]:
        @cache
        def grouping() -> Grouping:
            index = self._index()
            census = index.census(feedback=True)
            units = whole(index.corpus, np.ones_like(census.counted))
            terms = (edits.exact_term(index, units, term) for theme in codebook for term in theme.terms)
            return Grouping("feedback", census, units, (Group(tuple(terms), NO_TOKENS),))

        return lambda subject, limit: searching.search(self._index(), grouping(), subject, limit)


def _with_changes(briefing: Briefing, report: Report, compared: Compared | None, by: str | None) -> Briefing:
    """What differs from the period before, and across `by`. Days or weeks are compared unasked if no period is."""
    comparisons = []
    if compared:
        briefing = replace(periods.with_statuses(briefing, compared), notes=(*briefing.notes, *compared.notes))
        comparisons.append(compared.comparison)
    if split := report.split(by):
        across = Comparison.across(report.evidence, split)
        ratings, low_shares = rating_changes.by_value(across, report.scale)
        briefing = replace(briefing, ratings=ratings, low_shares=low_shares)
        comparisons += [across] if by or not compared else []
    issues = [*(point for theme in briefing.issues for point in theme.points), *briefing.issues]
    for each in comparisons:
        own, mixes = changes.changes(each, issues)
        briefing = replace(
            briefing,
            changes=briefing.changes + own,
            mix_changes=briefing.mix_changes + mixes,
            rating_changes=briefing.rating_changes + rating_changes.rating_changes(each, issues, report.scale),
        )
    return briefing
