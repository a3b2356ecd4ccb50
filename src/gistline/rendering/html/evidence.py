"""What lies behind each click: whole documents, and lists of documents or paragraphs.

The page embeds these records and the app serves them, so one script draws both. A document is known by its index in
the sources, and a list by a key such as `sentence-3`, `issue-0` or `term-0-2`.
"""

import re
from collections.abc import Callable, Container, Sequence
from functools import cached_property, partial
from itertools import islice, pairwise
from typing import NamedTuple

from gistline.collection import Collection
from gistline.document import Document
from gistline.errors import OptionError
from gistline.rendering import citations
from gistline.rendering.html.naming import Names, web_link
from gistline.rendering.html.view import groups_of, noun_of
from gistline.rendering.html.writing import glyph_language
from gistline.rendering.records import Record, excerpts
from gistline.rendering.safety import UNSAFE, line
from gistline.results import Briefing, Issue, Paragraph, Sentence, Summary

_EXCERPT = 240
_LEAD_IN = 70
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


class Evidence:
    """The sources of one result. Given the collection that it came from, nothing is analysed again."""

    def __init__(self, result: Summary | Briefing, collection: Collection | None = None) -> None:
        self.result = result
        self.numbers = {document.id: number for number, document in enumerate(result.sources)}
        self._collection = collection
        self._names = Names(result.sources)
        self._noun = noun_of(result.sources)

    @cached_property
    def lists(self) -> dict[str, Callable[[], Listing]]:
        """Every list that the result's view can open, by key."""
        lists: dict[str, Callable[[], Listing]] = {
            f"sentence-{number}": partial(self._found, "Paragraphs that share its terms", sentence)
            for number, sentence in enumerate(excerpts(self.result))
            if isinstance(sentence, Sentence)
        }
        for key, (heading, ids) in groups_of(self.result).items():
            lists[key] = partial(Listing, heading, ids, self._noun)
        for number, issue in enumerate(self.result.issues if isinstance(self.result, Briefing) else ()):
            lists[f"issue-{number}"] = partial(self._members, issue, number)
            if issue.sentences:
                lists[f"search-{number}"] = partial(self._found, issue.label, issue)
                for place, term in enumerate(issue.terms):
                    lists[f"term-{number}-{place}"] = partial(self._found, f"“{term}”", term)
        return lists

    def listing(self, key: str, start: int, count: int, held: Container[str] | None = None) -> Record:
        """A stretch of a list. Where only some documents are held, the text of the others is left out."""
        if key not in self.lists:
            raise OptionError(f"There is no list {key!r:.60} in this result; reload the page.")
        heading, items, noun, terms, onward, capped = self.lists[key]()
        shown = (item for item in items if held is None or isinstance(item, str) or item.document in held)
        entries = [self._entry(item, terms, held) for item in islice(shown, start, start + count)]
        tally = {"noun": noun, "total": len(items), "capped": capped}
        return {"heading": line(heading), "onward": onward, "entries": entries} | tally

    def documents(self, ids: Sequence[str]) -> dict[int, Record]:
        """Whole documents by number, each cut into its paragraphs."""
        chosen = [self._source(id) for id in ids]
        if not any(document.text.strip() for document in chosen):
            return {self.numbers[document.id]: self._document(document, []) for document in chosen}
        analysed = self._collection or (Collection(chosen) if isinstance(self.result, Briefing) else self._whole)
        return {self.numbers[doc.id]: self._document(doc, analysed.paragraphs(doc.id)) for doc in chosen}

    @cached_property
    def _whole(self) -> Collection:
        return self._collection or Collection(self.result.sources)

    def _source(self, id: str) -> Document:
        return self.result.sources[self.numbers[id]]

    def _found(self, heading: str, subject: Sentence | Issue | str) -> Listing:
        searched = self.result if isinstance(self.result, Briefing) else self._whole
        if isinstance(subject, str):
            return Listing(heading, searched.search(subject), "paragraph")
        found = [p for p in searched.search(subject, limit=_DEEPEST + 2) if not _holds(p, subject)]
        return Listing(heading, found[:_DEEPEST], "paragraph", capped=len(found) > _DEEPEST)

    def _members(self, issue: Issue, number: int) -> Listing:
        if len(self.numbers) == 1:
            return self._found(issue.label, issue)
        onward = f"search-{number}" if issue.sentences else None
        return Listing(issue.label, issue.documents, self._noun, issue.terms, onward)

    def _entry(self, item: Paragraph | str, terms: Sequence[str], held: Container[str] | None) -> Record:
        document = self._source(item if isinstance(item, str) else item.document)
        name, title = self._names.name(document), citations.title(document)
        if held is not None and document.id not in held:
            return {"cite": [name]}
        entry: Record = {"document": self.numbers[document.id], "title": title, "lang": glyph_language(document.text)}
        if isinstance(item, str):
            # An article is best known by its opening, and a row by the words that put it in the list.
            text = _excerpt(
                document.text[:20_000].removeprefix(citations.headline(document)), () if document.row is None else terms
            )
            return entry | {"cite": [name], "text": text, "terms": [t for t in terms if t.lower() in text.lower()]}
        return entry | {
            "title": title if len(self.numbers) > 1 else "",
            "cite": self._names.cite(item, document),
            "text": _excerpt(item.text, item.terms),
            "terms": item.terms,
            "span": [item.start, item.end],
        }

    def _document(self, document: Document, paragraphs: Sequence[Paragraph]) -> Record:
        return {
            "name": self._names.name(document),
            "title": line(document.title or ""),
            "date": line(document.date or ""),
            "link": web_link(document),
            "lang": glyph_language(document.text),
            "parts": _parts(document, paragraphs),
        }


