"""From coded rows to a briefing. Every figure is a sum over one matrix of rows by codes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np

from gistline.budgets.budget import Budget
from gistline.describing import comparison
from gistline.describing.comparison import Breakdown
from gistline.describing.figures import Figures
from gistline.feedback import quoting, tone
from gistline.feedback.coding import Coding, codes_of
from gistline.feedback.evidence import Evidence, Scale
from gistline.feedback.judge import LIKELY
from gistline.feedback.repeats import floods
from gistline.feedback.table import Table, text_of
from gistline.grouping.issues_file import Topic
from gistline.index.columns import Columns
from gistline.index.ratings import Ratings
from gistline.options import Choices
from gistline.results import Briefing, Flood, Issue, Link, Period, Sentence
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text.scripts import count_words, flatten

_SCATTERED = 0.2  # what a theme's complaint weighs beside a finding's row, since some are put in too many ways for one
_PRAISE_WEIGHT = 0.5  # a reader wants to know first what is wrong
_MOST_PROBLEMS = 5  # themes, which is as many as a reader keeps in mind
_MOST_LIKES = 3  # fewer, since they call for no action
_FAINTEST_LINK = 0.1  # the share of one theme's rows that raise another
_MEANING = ("examples", "counterexamples", "names", "rivals", "fixed")


class Report:
    """The figures of some of a table's rows."""

    def __init__(self, table: Table, columns: Columns, kept: Mask, codebook: Sequence[Topic], coding: Coding) -> None:
        """`kept` says which rows passed the filters, and `columns` are those of the whole table."""
        self.table, self.columns, self.kept, self.codebook, self.coding = table, columns, kept, codebook, coding
        self.counted: Mask = kept & (table.of >= 0)
        self._ids = np.array([document.id for document in table.documents], object)

    def rows(self, code: Topic) -> Ints:
        rows: Ints = self.coding.members[code.id or ""]["row"]
        return rows

    def briefing(self, choices: Choices, budget: Budget, search: Callable[..., Any], *, ranked: bool) -> Briefing:
        """With `ranked`, the themes are put in the order of their findings, and otherwise keep the codebook's."""
        documents, members, ids = self.table.documents, self.coding.members, self._ids
        sources = tuple(documents[row] for row in self.kept.nonzero()[0].tolist())
        words, themes = max(int(self._sizes[self.kept].sum()), 1), self._ranked() if ranked else self.codebook
        told, text = quoting.quotes(
            documents, themes, members, self._stated, budget.of(words), choices.get("per_issue")
        )
        figures = Figures(self.columns, self._ratings, self.split(choices.get("by")))
        issues = tuple(self._issue(theme, told[theme.id or ""], figures) for theme in themes)
        points = {point.id: point for issue in issues for point in issue.points}
        listed, general = self._listed, self.evidence.bare != 0
        return Briefing(
            issues=issues,
            text=text,
            method="auto",
            compression_ratio=count_words(text) / words,
            information_loss=1 - listed.sum().item() / max(self.counted.sum().item(), 1),
            reprints=(),
            set_aside=tuple(ids[self.kept & ~self.counted]),
            unassigned=tuple(ids[self.counted & ~listed & ~general]),
            links=self._links(issues),
            sources=sources,
            skipped=(),
            _search=search,
            _cues=self._cues,
            kind="feedback",
            given=not ranked,
            query=choices.get("query"),
            general=tuple(ids[general]),
            low_share=_mean(self.evidence.lows[self.counted]),
            floods=tuple(Flood(flatten(text_of(documents[rows[0]])), tuple(ids[rows])) for rows in self.floods),
            problems=_leading(issues, lambda issue: len(issue.complaints) > len(issue.praise), _MOST_PROBLEMS),
            likes=_leading(issues, lambda issue: len(issue.praise) > len(issue.complaints), _MOST_LIKES),
            findings=tuple(points[id] for id in self._stated),
            **figures.of_all(self.counted),
        )

    def period(self) -> Period:
        figures = Figures(self.columns, self._ratings, None).of(self.counted)
        counts = {code.id or "": len(self.rows(code)) for code in codes_of(self.codebook)}
        low_share = _mean(self.evidence.lows[self.counted])
        return Period(figures["dates"], int(self.counted.sum()), figures["rating"], low_share, counts)

    def split(self, by: str | None) -> Breakdown | None:
        """The rows by a column, or else by the period that suits their dates."""
        split = comparison.breakdown(self.columns, by) if by else comparison.trend(self.columns, self.kept)
        return split and split.of(self.kept)

    @property
    def scale(self) -> Scale | None:
        return (self._ratings.worst, self._ratings.best) if self._ratings else None

    @cached_property
    def floods(self) -> list[Ints]:
        return floods(self.table, self.counted)

    @cached_property
    def evidence(self) -> Evidence:
        weighed, tones = self.counted.copy(), self.coding.tones
        for rows in self.floods:
            weighed[rows[1:]] = False
        bare = tone.sides(tones, tones).astype(np.int64) * (self.counted & ~self._listed & self.coding.bare)
        members = {id: own["row"].astype(np.int64) for id, own in self.coding.members.items()}
        ratings = (self._ratings.scaled + 1) / 2 if self._ratings else np.full(len(tones), np.nan)
        return Evidence(self.counted, weighed, members, self._sizes, bare, ratings)

    @cached_property
    def _listed(self) -> Mask:
        return np.bincount(np.concatenate(list(map(self.rows, self.codebook))), minlength=len(self._ids)) > 0

    @cached_property
    def _ratings(self) -> Ratings | None:
        return self.columns.ratings and self.columns.ratings.oriented(self.coding.tones)

    @cached_property
    def _sizes(self) -> Ints:
        return np.array([*map(count_words, self.table.texts), 0])[self.table.of]

    @cached_property
    def _stated(self) -> dict[str, Sentence]:
        """The statement of each finding that some row makes, by its id, in the reader's order."""
        findings = sorted(
            codes_of(self.codebook)[len(self.codebook) :], key=lambda each: (-self._weight(each), each.id)
        )
        stated = {
            each.id or "": quoting.statement_of(self.table.documents, each, self.coding.members[each.id or ""])
            for each in findings
        }
        return {id: sentence for id, sentence in stated.items() if sentence}

    def _weight(self, finding: Topic) -> float:
        return len(self.rows(finding)) * (_PRAISE_WEIGHT if finding.kind == "praise" else 1)

    def _ranked(self) -> list[Topic]:
        """The themes by their weightiest findings, so that the two levels agree, and then by size."""

        def rank(theme: Topic) -> tuple[float, int]:
            complaints = np.count_nonzero(self.coding.members[theme.id or ""]["tone"] < -LIKELY)
            return -max([_SCATTERED * complaints, *map(self._weight, theme.points)]), -len(self.rows(theme))

        return sorted(self.codebook, key=rank)

    def _issue(self, code: Topic, sentences: tuple[Sentence, ...], figures: Figures) -> Issue:
        members, points = (
            self.coding.members[code.id or ""],
            sorted(code.points, key=lambda each: (-self._weight(each), each.id)),
        )
        rows, stated = members["row"], self._stated
        ratings = figures.ratings.of(rows).scaled if figures.ratings else None
        sides = tone.sides(members["tone"], self.coding.tones[rows], ratings)
        return Issue(
            label=code.label or "",
            terms=code.terms,
            sentences=sentences,
            documents=tuple(self._ids[rows]),
            share=len(rows) / max(self.counted.sum().item(), 1),
            id=code.id or "",
            praise=tuple(self._ids[rows[sides > 0]]),
            complaints=tuple(self._ids[rows[sides < 0]]),
            points=tuple(
                self._issue(each, (stated[each.id],) if each.id in stated else (), figures) for each in points
            ),
            moved_in=code.moved_in,
            moved_out=code.moved_out,
            kind=code.kind,
            _meaning={name: getattr(code, name) for name in _MEANING},
            **figures.of(rows),
        )

    def _cues(self, id: str) -> dict[str, tuple[int, int]]:
        if (members := self.coding.members.get(id)) is None:
            return {}
        documents = map(self.table.documents.__getitem__, members["row"].tolist())
        spans = (
            (each.id, quoting.span_in(each, cue)) for each, cue in zip(documents, members["cue"].tolist(), strict=True)
        )
        return {id: (start, end) for id, (start, end) in spans if 0 <= start < end}

    def _links(self, issues: Sequence[Issue]) -> tuple[Link, ...]:
        """From each quoted theme's first term to another's: the share of its rows that raise the other too."""
        quoted = [
            (str(each.terms[0]), self.coding.members[each.id]["row"])
            for each in issues
            if each.sentences and each.terms
        ]
        links = (
            Link(a, b, float(np.isin(one, other, kind="table").mean()))
            for (a, one), (b, other) in permutations(quoted, 2)
        )
        return tuple(link for link in links if link.weight >= _FAINTEST_LINK)


def _mean(numbers: Floats) -> float | None:
    return None if np.isnan(numbers).all() else float(np.nanmean(numbers))


def _leading(issues: Sequence[Issue], wanted: Callable[[Issue], bool], most: int) -> tuple[str, ...]:
    return tuple(issue.id for issue in issues if wanted(issue))[:most]
