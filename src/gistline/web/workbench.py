"""The routes that give the app its results. Each request carries all its settings, so tabs never disturb each other."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Query, Response

from gistline.grouping import plans
from gistline.rendering import wording
from gistline.rendering.html.evidence import Evidence
from gistline.rendering.html.view import View, fill
from gistline.rendering.records import Record
from gistline.results import Briefing, Issue
from gistline.web import editing, exports, merging
from gistline.web.replies import reply
from gistline.web.schemas import Choices, Question, Strict, TimelineChoices, stated
from gistline.web.store import Store

_AT_ONCE = 50  # entries of a list, or documents of the merged view: a few screens of them

Start = Annotated[int, Query(ge=0, le=10**9)]


class _Display(Strict):
    form: Literal["point", "passage"] = "point"
    with_sources: bool = False
    """This and the next two are for an export."""
    title: str = ""
    table: str | None = None


class _Choices(Choices):
    known: str | None = None
    """Not a text, but one of the workspace's ways to split its documents into the known and the recent."""

    seek: bool = False
    """Whether what is new in the recent rows of feedback may join the issues."""

    def options(self) -> dict[str, Any]:
        options = super().options() | ({"known": self.known} if self.known else {})
        if not options.pop("seek") and self.issues:
            options["issues"] = plans.Closed(options["issues"])
        return options


class _Gist(_Display):
    kind: Literal["brief", "summarize"]
    options: _Choices = _Choices()


class _Merge(Strict):
    options: _Choices
    ids: list[str]


class _Answer(_Display):
    kind: Literal["ask"]
    options: Question


class _Story(Strict):
    label: str
    headline: str | None
    documents: list[str]


class _TimelineChoices(TimelineChoices):
    followed: _Story | None = None
    """A story of the briefing, as the user has edited it."""

    def options(self) -> dict[str, Any]:
        options = super().options()
        if story := options.pop("followed", None):
            options["story"] = Issue(story.label, (), (), tuple(story.documents), 0, headline=story.headline)
        return options


class _Days(_Display):
    kind: Literal["timeline"]
    options: _TimelineChoices = _TimelineChoices()


Settings = Annotated[_Gist | _Answer | _Days, Body(discriminator="kind")]


def router(store: Store) -> APIRouter:
    routes = APIRouter(prefix="/workspaces/{id}")

    async def answer(id: str, settings: Settings, use: Callable[[Evidence], Response]) -> Response:
        return await store.get(id).work(settings.kind, settings.options.options(), use)

    @routes.post("/view")
    async def view(id: str, settings: Settings) -> Response:
        return await answer(id, settings, lambda evidence: reply(_view(evidence, settings.form)))

    @routes.post("/lists/{key}")
    async def listing(id: str, settings: Settings, key: str, start: Start = 0, count: Start = 0) -> Response:
        return await answer(id, settings, lambda evidence: reply(_listing(evidence, key, start, max(count, _AT_ONCE))))

    @routes.post("/documents")
    async def documents(id: str, settings: Settings, start: Start = 0, one: bool = False) -> Response:
        return await answer(id, settings, lambda evidence: reply(_documents(evidence, start, 1 if one else _AT_ONCE)))

    @routes.post("/lessons")
    async def lessons(id: str, settings: _Gist) -> Response:
        options = settings.options.options()
        lesson = await store.get(id).work_on_all(options, lambda rows: rows.teach(options.get("issues", ())))
        return reply(editing.offer(lesson))

    @routes.post("/merged-findings")
    async def merged_findings(id: str, merge: _Merge) -> Response:
        options = merge.options.options()
        work = partial(merging.merged, issues=options.get("issues", ()), ids=merge.ids)
        return reply(list(map(stated, await store.get(id).work_on_all(options, work))))

    @routes.post("/export/{format}")
    async def export(id: str, settings: Settings, format: str) -> Response:
        return await answer(id, settings, lambda evidence: _download(evidence, format, settings))

    return routes


def _view(evidence: Evidence, form: str) -> Record:
    result = evidence.result
    view = View(result, with_ids=True)
    outcomes = editing.outcomes(result) if isinstance(result, Briefing) else []
    kind = result.kind if isinstance(result, Briefing) else None
    body = fill("result.html", view=view, form=form)
    return {"html": body, "issues": outcomes, "found": kind, "nouns": wording.issue_nouns(result)}


def _listing(evidence: Evidence, key: str, start: int, count: int) -> Record:
    listing, result = evidence.listing(key, start, count), evidence.result
    if isinstance(result, Briefing) and len(result.sources) > 1:
        documents = [result.sources[entry["document"]] for entry in listing["entries"]]
        for entry, movable in zip(listing["entries"], editing.movable(result, documents), strict=True):
            entry |= movable
    return listing


def _documents(evidence: Evidence, start: int, count: int) -> Record:
    sources = evidence.result.sources
    found = evidence.documents(range(len(sources))[start : start + count])
    return {"total": len(sources), "documents": list(found.values())}


def _download(evidence: Evidence, format: str, settings: Settings) -> Response:
    content = exports.file_of(
        evidence, format, settings.form, with_sources=settings.with_sources, title=settings.title, table=settings.table
    )
    return Response(content, media_type="application/octet-stream")
