"""A result, arranged for the templates."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gistline.index.columns import Columns
from gistline.rendering import feedback, movement, timelines, watching, wording
from gistline.rendering.html import charts
from gistline.rendering.html.concept_map import concept_map
from gistline.rendering.html.key_figures import KeyFigure, key_figures
from gistline.rendering.html.keys import Shown, groups_of
from gistline.rendering.html.lists import OFFERED_TERMS
from gistline.rendering.html.naming import Names
from gistline.rendering.html.opening import Opening
from gistline.rendering.html.quotes import Quote, Quoter
from gistline.rendering.html.writing import direction, glyph_language
from gistline.rendering.safety import line, lines
from gistline.rendering.wording import counted, percent
from gistline.results import Briefing, Issue, Summary, Timeline

TEMPLATES = Path(__file__).with_name("templates")
_ORIGINS = 3  # files or feeds that can be named in one line
_WATCHED_STORIES = 3  # named under each subject, so that a long watch list still fits the first screen
_SUREST = 0.99  # a chance is never shown as a certainty


class RankedIssue(NamedTuple):
    """An issue, its place in the result from 0, its rank among those listed, and its quotes apart from findings."""

    number: int
    rank: int
    issue: Issue
    quotes: list[Quote]


class Watched(NamedTuple):
    """A subject of the watch list, what was found of it in words, and its first stories."""

    subject: str
    status: str
    stories: list[RankedIssue]


class View:
    """What a page says of a result."""

    def __init__(self, result: Shown, *, with_ids: bool, title: str | None = None) -> None:
        self.result, self.title = result, line(title or "")
        self.briefing = result if isinstance(result, Briefing) else None
        self.timeline = result if isinstance(result, Timeline) else None
        self.is_answer = isinstance(result, Summary) and result.method == "ask"
        self.kind = "Answer" if self.is_answer else type(result).__name__
        self.noun = wording.noun(result)
        self.alone = len(result.sources) == 1
        self._counts_meetings = bool(self.briefing and self.briefing.kind == "matters" and not self.alone)
        self._issue_nouns = wording.issue_nouns(result)
        self.groups = groups_of(result)
        self._names = Names(result.sources, with_ids=with_ids)
        self.skipped = [self._names.skip_note(skip) for skip in result.skipped]
        self._quote = Quoter(result, self._names)
        self.opening = Opening(self.briefing, self._quote) if self.briefing else None
        issues = self.briefing.issues if self.briefing else ()
        listed = [each for each in enumerate(issues) if self.briefing and feedback.is_listed(self.briefing, each[1])]
        self.issues = [
            RankedIssue(number, rank, issue, list(map(self._quote, feedback.other_quotes(issue))))
            for rank, (number, issue) in enumerate(listed, 1)
        ]
        self.quotes = list(map(self._quote, result.sentences)) if isinstance(result, Summary) else []
        self.map = concept_map(issues, self.briefing.links if self.briefing else ())
        self.has_tone = any(issue.praise or issue.complaints for issue in issues)

    @property
    def verdict(self) -> str:
        """The biggest problem, if there is one."""
        if not (lead := self.opening and self.opening.lead):
            return ""
        return line(f"The biggest problem: {f'“{lead.issue.label}”' if lead.number else lead.issue.label}")

    @property
    def heading(self) -> str:
        """The user's title, or the finding where there is one to lead with."""
        sources = self.result.sources
        if self.title or self.verdict:
            return self.title or self.verdict
        if self.is_answer:
            return self.result.query or ""
        if self.timeline and (subject := self.timeline.story or self.timeline.query):
            return self.timeline.story or wording.capitalized(subject)
        if self.alone and ((title := self._names.title(sources[0])) or sources[0].origin not in (None, "-")):
            return title or self._names.name(sources[0])
        return self.extent

    @property
    def extent(self) -> str:
        read = wording.extent(self.result)
        if self.timeline:
            return f"{counted(len(self.timeline.days), 'day')} from {read}"
        if not self.briefing:
            return f"The gist of {read}"
        found = f"{counted(len(self.briefing.findings), 'finding')} and " * bool(self.briefing.findings)
        return f"{found}{self.issues_counted(len(self.issues))} in {read}"

    def issues_counted(self, count: int, which: str = "") -> str:
        """Such as "3 themes" or "1 more story"."""
        return f"{count:,} {which}{self._issue_nouns[count != 1]}"

    @property
    def overview(self) -> str:
        if isinstance(self.result, Summary) and self.result.sentences and self.result.confidence is not None:
            return f"Confidence that these passages hold an answer: {min(self.result.confidence, _SUREST):.0%}"
        if not (briefing := self.briefing):
            return ""
        statuses = Counter(issue.status for issue in briefing.issues if briefing.kind != "feedback")
        news = " and ".join(f"{statuses[each]:,} {each}" for each in ("new", "continuing") if statuses[each])
        extent = self.extent * (self.heading != self.extent and not self.alone)
        return ". ".join(filter(None, [extent, news, wording.overview(briefing), movement.comparison(briefing)]))

    @cached_property
    def watch_list(self) -> list[Watched]:
        if not (briefing := self.briefing):
            return []
        return [
            Watched(
                subject,
                watching.status(briefing, subject),
                [ranked for ranked in self.issues if subject in ranked.issue.watched][:_WATCHED_STORIES],
            )
            for subject in briefing.watch
        ]

    @property
    def key_figures(self) -> list[KeyFigure]:
        briefing = self.briefing
        return key_figures(briefing) if briefing and briefing.kind == "feedback" and briefing.issues else []

    @property
    def basis(self) -> str:
        """What the key figures are compared with, and what their shares and counts are of."""
        if not (self.briefing and self.key_figures):
            return ""
        said = filter(None, [movement.comparison(self.briefing), *wording.basis(self.briefing)])
        return "".join(f"{wording.capitalized(each)}. " for each in said)

    @property
    def origins(self) -> list[str]:
        """The files or feeds that were read, where they are few."""
        origins = dict.fromkeys(document.origin for document in self.result.sources)
        if len(origins) > _ORIGINS:
            return []
        names = dict.fromkeys(self._names.origin(origin) for origin in origins if origin and origin != "-")
        return [name for name in names if name != self.heading]

    @property
    def scope(self) -> list[str]:
        """The query and the filters, if the result is not of everything that was read."""
        return wording.scope(self.result)

    @cached_property
    def _columns(self) -> Columns:
        return Columns(self.result.sources)

    @property
    def columns(self) -> Mapping[str, str]:
        """The columns that were used, by role."""
        return self.briefing.columns if self.briefing else self._columns.used

    @property
    def column_notes(self) -> list[str]:
        """What could not be used, without the cell that a note gives as an example, or its advice on flags."""
        notes = self._columns.notes if isinstance(self.result, Summary) else self.result.notes
        return [note.partition(", as in ")[0].rstrip(".") + "." for note in notes]

    def bar(self, issue: Issue) -> tuple[float, str]:
        """An issue's size against the largest's, and its figure: a matter's meetings, or any other's share."""
        if self._counts_meetings:
            return len(issue.documents) / max(len(each.issue.documents) for each in self.issues), self.size(issue)
        return issue.share / (max(each.issue.share for each in self.issues) or 1), percent(issue.share)

    def size(self, issue: Issue) -> str:
        if self._counts_meetings:
            return counted(len(issue.documents), self.noun)
        share = percent(issue.share)
        if self.alone or (self.briefing and self.briefing.kind == "sections"):
            share += " of the text"
        return share if self.alone else f"{counted(len(issue.documents), self.noun)} · {share}"

    def rated(self, issue: Issue) -> str:
        return feedback.rated(self.briefing, issue.rating) if self.briefing else ""

    @property
    def sections(self) -> list[tuple[str | None, list[Quote]]]:
        """A summary's quotes, under their headings where it has several."""
        quotes = {quote.sentence: quote for quote in self.quotes}
        runs = wording.by_heading(self.result) if isinstance(self.result, Summary) else []
        return [(heading, [quotes[sentence] for sentence in run]) for heading, run in runs]

    @property
    def days(self) -> list[tuple[str, str, list[Quote]]]:
        """A timeline's days: the date, how much was published, and the quotes."""
        timeline = self.timeline
        if not timeline:
            return []
        return [
            (
                wording.period(str(day.date)),
                timelines.coverage(timeline, day),
                [self._quote(s, day) for s in day.sentences],
            )
            for day in timeline.days
        ]

    def tone(self, ranked: RankedIssue, *, alone: bool = False) -> list[charts.Mark]:
        """Sized against the largest issue, or `alone` against its own size."""
        return charts.tone(
            ranked.issue, ranked.number, max(len(each.issue.documents) for each in ([ranked] if alone else self.issues))
        )

    @property
    def volume(self) -> charts.Chart | None:
        return charts.volume(self.timeline) if self.timeline else None

    def terms(self, ranked: RankedIssue) -> list[tuple[int, str]]:
        """The terms that open their rows, each with its place. A typed name sorts by meaning, so it is none."""
        names = ranked.issue._meaning.get("names", ())
        return [each for each in enumerate(ranked.issue.terms[:OFFERED_TERMS]) if each[1] not in names]

    def findings_note(self, ranked: RankedIssue) -> str:
        return feedback.findings_note(ranked.issue, self.opening.stated if self.opening else ())

    def other_findings(self, ranked: RankedIssue) -> list[Quote]:
        """The statements of a theme's findings that the budget did not reach."""
        stated = {finding.issue.id for finding in self.opening.stated} if self.opening else ()
        return [
            self._quote(point.sentences[0])._replace(
                tally=(f"point-{ranked.number}-{place}", counted(len(point.documents), self.noun))
            )
            for place, point in enumerate(ranked.issue.points)
            if point.sentences and point.id not in stated
        ]


def fill(template: str, **values: object) -> str:
    """A template's HTML, in which every value is escaped unless the template says otherwise."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "line": line,
        "lines": lines,
        "counted": counted,
        "percent": percent,
        "coverage": wording.coverage,
        "tone": feedback.tone,
        "lang": glyph_language,
        "direction": direction,
    }
    environment.globals["OFFERED_TERMS"] = OFFERED_TERMS
    return environment
