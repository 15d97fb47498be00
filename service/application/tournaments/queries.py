"""Reading tournaments. The lists say where to look, and each one's own log has the last word."""

from collections.abc import Iterator
from contextlib import suppress

from service.application.access import Caller
from service.application.services import Services
from service.application.tournaments.access import (
    NoSuchTournament,
    may_see,
    require_sight,
)
from service.application.tournaments.crowds import read_together
from service.eventsourcing.errors import UnreadableLog
from service.game import Status
from service.store.players import Player
from service.store.tournament_lists import PARTS, Part, id_at
from service.tournament.sheet import Sheet

_PAGE = 100


def get_tournament(rami: Services, caller: Caller, tournament_id: str) -> Sheet:
    sheet = _load(rami, tournament_id)
    require_sight(caller, sheet.tournament)
    return sheet


def list_tournaments(
    rami: Services,
    caller: Caller,
    *,
    limit: int,
    status: Status | None = None,
    player_id: str | None = None,
    cursor: str | None = None,
) -> tuple[list[Sheet], str | None]:
    """The newest after the cursor, and the cursor for the next page if there is one."""
    if player_id is not None:
        caller.require_portal()
        player = rami.store.players.get(player_id)
        if not player or player.portal_id != caller.portal_id:
            return [], None
    parts: tuple[Part, ...] = PARTS if status in (None, "ended") else ("live",)
    positions = rami.store.tournament_lists.newest(player_id or caller.id, parts, cursor, limit + 1)
    sheets = [
        sheet
        for position in positions[:limit]
        if (sheet := find_tournament(rami, id_at(position)))
        and may_see(caller, sheet.tournament)
        and player_id in (None, sheet.tournament.setup.organiser_id, *sheet.tournament.entrants)
        and status in (None, sheet.tournament.status)
    ]
    return sheets, positions[limit - 1] if len(positions) > limit else None


def live_tournaments_of(rami: Services, player_id: str) -> Iterator[Sheet]:
    """Those that the player organises or is still in."""
    lists, before = rami.store.tournament_lists, None
    while positions := lists.newest(player_id, ["live"], before, _PAGE):
        for sheet in filter(None, (find_tournament(rami, id_at(p)) for p in positions)):
            tournament = sheet.tournament
            members = (tournament.setup.organiser_id, *tournament.players_in)
            if player_id in members and not tournament.result:
                yield sheet
        before = positions[-1]


def find_tournament(rami: Services, tournament_id: str) -> Sheet | None:
    with suppress(NoSuchTournament, UnreadableLog):
        return _load(rami, tournament_id)
    return None


def players_of(rami: Services, sheet: Sheet) -> dict[str, Player | None]:
    """By id. An erased player is `None`."""
    find, ids = rami.store.players.get, sheet.tournament.entrants
    found = read_together(f"names {sheet.id}", lambda: {id: find(id) for id in ids})
    # Whoever did the reading may have held a version with other players.
    return {id: found[id] if id in found else find(id) for id in ids}


def _load(rami: Services, tournament_id: str) -> Sheet:
    return read_together(f"log {tournament_id}", lambda: rami.tournaments.load(tournament_id))
