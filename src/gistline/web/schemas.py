"""The JSON that the API takes and gives. The library checks the options' values, so these state only their types."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from gistline.document import Document
from gistline.issues_file import Topic
from gistline.results import Keyphrase, Sentence


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Text(Strict):
    """A document. Without an id, it gets its index."""

    text: str
    id: str | int = ""
    title: str | None = None


class StatedIssue(Strict):
    """An issue as the caller states it."""

    label: str | None = None
    terms: list[str]


class Analysis(Strict):
    language: str | None = Field(default=None, description="Detected for each document if left out.")
    stop_words: list[str] | None = Field(default=None, description="Replaces the language's list.")
    extra_stop_words: list[str] | None = Field(default=None, description="Adds to the list.")

    def options(self) -> dict[str, Any]:
        """The library's keywords."""
        return {name: value for name, value in self if name != "source" and value is not None}


class Choices(Analysis):
    sentences: int | None = Field(default=None, description="A budget. Give at most one.")
    words: int | None = Field(
        default=None, description="A budget. The default is 100 for a summary, 500 for a briefing."
    )
    chars: int | None = Field(default=None, description="A budget.")
    ratio: float | None = Field(default=None, description="A budget, as a part of the source's words.")
    pages: int | None = Field(default=None, description="A budget, at 250 words a page.")
    method: str | None = Field(default=None, description="The default is auto.")
    query: str | None = Field(default=None, description="A question or keywords to focus on.")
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
        if self.issues is not None:
            options["issues"] = [
                Topic(i.label, tuple(i.terms)) if isinstance(i, StatedIssue) else i for i in self.issues
            ]
        return options


class Sourced(Strict):
    source: str | Text | list[str | Text] = Field(description="Always text, never a path or an address.")

    def documents(self) -> list[str | Document]:
        items = self.source if isinstance(self.source, list) else [self.source]
        return [item if isinstance(item, str) else Document(item.text, str(item.id), item.title) for item in items]


class Job(Choices, Sourced):
    """A source, and the options of the Python functions."""


class KeyphraseJob(Analysis, Sourced):
    count: int | None = Field(default=None, description="The default is 10.")


class Cited(BaseModel):
    id: str
    title: str | None


class Account(BaseModel):
    sources: list[Cited] = Field(description="The documents that are quoted.")
    read: int = Field(description="The number of documents.")


class Summary(Account):
    text: str
    method: str
    sentences: list[Sentence]


class Issue(BaseModel):
    label: str
    terms: list[str]
    count: int
    share: float
    sentences: list[Sentence]
    documents: list[str]


class Briefing(Account):
    text: str
    method: str
    issues: list[Issue]
    compression_ratio: float
    information_loss: float
    reprints: list[str]
    set_aside: list[str]
    unassigned: list[str]


class Keyphrases(Account):
    keyphrases: list[Keyphrase]


class Refusal(BaseModel):
    detail: str = Field(description="One line that names the cause and the remedy.")
