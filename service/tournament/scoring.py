"""What a game is worth to each of its players, however it ended."""

from collections.abc import Sequence

from service.game import Game
from service.tournament.events import HalfPoints

WIN: HalfPoints = 2
DRAW: HalfPoints = 1
LOSS: HalfPoints = 0


def half_points(game: Game, player_ids: Sequence[str]) -> tuple[HalfPoints, ...]:
    """For an ended game. `player_ids` are its pairing's, since a no-show has lost their seat."""
    if not game.round.number:
        return tuple(_before_the_deal(game, seat, id) for seat, id in enumerate(player_ids))
    return tuple(_after_the_deal(game, seat) for seat in range(len(player_ids)))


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
