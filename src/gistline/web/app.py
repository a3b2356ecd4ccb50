"""Puts the app together, and turns every failure into one plain sentence."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from gistline.document import Document
from gistline.errors import GistlineError
from gistline.options import Encoder
from gistline.reading.file import Column
from gistline.reading.paths import is_address
from gistline.web import api, frame, workbench, workspaces
from gistline.web.guard import Guard
from gistline.web.inputs import Inputs
from gistline.web.replies import refusal
from gistline.web.rewording import for_the_screen
from gistline.web.store import Store, Workspace

_BRANCHES = ("str", "int", "float", "Text", "StatedIssue")
"""What pydantic calls the branches of a union in the path to a fault."""


def create_app(
    documents: Sequence[Document] = (), paths: Sequence[str] = (), column: Column = None, model: Encoder | None = None
) -> FastAPI:
    """The app, opening on some documents if any are given.

    With the `paths` and `column` that they were read with, it can read them again from other columns.
    """
    # A pipe can be read only once.
    lasting = paths and all(is_address(path) or Path(path).is_file() or Path(path).is_dir() for path in paths)
    inputs = Inputs(paths=paths, column=column) if lasting else None
    store = Store(Workspace(documents, inputs, model) if documents else None, model)
    app = FastAPI(
        title="Gistline",
        version=version("gistline"),
        summary="Summaries, briefings, answers, timelines and key phrases in the authors' own words.",
        # FastAPI's two documentation pages load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False},
        exception_handlers=dict.fromkeys((GistlineError, RequestValidationError, MemoryError, Exception), _explain),
    )
    app.include_router(api.router(model))
    for screen in (frame, workspaces, workbench):
        app.include_router(screen.router(store), include_in_schema=False)
    app.add_middleware(Guard)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, GistlineError):
        return refusal(422, str(error) if request.url.path.startswith("/api/") else for_the_screen(str(error)))
    if isinstance(error, RequestValidationError):
        return refusal(422, _first_fault(error))
    if isinstance(error, MemoryError):
        return refusal(503, "There is not enough memory; give fewer documents at once.")
    return refusal(500, "Gistline failed on this input; the terminal that runs it shows the details.")


def _first_fault(error: RequestValidationError) -> str:
    # Of a union's branches, the one that got furthest says most.
    fault = max(error.errors(), key=lambda fault: len(fault["loc"]))
    path = [str(step) for step in fault["loc"][1:] if "[" not in str(step) and step not in _BRANCHES]
    if fault["type"] == "json_invalid" or not path:
        return "The request is not a JSON object; send one, with the header Content-Type: application/json."
    return f"{'.'.join(path):.80}: {fault['msg']}; /openapi.json describes each field."
