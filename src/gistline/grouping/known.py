"""What a reader knows already: some documents, and the stories in which they were told."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from gistline.document import Document, Source
from gistline.reading.file_names import refuse_names
from gistline.reading.sources import documents_of
from gistline.results import Briefing

if TYPE_CHECKING:
    from gistline.feedback.history import History


class Story(NamedTuple):
    id: str
    label: str


class Knowledge(NamedTuple):
    documents: tuple[Document, ...]
    stories: Mapping[str, Story] | None = None
    """By document id. None if they have yet to be found."""
    fingerprints: frozenset[str] = frozenset()
    """Of further documents, whose text is no longer kept."""
    shown: tuple[Document, ...] | None = None
    """What the reader saw of `documents`, if not all. Only that is known in other words too."""
    history: "History | None" = None
    """The earlier periods of feedback."""


def known_of(known: Source | Briefing | Knowledge) -> Knowledge:
    """The `known=` option. A briefing stands for all that it was made from, and keeps its stories' ids and labels."""
    if isinstance(known, Knowledge):
        return known
    if isinstance(known, Briefing):
        issues = reversed(known.issues)
        return Knowledge(
            known.sources, {id: Story(issue.id, issue.label) for issue in issues for id in issue.documents}
        )
    refuse_names(known)
    return Knowledge(documents_of(known))


def is_of_feedback(known: object) -> bool:
    """Whether `known=` is a briefing or a memory of feedback."""
    return bool(known._history if isinstance(known, Briefing) else isinstance(known, Knowledge) and known.history)


def fingerprint(document: Document) -> str:
    """Equal for documents whose headlines and texts differ only in spacing or case."""
    return text_fingerprint(f"{document.title or ''} {document.text}")


def text_fingerprint(text: str) -> str:
    return blake2b(" ".join(text.casefold().split()).encode(errors="replace"), digest_size=8).hexdigest()
