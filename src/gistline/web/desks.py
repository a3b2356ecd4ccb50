"""The routes that open a set of documents, add files to it, and read it again from other columns."""

from typing import Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from gistline import reading
from gistline.web import store as limits
from gistline.web.inputs import Inputs, Upload
from gistline.web.replies import reply
from gistline.web.schemas import Strict
from gistline.web.store import Desk, Store

_MAX_FILES = 20_000


class ColumnChoice(Strict):
    origin: str
    role: Literal["text", "date", "rating", "date_order"]
    column: str
    """Its name, or "" for none. For `date_order`, it is "dmy" or "mdy"."""


def router(store: Store) -> APIRouter:
    """Each change makes a new desk and leaves the old one be, since another tab may be showing it."""
    routes = APIRouter(prefix="/desks")
    # PDFium must not run on two threads at once.
    reader = CapacityLimiter(1)

    async def opened(inputs: Inputs) -> Response:
        desk = await to_thread.run_sync(_desk, inputs, limiter=reader)
        store.add(desk)
        return reply(desk.description)

    @routes.post("")
    async def upload(request: Request) -> Response:
        return await opened(Inputs().adding(await _uploads(request)))

    @routes.post("/{id}")
    async def describe(id: str) -> Response:
        return reply(store.get(id).description)

    @routes.post("/{id}/files")
    async def add_files(id: str, request: Request) -> Response:
        uploads = await _uploads(request)
        return await opened(store.get(id).inputs.adding(uploads))

    @routes.post("/{id}/columns")
    async def choose_column(id: str, choice: ColumnChoice) -> Response:
        return await opened(store.get(id).inputs.choosing(choice.origin, choice.role, choice.column))

    return routes


async def _uploads(request: Request) -> list[Upload]:
    async with request.form(max_files=_MAX_FILES, max_fields=0) as form:
        files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
        # A browser sends a quotation mark in a file's name as %22.
        return await to_thread.run_sync(
            lambda: [((f.filename or "").replace("%22", '"'), f.file.read()) for f in files]
        )


def _desk(inputs: Inputs) -> Desk:
    documents = inputs.read(limits.MAX_CHARACTERS)
    desk = Desk(documents, inputs)
    if not documents and not desk.description["tables"]:
        # No choice of a column could help. This raises the error that names each file's fault.
        reading.gathered(desk.documents.skipped)
    return desk
