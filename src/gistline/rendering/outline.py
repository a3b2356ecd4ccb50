"""What a result says to a reader, and in what order. Text and Markdown are two layouts of this outline."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from gistline.rendering import briefings, citations, movement, privacy, timelines, wording
from gistline.rendering.listings import Phrases, Result
from gistline.rendering.safety import line, lines
from gistline.rendering.sections import CUT, LAID_OUT, LONGEST_KEY, Citer, Quote, Section, shown
from gistline.rendering.wording import counted, percent
from gistline.results import Briefing, Day, Sentence, Summary, Timeline

_MOST_NAMES = 8  # documents that a note names; more are only counted


class Outline(NamedTuple):
    title: str
    sections: Sequence[Section]
    subtitles: Sequence[str] = ()


def outline(result: Result, *, with_sources: bool = False, title: str | None = None) -> Outline:
    """The title, the findings, the sources that they cite, and an account of the rest.

    A given title goes above the result's own.
    """
    exact, result = result, result if with_sources else privacy.masked_result(result, quoted_only=True)
    cite, read, subtitles = Citer(result), _read(result), wording.scope(result)
    if isinstance(result, Briefing):
        own = f"Briefing of {read}: {briefings.contents(result)}"
        subtitles += filter(None, [wording.overview(result), movement.comparison(result)])
        sections = briefings.sections(result, cite)
    elif isinstance(result, Summary):
        own = f"Answer to “{result.query}” from {read}" if result.method == "ask" else f"Summary of {read}"
        sections = _summary(result, cite)
    elif isinstance(result, Timeline):
        own = f"Timeline of {f'“{result.story}”' if result.story else read}: {counted(len(result.days), 'day')}"
        sections = [_day(result, day, cite) for day in result.days]
    elif isinstance(result, Phrases):
        own = f"Key phrases of {read}{'' if result.phrases else ': none'}"
        sections = [Section(quotes=[Quote(line(phrase.text)) for phrase in result.phrases])]
    else:
        best = "the best " if result.more else ""
        own = f"“{result.subject}” in {read}: {best}{counted(len(result.paragraphs), 'paragraph')}"
        sections = [Section(quotes=cite.quotes(result.paragraphs))]
    if isinstance(result, Summary | Briefing | Timeline) and result.reason:
        sections.insert(0, Section(notes=[line(result.reason)]))
    if isinstance(result, Summary) and result.caveat:
        sections.insert(0, Section(notes=[result.caveat]))
    notes = _account(result) + ([] if result is exact else [privacy.NOTE])
    sections += [Section("Sources", notes=cite.sources()), Section("Notes", notes=notes)]
    first, *rest = map(line, [*filter(None, [title]), own, *subtitles])
    return Outline(first, [each for each in sections if not each.is_empty], rest)


def _read(result: Result) -> str:
    sources = result.sources
    if len(sources) == 1 and sources[0].origin not in (None, "-") and sources[0].row is None:
        return citations.name(sources[0])
    return wording.extent(result)


def _summary(summary: Summary, cite: Citer) -> list[Section]:
    """An answer cites each passage's heading. One document's summary is set out under its headings."""
    if summary.method == "ask":
        return [Section(quotes=_passages(summary.sentences, cite))]
    return [Section(line(heading or ""), quotes=cite.quotes(run)) for heading, run in wording.by_heading(summary)]


def _day(timeline: Timeline, day: Day, cite: Citer) -> Section:
    """A feed's sentences are written to be read under their headline, so each comes with it."""
    quotes = []
    for sentence in day.sentences:
        document = cite.documents[sentence.document]
        text = " — ".join(filter(None, [timelines.headline(sentence, document), shown(sentence)]))
        quotes.append(
            Quote(text, line("; ".join(filter(None, [timelines.byline(day, document), cite.cite(sentence)]))))
        )
    return Section(wording.period(str(day.date)), timelines.coverage(timeline, day), quotes=quotes)


def _passages(passages: Sequence[Sentence], cite: Citer) -> list[Quote]:
    """Code keeps its lines, and rows that follow each other from one part of a document are one table."""
    quotes = []
    for (kind, *_), run in groupby(passages, lambda each: (each.kind, each.document, each.heading, each.paragraph)):
        own = list(run)
        if kind in LAID_OUT:
            text = "\n".join(lines(each.text) + CUT * each.cut for each in own)
            quotes.append(Quote(text, cite.cite(own[-1], own[-1].heading), laid_out=True))
        else:
            quotes += [Quote(shown(each), cite.cite(each, each.heading)) for each in own]
    return quotes


def _account(result: Result) -> list[str]:
    notes = _coverage(result) if isinstance(result, Briefing) else []
    notes += map(line, result.notes if isinstance(result, Briefing | Timeline) else ())
    if result.skipped:
        notes.append(f"Skipped: {len(result.skipped):,}")
        notes += [line(f"{origin}: {reason}") for origin, reason in result.skipped[:_MOST_NAMES]]
        if len(result.skipped) > _MOST_NAMES:
            notes.append(f"and {len(result.skipped) - _MOST_NAMES:,} more, which the JSON format lists")
    return notes


def _coverage(briefing: Briefing) -> list[str]:
    groups = {name: getattr(briefing, field) for field, name in wording.outside_issues(briefing).items()}
    few = {id for ids in groups.values() if len(ids) <= _MOST_NAMES for id in ids}
    names = {document.id: citations.name(document) for document in briefing.sources if document.id in few}
    notes = []
    for group, ids in groups.items():
        listed = [names[id] for id in ids] if len(ids) <= _MOST_NAMES else []
        brief = listed and all(len(name) <= LONGEST_KEY for name in listed)
        which = ", ".join(listed) if brief else percent(len(ids) / len(briefing.sources))
        notes.append(f"{group}: {len(ids):,} ({which})")
    if briefing.columns:
        notes.append(line("Columns used: " + ", ".join(f"{name} ({role})" for role, name in briefing.columns.items())))
    if briefing.method == "concept-space":
        notes.append(f"Compression ratio: {percent(briefing.compression_ratio)} of the sources' words")
        notes.append(f"Information loss: {percent(briefing.information_loss)} of the paragraphs hold no concept term")
    return notes
