"""Entrants' names, and what an organiser does to one entrant: rename, rest or remove them.

A log can never be changed, so it holds no name. Each is kept in its player's record.
"""

import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import count

from service.application.access import Caller
from service.application.actions.recording import record
from service.application.services import Services
from service.application.tournaments.access import require_organiser, runs
from service.application.tournaments.crowds import one_at_a_time
from service.application.tournaments.queries import live_tournaments_of, players_of
from service.cache import FRESH_SECONDS
from service.store.people.players import Player
from service.times import SECOND, Millis
from service.tournament import Command, Rename, Rest, Withdraw, decide
from service.tournament.aggregate import TournamentAggregate
from service.tournament.refusals import NoSuchEntrant, TournamentFull

_CACHED_FOR: Millis = (FRESH_SECONDS + 1) * SECOND


def fix_names(
    rami: Services, tournament_id: str, player_ids: Sequence[str], *, among: Collection[str]
) -> None:
    """Give newcomers the names that they have now, for as long as the tournament is kept.

    Call it just before the append that lets them in. If a namesake gets in first, that append
    fails and this is done again, so that no two entrants end up with one name.
    """
    players = rami.store.players
    taken = {_as_read_aloud(name) for name in players.entrant_names(tournament_id, among)}
    for player in filter(None, (players.get(id, fresh=True) for id in player_ids)):
        players.name_entrant(tournament_id, player.id, name := _unlike(taken, player.name))
        taken.add(_as_read_aloud(name))


def named_entrants(rami: Services, aggregate: TournamentAggregate) -> dict[str, Player | None]:
    """A stream tells of a new name once, so it must not come from a cache that is behind."""
    players, since = players_of(rami, aggregate), rami.store.clock.estimate() - _CACHED_FOR
    for player_id, at in aggregate.tournament.renamed_at.items():
        if at >= since and player_id in players:
            players[player_id] = rami.store.players.get(player_id, fresh=True)
    return players


def change_entrant(
    rami: Services,
    caller: Caller,
    tournament_id: str,
    player_id: str,
    *,
    name: str | None = None,
    resting: bool | None = None,
) -> TournamentAggregate:
    def choose(aggregate: TournamentAggregate) -> list[Command]:
        tournament = aggregate.tournament
        require_organiser(caller, tournament)
        if player_id not in tournament.entrants:
            raise NoSuchEntrant
        commands: list[Command] = [] if resting is None else [Rest(player_id, resting)]
        # The event only tells the streams. A podium can be put right without one.
        if name is not None and not tournament.result:
            commands.append(Rename(player_id))
        for command in commands:
            decide(tournament, command, aggregate.at)  # Refuse before the name is written.
        if name is not None:
            players, others = rami.store.players, tournament.entrants.keys() - {player_id}
            taken = {_as_read_aloud(each) for each in players.entrant_names(aggregate.id, others)}
            record(rami, caller, "renamed", player_id=player_id, tournament_id=tournament_id)
            players.name_entrant(aggregate.id, player_id, _unlike(taken, name))
        return commands

    with one_at_a_time(f"join {tournament_id}"):
        if (aggregate := rami.tournaments.load(tournament_id)).tournament.result:
            choose(aggregate)
            return aggregate
        return rami.tournaments.change(tournament_id, choose)


def rename_in_tournaments(rami: Services, caller: Caller, player_id: str, name: str) -> None:
    """A teacher who puts a pupil's name right expects the projector to follow."""
    for aggregate in live_tournaments_of(rami, player_id):
        if aggregate.tournament.setup.class_id and runs(caller, aggregate.tournament):
            with suppress(NoSuchEntrant, TournamentFull):
                change_entrant(rami, caller, aggregate.id, player_id, name=name)


def remove_entrant(rami: Services, caller: Caller, tournament_id: str, player_id: str) -> None:
    def choose(aggregate: TournamentAggregate) -> list[Command]:
        require_organiser(caller, aggregate.tournament)
        return [Withdraw(player_id, "excluded")]

    rami.tournaments.change(tournament_id, choose)


def _unlike(taken: Collection[str], name: str) -> str:
    """The second Léa is "Léa 2"."""
    candidates = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in candidates if _as_read_aloud(each) not in taken)


def _as_read_aloud(name: str) -> str:
    """A class cannot tell "Léa" from "LEA"."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join(
        "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).split()
    )
