"""The spec's examples for tournaments, from one that the real rules have run."""

from typing import Any

from service.api.tournament_rendering import document_of
from service.application.tournaments.summaries import webhook
from service.game import Options
from service.store.people.players import Player
from service.times import Millis
from service.tournament import (
    Command,
    Create,
    MoveOn,
    Open,
    Score,
    Start,
    Tournament,
    decide,
    evolve,
)
from service.tournament.aggregate import Header, TournamentAggregate
from service.tournament.scoring import LOSS, WIN

_ID = "a41e07c95d3b68f2107c"
_PORTAL_ID = "3c7e90a1d5b24f68e0aa"
_PLAYERS = {
    id: Player(id, _PORTAL_ID, name, external_id, banned=False, tokens={})
    for id, name, external_id in [
        ("9b1d44c07a3e5f28ab61", "Léa", "pupil-17"),
        ("27f6c8e013a94d5b7e42", "Tom", "pupil-4"),
    ]
}


def tournament_examples(at: Millis) -> dict[str, Any]:
    """By schema name."""
    create = Create(_ID, _PORTAL_ID, 1, 1, Options(start="when_ready"), player_ids=(*_PLAYERS,))
    playing = _after(Tournament(), at, create, Start(), Open(1))
    ended = _after(playing, at, Score(playing.round.pairings[0].game_id, (WIN, LOSS)), MoveOn())
    document = document_of(_sheet(playing), _PLAYERS, for_portal=True)
    return {
        "NewTournament": {"level": 1, "round_count": 5, "options": {"turn_seconds": 20}},
        "JoinTournament": {"code": "CH7MK4"},
        "NextRound": {"round": 1},
        "EntrantChange": {"name": "Léa B."},
        "Tournament": document,
        "TournamentList": {"items": [document], "next_cursor": None},
        "TournamentWebhook": webhook(_sheet(ended), _PLAYERS),
    }


def _after(tournament: Tournament, at: Millis, *commands: Command) -> Tournament:
    for command in commands:
        for event in decide(tournament, command, at):
            tournament = evolve(tournament, event, at)
    return tournament


def _sheet(tournament: Tournament) -> TournamentAggregate:
    header, version = Header("CH7MK4", "spring-cup"), tournament.version
    return TournamentAggregate(
        _ID, header, tournament, f"example {version}", version, tournament.updated_at
    )
