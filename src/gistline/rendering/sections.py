"""The parts of an outline, and the citing of its quotes."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gistline.document import Document
from gistline.rendering import citations, wording
from gistline.rendering.citations import Excerpt
from gistline.rendering.listings import Result
from gistline.rendering.records import excerpts
from gistline.rendering.safety import line, lines
from gistline.results import Briefing, Sentence

CUT = "… (cut)"
DETAIL = "  "  # opens a note that explains the one above
LAID_OUT = ("code", "row")  # the kinds of sentence that keep their lines
LONGEST_KEY = 32  # characters; longer ids are numbered, since each citation repeats one
_CONTEXT = 600  # characters on each side of a term, which together fill about a third of a screen


class Quote(NamedTuple):
    text: str
    citation: str = ""
    laid_out: bool = False
    """Its text is code or rows of a table, and keeps its lines."""
    number: int | None = None
    """Of a finding."""
    size: str = ""
    """How many say the same."""
    example: str = ""
    """The words that are cited, where the text is a label that no present row has."""


class Section(NamedTuple):
    """Every string in a section is safe to print, and but for a laid-out quote is one line."""

    heading: str = ""
    size: str = ""
    terms: str = ""
    quotes: Sequence[Quote] = ()
    notes: Sequence[str] = ()
    """One that starts with DETAIL explains the note above."""
    table: Sequence[Sequence[str]] = ()
    """A header and rows, each a name and then figures."""
    parts: Sequence["Section"] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.quotes or self.notes or self.table or self.parts)


class Citer:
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
        if any(len(key) > LONGEST_KEY for key in self.keys.values()):
            self.keys = {id: str(number) for number, id in enumerate(cited, 1)}

    def quotes(self, quoted: Iterable[Excerpt]) -> list[Quote]:
        return [_quote(excerpt, self.cite(excerpt)) for excerpt in quoted]

    def cite(self, excerpt: Excerpt, heading: str | None = None) -> str:
        document = self.documents[excerpt.document]
        place = citations.place(excerpt, document)
        parts = [None if self.alone and place else self.keys[excerpt.document], heading, place]
        if isinstance(self.result, Briefing) and document.row is not None:
            parts += wording.row_details(self.result, document)
        return line(", ".join(filter(None, parts)))

    def sources(self) -> list[str]:
        entries = []
        for id, document in self.documents.items():
            key, name = self.keys[id], citations.name(document)
            details = [
                citations.title(document),
                document.outlet,
                citations.day(document) if document.row is None else None,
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
    if isinstance(excerpt, Sentence) and excerpt.kind in LAID_OUT:
        return Quote(lines(excerpt.text) + CUT * excerpt.cut, citation, laid_out=True)
    return Quote(shown(excerpt), citation)


def shown(excerpt: Excerpt) -> str:
    """A sentence or a paragraph. Of a paragraph that would fill the screen, the part around its first term."""
    text = line(excerpt.text)
    if isinstance(excerpt, Sentence):
        return text + CUT * excerpt.cut
    if len(text) <= 3 * _CONTEXT:
        return text
    term = re.search("|".join(rf"(?<![a-z]){re.escape(term)}" for term in excerpt.terms), text, re.IGNORECASE)
    start = max(term.start() - _CONTEXT, 0) if term else 0
    end = start + 2 * _CONTEXT
    return ("… " if start else "") + text[start:end].strip() + (" …" if end < len(text) else "")
