"""Decides which requests get in, so that no other site in the user's browser can use the app or read from it."""

import re
from contextlib import nullcontext

from anyio import Semaphore
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gistline.web.replies import refusal

MAX_UPLOAD = 200_000_000  # bytes in one request, which is held in memory
_LARGE = 1_000_000  # bytes from which a request waits its turn
_LARGE_AT_ONCE = 2  # so that uploads hold at most twice MAX_UPLOAD
_LOCAL = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Refuses foreign and oversized requests. Large ones wait their turn before they are read into memory."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = RequestBodyLimitMiddleware(app, MAX_UPLOAD)
        self._turns = Semaphore(_LARGE_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        size = int(headers.get("content-length", 0))
        if refused := _refusal(headers, size):
            return await refused(scope, receive, send_with_headers)
        async with self._turns if size > _LARGE or "transfer-encoding" in headers else nullcontext():
            return await self._app(scope, receive, send_with_headers)


def _refusal(headers: Headers, size: int) -> Response | None:
    host = headers.get("host", "")
    if not _LOCAL.fullmatch(host):
        return refusal(403, "Gistline answers only as 127.0.0.1 or localhost; use the address that it printed.")
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return refusal(403, "Gistline takes no requests from other sites; use the address that it printed.")
    if size > MAX_UPLOAD:
        return refusal(413, f"That is over {MAX_UPLOAD / 1e6:g} MB; send less, or start with: gistline serve PATH")
    return None
