import json

import pytest

from service.game import LEVELS
from tests.clients import play_to_the_end

TABLES = [(n, size) for n, level in LEVELS.items() for size in range(2, level.max_players + 1)]


@pytest.mark.parametrize(("level", "size"), TABLES)
def test_every_level_and_table_size_finishes_and_passes_the_audit(live, tmp_path, level, size):
    player = live.client.player()
    bots = ["normal", "easy", "normal"][: size - 1]
    game = player.create(level, bots=bots, options={"bot_delay_ms": 0})

    game = play_to_the_end(game, player)

    assert game["result"]["reason"] in ("points", "stalemate")
    export, keys = tmp_path / "game.json", tmp_path / "keys.json"
    export.write_text(json.dumps(player.get(f"/v1/games/{game['id']}/export").ok))
    keys.write_text(live.client.get("/v1/signing-keys").text)
    audit = live.rami(
        "audit", export, "--keys", keys, "--seen", f"{game['version']}:{game['hash']}"
    )
    assert audit.returncode == 0, audit.stdout


def test_the_hard_bot_plays_through_the_queue(live):
    player = live.client.player()
    game = player.create(2, bots=["hard"], options={"bot_delay_ms": 0})

    assert play_to_the_end(game, player)["seats"][1]["difficulty"] == "hard"
    assert "A bot failed" not in live.log


def test_a_timeout_fires_through_the_queue_and_never_early(live):
    first, second = live.client.player(), live.client.player()
    game = first.game(second.accept(first.create(2, options={"turn_seconds": 1})))
    card = first.move(game, "draw", pile="stock").ok["you"]["drawn"]
    assert first.move(game, "discard", card=card).ok

    with first.stream(game) as stream:
        events = stream.events_up_to(7)

    assert events[6]["type"] == "timed_out"
    assert events[6]["at"] >= events[5]["data"]["next"]["deadline"]
