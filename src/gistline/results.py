"""What the library returns."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal, NamedTuple

from gistline.document import Document, Skipped


@dataclass(frozen=True, slots=True)
class _Slice:
    """A slice of a document: always `document.text[start:end] == text`."""

    text: str
    document: str
    start: int
    end: int
    score: float = 0.0
    paragraph: int = 1
    """Counted from 1 within its document. A title is paragraph 1."""
    page: int | None = None
    time: float | None = None
    """Seconds into a recording."""


@dataclass(frozen=True, slots=True)
class Sentence(_Slice):
    """A sentence, heading or list item, at its exact place."""

    cut: bool = False
    """Only the start of the sentence fitted the budget."""
    kind: Literal["sentence", "heading", "item", "code", "row"] = "sentence"
    heading: str | None = None
    """The nearest heading above it."""
    column: str | None = None
    """Its column, where its row was read from several text columns."""
    role: Literal["decided", "to do"] | None = None
    """In a briefing of minutes: whether it records a decision or an action."""


@dataclass(frozen=True, slots=True)
class Paragraph(_Slice):
    """A paragraph, as backward search finds it."""

    terms: tuple[str, ...] = ()
    """The searched terms that it holds."""


@dataclass(frozen=True, slots=True)
class Keyphrase:
    """A phrase as written in the text. A higher score is a likelier key phrase."""

    text: str
    score: float


class IssueTerm(str):
    """An issue's term. It remembers which documents it stands for, so it can be passed back in any list of terms."""

    forms: tuple[str, ...]
    """How the issues file writes it."""

    def __new__(cls, text: str, forms: tuple[str, ...] = ()) -> "IssueTerm":
        term = super().__new__(cls, text)
        term.forms = forms
        return term


@dataclass(frozen=True, slots=True)
class Issue:
    """A story, sub-theme or theme of a collection."""

    label: str
    terms: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    """Empty for an issue past the budget."""
    documents: tuple[str, ...]
    """The ids of all that are about it, best first, reprints included."""
    share: float
    """The part of the collection that it covers, from 0 to 1."""
    id: str = ""
    """Stays the same through edits, and from day to day."""
    praise: tuple[str, ...] = ()
    """The ids of its documents that speak well of it."""
    complaints: tuple[str, ...] = ()
    """The ids of its documents that speak ill of it."""
    rating: float | None = None
    """Its rows' mean rating."""
    points: tuple["Issue", ...] = ()
    """A theme's findings: the specific things that many say within it. Each one's first sentence states it."""
    counts: Mapping[str, int] = field(default_factory=dict, hash=False)
    """Its documents for each value of `by`."""
    outlets: tuple[str, ...] = ()
    """Who reported a story."""
    dates: tuple[str, ...] = ()
    """The first and the last day on which its documents were written, in ISO form."""
    headline: str | None = None
    """A story's most central headline, where its articles have them."""
    status: Literal["new", "continuing"] | None = None
    """Whether a story has been told before, or a finding or theme made in an earlier period, where that is known."""
    moved_in: tuple[str, ...] = ()
    """The ids of documents that the user put into it. Rows of feedback come back as "id:ID" or "text:DIGEST"."""
    moved_out: tuple[str, ...] = ()
    kind: str | None = None
    """Of a finding: "problem", "request", "praise" or "question"."""
    rated: int = 0
    """How many of its rows have a rating."""
    watched: tuple[str, ...] = ()
    """The subjects of the watch list that a story is about."""
    _meaning: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The rest of its entry in the codebook, by which `issues=` counts it in other rows."""


NOW = "this period"
"""The `value` of whatever compares the rows with those of the period before, and not across `by`."""


@dataclass(frozen=True, slots=True)
class Change:
    """An issue's share in this period, or at one value of `by`, which differs from its usual share beyond chance."""

    issue: Issue
    value: str
    """`NOW`, or a value of `by`."""
    share: float
    usual: float
    """Its share in the period before, or of the documents with any other value."""


@dataclass(frozen=True, slots=True)
class Cause:
    """A finding, or a theme, that accounts for part of a move in the rating."""

    issue: Issue
    share: float
    usual: float
    part: float
    """How much of the move it accounts for, from 0 to 1. No row counts towards two causes."""


