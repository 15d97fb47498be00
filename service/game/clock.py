"""How long a turn, or a wait for players, may last."""

from service.game.draft import Draft
from service.game.events import Next
from service.game.state import Game
from service.times import DAY, SECOND, Millis, from_timestamp, to_timestamp

TIME_TO_LOOK_AT_THE_DEAL = 5 * SECOND
LONGEST_WAIT = DAY
LONGEST_UNTIMED_TURN = 30 * DAY


def turn_for(draft: Draft, seat: int, extra: Millis = 0) -> Next:
    seconds = draft.game.options.turn_seconds
    return Next(seat, to_timestamp(draft.now + seconds * SECOND + extra) if seconds else None)


def expires_at(game: Game) -> Millis | None:
    """The first moment at which `Expire` is allowed."""
    if (turn := game.turn) is None:
        return game.created_at + LONGEST_WAIT if game.status == "waiting" else None
    if turn.deadline is None:
        return turn.opened_at + LONGEST_UNTIMED_TURN
    return from_timestamp(turn.deadline)
