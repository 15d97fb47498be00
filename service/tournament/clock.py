"""When a tournament next needs a worker."""

from service.times import DAY, SECOND, Millis
from service.tournament.state import Tournament

#: Long enough to prepare a tournament one week and play it the next.
LONGEST_WAIT: Millis = 7 * DAY

#: Whoever changes a round also sees to its games. A worker checks after this long, in case that
#: process died, and goes on checking until the round is over.
_GRACE: Millis = 2 * SECOND


def due_at(tournament: Tournament) -> Millis | None:
    if tournament.result:
        return None
    if not tournament.rounds:
        return tournament.created_at + LONGEST_WAIT
    return tournament.updated_at + (0 if tournament.round.is_over else _GRACE)
