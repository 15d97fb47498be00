"""All that is held on a player, for them or for a parent."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from service.application.access import Caller
from service.application.actions.recording import record
from service.application.games import downloads
from service.application.games.exports import open_keyring
from service.application.games.queries import spend_reading
from service.application.lists import ended
from service.application.lists.live import live_tables_of
from service.application.lists.shelves import Shelf
from service.application.people.players import get_player
from service.application.services import Services
from service.application.tournaments import listing
from service.application.tournaments.queries import find_tournament
from service.game import LEVELS
from service.store.lobby.lists import id_at
from service.store.people.players import Player
from service.times import to_timestamp
from service.tournament import standings

_PAGE = 1000
#: The download counts against the caller's limit before it begins, as games of this length.
_EVENTS_IN_A_GAME = 50


def get_data(
    rami: Services, caller: Caller, player: Player, profile: Mapping[str, Any]
) -> Iterator[bytes]:
    """JSON Lines: the profile, then each ended game's export, oldest first.

    The caller must have got the player from `get_player`.
    """
    # A game is in the feed before it leaves the live lists, so reading them first misses none.
    live_ids = [table.id for table in live_tables_of(rami, player.id)]
    game_ids, keyring = _ended_games_of(rami, player.id), open_keyring(rami)
    spend_reading(rami, caller, len(game_ids) * _EVENTS_IN_A_GAME)
    # `rami audit` knows the file by its first key.
    first = {"type": "player", **profile, **_not_in_a_profile(rami, player)}
    record(rami, caller, "data_exported", player_id=player.id)

    def lines() -> Iterator[bytes]:
        yield msgspec.json.encode(first | {"live_game_ids": live_ids}) + b"\n"
        for game_id in game_ids:
            # This can take minutes, and must stop if the caller loses the right meanwhile.
            get_player(rami, rami.authenticator.admit(caller.credential), player.id)
            if export := downloads.export_if_held(rami, player.portal_id, game_id, keyring):
                yield from export
                yield b"\n"

    return downloads.in_pieces(lines())


def _not_in_a_profile(rami: Services, player: Player) -> dict[str, Any]:
    own = rami.store.classes.get(player.group_id)
    return {
        "class_name": own and own.name,
        "picture": own and own.pictures.get(player.id),
        "teaches": sorted(player.class_ids),
        "names_in_tournaments": player.entrant_names,
        "standings": [*_standings_of(rami, player.id)],
        "seen_at": to_timestamp(player.seen_at) if player.seen_at else None,
    }


def _standings_of(rami: Services, player_id: str) -> Iterator[dict[str, Any]]:
    before = None
    while positions := listing.newest(rami, [player_id], before, _PAGE, only_live=False):
        for found in filter(None, (find_tournament(rami, id_at(each)) for each in positions)):
            for own in standings(found.tournament):
                if own.player_id == player_id:
                    yield {
                        "tournament_id": found.id,
                        "rank": own.rank,
                        "points": own.half_points / 2,
                    }
        before = positions[-1]


def _ended_games_of(rami: Services, player_id: str) -> list[str]:
    positions, shelves = list[str](), [Shelf(player_id)]
    while True:
        before = positions[-1] if positions else None
        found = ended.newest(rami, shelves, ["private", "public"], LEVELS, before, _PAGE)
        positions += sorted(found, reverse=True)[:_PAGE]
        if len(found) < _PAGE:
            return [*map(id_at, reversed(positions))]
