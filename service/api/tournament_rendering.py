"""A tournament as a document."""

from collections.abc import Mapping

import msgspec

from service.api.rendering import Document
from service.application.access import Caller
from service.application.services import Services
from service.application.tournaments.entrants import named_entrants
from service.application.tournaments.summaries import points, result_of, standing_rows
from service.cache import Cache
from service.store.people.players import Player
from service.times import to_timestamp
from service.tournament import Round
from service.tournament.aggregate import TournamentAggregate

#: By hash and number of rounds, already as JSON: they are most of a large tournament.
_pairings: Cache[tuple[str, int], msgspec.Raw] = Cache(20)


def tournament_document(
    rami: Services, caller: Caller, aggregate: TournamentAggregate, *, every_round: bool = True
) -> Document:
    players = named_entrants(rami, aggregate)
    return document_of(aggregate, players, for_portal=caller.is_portal, every_round=every_round)


def document_of(
    aggregate: TournamentAggregate,
    players: Mapping[str, Player | None],
    *,
    for_portal: bool,
    every_round: bool = True,
) -> Document:
    tournament, setup = aggregate.tournament, aggregate.tournament.setup
    rounds = tournament.opened_rounds if every_round else tournament.opened_rounds[-1:]
    if (pairings := _pairings.get(key := (aggregate.hash, len(rounds)))) is None:
        _pairings.put(key, pairings := msgspec.Raw(_encoded_pairings(rounds)))
    standings = standing_rows(aggregate, players if for_portal else {})
    for row in standings:
        row["name"] = (
            player.name_in(aggregate.id) if (player := players[row["player_id"]]) else None
        )
        row["resting"] = row["player_id"] in tournament.resting
    return {
        "id": aggregate.id,
        "version": aggregate.version,
        "status": tournament.status,
        "paused": tournament.paused,
        "level": setup.level,
        "round_count": tournament.round_count,
        "options": setup.options,
        "reference": aggregate.header.reference,
        "organiser_id": setup.organiser_id,
        "class_id": setup.class_id,
        "invite_code": None if tournament.result else aggregate.header.invite_code,
        "created_at": to_timestamp(tournament.created_at),
        "ended_at": to_timestamp(aggregate.at) if tournament.result else None,
        "round": tournament.round_number,
        "pairings": pairings,
        "standings": standings,
        "result": result_of(tournament),
    }


def _encoded_pairings(rounds: tuple[Round, ...]) -> bytes:
    return msgspec.json.encode(
        [
            {
                "round": round.number,
                "game_id": pairing.game_id,
                "player_ids": pairing.player_ids,
                "points": (score := round.scores.get(pairing.game_id))
                and [*map(points, score.half_points)],
            }
            for round in rounds
            for pairing in round.pairings
        ]
    )
