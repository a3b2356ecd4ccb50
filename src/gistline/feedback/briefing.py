"""The way from rows of feedback to a briefing: choose a codebook, apply it, and report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from gistline import searching
from gistline.errors import OptionError
from gistline.feedback import coding, discovery
from gistline.feedback.codebook import loaded
from gistline.feedback.report import Report
from gistline.feedback.table import Table
from gistline.feedback.typed import typed_themes
from gistline.grouping import edits, finding
from gistline.grouping.base import Group, Grouping
from gistline.index.columns import Columns
from gistline.index.core import Index
from gistline.index.phrases import NO_TOKENS
from gistline.index.units import whole
from gistline.issues_file import Topic, unmarked
from gistline.options import Choices, TextOptions, conditions_of, filters_in_words
from gistline.plans import Plan
from gistline.results import Briefing, Issue, Paragraph, Scope, Sentence
from gistline.text.flags import Mask


class Feedback:
    """A table of feedback. It keeps what it has read and discovered, so that a further briefing is quick."""

    def __init__(self, columns: Columns, options: TextOptions, index: Callable[[], Index]) -> None:
        """`index` is called only for a query or a search, since a large table's takes much memory."""
        self._columns, self._options, self._index = columns, options, index
        self._table = Table(columns.documents, options)

    def brief(self, plan: Plan) -> Briefing | None:
        """None if the rows have no subject at all."""
        choices, table = plan.choices, self._table
        # A mistake in a filter or in `by` is told before the long work.
        kept, scope = self._kept(choices)
        if by := choices.get("by"):
            self._columns.groups(by)
        if not (codebook := self._codebook(plan)):
            return None
        coded = coding.apply(codebook, table, kept & (table.of >= 0))
        report, found = Report(table, self._columns, kept, codebook, coded), not (plan.topics or choices.get("themes"))
        return replace(report.briefing(choices, plan.budget, self._searcher(codebook), ranked=found), scope=scope)

    def _codebook(self, plan: Plan) -> list[Topic]:
        if plan.topics:
            return discovery.identified(loaded(plan.topics, plan.choices.get("themes") or (), self._table.documents))
        if names := plan.choices.get("themes"):
            return discovery.identified(discovery.with_fixed(typed_themes(names), self._table))
        return self._discovered

    @cached_property
    def _discovered(self) -> list[Topic]:
        return discovery.identified(discovery.discover(self._table))

    def _kept(self, choices: Choices) -> tuple[Mask, Scope | None]:
        """The rows that pass the filters and are about the query."""
        filters, query = (
            (conditions_of(choices.get("where")), choices.get("since"), choices.get("until")),
            choices.get("query"),
        )
        kept, stated = self._columns.passing(*filters), filters_in_words(*filters)
        if query:
            index = self._index()
            kept &= finding.about(index, query, index.corpus.sentence_documents, len(kept))[1]
            if not kept.any():
                raise OptionError(f"No row that passes the filters is about the query {query!r:.60}; try other words.")
        return kept, Scope(tuple(stated), int(kept.sum()), len(kept)) if stated or query else None

    def _searcher(self, codebook: Sequence[Topic]) -> Callable[[Sentence | Issue | str, int | None], list[Paragraph]]:
        @cache
        def grouping() -> Grouping:
            index = self._index()
            census = index.census(feedback=True)
            units = whole(index.corpus, np.ones_like(census.counted))
            terms = (edits.exact_term(index, units, unmarked(term)) for theme in codebook for term in theme.terms)
            return Grouping("feedback", census, units, (Group(tuple(terms), NO_TOKENS),))

        return lambda subject, limit: searching.search(self._index(), grouping(), subject, limit)
