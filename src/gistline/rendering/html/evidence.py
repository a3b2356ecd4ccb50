"""What lies behind each click: documents, and lists of documents or paragraphs.

The page embeds these records and the app serves them, so one script draws both. A document is known by its index in
the sources, and a list by its key.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from gistline.collection import Collection
from gistline.document import Document
from gistline.errors import OptionError
from gistline.rendering import citations, wording
from gistline.rendering.html import marking
from gistline.rendering.html.keys import Shown
from gistline.rendering.html.lists import Lists, Makers
from gistline.rendering.html.marking import Span
from gistline.rendering.html.naming import Names
from gistline.rendering.html.parts import Passage, is_short_row, parts_of
from gistline.rendering.html.writing import glyph_language
from gistline.rendering.records import Record
from gistline.rendering.safety import line
from gistline.results import Briefing, Issue, Paragraph

_OPENING = 2000
"""How far into an article a list looks for its issue's terms."""


class Evidence:
    """The sources of one result. Given the collection that it came from, nothing is analysed again."""

    def __init__(self, result: Shown, collection: Collection | None, *, with_ids: bool) -> None:
        self.result = result
        self.numbers = {document.id: number for number, document in enumerate(result.sources)}
        self.collection = collection
        self._names = Names(result.sources, with_ids=with_ids)
        self._cues: dict[str, Mapping[str, Span]] = {}

    @cached_property
    def lists(self) -> Makers:
        """Every list that the result's view can open, by key."""
        return Lists(self.result, self.numbers, lambda: self._whole).makers()

    def _cues_of(self, issue: Issue | None) -> Mapping[str, Span] | None:
        """None unless the list is of a theme's or a finding's rows."""
        if not issue or not isinstance(self.result, Briefing) or self.result.kind != "feedback":
            return None
        if issue.id not in self._cues:
            self._cues[issue.id] = self.result.cues(issue)
        return self._cues[issue.id]

    def listing(self, key: str, start: int, count: int) -> Record:
        """A stretch of a list."""
        if key not in self.lists:
            raise OptionError(f"There is no list {key!r:.60} in this result; reload the page.")
        heading, items, noun, terms, onward, capped, issue = self.lists[key]()
        tally = {"noun": noun, "total": len(items), "capped": capped}
        entries = self._entries(items[start : start + count], terms, self._cues_of(issue))
        return {"heading": line(heading), "onward": onward, "entries": entries} | tally

    def entry(self, number: int, start: int, end: int, marks: Sequence[Span] = ()) -> Record:
        """A list's entry for a passage of a document. The marks count from the passage's start."""
        document = self.result.sources[number]
        text = document.text[start:end]
        shown = (0, len(text)) if is_short_row(document) else marking.window(text, marks)
        return {
            "document": number,
            "title": self._names.title(document) if len(self.numbers) > 1 else "",
            "lang": glyph_language(document.text),
            "cite": [self._names.short_name(document)],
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
            analysed = self._analysed(chosen)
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

    def _analysed(self, chosen: Sequence[Document]) -> Collection:
        """A collection that holds some documents, and whose words are indexed already or are few."""
        if not isinstance(self.result, Briefing):
            return self._whole
        return self.collection if self.collection and self.result.kind != "feedback" else Collection(chosen)

    @cached_property
    def _whole(self) -> Collection:
        return self.collection or Collection(self.result.sources)

    def _source(self, id: str) -> Document:
        return self.result.sources[self.numbers[id]]

    def _entries(
        self, items: Sequence[Paragraph | str], terms: Sequence[str], cues: Mapping[str, Span] | None
    ) -> list[Record]:
        passages = [self._opening(item) if isinstance(item, str) else item for item in items]
        wanted = [passage.terms or terms for passage in passages]
        found = marking.occurrences([passage.text for passage in passages], wanted)
        entries = []
        for item, passage, matches in zip(items, passages, found, strict=True):
            document, cue = self._source(passage.document), cues and cues.get(passage.document)
            marks = marking.joined([*matches, cue]) if cue else matches
            entry = self.entry(self.numbers[document.id], passage.start, passage.end, marks)
            if isinstance(item, Paragraph):
                page = document.page_at(item.start + (marks[0][0] if marks else 0))
                entry["cite"] = self._names.cite(replace(item, page=page), document)
            elif not marks and document.title and (cues is not None or marking.holds(document.title, terms)):
                # The title is then the passage that put it in the list.
                entry |= {"title": line(document.title), "titled": True}
            if isinstance(item, str) and isinstance(self.result, Briefing) and document.row is not None:
                entry["cite"] += filter(None, [line(", ".join(wording.row_details(self.result, document)))])
            entries.append(entry | {"marked": isinstance(item, Paragraph)})
        return entries

    def _opening(self, id: str) -> Paragraph:
        """A row's whole text, or the start of an article's after its headline."""
        document = self._source(id)
        start = len(citations.headline(document))
        end = len(document.text) if document.row is not None else min(start + _OPENING, len(document.text))
        return Paragraph(document.text[start:end], id, start, end)
