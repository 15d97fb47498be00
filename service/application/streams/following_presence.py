"""Following a game, and with it who is online at its table."""

from service.application.access import Caller
from service.application.games.attendance import seats_online
from service.application.services import Services
from service.application.streams.following import Follower
from service.store.logs.notices import LOOK_AGAIN
from service.store.people.presence import ANYBODYS_PRESENCE, CHANGED, presence_of


class PresenceFollower(Follower):
    def __init__(self, rami: Services, caller: Caller, game_id: str, after: int) -> None:
        super().__init__(rami, caller, game_id, after)
        rami.store.notices.add_subject(self.watcher, ANYBODYS_PRESENCE)
        #: Who sat where when presence was last read. `None` once it has to be read again.
        self._read_for: list[object] | None = None
        self._given: list[bool] | None = None

    def wait(self, seconds: float) -> list[tuple[str, str]]:
        """Keeps the notices of presence to itself, since they are no news of the log."""
        notices = super().wait(seconds)
        if any(notice in (CHANGED, LOOK_AGAIN) for _, notice in notices):
            self._read_for = None
        if not (others := [each for each in notices if each[1] != CHANGED]):
            self.caught_up()
        return others

    def changed_presence(self) -> list[bool] | None:
        """For each seat, whether it is online. `None` if that is as it was last given."""
        game = self.table.game
        seating: list[object] = [seat.player_id or seat.kind for seat in game.seats]
        if game.result or seating == self._read_for:
            return None
        for player_id in self.table.player_ids:  # Watch first, so that no change falls in between.
            self._rami.store.notices.add_subject(self.watcher, presence_of(player_id))
        before, self._given = self._given, seats_online(self._rami, self.caller, self.table)
        self._read_for = seating
        return None if self._given == before else self._given
