"""A game as Server-Sent Events."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from service.api.rendering import Viewer, current_game_document, event_document
from service.api.services import Services
from service.audit.chain import Entry
from service.following import Follower
from service.game import Refusal
from service.store import STORE_ERRORS

HEARTBEAT_SECONDS = 15

_OPENING = b"retry: 1000\n\n"
_HEARTBEAT = b": heartbeat\n\n"
#: How often a stream looks for a store that has failed it.
_RETRY_SECONDS = 1


class Stream:
    """A WSGI body. The server calls `close` however the stream ends, even if it never began."""

    def __init__(self, rami: Services, follower: Follower, after: int, *, with_game: bool) -> None:
        self._rami, self._follower = rami, follower
        self._after, self._with_game = after, with_game

    def __iter__(self) -> Iterator[bytes]:
        # On any error the stream just ends: the client reconnects, and is then told the cause.
        with suppress(Refusal, *STORE_ERRORS):
            follower = self._follower
            yield _OPENING + self._batch(self._rami.tables.entries(follower.table, self._after))
            while not follower.is_over:
                yield self._next_message()

    def close(self) -> None:
        self._follower.close()

    def _next_message(self) -> bytes:
        until, patience = time.monotonic() + HEARTBEAT_SECONDS, float(HEARTBEAT_SECONDS)
        while not self._follower.is_over and (left := until - time.monotonic()) > 0:
            try:
                entries = self._follower.wait(min(left, patience))
            except STORE_ERRORS:
                patience = _RETRY_SECONDS
                continue
            if entries:
                return self._batch(entries)
        return _HEARTBEAT

    def _batch(self, entries: Sequence[Entry]) -> bytes:
        table = self._follower.table
        viewer, encode = Viewer.of(self._follower.caller, table), msgspec.json.encode
        messages = [
            b"id: %d\ndata: %b\n\n" % (entry.version, encode(event_document(entry, table, viewer)))
            for entry in entries
        ]
        if self._with_game:
            game = current_game_document(self._rami.store, table, viewer)
            messages.append(b"event: game\ndata: %b\n\n" % encode(game))
        return b"".join(messages)
