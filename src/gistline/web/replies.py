"""JSON responses."""

from fastapi import Response

from gistline.rendering.records import dumps


def reply(value: object, status: int = 200) -> Response:
    """Encoded at once, so that a worker thread does it and not the loop that every request shares."""
    return Response(dumps(value), status, media_type="application/json")


def refusal(status: int, message: str) -> Response:
    return reply({"detail": message}, status)
