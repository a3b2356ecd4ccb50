"""`timeline`: the days that mattered in a story, each told in the sources' own sentences.

Days are ranked first, and then told one by one from the most important. docs/timelines.md describes the method.
"""

from collections.abc import Mapping
from datetime import date
from numbers import Integral
from typing import NamedTuple, Unpack

import numpy as np

from gistline.document import Skipped, Source
from gistline.errors import NO_TEXT, InputError, OptionError
from gistline.index.columns import bound, end_of
from gistline.index.core import Index
from gistline.news.timelines.mentions import NO_DAY
from gistline.news.timelines.selection import Selector
from gistline.news.timelines.story import Story, days_of
from gistline.options import Analysis, check, conditions_of, in_words
from gistline.reading.file_names import refuse_names
from gistline.reading.sources import documents_of, skipped_of
from gistline.results import Day, Issue, Scope, Timeline
from gistline.support.arrays import Ints
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten

DEFAULT_DAYS = 10  # about a page
DEFAULT_PER_DAY = 2  # what happened, and one detail
WEIGHTS = (0.76, 0.2, 1.72)
"""For the logarithm of one more than each count of `story.Evidence`. benchmarks/timelines.py fits them."""
NO_DATES = (
    "A timeline needs dates, and none was found; give feeds, mail, a table with a date column, "
    "or a text that gives dates in full, such as 4 August 2020."
)


class Plan(NamedTuple):
    """What a timeline is asked for, checked."""

    days: int
    per_day: int
    first: int
    last: int
    """The span of days that may be told, as ordinals."""
    query: str | None
    where: Mapping[str, tuple[object, ...]]
    story: Issue | str | None

    @classmethod
    def of(
        cls,
        *,
        days: int | None = None,
        per_day: int | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        query: str | None = None,
        where: Mapping[str, object] | None = None,
        story: Issue | str | None = None,
    ) -> "Plan":
        check({"query": query, "since": since, "until": until, "where": where})
        if not (story is None or isinstance(story, Issue) or (isinstance(story, str) and story.strip())):
            raise OptionError(f"story cannot be {story!r:.60}; give an Issue, or an article's headline, id or link.")
        if story and query:
            raise OptionError("A story and a query both say what to follow; give one.")
        for name, count in (("days", days), ("per_day", per_day)):
            if count is not None and (not isinstance(count, Integral) or count is True or count < 1):
                raise OptionError(f"{name} cannot be {count!r:.60}; give a whole number from 1 up.")
        first = 1 if since is None else days_of(np.array([bound("since", since)])).item()
        # A bound such as "2024-05" lasts until the second before the next one starts.
        end = None if until is None else end_of(bound("until", until)) - np.timedelta64(1, "s")
        last = date.max.toordinal() if end is None else days_of(np.array([end])).item()
        if first > last:
            raise OptionError(f"since ({since}) is after until ({until}); swap them.")
        days, per_day = int(days or DEFAULT_DAYS), int(per_day or DEFAULT_PER_DAY)
        return cls(days, per_day, first, last, query, conditions_of(where), story)


def timeline(
    source: Source,
    *,
    days: int | None = None,
    per_day: int | None = None,
    since: str | date | None = None,
    until: str | date | None = None,
    query: str | None = None,
    where: Mapping[str, object] | None = None,
    story: Issue | str | None = None,
    **options: Unpack[Analysis],
) -> Timeline:
    """At most `days` days of one story, or of what is about `query`, with at most `per_day` sentences for each.

    Where the source holds many stories, `story` follows one: an issue of a briefing, or an article's headline, id or
    link. `since` and `until` bound the days that are told. An article from outside them may still tell of one.
    """
    check(options, Analysis.__optional_keys__)
    plan = Plan.of(days=days, per_day=per_day, since=since, until=until, query=query, where=where, story=story)
    refuse_names(source)
    documents = documents_of(source)
    if not documents:
        raise InputError(NO_TEXT)
    return timeline_of(Index(Corpus(documents, options), options.get("model")), plan, skipped_of(source))


