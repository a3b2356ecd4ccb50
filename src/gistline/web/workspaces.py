"""The routes that open a set of documents, add files to it, and read it again from other columns."""

from typing import Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from gistline.errors import ReadError
from gistline.support.progress import Progress
from gistline.web import identity, samples
from gistline.web import store as limits
from gistline.web.facets import values_of
from gistline.web.inputs import Choice, Inputs, Upload
from gistline.web.replies import reply
from gistline.web.schemas import Strict
from gistline.web.store import Store, Workspace

_MAX_FILES = 20_000  # in one request, each of which is spooled before it is read
_MAX_MOVED = 100_000  # ids of moved documents in one request, far more than a person moves
_FAULTS_SHOWN = 3  # unreadable files that one message names


class ColumnChoice(Strict):
    origin: str
    role: Literal["text", "date", "rating", "date_order", "best_rating"]
    column: Choice
    """Or "" for none. For `date_order`, it is "dmy" or "mdy", and for `best_rating` "high", "low" or ""."""


class ValueSearch(Strict):
    column: str
    containing: str = ""


def router(store: Store) -> APIRouter:
    """Each change makes a new workspace and leaves the old one be, since another tab may be showing it."""
    routes = APIRouter(prefix="/workspaces")
    # PDFium must not run on two threads at once.
    reader, progress = CapacityLimiter(1), Progress("Reading")

    async def opened(inputs: Inputs, before: Workspace | None = None) -> Workspace:
        workspace = await to_thread.run_sync(_read, inputs, before, store, progress, limiter=reader)
        store.add(workspace)
        return workspace

    @routes.post("")
    async def upload(request: Request) -> Response:
        uploads, _ = await _form(request)
        return reply((await opened(Inputs().adding(uploads))).description)

    @routes.get("/progress")
    async def files_read() -> Response:
        return reply({"done": progress.done, "total": progress.total})

    @routes.post("/samples/{sample}")
    async def open_sample(sample: samples.Sample) -> Response:
        return reply((await opened(Inputs(is_sample=True).adding(samples.files_of(sample)))).description)

    @routes.post("/{id}")
    async def describe(id: str) -> Response:
        return reply(store.get(id).description)

    @routes.post("/{id}/files")
    async def add_files(id: str, request: Request) -> Response:
        """The answer also says what the documents that the user has moved are now called."""
        uploads, moved = await _form(request)
        before = store.get(id)
        after = await opened(before.inputs.adding(uploads), before)
        renamed = await to_thread.run_sync(identity.renamed, moved, before.documents, after.documents)
        return reply(after.description | {"renamed": list(renamed.items())})

    @routes.post("/{id}/columns")
    async def choose_columns(id: str, choices: list[ColumnChoice]) -> Response:
        before = store.get(id)
        inputs = before.inputs
        for choice in choices:
            inputs = inputs.choosing(choice.origin, choice.role, choice.column)
        return reply((await opened(inputs, before)).description)

    @routes.post("/{id}/values")
    async def values(id: str, search: ValueSearch) -> Response:
        return reply(await to_thread.run_sync(values_of, store.get(id).columns, search.column, search.containing))

    return routes


async def _form(request: Request) -> tuple[list[Upload], list[str]]:
    """The files, and the ids of the moved documents."""
    async with request.form(max_files=_MAX_FILES, max_fields=_MAX_MOVED) as form:
        files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
        # A browser sends a quotation mark in a file's name as %22.
        uploads = await to_thread.run_sync(
            lambda: [((f.filename or "").replace("%22", '"'), f.file.read()) for f in files]
        )
        return uploads, [id for id in form.getlist("moved") if isinstance(id, str)]


def _read(inputs: Inputs, before: Workspace | None, store: Store, progress: Progress) -> Workspace:
    try:
        documents = inputs.read(limits.MAX_CHARACTERS, progress.update)
        workspace = Workspace(documents, inputs, store.model, before)
    finally:
        progress.stage("Reading")
    if not documents and not workspace.description["tables"]:
        # No choice of a column could help.
        skipped = workspace.description["skipped"]
        faults = " ".join(f"Cannot read {skip['origin']}: {skip['reason']}." for skip in skipped[:_FAULTS_SHOWN])
        more = len(skipped) - _FAULTS_SHOWN
        raise ReadError(faults + (f" Nor could {more:,} more be read." if more > 0 else ""))
    return workspace
