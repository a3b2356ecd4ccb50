"""What lies behind each click: documents, and lists of documents or paragraphs.

The page embeds these records and the app serves them, so one script draws both. A document is known by its index in
the sources, and a list by a key such as `sentence-3`, `issue-0` or `term-0-2`.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import compress
from typing import NamedTuple

from gistline.collection import Collection
from gistline.document import Document
from gistline.errors import OptionError
from gistline.index.columns import Columns
from gistline.rendering import citations, findings
from gistline.rendering.findings import noun_of
from gistline.rendering.html import charts, marking
from gistline.rendering.html.marking import Span
from gistline.rendering.html.naming import Names
from gistline.rendering.html.parts import Passage, parts_of
from gistline.rendering.html.view import OFFERED_TERMS, Shown, groups_of, sentence_keys
from gistline.rendering.html.writing import glyph_language
from gistline.rendering.records import Record, excerpts
from gistline.rendering.safety import line
from gistline.results import Briefing, Issue, Paragraph, Sentence, Timeline

_OPENING = 2000
"""How far into an article a list looks for its issue's terms."""
_DEEPEST = 1000
"""Where the search for a sentence or an issue stops. Nearly every paragraph may hold one of their terms."""


class Listing(NamedTuple):
    """Paragraphs, or the ids of documents, under a heading."""

    heading: str
    items: Sequence[Paragraph | str]
    noun: str
    terms: Sequence[str] = ()
    onward: str | None = None
    """The key of an issue's backward search."""
    capped: bool = False
    theme: Issue | None = None
    """Whose cues are marked."""


