"""Which tournament each code leads to, within a portal."""

from redis import Redis

from service.store.lobby.reservations import Reservations
from service.times import Millis
from service.tournament.clock import LONGEST_WAIT

#: A code outlives the wait, so that it still lets latecomers in.
LIFETIME: Millis = 2 * LONGEST_WAIT


class TournamentCodes:
    def __init__(self, redis: Redis) -> None:
        self._reservations = Reservations(redis)

    def hold(self, portal_id: str, code: str, tournament_id: str, age: Millis = 0) -> bool:
        """False if another tournament has the code."""
        name, left = f"{portal_id} {code}", LIFETIME - age
        holder = self._reservations.reserve("tournament-code", name, tournament_id, left)
        return holder == tournament_id

    def find(self, portal_id: str, code: str) -> str | None:
        return self._reservations.find("tournament-code", f"{portal_id} {code}")