def _holds(paragraph: Paragraph, subject: Sentence | Issue) -> bool:
    if isinstance(subject, Issue):
        return False
    return subject.document == paragraph.document and paragraph.start <= subject.start < paragraph.end


def _parts(document: Document, paragraphs: Sequence[Paragraph]) -> list[list[object]]:
    """The whole text as [start, text, paragraph number, page or time where it changes, kind]."""
    # One character for one, so that offsets hold.
    text = UNSAFE.sub(" ", document.text)
    found = [paragraph for paragraph in paragraphs if paragraph.start < paragraph.end]
    found = found or [Paragraph(text, document.id, 0, len(text))]
    starts = [0, *(_line_start(text, before.end, p.start) for before, p in pairwise(found))]
    kinds = {block.start: block.kind for block in document.blocks}
    if citations.headline(document):
        kinds.setdefault(0, "heading")
    parts: list[list[object]] = []
    marked = ""
    for paragraph, start, end in zip(found, starts, [*starts[1:], len(text)], strict=True):
        mark = f"Page {paragraph.page}" if paragraph.page else ""
        mark = mark if paragraph.time is None else citations.place(paragraph, document)
        kind = kinds.get(paragraph.start) or kinds.get(start) or ""
        parts.append([start, text[start:end].rstrip(), paragraph.paragraph, "" if mark == marked else mark, kind])
        marked = mark
    return parts


def _line_start(text: str, low: int, start: int) -> int:
    """Where a paragraph's line starts, so that a bullet stays with its item."""
    return text.rfind("\n", low, start) + 1 or start


def _excerpt(text: str, terms: Sequence[str]) -> str:
    """The opening of a text, or the stretch around the first of some terms."""
    text = line(text)
    if len(text) <= _EXCERPT:
        return text
    found = re.search("|".join(map(re.escape, terms)), text, re.IGNORECASE)
    start = max(found.start() - _LEAD_IN, 0) if found and found.end() > _EXCERPT - _LEAD_IN else 0
    start = start and (text.find(" ", start, start + 20) + 1 or start)
    end = start + _EXCERPT
    if end >= len(text):
        return f"…{text[start:]}"
    space = text.rfind(" ", end - 20, end)
    return f"{'…' if start else ''}{text[start : space if space > 0 else end]}…"
