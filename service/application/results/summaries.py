"""A game as its portal is told of it, in webhooks and in the results feed."""

from collections.abc import Callable
from typing import Any

from service.application.games.outages import time_limit
from service.game.table import Table
from service.store.operations.uptime import Outage
from service.store.people.players import FindPlayer
from service.times import to_timestamp

#: From a group's id, its name.
NameGroup = Callable[[str], str | None]


def summary(table: Table, find_player: FindPlayer, name_group: NameGroup) -> dict[str, Any]:
    game, header = table.game, table.header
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
        "reference": header.reference,
        "group": name_group(header.group_id) if header.group_id else None,
        "tournament_id": header.tournament_id,
        "rematch_of": header.rematch_of,
        "creator_id": header.creator,
        "level": game.level.number,
        "scripted": game.scripted,
        "started_at": to_timestamp(game.started_at) if game.started_at else None,
        "ended_at": to_timestamp(game.updated_at) if game.result else None,
        "seats": seats,
        "last_round": game.last_round,
        "result": game.result,
    }


def waiting_summary(
    table: Table, find_player: FindPlayer, name_group: NameGroup, outage: Outage
) -> dict[str, Any]:
    """The summary of a game in play, with the turn that it is waiting for."""
    game, told = table.game, summary(table, find_player, name_group)
    assert game.turn
    seat = told["seats"][game.turn.seat]
    limit = time_limit(game, outage) if game.turn.deadline else None
    turn = {name: seat[name] for name in ("seat", "player_id", "external_id")}
    return told | {"turn": turn | {"deadline": to_timestamp(limit) if limit else None}}
