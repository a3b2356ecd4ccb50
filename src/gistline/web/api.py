"""The JSON API. It keeps nothing between requests, and answers with the JSON that the commands write."""

from collections.abc import Callable
from functools import partial
from typing import Any

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Response

import gistline
from gistline.grouping.issues_file import topic_of
from gistline.options import Encoder
from gistline.reading.sources import documents_of
from gistline.rendering.listings import Phrases, Result
from gistline.rendering.records import record
from gistline.web import schemas
from gistline.web.replies import reply

_JOBS_AT_ONCE = 4
"""More than the large requests that the guard lets in, so that a small one always finds a thread."""


def router(model: Encoder | None) -> APIRouter:
    """The model is the one that the server was started with. No request can name another."""
    refusals: dict[int | str, dict[str, Any]] = {
        403: {"model": schemas.Refusal, "description": "The Host or Origin header is foreign."},
        413: {"model": schemas.Refusal, "description": "The request is too large."},
        422: {"model": schemas.Refusal, "description": "The source or an option cannot be used."},
    }
    routes = APIRouter(prefix="/api", responses=refusals, generate_unique_id_function=lambda route: route.name)
    threads = CapacityLimiter(_JOBS_AT_ONCE)
    shared: dict[str, Any] = {} if model is None else {"model": model}

    async def answer(work: Callable[[], Result]) -> Response:
        return await to_thread.run_sync(lambda: reply(record(work())), limiter=threads)

    @routes.post("/summarize", response_model=schemas.Summary)
    async def summarize(job: schemas.Job) -> Response:
        """One summary of a text or a list of texts. Offsets count Unicode code points."""
        return await answer(lambda: gistline.summarize(job.documents(), **job.options(), **shared))

    @routes.post("/brief", response_model=schemas.Briefing)
    async def brief(job: schemas.Job) -> Response:
        """The stories or themes in a collection, ranked and quoted. Offsets count Unicode code points."""
        return await answer(lambda: gistline.brief(job.documents(), **job.options(), **shared))

    @routes.post("/issues", response_model=schemas.Codebook)
    async def issues(job: schemas.Job) -> Response:
        """What `--save-issues` saves of a briefing: all that decides which documents each issue has."""
        work = partial(gistline.brief, job.documents(), **job.options(), **shared)
        briefing = await to_thread.run_sync(work, limiter=threads)
        return reply({"issues": [schemas.stated(topic_of(issue)) for issue in briefing.issues]})

    @routes.post("/ask", response_model=schemas.Summary)
    async def ask(job: schemas.AskJob) -> Response:
        """The passages that answer a question, best first. If none does, there are no sentences and a reason."""
        return await answer(lambda: gistline.ask(job.documents(), **job.options(), **shared))

    @routes.post("/timeline", response_model=schemas.Timeline)
    async def timeline(job: schemas.TimelineJob) -> Response:
        """The days that mattered in a story, in order. `since` and `until` bound the days that are told."""
        return await answer(lambda: gistline.timeline(job.documents(), **job.options(), **shared))

    @routes.post("/keyphrases", response_model=schemas.Keyphrases)
    async def keyphrases(job: schemas.KeyphraseJob) -> Response:
        """The key phrases of a text or a list of texts, best first."""

        def work() -> Phrases:
            documents = documents_of(job.documents())
            return Phrases(gistline.keyphrases(documents, **job.options()), documents)

        return await answer(work)

    return routes
