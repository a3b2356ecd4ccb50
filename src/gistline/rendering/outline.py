"""What a result says to a reader, and in what order. Text and Markdown are two layouts of this outline."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from gistline.document import Document
from gistline.rendering import citations, findings, privacy, timelines
from gistline.rendering.citations import Excerpt
from gistline.rendering.findings import counted, percent
from gistline.rendering.listings import Phrases, Result
from gistline.rendering.records import excerpts
from gistline.rendering.safety import line, lines
from gistline.results import Briefing, Day, Issue, Sentence, Summary, Timeline

CUT = "… (cut)"
_MOST_TERMS = 8
_MOST_NAMES = 8
_MOST_ISSUES = 25
_LONGEST_KEY = 32
_CONTEXT = 600
_LAID_OUT = ("code", "row")


class Quote(NamedTuple):
    text: str
    citation: str = ""
    tally: str = ""
    """How many say the same."""
    laid_out: bool = False
    """Its text is code or rows of a table, and keeps its lines."""


class Section(NamedTuple):
    """Every string in a section is safe to print, and but for a laid-out quote is one line."""

    heading: str = ""
    size: str = ""
    terms: str = ""
    quotes: Sequence[Quote] = ()
    notes: Sequence[str] = ()


class Outline(NamedTuple):
    title: str
    sections: Sequence[Section]
    subtitles: Sequence[str] = ()


def outline(result: Result, *, with_sources: bool = False) -> Outline:
    """The title, the findings, the sources that they cite, and an account of the rest."""
    exact, result = result, result if with_sources else privacy.masked_result(result, quoted_only=True)
    cite, read, subtitles = _Citer(result), _read(result), findings.scope(result)
    if isinstance(result, Briefing):
        title = f"Briefing of {read}: {counted(len(result.issues), 'issue')}"
        subtitles += filter(None, [findings.overview(result)])
        sections = [*_headlines(result), *_issues(result, cite)]
    elif isinstance(result, Summary):
        title = f"Answer to “{result.query}” from {read}" if result.method == "ask" else f"Summary of {read}"
        sections = _summary(result, cite)
    elif isinstance(result, Timeline):
        title = f"Timeline of {read}: {counted(len(result.days), 'day')}"
        sections = [_day(result, day, cite) for day in result.days]
    elif isinstance(result, Phrases):
        title = f"Key phrases of {read}{'' if result.phrases else ': none'}"
        sections = [Section(quotes=[Quote(line(phrase.text)) for phrase in result.phrases])]
    else:
        best = "the best " * result.more
        title = f"“{result.subject}” in {read}: {best}{counted(len(result.paragraphs), 'paragraph')}"
        sections = [Section(quotes=cite.quotes(result.paragraphs))]
    if isinstance(result, Summary | Briefing | Timeline) and result.reason:
        sections.insert(0, Section(notes=[line(result.reason)]))
    notes = _account(result) + [privacy.NOTE] * (result is not exact)
    sections += [Section("Sources", notes=cite.sources()), Section("Notes", notes=notes)]
    return Outline(line(title), [each for each in sections if each.quotes or each.notes], list(map(line, subtitles)))


class _Citer:
    """Cites by id, which the list of sources completes. Where ids are too long to repeat, it numbers them."""

    def __init__(self, result: Result) -> None:
        self.result = result
        cited = dict.fromkeys(excerpt.document for excerpt in _printed(result))
        found = {document.id: document for document in result.sources if document.id in cited}
        self.documents = {id: found.get(id) or Document("", id) for id in cited}
        self.keys = {id: citations.name(document) for id, document in self.documents.items()}
        self.alone = len(result.sources) == 1
        if len({document.origin for document in result.sources}) == 1:
            self.keys |= {id: f"row {each.row}" for id, each in self.documents.items() if citations.has_long_id(each)}
        if any(len(key) > _LONGEST_KEY for key in self.keys.values()):
            self.keys = {id: str(number) for number, id in enumerate(cited, 1)}

    def quotes(self, quoted: Iterable[Excerpt]) -> list[Quote]:
        return [_quote(excerpt, self.cite(excerpt)) for excerpt in quoted]

    def cite(self, excerpt: Excerpt, heading: str | None = None) -> str:
        document = self.documents[excerpt.document]
        place = citations.place(excerpt, document)
        parts = [None if self.alone and place else self.keys[excerpt.document], heading, place]
        if isinstance(self.result, Briefing) and document.row is not None:
            parts += findings.row_details(self.result, document)
        return line(", ".join(filter(None, parts)))

    def sources(self) -> list[str]:
        entries = []
        for id, document in self.documents.items():
            key, name = self.keys[id], citations.name(document)
            date = (
                findings.period(document.date[:10]) if document.date and document.date[:4].isdigit() else document.date
            )
            details = [
                citations.title(document),
                document.outlet,
                date if document.row is None else None,
                None if key in (name, f"row {document.row}") else name,
            ]
            said = ", ".join(line(part) for part in [*details, None if document.link == id else document.link] if part)
            if said and (key == name or not self.alone):
                entries.append(f"{key}: {said}")
            elif said:
                entries.append(said)
        return entries


def _printed(result: Result) -> Iterable[Excerpt]:
    if isinstance(result, Briefing):
        return [sentence for issue in result.issues for sentence in issue.sentences]
    return excerpts(result)


def _quote(excerpt: Excerpt, citation: str) -> Quote:
    if isinstance(excerpt, Sentence) and excerpt.kind in _LAID_OUT:
        return Quote(lines(excerpt.text) + CUT * excerpt.cut, citation, laid_out=True)
    return Quote(_shown(excerpt), citation)


def _shown(excerpt: Excerpt) -> str:
    """A sentence or a paragraph. Of a paragraph that would fill the screen, the part around its first term."""
    text = line(excerpt.text)
    if isinstance(excerpt, Sentence):
        return text + CUT * excerpt.cut
    if len(text) <= 3 * _CONTEXT:
        return text
    term = re.search("|".join(rf"(?<![a-z]){re.escape(term)}" for term in excerpt.terms), text, re.IGNORECASE)
    start = max(term.start() - _CONTEXT, 0) if term else 0
    end = start + 2 * _CONTEXT
    return "… " * (start > 0) + text[start:end].strip() + " …" * (end < len(text))


def _read(result: Result) -> str:
    sources = result.sources
    if len(sources) == 1 and sources[0].origin not in (None, "-") and sources[0].row is None:
        return citations.name(sources[0])
    scope = result.scope if isinstance(result, Briefing) else None
    return counted(scope.kept if scope else len(sources), findings.noun_of(sources))


def _summary(summary: Summary, cite: _Citer) -> list[Section]:
    """An answer cites each passage's heading. One document's summary is set out under its headings."""
    if summary.method == "ask":
        return [Section(quotes=_passages(summary.sentences, cite))]
    return [Section(line(heading or ""), quotes=cite.quotes(run)) for heading, run in findings.by_heading(summary)]


def _day(timeline: Timeline, day: Day, cite: _Citer) -> Section:
    """A feed's sentences are written to be read under their headline, so each comes with it."""
    quotes = []
    for sentence in day.sentences:
        document = cite.documents[sentence.document]
        text = " — ".join(filter(None, [timelines.headline(sentence, document), _shown(sentence)]))
        quotes.append(
            Quote(text, line("; ".join(filter(None, [timelines.byline(day, document), cite.cite(sentence)]))))
        )
    return Section(findings.period(str(day.date)), timelines.coverage(timeline, day), quotes=quotes)