class Evidence:
    """The sources of one result. Given the collection that it came from, nothing is analysed again."""

    def __init__(self, result: Shown, collection: Collection | None, *, with_ids: bool) -> None:
        self.result = result
        self.numbers = {document.id: number for number, document in enumerate(result.sources)}
        self.collection = collection
        self._names = Names(result.sources, with_ids=with_ids)
        self._noun = noun_of(result.sources)
        self._by_value: dict[str, defaultdict[int, list[str]]] = {}
        self._cues: dict[str, Mapping[str, Span]] = {}

    @cached_property
    def lists(self) -> dict[str, Callable[[], Listing]]:
        """Every list that the result's view can open, by key."""
        keys = sentence_keys(self.result)
        lists: dict[str, Callable[[], Listing]] = {
            keys[sentence.document, sentence.start]: partial(self._found, "Paragraphs that share its terms", sentence)
            for sentence in excerpts(self.result)
            if isinstance(sentence, Sentence)
        }
        for key, (heading, ids) in groups_of(self.result).items():
            lists[key] = partial(Listing, heading, ids, self._noun)
        for number, issue in enumerate(self.result.issues if isinstance(self.result, Briefing) else ()):
            lists[f"issue-{number}"] = partial(self._members, issue, number)
            if issue.sentences:
                lists[f"search-{number}"] = partial(self._found, issue.label, issue)
                for place, term in enumerate(issue.terms[:OFFERED_TERMS]):
                    lists[f"term-{number}-{place}"] = partial(self._term, term, issue)
            lists |= self._parts(issue, number)
        for place, span in enumerate(charts.spans(self.result) if isinstance(self.result, Timeline) else ()):
            lists[f"span-{place}"] = partial(Listing, span.name, span.documents, self._noun)
        return lists

    def _parts(self, issue: Issue, number: int) -> dict[str, Callable[[], Listing]]:
        """The lists behind an issue's points, and the marks of its charts."""
        parts: dict[str, tuple[str, Callable[[], Sequence[str]]]] = {}
        if issue.praise or issue.complaints:
            parts[f"complaints-{number}"] = "complaints", lambda: issue.complaints
            parts[f"praise-{number}"] = "praise", lambda: issue.praise
            parts[f"neutral-{number}"] = "neither praise nor complaint", partial(_neutral, issue)
        for place, point in enumerate(issue.points):
            parts[f"point-{number}-{place}"] = point.label, partial(tuple, point.documents)
        for place, value in enumerate(issue.counts):
            if issue.counts[value]:
                parts[f"value-{number}-{place}"] = findings.period(value), partial(self._with_value, issue, place)

        def listing(name: str, ids: Callable[[], Sequence[str]]) -> Listing:
            return Listing(f"{issue.label}: {name}", ids(), self._noun, issue.terms, theme=issue)

        return {key: partial(listing, *part) for key, part in parts.items()}

    def _with_value(self, issue: Issue, place: int) -> list[str]:
        if issue.id not in self._by_value:
            found = self._by_value[issue.id] = defaultdict(list)
            for id in issue.documents:
                found[self._values[self.numbers[id]]].append(id)
        return self._by_value[issue.id][place]

    @cached_property
    def _values(self) -> list[int]:
        """Each document's place among the values of `by`. A blank comes last."""
        by = self.result.by if isinstance(self.result, Briefing) else None
        values, numbers = Columns(self.result.sources).groups(by or "")
        return [len(values) if number < 0 else number for number in numbers.tolist()]

    def _cues_of(self, theme: Issue | None) -> Mapping[str, Span]:
        if theme and theme.id not in self._cues and isinstance(self.result, Briefing):
            self._cues[theme.id] = self.result.cues(theme)
        return self._cues[theme.id] if theme else {}

    def listing(self, key: str, start: int, count: int) -> Record:
        """A stretch of a list."""
        if key not in self.lists:
            raise OptionError(f"There is no list {key!r:.60} in this result; reload the page.")
        heading, items, noun, terms, onward, capped, theme = self.lists[key]()
        tally = {"noun": noun, "total": len(items), "capped": capped}
        entries = self._entries(items[start : start + count], terms, self._cues_of(theme))
        return {"heading": line(heading), "onward": onward, "entries": entries} | tally

    def entry(self, number: int, start: int, end: int, marks: Sequence[Span] = ()) -> Record:
        """A list's entry for a passage of a document. The marks count from the passage's start."""
        document = self.result.sources[number]
        text = document.text[start:end]
        shown = marking.window(text, marks)
        return {
            "document": number,
            "title": self._names.title(document) if len(self.numbers) > 1 else "",
            "lang": glyph_language(document.text),
            "cite": [self._names.name(document)],
            "text": marking.pieces(text, marks, shown),
            "span": [start + shown[0], start + shown[1]],
        }

    def documents(
        self, numbers: Sequence[int], passages: Mapping[int, Sequence[Passage]] | None = None
    ) -> dict[int, Record]:
        """Documents by number, cut into their paragraphs: whole, or only around some passages."""
        chosen = [self.result.sources[number] for number in numbers]
        analysed = None
        if any(document.text.strip() for document in chosen):
            analysed = self.collection or (Collection(chosen) if isinstance(self.result, Briefing) else self._whole)
        records = {}
        for number, document in zip(numbers, chosen, strict=True):
            paragraphs = analysed.paragraphs(document.id) if analysed else []
            records[number] = {
                "name": self._names.name(document),
                "title": self._names.title(document) if document.title else "",
                "date": self._names.date(document),
                "link": self._names.link(document),
                "lang": glyph_language(document.text),
                "parts": parts_of(document, paragraphs, None if passages is None else passages[number]),
            }
        return records

    @cached_property
    def _whole(self) -> Collection:
        return self.collection or Collection(self.result.sources)

    def _source(self, id: str) -> Document:
        return self.result.sources[self.numbers[id]]

    def _found(self, heading: str, subject: Sentence | Issue | str) -> Listing:
        searched = self.result if isinstance(self.result, Briefing) else self._whole
        if isinstance(subject, str):
            return Listing(heading, searched.search(subject), "paragraph")
        # Only a briefing has concept terms. Finding some for any other result would cost more than the result did.
        sought = subject.text if isinstance(subject, Sentence) and not isinstance(searched, Briefing) else subject
        found = [p for p in searched.search(sought, limit=_DEEPEST + 2) if not _holds(p, subject)]
        return Listing(heading, found[:_DEEPEST], "paragraph", capped=len(found) > _DEEPEST)

    def _members(self, issue: Issue, number: int) -> Listing:
        if len(self.numbers) == 1:
            return self._found(issue.label, issue)
        onward = f"search-{number}" if issue.sentences else None
        return Listing(issue.label, issue.documents, self._noun, issue.terms, onward, theme=issue)

    def _term(self, term: str, issue: Issue) -> Listing:
        """The paragraphs that hold a term or, failing any, the issue's documents that have it in their titles."""
        listing = self._found(f"“{term}”", term)
        if listing.items:
            return listing
        titles = [self._source(id).title or "" for id in issue.documents]
        marks = marking.occurrences(titles, [[term]] * len(titles))
        return Listing(listing.heading, list(compress(issue.documents, marks)), self._noun, [term])

    def _entries(
        self, items: Sequence[Paragraph | str], terms: Sequence[str], cues: Mapping[str, Span]
    ) -> list[Record]:
        passages = [self._opening(item) if isinstance(item, str) else item for item in items]
        wanted = [passage.terms or terms for passage in passages]
        found = marking.occurrences([passage.text for passage in passages], wanted)
        entries = []
        for item, passage, matches in zip(items, passages, found, strict=True):
            document, cue = self._source(passage.document), cues.get(passage.document)
            marks = marking.joined([*matches, cue]) if cue and not passage.start else matches
            entry = self.entry(self.numbers[document.id], passage.start, passage.end, marks)
            if isinstance(item, Paragraph):
                page = document.page_at(item.start + (marks[0][0] if marks else 0))
                entry["cite"] = self._names.cite(replace(item, page=page), document)
            elif not marks and document.title and any(marking.occurrences([document.title], [terms])):
                # The title is then the passage that put it in the list.
                entry["title"] = line(document.title)
            if isinstance(item, str) and isinstance(self.result, Briefing) and document.row is not None:
                entry["cite"] += filter(None, [line(", ".join(findings.row_details(self.result, document)))])
            entries.append(entry | {"marked": isinstance(item, Paragraph)})
        return entries

    def _opening(self, id: str) -> Paragraph:
        """A row's whole text, or the start of an article's after its headline."""
        document = self._source(id)
        start = len(citations.headline(document))
        end = len(document.text) if document.row is not None else min(start + _OPENING, len(document.text))
        return Paragraph(document.text[start:end], id, start, end)


def _neutral(issue: Issue) -> list[str]:
    judged = {*issue.praise, *issue.complaints}
    return [id for id in issue.documents if id not in judged]


def _holds(paragraph: Paragraph, subject: Sentence | Issue) -> bool:
    if isinstance(subject, Issue):
        return False
    return subject.document == paragraph.document and paragraph.start <= subject.start < paragraph.end