@dataclass(frozen=True, slots=True)
class RatingChange:
    """A move beyond chance in the mean rating, in the share of low ratings, or in both."""

    value: str
    """`NOW`, or a value of `by`."""
    rating: float
    usual_rating: float
    low_share: float
    usual_low_share: float
    moved: tuple[Literal["rating", "low_share"], ...]
    """Which of the two moved beyond chance."""
    causes: tuple[Cause, ...] = ()
    """The largest first. Empty if no finding accounts for much of the move."""


@dataclass(frozen=True, slots=True)
class MixChange:
    """A move beyond chance in the kind of rows that people write, which moves many issues' shares at once."""

    value: str
    """`NOW`, or a value of `by`."""
    kind: Literal["short", "bare praise", "bare blame"]
    """Rows of at most `words` words, or rows that praise or blame and name no subject."""
    share: float
    usual: float
    words: int | None = None
    explains: tuple[Change, ...] = ()
    """Shares that moved with the mix, and not among rows of like length. These are not in `Briefing.changes`."""


@dataclass(frozen=True, slots=True)
class Flood:
    """One text, posted many times. Its rows are in the counts, but only one is weighed in telling what changed."""

    text: str
    documents: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Period:
    """The figures of one period of feedback."""

    dates: tuple[str, ...]
    """The first and the last day of its rows. Empty if they have no dates."""
    rows: int
    """Those that shares are taken of: all but blanks, non-answers and repeats."""
    rating: float | None = None
    low_share: float | None = None
    counts: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The rows of each theme and finding, by its id. One that could not be counted in this period is missing."""


@dataclass(frozen=True, slots=True)
class Scope:
    """The filters that were applied, in words, and how many documents they kept."""

    filters: tuple[str, ...]
    kept: int
    read: int


class Link(NamedTuple):
    """The concept space's weight from one issue term to another."""

    source: str
    target: str
    weight: float


class Displayed:
    """A result that can be shown and tabulated. Rendering is a later stage, so it is loaded on use."""

    __slots__ = ()

    def to_frame(self, table: str | None = None, *, library: str = "pandas") -> Any:
        """One of the result's tables, by default its first, as a data frame of pandas or "polars"."""
        return import_module("gistline.rendering.frames").frame(self, table, library)

    def _repr_html_(self) -> str:
        return str(import_module("gistline.rendering.html").notebook(self))


