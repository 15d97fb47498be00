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
    if (limit := abandoned_at(tournament)) is not None:
        return limit
    return tournament.updated_at + (0 if tournament.is_between_rounds else _GRACE)


def abandoned_at(tournament: Tournament) -> Millis | None:
    """`None` unless it is waiting for its organiser."""
    if tournament.paused:
        return tournament.updated_at + LONGEST_WAIT
    return None if tournament.has_started else tournament.created_at + LONGEST_WAIT
