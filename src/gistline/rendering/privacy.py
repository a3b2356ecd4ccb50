"""A copy of a result that can be sent on: its feedback and rows have their personal details masked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from gistline.document import Document
from gistline.rendering.listings import Matches, Phrases
from gistline.rendering.records import excerpts
from gistline.results import Briefing, Issue, Paragraph, Sentence, Summary, Timeline
from gistline.text.masking import MASK, masked

NOTE = f"E-mail addresses and card, account and telephone numbers are masked as {MASK * 3}."
_SEARCHED = 2000  # an issue's documents in which a term is looked for, to see whether it is a piece of a detail
_R = TypeVar("_R", bound=Summary | Briefing | Timeline | Phrases | Matches)


def masked_result(result: _R, *, quoted_only: bool = False) -> _R:
    """A masked copy, or the result itself if there is nothing to mask. Offsets hold, and cells are left as they are.

    `quoted_only` saves time where no other document's text will be shown.
    """
    is_feedback = isinstance(result, Briefing) and result.kind == "feedback"
    personal = {each.id: each for each in result.sources if is_feedback or each.row is not None}
    if not personal:
        return result
    masker = _Masker(personal)
    if isinstance(result, Briefing):
        masker.rename_values(result)
    wanted = {excerpt.document for excerpt in excerpts(result)} if quoted_only else personal
    sources = tuple(masker.document(each) if each.id in wanted else masker.renamed(each) for each in result.sources)
    copy: _R = masker.result(result, sources)
    return copy if masker.has_masked else result


class _Masker:
    """Copies every part of a result, whatever its fields, so that a field added later is masked too."""

    def __init__(self, personal: Mapping[str, Document]) -> None:
        self._personal = personal
        self._masked: dict[str, Document] = {}
        self._copies: dict[int, Any] = {}
        self._originals: dict[int, Any] = {}
        self._dropped: set[str] = set()
        # Masks would make two ids equal, so an id that is a personal detail gives way to a number.
        self._names = {
            id: f"{MASK * 3} {number}"
            for number, id in enumerate(personal, 1)
            if ("@" in id or "+" in id) and masked(id, "id") != id
        }
        self.has_masked = bool(self._names)

    def rename_values(self, briefing: Briefing) -> None:
        for number, value in enumerate(briefing.totals, 1):
            if self._text(value, briefing.by or "") != value:
                self._names[value] = f"{MASK * 3} {number}"

    def renamed(self, document: Document) -> Document:
        return replace(document, id=self._names[document.id]) if document.id in self._names else document

    def document(self, document: Document) -> Document:
        if document.id not in self._personal:
            return document
        if document.id not in self._masked:
            given = {"text": document.text, "title": document.title, "link": document.link, "outlet": document.outlet}
            changed: dict[str, Any] = {
                name: hidden for name, text in given.items() if text and (hidden := self._text(text)) != text
            }
            if document.turns:
                changed["turns"] = [(start, self._text(speaker)) for start, speaker in document.turns]
            self._masked[document.id] = self.renamed(replace(document, **changed) if changed else document)
        return self._masked[document.id]

    def result(self, result: Any, sources: tuple[Document, ...]) -> Any:
        if isinstance(result, Phrases):
            phrases = [each for each in result.phrases if not self._is_piece(each.text, list(self._personal))]
            return result._replace(phrases=self._copy(phrases), sources=sources)
        if isinstance(result, Matches):
            subject = result.subject
            if self._is_piece(subject, [paragraph.document for paragraph in result.paragraphs]):
                subject = MASK * 3
            return result._replace(
                subject=self._text(subject), paragraphs=self._copy(result.paragraphs), sources=sources
            )
        copy = self._fields(result, sources=sources)
        if not isinstance(result, Briefing):
            return copy

        def search(subject: Sentence | Issue | str, limit: int | None) -> list[Paragraph]:
            return list(map(self._excerpt, result.search(self._originals.get(id(subject), subject), limit=limit)))

        def cues(issue: str) -> dict[str, tuple[int, int]]:
            found = result._cues(issue) if result._cues else {}
            return {self._names.get(row, row): span for row, span in found.items()}

        links = tuple(link for link in result.links if self._dropped.isdisjoint(link[:2]))
        return replace(copy, links=links, _search=search, _cues=cues)

    def _text(self, text: str, label: str = "") -> str:
        hidden = masked(text, label)
        if hidden == text:
            return text
        self.has_masked = True
        return hidden

    def _copy(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._names.get(value) or (value if value in self._personal else self._text(value))
        if isinstance(value, Mapping):
            return {self._names.get(key, key): each for key, each in value.items()}
        if type(value) in (tuple, list):
            is_ids = value and isinstance(value[0], str) and value[0] in self._personal
            return value if is_ids and not self._names else tuple(map(self._copy, value))
        if not is_dataclass(value):
            return value
        if id(value) not in self._copies:
            copy = self._copies[id(value)] = self._part(value)
            self._originals[id(copy)] = value
        return self._copies[id(value)]

    def _part(self, part: Any) -> Any:
        if isinstance(part, Sentence | Paragraph):
            return self._excerpt(part)
        if not isinstance(part, Issue):
            return self._fields(part)
        searched = part.documents[:_SEARCHED]
        pieces = {term for term in part.terms if self._is_piece(term, searched)}
        self._dropped |= pieces
        terms = tuple(term for term in part.terms if term not in pieces)
        label = part.label
        for words in (label, *pieces):
            if self._is_piece(words, searched):
                label = self._as_quoted(label, part) or re.sub(re.escape(words), MASK * 3, label, flags=re.IGNORECASE)
        return self._fields(part, id=part.id, label=self._text(label), terms=terms)

    def _as_quoted(self, label: str, issue: Issue) -> str:
        """The masked form of a label that is a stretch of one of its issue's sentences."""
        for sentence in issue.sentences:
            if (start := sentence.text.find(label)) >= 0:
                return str(self._copy(sentence).text[start : start + len(label)])
        return ""

    def _fields(self, part: Any, **given: Any) -> Any:
        names = (field.name for field in fields(part) if field.name not in given)
        return replace(part, **{name: self._copy(getattr(part, name)) for name in names}, **given)

    def _excerpt(self, excerpt: Any) -> Any:
        """A slice is cut from its masked document, since it may hold only half of a number."""
        if excerpt.document not in self._personal:
            return excerpt
        document = self.document(self._personal[excerpt.document])
        text = document.text[excerpt.start : excerpt.end] if excerpt.start >= 0 else self._text(excerpt.text)
        return self._fields(excerpt, text=text, document=document.id)

    def _is_piece(self, words: str, ids: Sequence[str]) -> bool:
        """Whether words, such as the name in an address, stand in these documents only under a mask."""
        words, is_hidden = words.casefold(), False
        documents = (self._personal[id] for id in ids if id in self._personal)
        for document in (each for each in documents if words in _searched(each)):
            if words in _searched(self.document(document)):
                return False
            is_hidden = True
        return is_hidden


def _searched(document: Document) -> str:
    return f"{document.title or ''}\n{document.text}".casefold()