def _passages(passages: Sequence[Sentence], cite: _Citer) -> list[Quote]:
    """Code keeps its lines, and rows that follow each other from one part of a document are one table."""
    quotes = []
    for (kind, *_), run in groupby(passages, lambda each: (each.kind, each.document, each.heading, each.paragraph)):
        own = list(run)
        if kind in _LAID_OUT:
            text = "\n".join(lines(each.text) + CUT * each.cut for each in own)
            quotes.append(Quote(text, cite.cite(own[-1], own[-1].heading), laid_out=True))
        else:
            quotes += [Quote(_shown(each), cite.cite(each, each.heading)) for each in own]
    return quotes


def _headlines(briefing: Briefing) -> list[Section]:
    """What a reader wants first: the biggest problems, what people like, and what changed."""
    noun = findings.noun_of(briefing.sources)

    def verdict(issue: Issue, side: Sequence[str], verb: str) -> str:
        share = percent(issue.share * len(side) / len(issue.documents))
        said = f", as in “{_shown(example)}”" if (example := findings.example(issue, side)) else ""
        if example and (at := findings.point_of(issue, example)) is not None:
            said += f" ({len(issue.points[at].documents):,} make this point)"
        return line(f"{issue.label}: {counted(len(side), noun)} {verb} ({share} of all){said}")

    changes = [line(findings.change(briefing, change)) for change in findings.clearest_changes(briefing)]
    if len(briefing.changes) > len(changes):
        changes.append(f"and {len(briefing.changes) - len(changes):,} more, which the workbook and JSON list")
    elif briefing.by and briefing.issues and not changes:
        changes.append(line(f"No issue differs by {briefing.by} more than chance would explain."))
    return [
        Section("Biggest problems", notes=[verdict(i, i.complaints, "complain") for i in findings.problems(briefing)]),
        Section("What people like", notes=[verdict(i, i.praise, "praise it") for i in findings.likes(briefing)]),
        Section(line(f"What changed, by {briefing.by}"), notes=changes),
    ]


