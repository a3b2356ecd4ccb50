"""The documents that the app has read, kept in memory within a limit."""

from collections import abc
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import HTTPException

from gistline.collection import Collection
from gistline.document import Document, Reading
from gistline.errors import InputError
from gistline.options import TextOptions
from gistline.rendering.html.evidence import Evidence
from gistline.sources import documents_of, skipped_of
from gistline.web import identity
from gistline.web.contents import contents_of, reworded
from gistline.web.inputs import Inputs

MAX_CHARACTERS = 100_000_000
_MAX_BYTES = 400_000_000
_MAX_DESKS = 8
_PER_DOCUMENT = 100
"""What an empty document counts for, so that a table of blank rows is limited too."""

Kind = Literal["brief", "summarize"]
_T = TypeVar("_T")


class Desk:
    """One set of documents, with its latest analysis and result. The browser keeps the settings and the edits."""

    def __init__(self, documents: Sequence[Document], inputs: Inputs | None = None) -> None:
        read = Reading(documents_of(documents), skipped_of(documents))
        self.inputs = inputs or Inputs(given=read)
        self.documents = Reading(read, map(reworded, read.skipped))
        uploaded = {path for path, _ in self.inputs.uploads}
        self.characters = sum(_characters(document) for document in read if document.origin in uploaded)
        """About the characters that its uploads keep in memory."""
        self.bytes = sum(len(data) for _, data in self.inputs.uploads)
        key = identity.edits_key(read)
        self.id = identity.desk_id(key, read, self.inputs)
        self.format_1_keys = identity.format_1_keys(read)
        self.description = contents_of(read, self.inputs) | {
            "id": self.id,
            "key": key,
            "format1Keys": self.format_1_keys,
            "count": len(read),
        }
        """What the browser is told of it."""
        self._turn = CapacityLimiter(1)
        self._analysis: tuple[object, Collection] | None = None
        self._result: tuple[object, Evidence] | None = None

    async def work(self, kind: Kind, options: dict[str, Any], use: Callable[[Evidence], _T]) -> _T:
        """Use the result for some options, on a thread, after this desk's earlier jobs."""
        return await to_thread.run_sync(lambda: use(self._evidence(kind, options)), limiter=self._turn)

    def _evidence(self, kind: Kind, options: dict[str, Any]) -> Evidence:
        if self._result is None or self._result[0] != (kind, options):
            choices = dict(options)
            collection = self._collection({name: choices.pop(name, None) for name in TextOptions.__annotations__})
            result = collection.brief(**choices) if kind == "brief" else collection.summarize(**choices)
            self._result = (kind, options), Evidence(result, collection, with_ids=True)
        return self._result[1]

    def _collection(self, options: dict[str, Any]) -> Collection:
        if self._analysis is None or self._analysis[0] != options:
            self._analysis = self._result = None
            self._analysis = options, Collection(self.documents, **options)
        return self._analysis[1]


def _characters(document: Document) -> int:
    return _PER_DOCUMENT + max(len(document.text), sum(map(len, document.columns.values())))


class Store:
    """The desks by id. Those unused for longest make way, but the one that the app started with always stays."""

    def __init__(self, first: Desk | None) -> None:
        self.first = first
        self._desks: dict[str, Desk] = {}

    def add(self, desk: Desk) -> None:
        if not _fit([desk]):
            raise InputError(
                f"That is over {MAX_CHARACTERS:,} characters or {_MAX_BYTES / 1e6:g} MB of files; "
                "send less, or start with: gistline serve PATH"
            )
        self._desks.pop(desk.id, None)
        self._desks[desk.id] = desk
        while not _fit(self._desks.values()):
            del self._desks[next(iter(self._desks))]

    def get(self, id: str) -> Desk:
        if id in self._desks:
            self.add(self._desks[id])
            return self._desks[id]
        if self.first and id in (self.first.id, *self.first.format_1_keys):
            return self.first
        raise HTTPException(404, "These documents are no longer in memory; add them again, and your edits return.")


def _fit(desks: abc.Collection[Desk]) -> bool:
    return (
        len(desks) <= _MAX_DESKS
        and sum(desk.characters for desk in desks) <= MAX_CHARACTERS
        and sum(desk.bytes for desk in desks) <= _MAX_BYTES
    )
