"""Answers that hold many games, and are made while they are sent."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from service.application.errors import NoSuchGame
from service.application.games.exports import export_of
from service.application.services import Services
from service.audit.keyring import Keyring
from service.eventsourcing.errors import Refusal, UnreadableLog
from service.runtime.process_log import log
from service.store import STORE_ERRORS, describe

#: gevent runs nothing else during CPU work. So a process makes one piece of one answer at a time,
#: for about this long, and then rests while other requests are answered.
_WORK_SECONDS, _REST_SECONDS = 0.004, 0.001
_working = threading.Lock()


def in_pieces(parts: Iterable[bytes]) -> Iterator[bytes]:
    return _cut_off_on_failure(_in_turns(parts))


def export_if_held(
    rami: Services, portal_id: str, game_id: str, keyring: Keyring
) -> Iterable[bytes] | None:
    with suppress(NoSuchGame, UnreadableLog):
        # Not through the cache, where a month of old games would push out the live ones.
        table = rami.tables.load_at(game_id, None)
        # A failover can revive a game, whose seed is then a secret again.
        if table.game.result and table.header.portal_id == portal_id:
            export = export_of(rami, table, keyring)
            return [export] if isinstance(export, bytes) else export
    return None


def _in_turns(parts: Iterable[bytes]) -> Iterator[bytes]:
    """The lock is never held while a piece is sent, so a slow reader holds up no other."""
    parts = iter(parts)
    while True:
        with _working:
            piece, ends = [], time.monotonic() + _WORK_SECONDS
            for part in parts:
                piece.append(part)
                if time.monotonic() > ends:
                    break
            time.sleep(_REST_SECONDS)
        if not piece:
            return
        yield b"".join(piece)


def _cut_off_on_failure(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The answer's status has gone out, so only a broken connection can tell the client."""
    try:
        yield from pieces
    except (Refusal, *STORE_ERRORS) as error:
        cause = error if isinstance(error, Refusal) else describe(error)
        log.warning("A download was cut off: %s", cause)
        raise ConnectionAbortedError from None
