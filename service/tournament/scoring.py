"""What a game is worth to each of its players, however it ended."""

from collections.abc import Sequence

from service.game import Game
from service.tournament.commands import Score
from service.tournament.events import HalfPoints

WIN: HalfPoints = 2
DRAW: HalfPoints = 1
LOSS: HalfPoints = 0


def score_of(game: Game, player_ids: Sequence[str]) -> Score:
    """For an ended game. `player_ids` are its pairing's, since a no-show has lost their seat."""
    seats = range(len(player_ids))
    if game.round.number:
        earned = tuple(_after_the_deal(game, seat) for seat in seats)
        return Score(game.id, earned, tuple(seat for seat in seats if _never_moved(game, seat)))
    earned = tuple(_before_the_deal(game, seat, player_ids[seat]) for seat in seats)
    return Score(game.id, earned, tuple(seat for seat in seats if earned[seat] == LOSS))


def _never_moved(game: Game, seat: int) -> bool:
    """A tablet that was left on a desk may have said ready, and then let every turn run out."""
    round = game.round
    turns = (round.turns_opened + (seat == round.leader)) // 2
    if not game.seats[seat].out and (round.turns_opened % 2 == 1) == (seat == round.leader):
        turns -= 1  # The game ended during this turn of theirs.
    return round.number == 1 and game.seats[seat].timeouts_in_a_row >= max(turns, 1)


def _before_the_deal(game: Game, seat: int, player_id: str) -> HalfPoints:
    if game.departed:
        return LOSS if player_id in game.departed else WIN
    return WIN if game.is_ready(seat) else LOSS


def _after_the_deal(game: Game, seat: int) -> HalfPoints:
    if game.result and game.result.winner is not None:
        return WIN if seat == game.result.winner else LOSS
    if game.result and game.result.reason == "abandoned":
        return LOSS
    own, other = game.seats[seat].points, game.seats[1 - seat].points
    return DRAW if own == other else WIN if own > other else LOSS
