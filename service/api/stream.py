"""Server-Sent Events: one game's events, or all of one player's games."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from msgspec.json import encode

from service.api.rendering import Viewer, current_game_document, event_document, presence_document
from service.application.access import Caller
from service.application.games.outages import extended_limit
from service.application.services import Services
from service.application.streams.following import Follower, Pages
from service.application.streams.following_player import PlayerFollower
from service.application.streams.following_presence import PresenceFollower
from service.game import Refusal
from service.game.table import Table
from service.store import STORE_ERRORS

HEARTBEAT_SECONDS = 15

_OPENING = b"retry: 1000\n\n"
_HEARTBEAT = b": heartbeat\n\n"
#: `EventSource` drops a message that has no data.
_SYNCED = b"event: synced\ndata: {}\n\n"
#: How often a stream looks for a store that has failed it.
_RETRY_SECONDS = 1


class GameStream:
    """A WSGI body. The server calls `close` however the stream ends, even if it never began."""

    def __init__(self, rami: Services, follower: Follower, after: int, *, with_game: bool) -> None:
        self._rami, self._follower = rami, follower
        self._sent_version, self._with_game = after, with_game
        self._shown: tuple[str, int | None] | None = None

    def __iter__(self) -> Iterator[bytes]:
        follower = self._follower
        return messages(
            self._batch(self._rami.tables.pages(follower.table, self._sent_version)),
            lambda seconds: self._batch(follower.next_entries(seconds)),
            lambda: follower.is_over,
        )

    def close(self) -> None:
        self._follower.close()

    def _batch(self, pages: Pages) -> Iterator[bytes]:
        """The last page and the Game go together, so that a move costs one write."""
        rami, caller, table = self._rami, self._follower.caller, self._follower.table
        viewer, text = Viewer.of(caller, table), b""
        try:
            for page in pages:
                if text:
                    yield text
                text = b"".join(
                    [
                        b"id: %d\ndata: %b\n\n"
                        % (entry.version, encode(event_document(entry, table, viewer)))
                        for entry in page
                    ]
                )
            if self._with_game:
                # After an outage a deadline grows, with no new event.
                state = table.hash, extended_limit(table.game, rami.heartbeat.outage)
                if state != self._shown:
                    text, self._shown = text + _game_message(rami, caller, table), state
            if isinstance(self._follower, PresenceFollower) and (
                online := self._follower.changed_presence()
            ):
                text += b"event: presence\ndata: %b\n\n" % encode(presence_document(online))
        except STORE_ERRORS:
            raise Refusal("The follower is past what was sent, so this stream must end.") from None
        if text:
            yield text


class PlayerStream:
    def __init__(self, rami: Services, follower: PlayerFollower) -> None:
        self._rami, self._follower = rami, follower

    def __iter__(self) -> Iterator[bytes]:
        follower = self._follower
        return messages(
            chain(map(self._message, follower.current()), [_SYNCED]),
            lambda seconds: map(self._message, follower.next_changes(seconds)),
            lambda: follower.is_over,
        )

    def close(self) -> None:
        self._follower.close()

    def _message(self, table: Table) -> bytes:
        return _game_message(self._rami, self._follower.caller, table)


def messages(
    first: Iterator[bytes],
    wait_for_news: Callable[[float], Iterable[bytes]],
    is_over: Callable[[], bool],
) -> Iterator[bytes]:
    """A whole stream. On a refusal it just ends: the client reconnects, and is told the cause."""
    with suppress(Refusal, *STORE_ERRORS):
        yield _OPENING + next(first, b"")
        yield from first
        patience, last_sent = HEARTBEAT_SECONDS, time.monotonic()
        while not is_over():
            if (left := last_sent + HEARTBEAT_SECONDS - time.monotonic()) <= 0:
                yield _HEARTBEAT
                last_sent = time.monotonic()
                continue
            try:
                for message in wait_for_news(min(left, patience)):
                    yield message
                    last_sent = time.monotonic()
                patience = HEARTBEAT_SECONDS
            except STORE_ERRORS:
                patience = _RETRY_SECONDS


def _game_message(rami: Services, caller: Caller, table: Table) -> bytes:
    game = current_game_document(rami, table, Viewer.of(caller, table))
    return b"event: game\ndata: %b\n\n" % encode(game)
