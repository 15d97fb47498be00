"""Answers that are not one JSON document."""

from collections.abc import Iterable

from flask import Response

#: `X-Accel-Buffering` makes nginx pass each event on at once.
_STREAM_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


def no_content(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response


def event_stream(body: Iterable[bytes]) -> Response:
    return Response(
        body, headers=_STREAM_HEADERS, content_type="text/event-stream", direct_passthrough=True
    )
