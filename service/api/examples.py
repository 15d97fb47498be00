"""Examples for the spec. Their games are played by the real engine."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from service.api.class_examples import class_examples
from service.api.rendering import (
    Viewer,
    event_document,
    game_document,
    level_document,
    minimal_document,
    player_document,
    portal_document,
    presence_document,
)
from service.api.tournament_examples import tournament_examples
from service.application.results.summaries import summary
from service.coach.judge import Lesson
from service.eventsourcing import chain
from service.game import LEVELS, Command, Create, Draft, Draw, Forfeit, Game, Join, Seed, play
from service.game.table import Header, Table, chained
from service.store.people.players import Player
from service.store.people.portals import GUESTS

_NOON = 1_767_268_800_000
_GAME_ID = "5f0c9a7e21b84d36c0de"
_SEED = Seed(bytes(range(32)))
_PLAYER = Player("9b1d44c07a3e5f28ab61", "public", "Léa", None, False, {}, alias="Hibou malin")
_VIEWER = Viewer(0, is_portal=False)
_REVIEW_ITEM = {"version": 5, "round": 1, "step": "draw"} | asdict(
    Lesson("missed_card", ("9", "10"), ("next", "across_ten"), better="discard")
)
_ACTION = {
    "at": "2026-01-01T12:00:00.000Z",
    "action": "hand_read",
    "key_id": "a41c07e95b3d82f6017c",
    "actor_id": None,
    "player_id": _PLAYER.id,
    "game_id": _GAME_ID,
    "tournament_id": None,
}
_find_player = {_PLAYER.id: _PLAYER}.get


def examples() -> Any:
    """By schema name."""
    playing, ended = _table(Draw(0, "stock")), _table(Forfeit(0))
    game = game_document(playing, _VIEWER, _find_player)
    player = player_document(_PLAYER, GUESTS, online=True)
    result = summary(ended, _find_player, name_group=lambda _: None)
    rated = {"rank": 1, "player_id": _PLAYER.id, "name": _PLAYER.name}
    rated |= {"rating": 27.635, "deviation": 8.066, "games": 1}
    counts = {"games": 4, "wins": 3, "rounds": 11, "rounds_won": 7}
    by_schema = {
        "NewPlayer": {"name": "Léa"},
        "PlayerChange": {"name": "Léa B."},
        "NewGame": {"level": 1, "bots": ["normal"], "options": {"points_to_win": 3}},
        "QuickPlay": {"level": 2, "players": 3},
        "Change": {},
        "StartRequest": {"fill_with": "easy"},
        "DrawRequest": {"pile": "stock"},
        "DiscardRequest": {"card": "7"},
        "ReadyRequest": {"entropy": bytes(range(100, 132)).hex()},
        "JoinRequest": {"start": "when_ready"},
        "RematchRequest": {"start": "when_ready"},
        "NewToken": {"recovery_secret": "at least 32 random characters, kept by the device"},
        "PortalChange": {"players_may": {"rename": False}, "require_ready": True},
        "Portal": portal_document(GUESTS) | {"id": "3c7e90a1d5b24f68e0aa", "name": "Acme"},
        "MinimalGame": minimal_document(playing, _VIEWER),
        "Player": player,
        "PresenceList": presence_document([True, False]),
        "PlayerStats": counts | {"by_level": [{"level": 1, "against": "easy", **counts}]},
        "Progress": {
            "skills": [{"skill": "across_ten", "chances": 24, "taken": 11, "trend": None}],
            "weeks": [{"week": "2026-01-05", "games": 20, "chances": 24, "taken": 11}],
            "weak_skills": ["across_ten"],
        },
        "Review": {"items": [_REVIEW_ITEM], "next_cursor": None},
        "PlayerList": {"items": [player], "next_cursor": None},
        "PlayerWithToken": {**player, "token": "rami_token_…", "expires_at": None},
        "LevelList": {"items": [level_document(LEVELS[1])], "next_cursor": None},
        "Game": game,
        "GameList": {"items": [game], "next_cursor": None},
        "EventList": {"items": _events(playing)[-2:], "next_cursor": None},
        "ResultList": {"items": [result], "next_cursor": "1"},
        "ActionList": {"items": [_ACTION], "next_cursor": None},
        "Leaderboard": {"items": [rated], "next_cursor": None},
        "Webhook": {
            "type": "game.ended",
            "timestamp": game["created_at"],
            "data": result,
        },
        "StreamTicket": {
            "url": f"/v1/games/{_GAME_ID}/stream?ticket=…",
            "expires_at": "2026-01-02T01:00:00.000Z",
        },
        "Export": {
            "format": 1,
            "game_id": _GAME_ID,
            "seed": _SEED.secret.hex(),
            "events": _events(ended),
            "key_id": "…",
            "signature": "…",
        },
        "SigningKeys": {
            "keys": [
                {"kty": "OKP", "crv": "Ed25519", "alg": "EdDSA", "use": "sig", "kid": "…", "x": "…"}
            ]
        },
        "Checkpoint": {
            "type": "checkpoint",
            "format": 1,
            "portal_id": "…",
            "epoch": 1,
            "size": 187,
            "hash": "…",
            "ledger_size": 187,
            "signed_at": "2026-01-31T12:00:00.000Z",
            "key_id": "…",
            "signature": "…",
        },
        "Health": {"status": "ok"},
        "Readiness": {
            "status": "ok",
            "store": {"durability": "always", "eviction_policy": "noeviction"},
            "workers": 1,
            "warnings": [],
        },
    }
    by_schema |= class_examples(_PLAYER.id)
    return msgspec.json.decode(msgspec.json.encode(by_schema | tournament_examples(_NOON)))


def stream_example() -> str:
    drew = msgspec.json.encode(_events(_table(Draw(0, "stock")))[-1]).decode()
    return f'id: 5\ndata: {drew}\n\nevent: game\ndata: {{"id":"{_GAME_ID}","version":5,…}}\n\n'


def _table(move: Command) -> Table:
    """Léa against a bot, after her first move."""
    draft = Draft(Game(_SEED), _NOON)
    for command in (Create(_GAME_ID, 1), Join(_PLAYER.id), Join(None, "normal"), move):
        play(draft, command)
    entries = chained(_SEED, chain.origin(_GAME_ID), 0, draft.events, _NOON)
    header = Header(_SEED, "public")
    return Table(_GAME_ID, header, draft.game, entries[-1].hash, len(entries), _NOON, entries)


def _events(table: Table) -> list[dict[str, Any]]:
    return [event_document(entry, table, _VIEWER) for entry in table.latest]
