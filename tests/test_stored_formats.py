"""What a release stored must open in every later one. The fixtures are never made again."""

import base64
import json
from pathlib import Path

import pytest

from service.application.operations.rebuild import rebuild
from service.application.operations.upgrading import upgrade
from service.archive.packing import TOURNAMENTS
from service.store.operations.health import check_store
from tests.clients import sensible_move

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(params=sorted(file.parent.name for file in FIXTURES.glob("format-*/store.json")))
def stored(request, rami):
    """Loads a release's keys into Redis, and gives what its API answered at the time."""
    stored = json.loads((FIXTURES / request.param / "store.json").read_text())
    load(stored, rami.redis)
    resume(stored, rami)
    return stored


def load(stored, redis):
    for command in stored["commands"]:
        words = [
            base64.b64decode(word["base64"]) if isinstance(word, dict) else word for word in command
        ]
        redis.execute_command(*words)
    check_store(redis)


def resume(stored, rami):
    rami.clock.at = stored["now"]
    rami.store.uptime.beat("the release that stored it", 0)  # So no outage renews a deadline.
    list(upgrade(rami.services))


def still_holds(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(name in now and still_holds(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(still_holds, now, then))
    return now == then


def with_aliases(then, rami):
    """A recorded answer as it must be today: at public tables, other guests go by their aliases."""
    for game in then.get("items", [then]):
        if "seats" in game and game.get("options", {}).get("visibility") == "public":
            for seat in game["seats"]:
                is_own = game["you"] and game["you"]["seat"] == seat["seat"]
                if seat["name"] and not is_own:
                    seat["name"] = rami.store.players.get(seat["player_id"]).alias or seat["name"]
    return then


def with_shared_ranks(then, rami):
    """Today's ranking applies to a live tournament of 1.1's. In those kept, all are level."""
    for each in then.get("items", [then]):
        if "standings" in each and not each["result"] and "paused" not in each:
            rows = {row["player_id"]: row | {"rank": 1} for row in each["standings"]}
            joined = rami.services.tournaments.load(each["id"]).tournament.entrants
            each["standings"] = [rows[player_id] for player_id in joined]
    return then


def check_answers(stored, rami):
    for token in stored["tokens"].values():  # A waiting table is listed while its player is online.
        rami.client.with_token(token).get("/v1/players/me")

    for asked in stored["requests"]:
        client = rami.client.with_token(stored["tokens"].get(asked["by"]))
        answer = client.request(asked["method"], asked["path"], asked["body"], key=asked["key"])

        expected = with_shared_ranks(with_aliases(asked["answer"], rami), rami)
        assert still_holds(answer.ok, expected), asked["path"]


def test_every_request_is_answered_as_it_was(rami, stored):
    check_answers(stored, rami)


def test_every_log_verifies(rami, stored):
    outcomes = list(rebuild(rami.services))

    assert not any(outcome.fault for outcome in outcomes)
    assert sum(outcome.is_a_game for outcome in outcomes) == len(stored["games"])


def test_every_tournament_can_be_archived_and_read_back(rami, stored):
    ids = [*rami.store.tournament_logs.ids()]
    assert bool(ids) == ("tournament-log" in str(stored["commands"]))

    for aggregate, entries in map(rami.services.tournaments.load_whole, ids):
        packed = TOURNAMENTS.pack(aggregate.header, entries)
        assert TOURNAMENTS.unpack(aggregate.id, packed, aggregate.hash)[1] == entries


def test_every_live_game_plays_on_to_its_end(rami, stored):
    players = [rami.client.with_token(token) for token in stored["tokens"].values()]
    assert rami.store.due.count() >= 4

    for _ in range(2000):
        for player in players:
            for game in player.get("/v1/games?status=playing").ok["items"]:
                if game["you"] and (game["you"]["can_draw"] or game["you"]["can_discard"]):
                    move, body = sensible_move(game)
                    player.play_turn(player.move(game, move, **body).ok)
        if not rami.store.due.count():
            break
        rami.work(after=3600)

    assert rami.store.due.count() == 0
    assert not any(outcome.fault for outcome in rebuild(rami.services))