@dataclass(frozen=True, slots=True)
class Summary(Displayed):
    """The chosen sentences, in reading order."""

    sentences: tuple[Sentence, ...]
    text: str
    """The sentences joined, with white space collapsed. The budget binds on this."""
    method: str = "auto"
    reason: str | None = None
    """Why the summary is empty."""
    sources: tuple[Document, ...] = field(default=(), repr=False, compare=False)
    skipped: tuple[Skipped, ...] = ()
    query: str | None = None
    """The query or question that it answers."""
    scope: Scope | None = None
    confidence: float | None = None
    """From `ask`: the chance, from 0 to 1, that the passages hold an answer."""
    caveat: str | None = None
    """What to tell the reader when that is low."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Day:
    """One day of a timeline, told in the sources' sentences."""

    date: datetime.date
    sentences: tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Timeline(Displayed):
    """The days that mattered in a story, in order."""

    days: tuple[Day, ...]
    text: str
    volume: Mapping[datetime.date, int] = field(default_factory=dict, hash=False, repr=False)
    """How many of the story's articles were published on each day."""
    sources: tuple[Document, ...] = field(default=(), repr=False, compare=False)
    skipped: tuple[Skipped, ...] = ()
    query: str | None = None
    scope: Scope | None = None
    reason: str | None = None
    """Why it has no days."""
    notes: tuple[str, ...] = ()
    documents: tuple[str, ...] = field(default=(), repr=False)
    """The ids of the articles that `volume` counts, day by day."""
    story: str | None = None
    """The name of the story that was followed."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Briefing(Displayed):
    """A collection's issues, ranked, with sentences for as many of them as the budget allows."""

    issues: tuple[Issue, ...]
    text: str
    """The issues' sentences joined, with white space collapsed. The budget binds on this."""
    method: str
    compression_ratio: float
    """Words of the briefing over words of the sources."""
    information_loss: float
    """The share of paragraphs that hold no concept term, which backward search cannot reach."""
    reprints: tuple[str, ...]
    """Ids of the documents that repeat another."""
    set_aside: tuple[str, ...]
    """Ids of the blank documents and non-answers."""
    unassigned: tuple[str, ...]
    """Ids of the other documents that are in no issue."""
    links: tuple[Link, ...] = field(repr=False)
    sources: tuple[Document, ...] = field(repr=False, compare=False)
    skipped: tuple[Skipped, ...]
    _search: Callable[[Sentence | Issue | str, int | None], list[Paragraph]] = field(repr=False, compare=False)
    kind: str = "stories"
    """What it lists: "feedback", "stories", "sections", the "matters" of minutes, or Tang's "concepts"."""
    query: str | None = None
    scope: Scope | None = None
    general: tuple[str, ...] = ()
    """Ids of the rows of bare praise or blame, which have no subject."""
    known: tuple[str, ...] = ()
    """Ids of the documents that say nothing that the reader has not seen. Feedback has `repeated` instead."""
    by: str | None = None
    """What the issues are compared across."""
    totals: Mapping[str, int] = field(default_factory=dict, hash=False)
    """All the documents for each value of `by`, in order."""
    changes: tuple[Change, ...] = ()
    """The differences that chance does not explain, the clearest first: from the period before, then across `by`."""
    rating: float | None = None
    """The mean rating of all the rows."""
    scale: tuple[float, float] | None = None
    """The worst rating that can be given, and the best."""
    dates: tuple[str, ...] = ()
    """The first and the last day on which the documents were written."""
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The column that gave the text, the date, the rating and so on."""
    notes: tuple[str, ...] = ()
    """What a reader should know of data that could not be used."""
    reason: str | None = None
    """Why there are no issues, as when nothing is new."""
    problems: tuple[str, ...] = ()
    """Ids of the themes that are the biggest problems."""
    likes: tuple[str, ...] = ()
    """Ids of the themes that people like most."""
    findings: tuple[Issue, ...] = ()
    """The specific things that many say, in the reader's order. Each is one of some theme's `points`."""
    periods: tuple[Period, ...] = ()
    """With `known`: the earlier periods, oldest first, and then this one. It is compared with the last but one.

    A memory's first run has only this one.
    """
    low_share: float | None = None
    """The part of the rated rows that are in the worst two fifths of the scale, such as one or two stars of five."""
    ratings: Mapping[str, float] = field(default_factory=dict, hash=False)
    """The mean rating for each value of `by` that has rated rows."""
    low_shares: Mapping[str, float] = field(default_factory=dict, hash=False)
    """The share of low ratings for the same values."""
    rating_changes: tuple[RatingChange, ...] = ()
    """From the period before, and then across `by`, the clearest first."""
    mix_changes: tuple[MixChange, ...] = ()
    """In the same order. Nothing differs only if these, `changes` and `rating_changes` are all empty."""
    floods: tuple[Flood, ...] = ()
    """The largest first."""
    repeated: tuple[str, ...] = ()
    """Ids of the rows that are not counted, since another row or an earlier period has their id. `notes` says so."""
    rated: int = 0
    """How many rows the mean rating is taken of."""
    watch: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """For each subject of the watch list, in order, the ids of the documents about it. Some may be in `known`."""
    given: bool = field(default=False, compare=False)
    """The user typed or gave the themes, so a report lists even those that no row has."""
    _history: Callable[[], Any] | None = field(default=None, repr=False, compare=False)
    """Of feedback: gives all that the next period needs of this one and those before."""
    _cues: Callable[[str], dict[str, tuple[int, int]]] | None = field(default=None, repr=False, compare=False)

    def cues(self, issue: Issue) -> dict[str, tuple[int, int]]:
        """Why each row is in a theme or a finding: by the row's id, the start and end of the words that say it."""
        return self._cues(issue.id) if self._cues else {}

    def search(self, subject: Sentence | Issue | str, *, limit: int | None = None) -> list[Paragraph]:
        """The paragraphs that hold the concept terms of a sentence or an issue, or that hold a term, best first."""
        return self._search(subject, limit)

    def __str__(self) -> str:
        return self.text
