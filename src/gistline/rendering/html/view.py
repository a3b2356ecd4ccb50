"""A result, arranged for the templates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gistline.document import Document
from gistline.index.columns import Columns
from gistline.rendering import feedback, findings, movement, timelines
from gistline.rendering.findings import counted, noun_of, percent
from gistline.rendering.html import charts
from gistline.rendering.html.concept_map import concept_map
from gistline.rendering.html.naming import Names
from gistline.rendering.html.writing import direction, glyph_language
from gistline.rendering.records import excerpts
from gistline.rendering.safety import line, lines
from gistline.results import Briefing, Change, Day, Issue, Sentence, Summary, Timeline

TEMPLATES = Path(__file__).with_name("templates")
OFFERED_TERMS = 8
"""How many of an issue's terms a page shows."""
_ORIGINS = 3


Shown = Summary | Briefing | Timeline


class Quote(NamedTuple):
    key: str
    sentence: Sentence
    document: int | None
    title: str
    cite: Sequence[str]
    tally: tuple[str, str] | None = None
    """For a point's sentence, the key of its rows and their count in words."""
    headline: str = ""

    @property
    def rows(self) -> list[list[str]]:
        """The cells of a table's rows, as many in each."""
        rows = [[cell.strip() for cell in row.split("|")] for row in self.sentence.text.splitlines()]
        width = max(map(len, rows), default=0)
        return [row + [""] * (width - len(row)) for row in rows]


class Told(NamedTuple):
    """An issue, its place in the ranking from 0, and its quotes."""

    number: int
    issue: Issue
    quotes: list[Quote]


