"""The documents that the app has read, kept in memory within a limit."""

from collections import abc
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import HTTPException

from gistline.collection import Collection
from gistline.document import Document, Reading
from gistline.errors import InputError
from gistline.index.columns import Columns
from gistline.options import Encoder, TextOptions
from gistline.reading.sources import documents_of, skipped_of
from gistline.rendering.html.evidence import Evidence
from gistline.rendering.records import Record
from gistline.web import identity, updates
from gistline.web.contents import contents_of
from gistline.web.facets import facets_of
from gistline.web.inputs import Inputs
from gistline.web.rewording import reworded

MAX_CHARACTERS = 100_000_000  # of all uploads, whose analyses take many times that in memory
_MAX_BYTES = 400_000_000  # of the uploaded files, which are kept so that other columns can be read
_MAX_WORKSPACES = 8  # enough for a few tabs, and for Back
_PER_DOCUMENT = 100  # characters that an empty document counts for, so that blank rows are limited too

Kind = Literal["brief", "summarize", "ask", "timeline"]
"""The methods of `Collection` that the app's views call."""
_T = TypeVar("_T")


class Workspace:
    """One set of documents, with its latest analysis and result. The browser keeps the settings and the edits."""

    def __init__(
        self,
        documents: Sequence[Document],
        inputs: Inputs | None = None,
        model: Encoder | None = None,
        before: "Workspace | None" = None,
    ) -> None:
        """`before` is the workspace that it was made from, by adding files or choosing a column."""
        read = Reading(documents_of(documents), skipped_of(documents))
        self.inputs = inputs or Inputs(given=read)
        self.documents = Reading(read, map(reworded, read.skipped))
        self.columns = Columns(self.documents)
        uploaded = {path for path, _ in self.inputs.uploads}
        self.characters = sum(_characters(document) for document in read if document.origin in uploaded)
        """About the characters that its uploads keep in memory."""
        self.bytes = sum(len(data) for _, data in self.inputs.uploads)
        self.added: Sequence[int] = self._added_to(before) if before else ()
        """The places of the documents that came with the files that were added last."""
        key = identity.edits_key(read)
        self.id = identity.workspace_id(key, read, self.inputs, self.added)
        self.description: Record = (
            contents_of(self.documents, self.inputs, self.columns)
            | facets_of(self.columns)
            | {"id": self.id, "key": key, "earlierKeys": identity.earlier_keys(read), "count": len(read)}
            | {"sample": self.inputs.is_sample, "updates": updates.offered(self.columns, self.added)}
        )
        """What the browser is told of it."""
        self._model = model
        self._turn = CapacityLimiter(1)
        self._analyses: dict[bool, tuple[object, Collection]] = {}
        """The latest of all the documents, and by True that of the recent ones."""
        self._result: tuple[object, Evidence] | None = None

    async def work(self, kind: Kind, options: dict[str, Any], use: Callable[[Evidence], _T]) -> _T:
        """Use the result for some options, on a thread, after this workspace's earlier jobs."""
        return await to_thread.run_sync(lambda: use(self._evidence(kind, options)), limiter=self._turn)

    async def work_on_all(self, options: dict[str, Any], use: Callable[[Collection], _T]) -> _T:
        """As `work`, but with all the documents, whichever of them the options choose."""
        analysis = {name: options.get(name) for name in TextOptions.__annotations__}
        return await to_thread.run_sync(
            lambda: use(self._collection(self.documents, None, analysis)), limiter=self._turn
        )

    def _evidence(self, kind: Kind, options: dict[str, Any]) -> Evidence:
        if self._result is None or self._result[0] != (kind, options):
            choices = dict(options)
            known = choices.pop("known", None)
            split = updates.split(self.columns, self.added, known) if known else None
            analysis = {name: choices.pop(name, None) for name in TextOptions.__annotations__}
            collection = self._collection(split.recent if split else self.documents, known, analysis)
            if split:
                result = getattr(collection, kind)(**choices, known=split.known)
                # A report on feedback says itself which periods it compares.
                if getattr(result, "kind", None) != "feedback":
                    result = replace(result, scope=split.scope(result.scope))
            else:
                result = getattr(collection, kind)(**choices)
            self._result = (kind, options), Evidence(result, collection, with_ids=True)
        return self._result[1]

    def _collection(self, documents: Sequence[Document], known: str | None, options: dict[str, Any]) -> Collection:
        is_split = bool(known)
        if is_split not in self._analyses or self._analyses[is_split][0] != (known, options):
            self._result = None
            source = Reading(documents, self.documents.skipped)
            self._analyses[is_split] = (known, options), Collection(source, model=self._model, **options)
        return self._analyses[is_split][1]

    def _added_to(self, before: "Workspace") -> Sequence[int]:
        if self.inputs.uploads != before.inputs.uploads:
            # A file that cannot be read adds nothing.
            return identity.added(before.documents, self.documents) or before.added
        # Another column leaves each row in its place, unless it makes a table readable.
        if len(before.documents) == len(self.documents):
            return before.added
        return [place for place, document in enumerate(self.documents) if document.origin in self.inputs.latest]


def _characters(document: Document) -> int:
    return _PER_DOCUMENT + max(len(document.text), sum(map(len, document.columns.values())))


class Store:
    """The workspaces by id. Those unused for longest make way, but the one that the app started with always stays."""

    def __init__(self, first: Workspace | None, model: Encoder | None) -> None:
        self.first, self.model = first, model
        self._workspaces: dict[str, Workspace] = {}

    def add(self, workspace: Workspace) -> None:
        if not _fit([workspace]):
            raise InputError(
                f"That is over {MAX_CHARACTERS:,} characters or {_MAX_BYTES / 1e6:g} MB of files; "
                "send less, or start with: gistline serve PATH"
            )
        self._workspaces.pop(workspace.id, None)
        self._workspaces[workspace.id] = workspace
        while not _fit(self._workspaces.values()):
            del self._workspaces[next(iter(self._workspaces))]

    def get(self, id: str) -> Workspace:
        if id in self._workspaces:
            self.add(self._workspaces[id])
            return self._workspaces[id]
        if self.first and id == self.first.id:
            return self.first
        raise HTTPException(404, "These documents are no longer in memory; add them again, and your edits return.")


def _fit(workspaces: abc.Collection[Workspace]) -> bool:
    return (
        len(workspaces) <= _MAX_WORKSPACES
        and sum(workspace.characters for workspace in workspaces) <= MAX_CHARACTERS
        and sum(workspace.bytes for workspace in workspaces) <= _MAX_BYTES
    )
