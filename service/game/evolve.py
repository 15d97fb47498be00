"""The fold: how each event changes a game. It checks nothing and decides nothing."""

from collections.abc import Iterable
from typing import Any, TypeVar, assert_never

from msgspec.structs import replace

from service.game import events as e
from service.game.cards import in_order, without
from service.game.levels import LEVELS
from service.game.seed import Seed
from service.game.state import Game, Round, RoundResult, Seat, Turn
from service.times import Millis

T = TypeVar("T")


def replay(seed: Seed, history: Iterable[tuple[e.Event, Millis]]) -> Game:
    game = Game(seed)
    for event, at in history:
        game = evolve(game, event, at)
    return game


def evolve(game: Game, event: e.Event, at: Millis) -> Game:
    game = replace(game, version=game.version + 1, updated_at=at)
    match event:
        case e.Drew():
            return _drew(game, event)
        case e.Discarded():
            return _discarded(game, event)
        case e.Reshuffled():
            turned = replace(game.round, stock=event.stock, discard_pile=())
            return replace(game, round=turned, stocks_made=game.stocks_made + 1)
        case e.Created():
            return _created(game, event)
        case e.Joined():
            return _joined(game, event)
        case e.Left():
            return _left(game, event)
        case e.Readied():
            return _seat(game, event.seat, readied=True, entropy=event.entropy, heard_at=at)
        case e.WentAway():
            return _seat(game, event.seat, away=True)
        case e.CameBack():
            return _seat(game, event.seat, away=False, heard_at=at)
        case e.Dealt():
            return _dealt(game, event)
        case e.Rami():
            result = RoundResult(game.round.number, event.seat, event.runs, event.chameleon_as)
            game = _seat(game, event.seat, points=game.seats[event.seat].points + 1)
            return _round_over(game, result, stalemates_in_a_row=0)
        case e.Stalemate():
            return _round_over(game, RoundResult(event.round), game.stalemates_in_a_row + 1)
        case e.Hinted():
            game = _seat(game, event.seat, hints=game.seats[event.seat].hints + 1)
            return replace(game, turn=game.turn and replace(game.turn, hinted=True))
        case e.TimedOut():
            timeouts = game.seats[event.seat].timeouts_in_a_row + 1
            game = _seat(game, event.seat, timeouts_in_a_row=timeouts)
            return replace(game, turn=game.turn and replace(game.turn, timed_out=True))
        case e.Forfeited():
            return _forfeited(game, event)
        case e.Ended():
            return replace(game, result=event, turn=None)
        case _:
            assert_never(event)


def _created(game: Game, event: e.Created) -> Game:
    """What older rules did not record of a table's origin stays as the store remembers it."""
    data = e.data_of(event)
    recorded = {name: data[name] for name in game.origin.__struct_fields__ if name in data}
    return replace(
        game,
        id=event.game_id,
        created_at=game.updated_at,
        level=LEVELS[event.level],
        options=event.options,
        deals=event.deals or (),
        practice=event.practice,
        named_leader=event.leader,
        seats=(Seat(),) * event.players,
        rules_version=event.rules_version,
        bots_version=event.bots_version,
        origin=replace(game.origin, **recorded),
    )


def _joined(game: Game, event: e.Joined) -> Game:
    is_not_asked = event.ready_when_online or event.always_ready
    seat = Seat(
        event.player_id, event.difficulty, ready_when_online=is_not_asked, heard_at=game.updated_at
    )
    game = replace(game, seats=_put(game.seats, event.seat, seat))
    return game if game.open_seats else replace(game, full_at=game.updated_at)


def _left(game: Game, event: e.Left) -> Game:
    """A stranger may take the seat, so the others are asked again. At a rematch none can."""
    seats = game.seats
    if not game.is_rematch:
        seats = tuple(replace(seat, readied=False, entropy=None) for seat in seats)
    departed = (*game.departed, event.player_id or "")
    if event.reason == "not_ready":
        game = replace(game, missed_the_check=game.missed_the_check | {departed[-1]})
    return replace(game, seats=_put(seats, event.seat, Seat()), departed=departed)


def _dealt(game: Game, event: e.Dealt) -> Game:
    dealt = Round(
        event.round, event.leader, game.version, event.hands, event.stock, (event.face_up,)
    )
    game = replace(game, started_at=game.started_at or game.updated_at)
    return _open_turn(replace(game, round=dealt, stocks_made=game.stocks_made + 1), event.next)


def _drew(game: Game, event: e.Drew) -> Game:
    round = game.round
    hands = _put(round.hands, event.seat, in_order((*round.hands[event.seat], event.card)))
    if event.pile == "stock":
        round = replace(round, hands=hands, stock=round.stock[1:])
    else:
        round = replace(round, hands=hands, discard_pile=round.discard_pile[:-1])
    turn = game.turn and replace(game.turn, drawn=event.card, hinted=False)
    return replace(game, round=round, turn=turn)


def _discarded(game: Game, event: e.Discarded) -> Game:
    if game.seats[event.seat].timeouts_in_a_row and game.turn and not game.turn.timed_out:
        game = _seat(game, event.seat, timeouts_in_a_row=0)
    round = game.round
    hands = _put(round.hands, event.seat, without(round.hands[event.seat], event.card))
    round = replace(round, hands=hands, discard_pile=(*round.discard_pile, event.card))
    return _open_turn(replace(game, round=round), event.next)


def _round_over(game: Game, result: RoundResult, stalemates_in_a_row: int) -> Game:
    seats = tuple(
        seat if seat.out else replace(seat, rounds_played=seat.rounds_played + 1)
        for seat in game.seats
    )
    game = replace(game, paused_until=game.updated_at + game.options.round_pause_ms)
    return replace(game, seats=seats, last_round=result, stalemates_in_a_row=stalemates_in_a_row)


def _forfeited(game: Game, event: e.Forfeited) -> Game:
    round = game.round
    round = replace(round, hands=_put(round.hands, event.seat, ()), stock=round.stock + event.cards)
    game = replace(_seat(game, event.seat, out=True), round=round)
    if game.turn and game.turn.seat != event.seat:
        return game
    return _open_turn(game, event.next)


def _open_turn(game: Game, next: e.Next | None) -> Game:
    if next is None:
        return replace(game, turn=None)
    number = game.round.turns_opened + 1
    opened_at = max(game.updated_at, game.paused_until)
    turn = Turn(next.seat, number, opened_at, next.deadline, version=game.version)
    return replace(game, turn=turn, round=replace(game.round, turns_opened=number))


def _seat(game: Game, seat: int, **changes: Any) -> Game:
    return replace(game, seats=_put(game.seats, seat, replace(game.seats[seat], **changes)))


def _put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])