def _issues(briefing: Briefing, cite: _Citer) -> list[Section]:
    noun = findings.noun_of(briefing.sources)

    def size(issue: Issue) -> str:
        share = percent(issue.share)
        if briefing.kind == "sections":
            share += " of the text"
        extent = share if cite.alone else f"{counted(len(issue.documents), noun)}, {share}"
        return "; ".join(filter(None, [extent, findings.tone(issue)]))

    told, untold = [], []
    for rank, issue in enumerate(briefing.issues, 1):
        heading = f"{rank}. {line(issue.headline or issue.label)}"
        if not issue.sentences:
            untold.append(f"{heading} ({size(issue)})")
            continue
        tallies = [findings.point_of(issue, each) for each in issue.sentences]
        quotes = [
            Quote(_shown(each), cite.cite(each), "" if at is None else counted(len(issue.points[at].documents), noun))
            for each, at in zip(issue.sentences, tallies, strict=True)
        ]
        about = findings.coverage(issue) if issue.outlets or issue.status else ", ".join(issue.terms[:_MOST_TERMS])
        told.append(Section(heading, size(issue), line(about) * (about.casefold() != issue.label.casefold()), quotes))
    listed = untold[:_MOST_ISSUES]
    if len(untold) > len(listed):
        listed.append(f"and {len(untold) - len(listed):,} more, which the JSON and CSV formats list")
    return [*told, Section(f"{counted(len(untold), 'more issue')}, not quoted", notes=listed)]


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
    groups = {
        "Reprints": briefing.reprints,
        "Already seen": briefing.known,
        "Set aside as blank or no answer": briefing.set_aside,
        "Praise or blame with no subject": briefing.general,
        "In no issue, or not about the query" if briefing.query else "In no issue": briefing.unassigned,
    }
    shown = {id for ids in groups.values() if len(ids) <= _MOST_NAMES for id in ids}
    names = {document.id: citations.name(document) for document in briefing.sources if document.id in shown}
    notes = []
    for group, ids in groups.items():
        listed = [names[id] for id in ids] if len(ids) <= _MOST_NAMES else []
        brief = listed and all(len(name) <= _LONGEST_KEY for name in listed)
        if ids:
            notes.append(
                f"{group}: {len(ids):,} ({', '.join(listed) if brief else percent(len(ids) / len(briefing.sources))})"
            )
    if briefing.columns:
        notes.append(line("Columns used: " + ", ".join(f"{name} ({role})" for role, name in briefing.columns.items())))
    if briefing.method == "concept-space":
        notes.append(f"Compression ratio: {percent(briefing.compression_ratio)} of the sources' words")
        notes.append(f"Information loss: {percent(briefing.information_loss)} of the paragraphs hold no concept term")
    return notes
