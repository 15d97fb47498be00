"""The fold: how each event changes a tournament. It checks nothing and decides nothing."""

from typing import Any, assert_never

from msgspec.structs import replace

from service.times import Millis
from service.tournament import events as e
from service.tournament.state import Round, Tournament


def evolve(tournament: Tournament, event: e.Event, at: Millis) -> Tournament:
    tournament = replace(tournament, version=tournament.version + 1, updated_at=at)
    match event:
        case e.Created():
            return replace(tournament, setup=event, created_at=at, round_count=event.round_count)
        case e.Entered(player_id):
            entries = {**tournament.entries, player_id: tournament.entries.get(player_id, 0) + 1}
            entrants = {**tournament.entrants, player_id: "in"}
            return replace(tournament, entrants=entrants, entries=entries)
        case e.Withdrew():
            return _withdrew(tournament, event)
        case e.Renamed(player_id):
            return _corrected(tournament, renamed_at={**tournament.renamed_at, player_id: at})
        case e.Rested(player_id, resting):
            others = tournament.resting - {player_id}
            return _corrected(tournament, resting=others | {player_id} if resting else others)
        case e.Planned(round_count):
            return replace(tournament, round_count=round_count)
        case e.Paired(number, pairings):
            return replace(tournament, rounds=(*tournament.rounds, Round(number, pairings)))
        case e.Opened(number):
            return _round(replace(tournament, last_opened=number), opened=True)
        case e.Scored(game_id):
            return _round(tournament, scores={**tournament.round.scores, game_id: event})
        case e.Stopped():
            return _round(tournament, stopped=True)
        case e.Dropped():
            dropped = (*tournament.dropped, tournament.round)
            return replace(tournament, rounds=tournament.rounds[:-1], dropped=dropped)
        case e.Paused():
            return replace(tournament, paused=True)
        case e.Resumed():
            return replace(tournament, paused=False, resumed_at=at)
        case e.Ended():
            return replace(tournament, result=event, paused=False)
        case _:
            assert_never(event)


def _withdrew(tournament: Tournament, event: e.Withdrew) -> Tournament:
    entrants = {**tournament.entrants, event.player_id: event.reason}
    pairings = (pairing for round in tournament.rounds for pairing in round.pairings)
    if not any(event.player_id in pairing.player_ids for pairing in pairings):
        del entrants[event.player_id]
    if event.reason == "excluded":
        tournament = replace(tournament, excluded=tournament.excluded | {event.player_id})
    return replace(tournament, entrants=entrants)


def _corrected(tournament: Tournament, **changes: Any) -> Tournament:
    return replace(tournament, corrections=tournament.corrections + 1, **changes)


def _round(tournament: Tournament, **changes: Any) -> Tournament:
    changed = replace(tournament.round, **changes)
    return replace(tournament, rounds=(*tournament.rounds[:-1], changed))