class View:
    """What a page says of a result."""

    def __init__(self, result: Shown, *, with_ids: bool) -> None:
        self.result = result
        self.briefing = result if isinstance(result, Briefing) else None
        self.timeline = result if isinstance(result, Timeline) else None
        self.is_answer = isinstance(result, Summary) and result.method == "ask"
        self.kind = "Answer" if self.is_answer else type(result).__name__
        self.noun = noun_of(result.sources)
        self.alone = len(result.sources) == 1
        self._issue_nouns = findings.issue_nouns(result)
        self.groups = groups_of(result)
        self._names = Names(result.sources, with_ids=with_ids)
        self.skipped = [self._names.skip_note(skip) for skip in result.skipped]
        cited = {excerpt.document for excerpt in excerpts(result)}
        self._numbers = {each.id: number for number, each in enumerate(result.sources) if each.id in cited}
        self._keys = sentence_keys(result)
        issues = self.briefing.issues if self.briefing else ()
        self.issues = [Told(n, issue, self._told(n, issue, issue.sentences)) for n, issue in enumerate(issues)]
        self.quotes = list(map(self._quote, result.sentences)) if isinstance(result, Summary) else []
        self.map = concept_map(issues, self.briefing.links if self.briefing else ())
        self.has_tone = any(issue.praise or issue.complaints for issue in issues)
        self.problems = self._among(feedback.verdicts(self.briefing, "complaints")) if self.briefing else []
        self.likes = self._among(feedback.verdicts(self.briefing, "praise")) if self.briefing else []

    @property
    def heading(self) -> str:
        """The finding, where there is one to lead with."""
        sources = self.result.sources
        if self.is_answer:
            return self.result.query or ""
        if self.problems:
            return f"The biggest problem: {self.problems[0].issue.label}"
        if self.timeline and self.timeline.query:
            return self.timeline.query[:1].upper() + self.timeline.query[1:]
        if self.alone and ((title := self._names.title(sources[0])) or sources[0].origin not in (None, "-")):
            return title or self._names.name(sources[0])
        return self.extent

    @property
    def extent(self) -> str:
        scope = self.result.scope if self.briefing else None
        read = counted(scope.kept if scope else len(self.result.sources), self.noun)
        if self.timeline:
            return f"{counted(len(self.timeline.days), 'day')} from {read}"
        if not self.briefing:
            return f"The gist of {read}"
        return f"{self.issues_counted(len(self.issues))} in {read}"

    def issues_counted(self, count: int, which: str = "") -> str:
        """Such as "3 themes" or "1 more story"."""
        return f"{count:,} {which}{self._issue_nouns[count != 1]}"

    @property
    def overview(self) -> str:
        if not self.briefing:
            return ""
        statuses = Counter(issue.status for issue in self.briefing.issues)
        news = " and ".join(f"{statuses[each]:,} {each}" for each in ("new", "continuing") if statuses[each])
        return ". ".join(filter(None, [self.extent * bool(self.problems), news, findings.overview(self.briefing)]))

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
        return findings.scope(self.result)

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

    def size(self, issue: Issue) -> str:
        share = percent(issue.share)
        if self.alone or (self.briefing and self.briefing.kind == "sections"):
            share += " of the text"
        return share if self.alone else f"{counted(len(issue.documents), self.noun)} · {share}"

    @property
    def changes(self) -> list[tuple[str, Change, str]]:
        """The clearest changes, each with the key of its rows and the words for where it is."""
        briefing = self.briefing
        if not briefing:
            return []
        numbers, values = {told.issue.id: told.number for told in self.issues}, list(briefing.totals)
        return [
            (
                f"value-{numbers[each.issue.id]}-{values.index(each.value)}",
                each,
                movement.place_of(briefing, each.value),
            )
            for each in movement.clearest(briefing)
            if each.issue.id in numbers
        ]

    @property
    def sections(self) -> list[tuple[str | None, list[Quote]]]:
        """A summary's quotes, under their headings where it has several."""
        quotes = {quote.sentence: quote for quote in self.quotes}
        runs = findings.by_heading(self.result) if isinstance(self.result, Summary) else []
        return [(heading, [quotes[sentence] for sentence in run]) for heading, run in runs]

    @property
    def days(self) -> list[tuple[str, str, list[Quote]]]:
        """A timeline's days: the date, how much was published, and the quotes."""
        timeline = self.timeline
        if not timeline:
            return []
        return [
            (
                findings.period(str(day.date)),
                timelines.coverage(timeline, day),
                [self._quote(s, day) for s in day.sentences],
            )
            for day in timeline.days
        ]

    def tone(self, told: Told, *, alone: bool = False) -> list[charts.Mark]:
        """Sized against the largest issue, or `alone` against its own size."""
        return charts.tone(
            told.issue, told.number, max(len(each.issue.documents) for each in ([told] if alone else self.issues))
        )

    def breakdown(self, told: Told) -> charts.Chart | None:
        return charts.breakdown(self.briefing, told.issue, told.number) if self.briefing else None

    @property
    def volume(self) -> charts.Chart | None:
        return charts.volume(self.timeline) if self.timeline else None

    def other_points(self, told: Told) -> list[Quote]:
        """The sentences of an issue's points that the budget did not reach."""
        quoted = {quote.key for quote in told.quotes}
        stated = [sentence for point in told.issue.points for sentence in point.sentences[:1]]
        return [quote for quote in self._told(told.number, told.issue, stated) if quote.key not in quoted]

    def example(self, told: Told, side: Sequence[str]) -> Quote | None:
        sentence = feedback.example(told.issue, side)
        return self._quote(sentence) if sentence else None

    def _among(self, issues: Sequence[Issue]) -> list[Told]:
        return [told for issue in issues for told in self.issues if told.issue is issue]

    def _told(self, number: int, issue: Issue, sentences: Sequence[Sentence]) -> list[Quote]:
        quotes = list(map(self._quote, sentences))
        for at, sentence in enumerate(sentences):
            if (
                place := next((n for n, p in enumerate(issue.points) if feedback.states(sentence, p)), None)
            ) is not None:
                tally = f"point-{number}-{place}", counted(len(issue.points[place].documents), self.noun)
                quotes[at] = quotes[at]._replace(tally=tally)
        return quotes

    def _quote(self, sentence: Sentence, day: Day | None = None) -> Quote:
        number = self._numbers.get(sentence.document)
        document = Document("", sentence.document) if number is None else self.result.sources[number]
        name, place = self._names.cite(sentence, document)
        cite = [line(timelines.byline(day, document) if day else document.outlet or "") or name]
        if self.is_answer and sentence.heading:
            cite.append(line(sentence.heading))
        if self.briefing and document.row is not None:
            cite += map(line, findings.row_details(self.briefing, document))
        title, key = self._names.title(document), self._keys[sentence.document, sentence.start]
        headline = title if day and timelines.headline(sentence, document) else ""
        return Quote(key, sentence, number, title, [*cite, place], headline=headline)


def sentence_keys(result: Shown) -> dict[tuple[str, int], str]:
    """The key of each quoted sentence's list, by its document and its start."""
    places = dict.fromkeys((excerpt.document, excerpt.start) for excerpt in excerpts(result))
    return {place: f"sentence-{number}" for number, place in enumerate(places)}


def groups_of(result: Shown) -> dict[str, tuple[str, Sequence[str]]]:
    """The account of a result's documents: for each key, a heading and the ids under it."""
    groups: dict[str, tuple[str, Sequence[str]]] = {"read": ("Read", [document.id for document in result.sources])}
    if isinstance(result, Briefing):
        groups["reprints"] = ("Reprints", result.reprints)
        groups["known"] = ("Already seen", result.known)
        groups["set-aside"] = ("Set aside as blank or no answer", result.set_aside)
        groups["general"] = ("Praise or blame with no subject", result.general)
        groups["unassigned"] = (f"In no {findings.issue_nouns(result)[0]}", result.unassigned)
    return groups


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
        "coverage": findings.coverage,
        "tone": feedback.tone,
    }
    environment.filters |= {"lang": glyph_language, "direction": direction}
    environment.globals["OFFERED_TERMS"] = OFFERED_TERMS
    return environment
