"""The documents that the app has read, kept in memory within a limit."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any, Literal, TypeVar

from anyio import CapacityLimiter, to_thread

from gistline.collection import Collection
from gistline.document import Document, Reading
from gistline.errors import InputError
from gistline.options import TextOptions
from gistline.rendering.html.evidence import Evidence
from gistline.sources import documents_of, skipped_of

MAX_CHARACTERS = 100_000_000
_MAX_DESKS = 8
_PER_DOCUMENT = 100
"""What an empty document counts for, so that a table of blank rows is limited too."""

Kind = Literal["brief", "summarize"]
_T = TypeVar("_T")


class Desk:
    """One set of documents, with its latest analysis and result. The browser keeps the settings and the edits."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = Reading(documents_of(documents), skipped_of(documents))
        self.size = sum(_PER_DOCUMENT + max(len(d.text), sum(map(len, d.columns.values()))) for d in self.documents)
        """About the characters that it keeps in memory."""
        digest = sha256()
        for document in self.documents:
            digest.update(f"{document.id}\0{document.title}\0{document.text}\0".encode(errors="replace"))
        self.id = digest.hexdigest()[:20]
        """Made from the content, so that the same documents find their edits again after a restart."""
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
            self._result = (kind, options), Evidence(result, collection)
        return self._result[1]

    def _collection(self, options: dict[str, Any]) -> Collection:
        if self._analysis is None or self._analysis[0] != options:
            self._analysis = self._result = None
            self._analysis = options, Collection(self.documents, **options)
        return self._analysis[1]


class Store:
    """The desks by id. Those unused for longest make way, but the one that the app started with always stays."""

    def __init__(self, documents: Sequence[Document] = ()) -> None:
        self.first = Desk(documents) if documents else None
        self._desks: dict[str, Desk] = {}

    def add(self, desk: Desk) -> None:
        if desk.size > MAX_CHARACTERS:
            raise InputError(
                f"That is over {MAX_CHARACTERS:,} characters; send less, or start with: gistline serve PATH"
            )
        self._desks.pop(desk.id, None)
        self._desks[desk.id] = desk
        while len(self._desks) > _MAX_DESKS or sum(kept.size for kept in self._desks.values()) > MAX_CHARACTERS:
            del self._desks[next(iter(self._desks))]

    def get(self, id: str) -> Desk | None:
        if id in self._desks:
            self.add(self._desks[id])
        return self._desks.get(id) or (self.first if self.first and self.first.id == id else None)
