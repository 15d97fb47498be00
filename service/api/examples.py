"""Examples for the spec, by schema name. The game is played by the real engine."""

from functools import cache
from typing import Any

import msgspec
from marshmallow import Schema

from service.api.rendering import Viewer, event_document, game_document, level_document
from service.audit import chain
from service.game import LEVELS, Create, Draft, Draw, Game, Join, Seed, play
from service.store.codec import Header
from service.store.players import Player
from service.summaries import summary
from service.tables import Table

_NOON = 1_767_268_800_000
_GAME_ID = "5f0c9a7e21b84d36c0de"
_PLAYER = Player("9b1d44c07a3e5f28ab61", "public", "Léa", None, banned=False, tokens={})


def example_of(schema: type[Schema] | None) -> Any:
    return schema and _examples().get(schema.__name__)


@cache
def _examples() -> Any:
    seed = Seed(bytes(32))
    draft = Draft(Game(seed), _NOON)
    for command in (Create(_GAME_ID, 1), Join(_PLAYER.id), Join(None, "normal"), Draw(0, "stock")):
        play(draft, command)
    entries = chain.extend(seed, chain.origin(_GAME_ID), 0, draft.events, _NOON)
    table, viewer = Table(Header(seed, "public"), draft.game, entries[-1].hash), Viewer(0, False)
    find_player = {_PLAYER.id: _PLAYER}.get
    game = game_document(table, viewer, find_player)
    player = {"id": _PLAYER.id, "name": _PLAYER.name, "external_id": None, "banned": False}
    examples = {
        "NewPlayer": {"name": "Léa"},
        "PlayerChange": {"name": "Léa B."},
        "NewGame": {"level": 1, "bots": ["normal"], "options": {"points_to_win": 3}},
        "QuickPlay": {"level": 2, "players": 3},
        "Change": {"expected_version": 4},
        "StartRequest": {"fill_with": "easy"},
        "DrawRequest": {"pile": "stock", "expected_version": 4},
        "DiscardRequest": {"card": "7", "expected_version": 5},
        "Player": player,
        "PlayerWithToken": {**player, "token": "rami_token_…", "expires_at": None},
        "LevelList": {"items": [level_document(LEVELS[1])], "next_cursor": None},
        "Game": game,
        "GameList": {"items": [game], "next_cursor": None},
        "EventList": {
            "items": [event_document(entry, table, viewer) for entry in entries[-2:]],
            "next_cursor": None,
        },
        "Webhook": {
            "type": "game.started",
            "timestamp": game["created_at"],
            "data": summary(table, find_player),
        },
        "StreamTicket": {
            "url": f"/v1/games/{_GAME_ID}/stream?ticket=…",
            "expires_at": "2026-01-02T00:00:00.000Z",
        },
        "Readiness": {
            "status": "ok",
            "store": {"durability": "always", "eviction_policy": "noeviction"},
            "workers": 1,
            "warnings": [],
        },
    }
    return msgspec.json.decode(msgspec.json.encode(examples))
