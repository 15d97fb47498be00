"""A tournament's standings as they are shown, and as its portal is told of them."""

from collections.abc import Mapping
from typing import Any

from service.cache import Cache
from service.store.people.players import Player
from service.times import to_timestamp
from service.tournament import Standing, standings
from service.tournament.aggregate import TournamentAggregate
from service.tournament.events import HalfPoints

#: By hash. Each new state is shown at once to every player.
_standings: Cache[str, list[Standing]] = Cache(100)


def points(half_points: HalfPoints) -> float:
    """A whole number where it is one, so that JSON says 2 and not 2.0."""
    return half_points / 2 if half_points % 2 else half_points // 2


def standing_rows(
    aggregate: TournamentAggregate, players: Mapping[str, Player | None]
) -> list[dict[str, Any]]:
    """Of the players given, each row has the `external_id`."""
    if (ranked := _standings.get(aggregate.hash)) is None:
        _standings.put(aggregate.hash, ranked := standings(aggregate.tournament))
    return [
        {
            "rank": rank,
            "player_id": player_id,
            "external_id": player.external_id if (player := players.get(player_id)) else None,
            "points": points(half_points),
            "left": aggregate.tournament.entrants[player_id] != "in",
        }
        for rank, player_id, half_points in ranked
    ]


def webhook(aggregate: TournamentAggregate, players: Mapping[str, Player | None]) -> dict[str, Any]:
    """For a tournament that has ended."""
    tournament = aggregate.tournament
    data = {
        "tournament_id": aggregate.id,
        "reference": aggregate.header.reference,
        "level": tournament.setup.level,
        "round": len(tournament.opened_rounds) or None,
        "standings": standing_rows(aggregate, players),
        "result": tournament.result,
    }
    return {"type": "tournament.ended", "timestamp": to_timestamp(aggregate.at), "data": data}
