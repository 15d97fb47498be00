"""Which table each invite code leads to, within a portal."""

from collections.abc import Callable
from typing import Any

from redis import Redis

from service.game.clock import LONGEST_WAIT
from service.store import keys
from service.store.lobby.reservations import Reservations
from service.times import SECOND, Millis

#: A code outlives the wait, so that a late friend hears that the table is full.
LIFETIME: Millis = 2 * LONGEST_WAIT
#: A code this young may be waiting for its log to begin.
_BEING_MADE: Millis = 60 * SECOND


class InviteCodes:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._reservations = redis, Reservations(redis)

    def hold(self, portal_id: str, code: str, game_id: str, age: Millis = 0) -> bool:
        """False if another table has the code."""
        name = f"{portal_id} {code}"
        return self._reservations.reserve("invite", name, game_id, LIFETIME - age) == game_id

    def release(self, portal_id: str, code: str, game_id: str) -> None:
        self._reservations.release("invite", f"{portal_id} {code}", game_id)

    def find(self, portal_id: str, code: str) -> str | None:
        return self._reservations.find("invite", f"{portal_id} {code}")

    def sweep(self, code_of: Callable[[str], tuple[str, str] | None]) -> None:
        """Remove every code but a game's own. `code_of` gives its portal and its code."""
        for key in self._redis.scan_iter(match=keys.ALL_INVITES, count=1000):
            game_id: Any = self._redis.get(key) if self._redis.type(key) == b"string" else None
            own = code_of(game_id.decode(errors="replace")) if game_id else None
            age = LIFETIME - self._redis.pttl(key)
            if not own and 0 <= age < _BEING_MADE:
                continue
            if not own or key != keys.reservation("invite", " ".join(own)).encode():
                self._redis.delete(key)
