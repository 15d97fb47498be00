"""Which games are rated, and what one does to its players' ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from service.game import Game

#: Ratings are kept in whole thousandths, so that every database gives back just what it was given.
SCALE = 1000


class Rating(NamedTuple):
    """A newcomer's is openskill's default: 25, give or take a third of that."""

    rating: int = 25_000
    deviation: int = 8_333
    games: int = 0


def places_in(game: Game) -> dict[str, int]:
    """By player, from 0. It is empty if the game says nothing about who plays better."""
    result = game.result
    if not result or not game.started_at or game.scripted or game.options.coach:
        return {}
    if any(seat.kind == "bot" for seat in game.seats):
        return {}
    if result.winner is None and result.reason != "stalemate":
        return {}
    merits = {
        seat.player_id: (number == result.winner, not seat.out, seat.points)
        for number, seat in enumerate(game.seats)
        if seat.player_id
    }
    return {id: sum(other > own for other in merits.values()) for id, own in merits.items()}


def after_a_game(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    # Imported here, so that a process which rates no game does not pay for it as it starts.
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    teams = [[model.rating(each.rating / SCALE, each.deviation / SCALE)] for each in before]
    return [
        Rating(round(new.mu * SCALE), round(new.sigma * SCALE), old.games + 1)
        for old, (new,) in zip(before, model.rate(teams, ranks=[*places]), strict=True)
    ]
