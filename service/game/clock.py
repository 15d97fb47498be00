"""How long a turn or a wait may last, and when the game next moves on by itself."""

from service.game.draft import Draft
from service.game.events import Next
from service.game.state import Game
from service.times import DAY, SECOND, Millis, from_timestamp, to_timestamp

TIME_TO_LOOK_AT_THE_DEAL = 5 * SECOND
QUICK_PLAY_WAIT = 20 * SECOND
#: While the deal waits for a player who is away, a worker looks for them this often.
LOOK_FOR_ABSENTEES = SECOND
LONGEST_WAIT = DAY
LONGEST_UNTIMED_TURN = 30 * DAY


def turn_for(draft: Draft, seat: int, extra: Millis = 0) -> Next:
    seconds = draft.game.options.turn_seconds
    opens_at = max(draft.now, draft.game.paused_until)
    return Next(seat, to_timestamp(opens_at + seconds * SECOND + extra) if seconds else None)


def expires_at(game: Game) -> Millis | None:
    """The first moment at which `Expire` is allowed."""
    if (turn := game.turn) is None:
        if game.status != "waiting":
            return None
        return ready_by(game) or game.created_at + LONGEST_WAIT
    if turn.deadline is None:
        return turn.opened_at + LONGEST_UNTIMED_TURN
    return from_timestamp(turn.deadline)


def ready_by(game: Game) -> Millis | None:
    """While a ready check is under way, when it ends."""
    if game.full_at is None or game.status != "waiting" or game.open_seats:
        return None
    return game.full_at + game.options.ready_seconds * SECOND


def bots_fill_at(game: Game) -> Millis | None:
    is_filling = game.origin.quick_play and game.status == "waiting" and game.open_seats
    return game.created_at + QUICK_PLAY_WAIT if is_filling else None


def awaits_an_absentee(game: Game) -> bool:
    return ready_by(game) is not None and any(seat.away for seat in game.seats)


def due_at(game: Game) -> Millis | None:
    """When a worker next has something to do: a bot's turn, bots to seat, or a timeout."""
    limit, turn = expires_at(game), game.turn
    if turn is None:
        if limit and awaits_an_absentee(game):
            return min(limit, game.updated_at + LOOK_FOR_ABSENTEES)
        return bots_fill_at(game) or limit
    if limit and game.seats[turn.seat].difficulty:
        return min(limit, turn.opened_at + game.options.bot_delay_ms)
    return limit


def waiting_since(game: Game) -> Millis:
    """When the time that `expires_at` ends began to run."""
    if game.turn:
        return game.turn.opened_at
    return game.full_at if game.full_at and ready_by(game) else game.created_at
