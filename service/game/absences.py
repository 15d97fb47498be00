"""When a player is not there: timeouts, forfeits and abandoned games."""

from service.game import readiness, rounds, turns
from service.game.clock import expires_at, ready_by
from service.game.draft import Draft
from service.game.events import Discarded, Ended, Forfeited, ForfeitReason, TimedOut
from service.game.refusals import NotDue
from service.game.state import Game

MAX_TIMEOUTS_IN_A_ROW = 3


def expire(draft: Draft) -> None:
    limit, turn = expires_at(draft.game), draft.game.turn
    if limit is None or draft.now < limit:
        raise NotDue("Time has not run out.")
    if ready_by(draft.game) is not None:
        readiness.unseat_those_not_ready(draft)
        return
    if turn is None:
        draft.add(Ended(None, "abandoned"))
        return
    draft.add(TimedOut(turn.seat))
    timeouts = draft.game.seats[turn.seat].timeouts_in_a_row
    if turn.deadline is None or timeouts >= MAX_TIMEOUTS_IN_A_ROW:
        forfeit(draft, turn.seat, "timeouts")
    else:
        drawn = turn.drawn or turns.draw(draft, turn.seat, "stock")
        turns.pass_the_turn(draft, turn.seat, drawn)


def forfeit(draft: Draft, seat: int, reason: ForfeitReason) -> None:
    turn = turns.require_in_play(draft.game, seat)
    own_turn = turn.seat == seat
    ending = _ending_without(draft.game, seat, reason)
    if own_turn and turn.drawn:
        draft.add(Discarded(seat, turn.drawn, next=None))
    next_turn = rounds.turn_after(draft, seat) if own_turn and not ending else None
    draft.add(Forfeited(seat, reason, draft.game.round.hands[seat], next_turn))
    if ending:
        draft.add(ending)
    elif draft.game.turn is None:
        rounds.stalemate(draft)


def _ending_without(game: Game, leaver: int, reason: ForfeitReason) -> Ended | None:
    others = {number: game.seats[number] for number in game.seats_in if number != leaver}
    all_away = all(seat.kind == "human" and seat.timeouts_in_a_row for seat in others.values())
    if reason == "timeouts" and all_away:
        return Ended(None, "abandoned")
    if len(others) == 1:
        return Ended(next(iter(others)), "forfeit")
    if all(seat.kind == "bot" for seat in others.values()):
        return Ended(None, "abandoned")
    return None
