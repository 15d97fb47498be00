"""A game as its portal is told of it, in webhooks and in the results feed."""

from typing import Any

from service.game.table import Table
from service.store.players import FindPlayer
from service.times import to_timestamp


def summary(table: Table, find_player: FindPlayer) -> dict[str, Any]:
    game = table.game
    seats = []
    for number, seat in enumerate(game.seats):
        player = find_player(seat.player_id) if seat.player_id else None
        seats.append(
            {
                "seat": number,
                "kind": seat.kind,
                "player_id": seat.player_id,
                "external_id": player and player.external_id,
                "difficulty": seat.difficulty,
                "points": seat.points,
                "out": seat.out,
            }
        )
    return {
        "game_id": game.id,
        "version": game.version,
        "reference": table.header.reference,
        "level": game.level.number,
        "scripted": bool(game.deals),
        "started_at": to_timestamp(game.started_at) if game.started_at else None,
        "ended_at": to_timestamp(game.updated_at) if game.result else None,
        "seats": seats,
        "last_round": game.last_round,
        "result": game.result,
    }
