"""The routes behind the app's page. Each request carries all of its settings, so two tabs never disturb each other."""

import warnings
from collections.abc import Callable
from typing import Annotated, Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, HTTPException, Query, Request, Response, UploadFile
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader
from starlette import datastructures

from gistline import briefing, issues_file, methods, reading, rendering
from gistline.options import POSITIONS
from gistline.rendering import html
from gistline.rendering.html.evidence import Evidence
from gistline.rendering.html.view import View, fill
from gistline.rendering.records import Record
from gistline.results import Briefing
from gistline.web.replies import reply
from gistline.web.schemas import Choices, Strict
from gistline.web.store import MAX_CHARACTERS, Desk, Kind, Store

_MAX_FILES = 20_000
_AT_ONCE = 50
"""Entries of a list, or documents of the merged view."""

Start = Annotated[int, Query(ge=0, le=10**9)]
Export = Literal["html", "markdown", "json", "csv", "issues"]


class Settings(Strict):
    kind: Kind = "brief"
    form: Literal["point", "passage"] = "point"
    options: Choices = Choices()


def router(store: Store) -> APIRouter:
    routes = APIRouter()
    routes.include_router(_intake(store))
    routes.include_router(_results(store), prefix="/desks/{id}")
    return routes


def _intake(store: Store) -> APIRouter:
    routes = APIRouter()
    # The result itself names the files that were skipped.
    warnings.simplefilter("ignore", reading.SkippedWarning)
    # PDFium must not run on two threads at once.
    reader = CapacityLimiter(1)
    template = Environment(loader=PackageLoader(__package__), autoescape=True).get_template("app.html")
    page = template.render(
        styles=html.STYLES,
        scripts=html.SCRIPTS,
        positions=POSITIONS,
        setup={
            "desk": store.first and store.first.id,
            "methods": {"brief": briefing.METHODS, "summarize": methods.METHODS},
        },
    )

    @routes.get("/")
    async def home() -> Response:
        return HTMLResponse(page)

    @routes.post("/desks")
    async def upload(request: Request, column: str | None = None) -> Response:
        async with request.form(max_files=_MAX_FILES, max_fields=0) as form:
            files = [file for file in form.getlist("files") if not isinstance(file, str)]
            desk = await to_thread.run_sync(_desk, files, column or None, limiter=reader)
        store.add(desk)
        return reply({"id": desk.id, "kind": "brief" if len(desk.documents) > 1 else "summarize"})

    @routes.post("/issues")
    def load_issues(file: UploadFile) -> Response:
        return reply([topic._asdict() for topic in issues_file.parse(reading.decode(file.file.read()))])

    return routes


def _desk(files: list[datastructures.UploadFile], column: str | None) -> Desk:
    uploads = [(file.filename or "", file.file.read()) for file in files]
    return Desk(reading.read_uploads(uploads, column, MAX_CHARACTERS))


def _results(store: Store) -> APIRouter:
    routes = APIRouter()

    async def answer(id: str, settings: Settings, use: Callable[[Evidence], Response]) -> Response:
        desk = store.get(id)
        if desk is None:
            raise HTTPException(404, "These documents are no longer in memory; add them again, and your edits return.")
        return await desk.work(settings.kind, settings.options.options(), use)

    @routes.post("/view")
    async def view(id: str, settings: Settings) -> Response:
        return await answer(id, settings, lambda evidence: reply(_view(evidence, settings.form)))

    @routes.post("/lists/{key}")
    async def listing(id: str, settings: Settings, key: str, start: Start = 0) -> Response:
        return await answer(id, settings, lambda evidence: reply(evidence.listing(key, start, _AT_ONCE)))

    @routes.post("/documents")
    async def documents(id: str, settings: Settings, start: Start = 0, one: bool = False) -> Response:
        return await answer(id, settings, lambda evidence: reply(_documents(evidence, start, 1 if one else _AT_ONCE)))

    @routes.post("/export/{format}")
    async def export(id: str, settings: Settings, format: Export) -> Response:
        return await answer(id, settings, lambda evidence: _download(evidence, format, settings.form))

    return routes


def _view(evidence: Evidence, form: str) -> Record:
    result = evidence.result
    issues = result.issues if isinstance(result, Briefing) else ()
    return {
        "html": fill("result.html", view=View(result), form=form),
        "issues": [{"label": issue.label, "terms": issue.terms} for issue in issues],
    }


def _documents(evidence: Evidence, start: int, count: int) -> Record:
    sources = evidence.result.sources
    found = evidence.documents([document.id for document in sources[start : start + count]])
    return {"total": len(sources), "documents": list(found.values())}


def _download(evidence: Evidence, format: Export, form: str) -> Response:
    result = evidence.result
    if format == "issues":
        text = issues_file.dump(result.issues if isinstance(result, Briefing) else ())
    else:
        text = html.page_of(evidence, form) if format == "html" else rendering.render(result, format, form)
    # Excel reads a CSV file as UTF-8 only after a byte order mark.
    content = text.encode("utf-8-sig" if format == "csv" else "utf-8", "replace")
    return Response(content, media_type="application/octet-stream")
