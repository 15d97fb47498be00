"""Reading tournaments. The lists say where to look, and each one's own log has the last word."""

from collections.abc import Iterator
from contextlib import suppress

from service.application.access import Caller
from service.application.services import Services
from service.application.tournaments import listing
from service.application.tournaments.access import (
    NoSuchTournament,
    may_see,
    require_sight,
)
from service.application.tournaments.crowds import read_together
from service.eventsourcing.errors import UnreadableLog
from service.game import Status
from service.store import keys
from service.store.lobby.lists import id_at
from service.store.people.players import Player
from service.tournament.aggregate import TournamentAggregate

_PAGE = 100
#: Those that are left out must not hide those behind them, nor make one request a long search.
_MOST_READS_FOR_A_PAGE = 10


def get_tournament(rami: Services, caller: Caller, tournament_id: str) -> TournamentAggregate:
    aggregate = _load(rami, tournament_id)
    require_sight(caller, aggregate.tournament)
    return aggregate


def list_tournaments(
    rami: Services,
    caller: Caller,
    *,
    limit: int,
    status: Status | None = None,
    player_id: str | None = None,
    cursor: str | None = None,
) -> tuple[list[TournamentAggregate], str | None]:
    """The newest after the cursor, and the cursor for the next page if there is one."""
    owners, listed = _owners_to_list(caller, player_id), list[TournamentAggregate]()
    for _ in range(_MOST_READS_FOR_A_PAGE):
        room, only_live = limit - len(listed), status not in (None, "ended")
        positions = listing.newest(rami, owners, cursor, room + 1, only_live=only_live)
        for aggregate in filter(None, (find_tournament(rami, id_at(p)) for p in positions[:room])):
            tournament = aggregate.tournament
            if tournament.setup.portal_id != caller.portal_id:
                return [], None  # `player_id` is another portal's. Even a cursor would say so.
            if (
                may_see(caller, tournament)
                and player_id in (None, tournament.setup.organiser_id, *tournament.entrants)
                and status in (None, tournament.status)
            ):
                listed.append(aggregate)
        cursor = positions[room - 1] if len(positions) > room else None
        if cursor is None or len(listed) == limit:
            break
    return listed, cursor


def _owners_to_list(caller: Caller, player_id: str | None) -> list[str]:
    """A pupil is shown their class's tournaments before joining them."""
    if player_id is not None:
        if not caller.oversees_player_id(player_id):
            caller.require_portal()
        return [player_id]  # They may have been erased, so only their logs say whose they are.
    if caller.is_portal or caller.staff:
        return [caller.portal_id]
    return [caller.id, *caller.class_ids, *filter(None, [caller.group_id])]


def live_tournaments_of(rami: Services, player_id: str) -> Iterator[TournamentAggregate]:
    """Those that the player organises or is still in."""
    lists, before = [keys.tournaments(player_id, "live")], None
    while positions := rami.store.lists.newest(lists, before, _PAGE):
        for aggregate in filter(None, (find_tournament(rami, id_at(p)) for p in positions)):
            tournament = aggregate.tournament
            members = (tournament.setup.organiser_id, *tournament.players_in)
            if player_id in members and not tournament.result:
                yield aggregate
        before = min(positions)


def find_tournament(rami: Services, tournament_id: str) -> TournamentAggregate | None:
    with suppress(NoSuchTournament, UnreadableLog):
        return _load(rami, tournament_id)
    return None


def players_of(rami: Services, aggregate: TournamentAggregate) -> dict[str, Player | None]:
    """By id. An erased player is `None`."""
    find, ids = rami.store.players.get, aggregate.tournament.entrants
    found = read_together(f"names {aggregate.id}", lambda: {id: find(id) for id in ids})
    # Whoever did the reading may have held a version with other players.
    return {id: found[id] if id in found else find(id) for id in ids}


def _load(rami: Services, tournament_id: str) -> TournamentAggregate:
    return read_together(f"log {tournament_id}", lambda: rami.tournaments.load(tournament_id))
