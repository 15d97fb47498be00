"""A tournament's standings as they are shown, and as its portal is told of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from service.cache import Cache
from service.store.people.players import Player
from service.times import to_timestamp
from service.tournament import Standing, Tournament, standings
from service.tournament.aggregate import TournamentAggregate
from service.tournament.events import HalfPoints

#: By hash. Each new state is shown at once to every player.
_standings: Cache[str, Sequence[Standing]] = Cache(100)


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
            "rank": row.rank,
            "player_id": row.player_id,
            "external_id": player.external_id if (player := players.get(row.player_id)) else None,
            "points": points(row.half_points),
            "tie_break": row.tie_break,
            "left": aggregate.tournament.entrants[row.player_id] != "in",
        }
        for row in ranked
    ]


def result_of(tournament: Tournament) -> dict[str, Any] | None:
    result = tournament.result
    return {"winner_id": result.winner_id, "reason": result.reason} if result else None


def webhook(aggregate: TournamentAggregate, players: Mapping[str, Player | None]) -> dict[str, Any]:
    """For a tournament that has ended."""
    tournament = aggregate.tournament
    data = {
        "tournament_id": aggregate.id,
        "reference": aggregate.header.reference,
        "level": tournament.setup.level,
        "round": tournament.round_number,
        "standings": standing_rows(aggregate, players),
        "result": result_of(tournament),
    }
    return {"type": "tournament.ended", "timestamp": to_timestamp(aggregate.at), "data": data}
