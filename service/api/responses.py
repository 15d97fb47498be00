"""Answers that are not one JSON document, made at once."""

from collections.abc import Iterable, Iterator

import msgspec
from flask import Response
from more_itertools import chunked, spy

from service.api.fast.response import JsonResponse

#: `X-Accel-Buffering` makes nginx pass each event on at once.
_STREAM_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
_ITEMS_AT_A_TIME = 200


def no_content(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response


def event_stream(body: Iterable[bytes]) -> Response:
    return Response(
        body, headers=_STREAM_HEADERS, content_type="text/event-stream", direct_passthrough=True
    )


def whole_list(items: Iterable[object]) -> Response:
    """A list with no next page. A long one is sent as it is made, so that it takes no memory."""
    first, items = spy(items, _ITEMS_AT_A_TIME)
    if len(first) < _ITEMS_AT_A_TIME:
        return JsonResponse({"items": first, "next_cursor": None}, 200)

    def pieces() -> Iterator[bytes]:
        for number, some in enumerate(chunked(items, _ITEMS_AT_A_TIME)):
            yield (b"," if number else b'{"items":[') + msgspec.json.encode(some)[1:-1]
        yield b'],"next_cursor":null}'

    return Response(pieces(), headers={"Cache-Control": "no-store"}, mimetype="application/json")
