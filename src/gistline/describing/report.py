"""From a told grouping to a briefing: each issue's figures, and an account of every document."""

from functools import cached_property, partial

import numpy as np

from gistline import searching
from gistline.describing import comparison
from gistline.describing.cues import cues_of
from gistline.describing.telling import Telling
from gistline.document import Skipped
from gistline.grouping import concepts
from gistline.grouping.base import Group, Grouping
from gistline.index.core import Index
from gistline.options import Choices
from gistline.results import Briefing, Change, Issue, IssueTerm, Link, Scope
from gistline.summarizing import NOTHING_NEW
from gistline.text.flags import Ints, Mask
from gistline.text.scripts import count_words

_MOST_LINKED = 40
_FAINTEST_LINK = 0.1


def report(
    index: Index, grouping: Grouping, told: Telling, choices: Choices, skipped: tuple[Skipped, ...], scope: Scope | None
) -> Briefing:
    """The briefing."""
    figures, census, ids = _Figures(index, grouping, told, choices.get("by")), grouping.census, index.ids
    members = list(map(grouping.documents, grouping.groups))
    issues = tuple(map(figures.issue, grouping.groups, members))
    listed = _mask(len(ids), np.concatenate([np.zeros(0, np.int64), *members]))
    general = _mask(len(ids), grouping.units.documents[[] if grouping.general is None else grouping.general]) & ~listed
    if grouping.relevance:
        scope = Scope(scope.filters if scope else (), int(figures.taking_part.sum()), scope.read if scope else len(ids))
    unseen = index.corpus.sentence_documents[slice(None) if grouping.seen is None else ~grouping.seen]
    repeats = ~_mask(len(ids), unseen)[census.originals]
    ratings = index.oriented_ratings
    return Briefing(
        issues=issues,
        text=told.text,
        method=choices.get("method") or "auto",
        compression_ratio=count_words(told.text) / index.word_count,
        information_loss=searching.information_loss(index, [term for each in grouping.groups for term in each.terms]),
        reprints=tuple(ids[census.reprints]),
        set_aside=tuple(ids[~census.answered]),
        unassigned=tuple(ids[census.answered & ~listed & ~general & ~repeats]),
        links=_links(grouping, told, choices.get("min_weight")),
        sources=tuple(index.corpus.documents),
        skipped=skipped,
        _search=partial(searching.search, index, grouping),
        _cues=partial(cues_of, index, grouping),
        kind="sections" if grouping.in_passages else grouping.kind,
        query=choices.get("query"),
        scope=scope,
        general=tuple(ids[general]),
        known=tuple(ids[repeats & census.answered]),
        reason=None if issues else NOTHING_NEW,
        by=figures.split.by if figures.split else None,
        totals=figures.split.named_counts(figures.taking_part) if figures.split else {},
        changes=figures.changes(issues, members, general),
        rating=figures.rating(figures.taking_part),
        scale=(ratings.worst, ratings.best) if ratings else None,
        dates=figures.dates(figures.taking_part),
        columns=index.columns.used,
        notes=index.columns.notes,
        problems=told.verdicts.problems,
        likes=told.verdicts.likes,
    )


class _Figures:
    """What the columns say of any set of documents."""

    def __init__(self, index: Index, grouping: Grouping, told: Telling, by: str | None) -> None:
        self.index, self.grouping, self.told = index, grouping, told
        self.split = comparison.breakdown(index.columns, by) if by else None
        if not by and grouping.kind == "feedback":
            self.split = comparison.trend(index.columns, grouping.census.answered)

    @cached_property
    def taking_part(self) -> Mask:
        """The documents among which issues were sought, and their reprints."""
        everything = Group((), np.arange(len(self.grouping.units)))
        return _mask(len(self.index.ids), self.grouping.documents(everything))

    def issue(self, group: Group, documents: Ints, theme: Group | None = None) -> Issue:
        """An issue with its points. A point of a `theme` is an issue too, whose one sentence states it."""
        is_point, sides = theme is not None, self.sides(group, theme)
        stated = (self.index.corpus.sentence(group.statement),) if is_point else self.told.sentences.get(group.id, ())
        points = () if is_point else self.told.points.get(group.id, ())
        judged = self.index.ids[documents[: len(sides)]]
        return Issue(
            label=group.label,
            terms=tuple(IssueTerm(term.text, term.forms or (term.text,)) for term in group.terms),
            sentences=stated,
            documents=tuple(self.index.ids[documents]),
            share=self.grouping.share(group),
            id=group.id,
            praise=tuple(judged[sides > 0]),
            complaints=tuple(judged[sides < 0]),
            rating=self.rating(documents),
            points=tuple(self.issue(point, self.grouping.documents(point), group) for point in points),
            counts=self.split.named_counts(documents) if self.split else {},
            outlets=self.outlets(documents),
            dates=self.dates(documents),
            headline=group.headline,
            status=group.status,
            moved_in=group.moved_in,
            moved_out=group.moved_out,
        )

    def sides(self, group: Group, theme: Group | None) -> Ints:
        """Whether each member praises or complains. Only feedback is judged."""
        if theme:
            of_units = np.zeros(len(self.grouping.units), np.int8)
            of_units[theme.units] = self.told.sides[theme.id]
            return of_units[group.units]
        return self.told.sides.get(group.id, np.zeros(0, np.int64))

    def rating(self, documents: Ints | Mask) -> float | None:
        ratings = self.index.oriented_ratings
        values = ratings.values[documents] if ratings else np.zeros(0)
        return None if np.isnan(values).all() else float(np.nanmean(values))

    def dates(self, documents: Ints | Mask) -> tuple[str, ...]:
        """The first and the last day."""
        dates = self.index.columns.dates
        if dates is None or np.isnat(own := dates[documents]).all():
            return ()
        return tuple(str(end(own).astype("datetime64[D]")) for end in (np.nanmin, np.nanmax))

    def outlets(self, documents: Ints) -> tuple[str, ...]:
        if self.grouping.kind == "feedback":
            return ()
        sources = self.index.corpus.documents
        return tuple(dict.fromkeys(filter(None, (sources[each].outlet for each in documents.tolist()))))

    def changes(self, issues: tuple[Issue, ...], members: list[Ints], general: Mask) -> tuple[Change, ...]:
        if not self.split:
            return ()
        counted = self.taking_part & self.grouping.census.counted
        found = comparison.differences(
            self.split, members, counted, comparison.length_strata(self.index.sizes, general)
        )
        return tuple(Change(issues[d.issue], self.split.values[d.value], d.share, d.usual) for d in found)


def _mask(count: int, places: Ints) -> Mask:
    return np.bincount(places, minlength=count) > 0


def _links(grouping: Grouping, told: Telling, least: float | None) -> tuple[Link, ...]:
    if least is None:
        least = concepts.MIN_WEIGHT if grouping.kind == "concepts" else _FAINTEST_LINK
    quoted = [group for group in grouping.groups if group.id in told.sentences][:_MOST_LINKED]
    return concepts.links(grouping.units.corpus, [term for group in quoted for term in group.terms], least)
