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
CHANGED = "changed"


def presence_of(player_id: str) -> str:
    """The subject whose notices say that a player may have come or gone."""
    return f"{player_id}:presence"


class Presence:
    def __init__(self, redis: Redis, clock: Clock, notices: Notices) -> None:
        self._redis, self._clock, self._notices = redis, clock, notices
        self._lock = threading.Lock()
        self._online_until: dict[str, Millis] = {}
        self._key: str | None = None
        # As of the last heartbeat, so that the next writes only what has changed.
        self._shared_at: Millis = 0
        self._shared: dict[str, Millis] = {}
        self._streaming: set[str] = set()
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
                pipe.zmscore(keys.online(process_id.decode()), others)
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
        now, key = self._clock.now(), keys.online(process_id)
        with self._lock:
            # A stream begins with a request, and watches its player's id for as long as it lasts.
            streaming = self._notices.watched_among(self._online_until.keys())
            for id in self._streaming - streaming:
                self._online_until[id] = max(self._until(id), now + AFTER_A_STREAM)
            others = {id: self._online_until[id] for id in self._online_until.keys() - streaming}
            for id in [id for id, until in others.items() if until <= now]:
                del others[id], self._online_until[id]
        is_renewal = now // _RENEWAL != self._shared_at // _RENEWAL
        renewed = streaming if is_renewal else streaming - self._streaming
        changed = dict(others.items() - self._shared.items())
        changed |= dict.fromkeys(renewed, now + AFTER_A_REQUEST)
        came_or_went = (streaming ^ self._streaming) ^ (others.keys() ^ self._shared.keys())

        self._key, pipe = key, pipeline(self._redis).hkeys(keys.BEATS)
        if changed:
            pipe.zadd(key, changed)
        pipe.zremrangebyscore(key, 0, now).pexpire(key, AFTER_A_REQUEST)
        processes = set(pipe.execute()[0])
        self._notices.announce(map(presence_of, came_or_went), CHANGED)
        if processes != self._processes:
            self._notices.tell_here(ANYBODYS_PRESENCE, CHANGED)
        self._shared_at, self._shared = now, others
        self._streaming, self._processes = streaming, processes

    def _until(self, player_id: str) -> Millis:
        return self._online_until.get(player_id, 0)
