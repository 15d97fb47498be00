"""Who is online: whoever has a stream or long poll open, or made a request in the last 30 s.

Each API process keeps its own players in memory, so that a request costs no round trip, and
copies the changes to a key of its own with each heartbeat. Readers ask only the keys of the
processes whose hearts still beat, so a process that dies takes its players with it.
"""

import threading
from collections.abc import Collection
from typing import Any

from redis import Redis

from service.store import keys
from service.store.client.connection import pipeline
from service.store.logs.notices import Notices
from service.store.operations.clock import Clock
from service.times import SECOND, Millis

AFTER_A_REQUEST: Millis = 30 * SECOND
#: Long enough for a client to reconnect a stream, or to send its next long poll.
AFTER_A_STREAM: Millis = 3 * SECOND
#: Those with a stream are written again this often, which also mends a write that Redis has lost.
_RENEWAL: Millis = 10 * SECOND

#: Told when a process has gone, since nobody is left to say who was online through it.
ANYBODYS_PRESENCE = "presence"


def presence_of(player_id: str) -> str:
    """The subject whose notices say that a player may have come or gone."""
    return f"{player_id}:presence"


def _key_of(process_id: str) -> str:
    return f"{keys.BEATS}:{process_id}"


class Presence:
    def __init__(self, redis: Redis, clock: Clock, notices: Notices) -> None:
        self._redis, self._clock, self._notices = redis, clock, notices
        self._lock = threading.Lock()
        self._online_until: dict[str, Millis] = {}
        #: This process's key, what it last wrote there, and the processes that it last saw.
        self._key: str | None = None
        self._shared: dict[str, Millis] = {}
        self._processes: set[bytes] = set()

    def note_request(self, player_id: str) -> None:
        with self._lock:
            self._online_until[player_id] = self._clock.estimate() + AFTER_A_REQUEST

    def online(self, player_ids: Collection[str]) -> set[str]:
        now = self._clock.now()
        found = {id for id in player_ids if self._until(id) > now or self._notices.watching(id)}
        if others := [id for id in player_ids if id not in found]:
            processes: Any = self._redis.hkeys(keys.BEATS)
            pipe = pipeline(self._redis)
            for process_id in processes:
                pipe.zmscore(_key_of(process_id.decode()), others)
            for times in pipe.execute() if processes else ():
                found.update(id for id, at in zip(others, times, strict=True) if at and at > now)
        return found

    def share_at_once(self, *player_ids: str) -> None:
        """For players who take seats: another process may deal before the next heartbeat."""
        if self._key and (times := {id: at for id in player_ids if (at := self._until(id))}):
            pipe = pipeline(self._redis).zadd(self._key, times, gt=True)
            pipe.pexpire(self._key, AFTER_A_REQUEST).execute()

    def share(self, process_id: str) -> None:
        """Write what has changed since the last call, and tell those who watch."""
        now, key = self._clock.now(), _key_of(process_id)
        with self._lock:
            # A stream begins with a request, and watches its player's id for as long as it lasts.
            streaming = [*filter(self._notices.watching, self._online_until)]
            for id in streaming:
                self._online_until[id] = max(self._online_until[id], now + AFTER_A_STREAM)
            self._online_until = {id: at for id, at in self._online_until.items() if at > now}
            lease = now - now % _RENEWAL + AFTER_A_REQUEST
            current = self._online_until | dict.fromkeys(streaming, lease)
        self._key, pipe = key, pipeline(self._redis).hkeys(keys.BEATS)
        if changed := {id: at for id, at in current.items() if self._shared.get(id) != at}:
            pipe.zadd(key, changed)
        if gone := self._shared.keys() - current.keys():
            pipe.zrem(key, *gone)
        processes = set(pipe.pexpire(key, AFTER_A_REQUEST).execute()[0])
        self._notices.announce(map(presence_of, current.keys() ^ self._shared.keys()), "changed")
        if processes != self._processes:
            self._notices.tell_here(ANYBODYS_PRESENCE, "changed")
        self._shared, self._processes = current, processes

    def _until(self, player_id: str) -> Millis:
        return self._online_until.get(player_id, 0)
