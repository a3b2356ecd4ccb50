"""The JSON that the API takes and gives. The library checks the options' values, so these state only their types."""

from functools import cache
from types import GenericAlias
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from gistline import results
from gistline.document import Document
from gistline.grouping.issues_file import Topic
from gistline.reading.tables.cells import cell_text
from gistline.rendering.schema import fields_of, shape_of

Value = str | bool | int | float


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Text(Strict):
    """A document. Without an id, it gets its index."""

    text: str
    id: str | int = ""
    title: str | None = None
    date: str | None = None
    outlet: str | None = Field(default=None, description="Who published it.")
    columns: dict[str, Value | None] = Field(default={}, description="Cells by column name, such as a rating.")

    def document(self) -> Document:
        cells = {name: cell_text(cell) for name, cell in self.columns.items()}
        return Document(self.text, str(self.id), self.title, date=self.date, outlet=self.outlet, columns=cells)


def _documents(source: str | Text | list[str | Text]) -> list[str | Document]:
    items = source if isinstance(source, list) else [source]
    return [item if isinstance(item, str) else item.document() for item in items]


class StatedIssue(Strict):
    """An issue as the caller states it, with the fields of the issues file."""

    label: str | None = None
    terms: list[str] = []
    id: str | None = None
    moved_in: list[str] = Field(default=[], description="The ids of documents to put in, whatever its terms.")
    moved_out: list[str] = Field(default=[], description="The ids of documents to leave out.")
    kind: str | None = Field(default=None, description="Of a finding: problem, request, praise or question.")
    examples: list[str] = Field(default=[], description="Statements that belong here, as do those that say the same.")
    rivals: list[str] = Field(default=[], description="Other names, which keep the statements that are more theirs.")
    counterexamples: list[str] = Field(default=[], description="Statements that come close and do not belong.")
    names: list[str] = Field(default=[], description="Names under which rows are sorted into a theme by meaning.")
    points: list["StatedIssue"] = Field(default=[], description="A theme's findings.")
    fixed: list[str] = Field(default=[], description="A form's own text, which is not read.")

    def topic(self) -> Topic:
        fields: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value for name, value in self}
        return Topic(**fields)._replace(points=tuple(point.topic() for point in self.points))


def stated(topic: Topic) -> dict[str, Any]:
    """A topic as the JSON of a `StatedIssue`."""
    return topic._asdict() | {"points": list(map(stated, topic.points))}


class Analysis(Strict):
    language: str | None = Field(default=None, description="Detected for each document if left out.")
    stop_words: list[str] | None = Field(default=None, description="Replaces the language's list.")
    extra_stop_words: list[str] | None = Field(default=None, description="Adds to the list.")

    def options(self) -> dict[str, Any]:
        """The library's keywords."""
        return {name: value for name, value in self if name != "source" and value is not None}


class Filters(Analysis):
    where: dict[str, Value | list[Value]] | None = Field(default=None, description="The values to keep, by column.")
    since: str | None = Field(default=None, description="The first day to keep.")
    until: str | None = Field(default=None, description="The last day to keep.")


class Limits(Filters):
    sentences: int | None = Field(default=None, description="A budget. Give at most one.")
    words: int | None = Field(
        default=None, description="A budget. The default is 100 for a summary, 150 for an answer, 500 for a briefing."
    )
    chars: int | None = Field(default=None, description="A budget.")
    ratio: float | None = Field(default=None, description="A budget, as a part of the source's words.")
    pages: int | None = Field(default=None, description="A budget, at 250 words a page.")
    tokens: int | None = Field(default=None, description="A budget, in a cautious estimate of a model's tokens.")


class Question(Limits):
    question: str
    quick: bool | None = Field(default=None, description="Rank by words alone, without the encoder and the reranker.")


class TimelineChoices(Filters):
    days: int | None = Field(default=None, description="The most days to tell. The default is 10.")
    per_day: int | None = Field(default=None, description="The most sentences for one day. The default is 2.")
    query: str | None = Field(default=None, description="A subject to follow, by its words.")
    story: str | None = Field(default=None, description="The headline, id or link of an article of the story.")


class Choices(Limits):
    method: str | None = Field(default=None, description="The default is auto.")
    query: str | None = Field(default=None, description="A question or keywords to focus on.")
    kind: str | None = Field(default=None, description="feedback, stories, sections or matters. Guessed if left out.")
    themes: list[str] | None = Field(default=None, description="Names under which the rows are sorted by meaning.")
    watch: list[str] | None = Field(default=None, description="Names or subjects whose stories come first.")
    by: str | None = Field(default=None, description="A column, or day, week or month, to compare the issues across.")
    known: str | Text | list[str | Text] | None = Field(default=None, description="What the reader has seen already.")
    weighting: str | None = None
    bonus_words: list[str] | None = None
    stigma_words: list[str] | None = None
    null_words: list[str] | None = None
    issues: list[StatedIssue | list[str] | str] | None = Field(
        default=None, description="Used in place of finding the issues."
    )
    per_issue: int | None = Field(default=None, description="The most sentences for one issue.")
    position: str | None = Field(default=None, description="top-down or head-tail.")
    min_frequency: int | None = Field(default=None, description="The fewest paragraphs that must hold a concept term.")
    min_weight: float | None = Field(default=None, description="The least co-occurrence weight that links two terms.")
    max_terms: int | None = None
    net_threshold: float | None = None
    net_slope: float | None = None

    def options(self) -> dict[str, Any]:
        options = super().options()
        if self.known is not None:
            options["known"] = _documents(self.known)
        if self.issues is not None:
            options["issues"] = [i.topic() if isinstance(i, StatedIssue) else i for i in self.issues]
        return options


class Sourced(Strict):
    source: str | Text | list[str | Text] = Field(description="Always text, never a path or an address.")

    def documents(self) -> list[str | Document]:
        return _documents(self.source)


class Job(Choices, Sourced):
    """A source, and the options of the Python functions."""


class AskJob(Question, Sourced):
    """A source, a question and a budget."""


class TimelineJob(TimelineChoices, Sourced):
    """Dated documents, and the options of `gistline.timeline`."""


class KeyphraseJob(Analysis, Sourced):
    count: int | None = Field(default=None, description="The default is 10.")


class Cited(BaseModel):
    id: str
    title: str | None


class Account(BaseModel):
    sources: list[Cited] = Field(description="The documents that are quoted.")
    read: int = Field(description="The number of documents.")


@cache
def _model(kind: type, base: type[BaseModel] = BaseModel) -> type[BaseModel]:
    """The model of a record in the one schema of results."""
    fields: dict[str, Any] = {name: (_annotation(hint), ...) for name, hint in fields_of(kind).items()}
    return create_model(kind.__name__, __base__=base, **fields)


def _annotation(hint: Any) -> Any:
    form, inner, optional = shape_of(hint)
    if form == "record":
        inner = _model(inner)
    elif form != "scalar":
        inner = (
            GenericAlias(list, _annotation(inner)) if form == "list" else GenericAlias(dict, (str, _annotation(inner)))
        )
    return inner | None if optional else inner


Summary = _model(results.Summary, Account)
Briefing = _model(results.Briefing, Account)
Timeline = _model(results.Timeline, Account)


class Codebook(BaseModel):
    issues: list[StatedIssue] = Field(description="Give these as `issues` to count the same things in any rows.")


class Keyphrases(Account):
    keyphrases: list[results.Keyphrase]


class Refusal(BaseModel):
    detail: str = Field(description="One line that names the cause and the remedy.")
