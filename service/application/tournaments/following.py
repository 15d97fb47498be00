"""Following a tournament. It gives states and not events, so any may be skipped."""

from service.application.access import Caller
from service.application.services import Services
from service.application.streams.following import Listener
from service.application.tournaments.queries import get_tournament


class TournamentFollower(Listener):
    """Watches first and reads second, so that no change falls in between. Close it after use."""

    def __init__(self, rami: Services, caller: Caller, tournament_id: str) -> None:
        super().__init__(rami, caller, tournament_id)
        try:
            self.check_credential()
            self.aggregate = get_tournament(rami, caller, tournament_id)
        except BaseException:
            self.close()
            raise

    @property
    def is_over(self) -> bool:
        return self.aggregate.tournament.result is not None or self._rami.store.notices.closed

    def wait_for_a_change(self, seconds: float) -> None:
        """Move `aggregate` on, or give up early. Raises once the caller may not follow."""
        if self.wait(seconds):
            self.aggregate = get_tournament(self._rami, self.caller, self.aggregate.id)
            self.caught_up()
