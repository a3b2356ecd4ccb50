"""A result, arranged for the templates."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gistline.document import Document
from gistline.index.columns import Columns
from gistline.rendering import findings
from gistline.rendering.findings import counted, noun_of, percent
from gistline.rendering.html.concept_map import concept_map
from gistline.rendering.html.naming import Names
from gistline.rendering.html.writing import direction, glyph_language
from gistline.rendering.safety import line
from gistline.results import Briefing, Issue, Sentence, Summary

TEMPLATES = Path(__file__).with_name("templates")
OFFERED_TERMS = 8
"""How many of an issue's terms a page shows."""
_ORIGINS = 3


class Quote(NamedTuple):
    key: str
    sentence: Sentence
    document: int | None
    title: str
    cite: tuple[str, str]


class Told(NamedTuple):
    """An issue, its place in the ranking from 0, and its quotes."""

    number: int
    issue: Issue
    quotes: list[Quote]


class View:
    """What a page says of a result."""

    def __init__(self, result: Summary | Briefing, *, with_ids: bool) -> None:
        self.result = result
        self.briefing = result if isinstance(result, Briefing) else None
        self.noun = noun_of(result.sources)
        self.alone = len(result.sources) == 1
        self.groups = groups_of(result)
        self._names = Names(result.sources, with_ids=with_ids)
        self.skipped = [self._names.skip_note(skip) for skip in result.skipped]
        self._numbers = {document.id: number for number, document in enumerate(result.sources)}
        self._counter = count()
        issues = self.briefing.issues if self.briefing else ()
        self.issues = [Told(number, issue, self._quotes(issue.sentences)) for number, issue in enumerate(issues)]
        self.quotes = self._quotes(result.sentences) if isinstance(result, Summary) else []
        self.map = concept_map(issues, self.briefing.links if self.briefing else ())

    @property
    def heading(self) -> str:
        sources = self.result.sources
        if self.alone and ((title := self._names.title(sources[0])) or sources[0].origin not in (None, "-")):
            return title or self._names.name(sources[0])
        read = counted(len(sources), self.noun)
        return f"{counted(len(self.issues), 'issue')} in {read}" if self.briefing else f"The gist of {read}"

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
    def columns(self) -> Columns:
        return Columns(self.result.sources)

    @property
    def column_notes(self) -> list[str]:
        """What could not be used, without the cell that a note gives as an example, or its advice on flags."""
        return [note.partition(", as in ")[0].rstrip(".") + "." for note in self.columns.notes]

    def size(self, issue: Issue) -> str:
        share = percent(issue.share)
        return f"{share} of the text" if self.alone else f"{counted(len(issue.documents), self.noun)} · {share}"

    def _quotes(self, sentences: Sequence[Sentence]) -> list[Quote]:
        quotes = []
        for sentence in sentences:
            number = self._numbers.get(sentence.document)
            document = Document("", sentence.document) if number is None else self.result.sources[number]
            key, cite = f"sentence-{next(self._counter)}", self._names.cite(sentence, document)
            quotes.append(Quote(key, sentence, number, self._names.title(document), cite))
        return quotes


def groups_of(result: Summary | Briefing) -> dict[str, tuple[str, Sequence[str]]]:
    """The account of a result's documents: for each key, a heading and the ids under it."""
    groups: dict[str, tuple[str, Sequence[str]]] = {"read": ("Read", [document.id for document in result.sources])}
    if isinstance(result, Briefing):
        groups["reprints"] = ("Reprints", result.reprints)
        groups["set-aside"] = ("Set aside as blank or no answer", result.set_aside)
        groups["unassigned"] = ("In no issue", result.unassigned)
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
    environment.filters |= {"line": line, "counted": counted, "percent": percent}
    environment.filters |= {"lang": glyph_language, "direction": direction}
    environment.globals["OFFERED_TERMS"] = OFFERED_TERMS
    return environment