def timeline_of(
    index: Index,
    plan: Plan,
    skipped: tuple[Skipped, ...] = (),
    weights: tuple[float, ...] = WEIGHTS,
) -> Timeline:
    """The timeline of a corpus of one source that is already analysed."""
    corpus, columns = index.corpus, index.columns
    if columns.dates is None and columns.notes:
        raise InputError(columns.notes[0])
    published = np.full(len(corpus.documents), NO_DAY) if columns.dates is None else days_of(columns.dates)
    relevance = index.scorer.match(plan.query) if plan.query else None
    wanted, name = columns.matching(plan.where), None
    meetings = None
    if columns.dates is not None and index.is_minutes:
        from gistline.minutes.timeline import Meetings

        name = plan.story.label if isinstance(plan.story, Issue) else plan.story
        meetings = Meetings(index, published, wanted & (published != NO_DAY), relevance, plan.story)
        wanted = wanted & (meetings.documents | (published == NO_DAY))
    elif plan.story:
        from gistline.news.following import followed

        name, reports = followed(index, plan.story)
        wanted = wanted & reports
    story = Story(index, published, wanted, relevance)
    ranked = meetings.ranked_days if meetings else _ranked_days(story, weights)
    if columns.dates is None and not len(ranked):
        raise InputError(NO_DATES)

    selector, days = meetings or Selector(story), []
    for day in ranked[(ranked >= plan.first) & (ranked <= plan.last)].tolist():
        if sentences := selector.select(day, plan.per_day):
            days.append(Day(date.fromordinal(day), sentences))
            if len(days) == plan.days:
                break
    days.sort(key=lambda day: day.date)
    filters = _filters(plan)
    return Timeline(
        tuple(days),
        "\n".join(f"{day.date}: {' '.join(flatten(sentence.text) for sentence in day.sentences)}" for day in days),
        volume={date.fromordinal(day): count for day, count in story.volume.items() if plan.first <= day <= plan.last},
        documents=_published(story, plan),
        sources=tuple(corpus.documents),
        skipped=skipped,
        query=plan.query,
        scope=Scope(filters, int(story.articles.sum()), len(published)) if filters or plan.query or name else None,
        story=name,
        reason=None if days else (meetings and meetings.reason) or _why_empty(story, ranked, plan),
        notes=columns.notes or _undated(story, is_minutes=bool(meetings)),
    )


def _published(story: Story, plan: Plan) -> tuple[str, ...]:
    days = story.published
    numbers = (story.articles & (days != NO_DAY) & (days >= plan.first) & (days <= plan.last)).nonzero()[0]
    return tuple(story.corpus.documents[each].id for each in numbers[days[numbers].argsort(kind="stable")].tolist())


def _ranked_days(story: Story, weights: tuple[float, ...]) -> Ints:
    """The story's days, the most important first, and the earliest first among equals."""
    days, evidence = story.evidence()
    scores = sum(weight * np.log1p(counts) for weight, counts in zip(weights, evidence, strict=True))
    return days[np.argsort(-np.round(scores, 9), kind="stable")]


def _filters(plan: Plan) -> tuple[str, ...]:
    said = in_words(plan.where)
    if plan.first > 1:
        said.append(f"since {date.fromordinal(plan.first)}")
    if plan.last < date.max.toordinal():
        said.append(f"until {date.fromordinal(plan.last)}")
    return tuple(said)


def _undated(story: Story, *, is_minutes: bool) -> tuple[str, ...]:
    count = int(story.articles.sum()) - sum(story.volume.values())
    if not (count and story.volume):
        return ()
    if is_minutes:
        return (f"No date for {count:,} of the meetings, which were left out; put it in the file's name.",)
    return (f"No date of publication for {count:,} of the documents; only dates that they give in full were used.",)


def _why_empty(story: Story, days: Ints, plan: Plan) -> str:
    if story.relevance and story.relevance.reason:
        return story.relevance.reason
    if not story.articles.any():
        return "No document passes the filters."
    if not len(days):
        return "None of the matching documents has a date."
    if not ((days >= plan.first) & (days <= plan.last)).any():
        first, last = date.fromordinal(days.min()), date.fromordinal(days.max())
        return f"No day is in that span; the story runs from {first} to {last}."
    return "The dated documents hold no sentence that could be quoted."
