"""One damaged log fails alone, tells the operator, and comes back once it is repaired."""

import json

import pytest

from service.store import keys
from tests.portals.games import QUICK_WIN, read_feed, win, won_game

DAMAGE = {
    "an unknown event": json.dumps([1, "teleported", 0]),
    "an unknown field": json.dumps([1, "timed_out", 0, {"mood": "sad"}]),
    "an event that cannot be folded": json.dumps([1, "timed_out", 99]),
    "not JSON": "?",
}


def damage(rami, game, payload=DAMAGE["an unknown event"]):
    """Returns the repair."""
    log = keys.log(game["id"])
    sound = rami.redis.xrange(log)
    rami.redis.xadd(log, {"hash": bytes(32), "event": payload}, id=f"{len(sound) + 1}-0")

    def repair():
        rami.redis.delete(log)
        for id, fields in sound:
            rami.redis.xadd(log, fields, id=id)

    return repair


@pytest.mark.parametrize("payload", DAMAGE.values(), ids=DAMAGE)
def test_the_game_alone_fails_and_says_why(rami, payload):
    host, stranger = rami.guest(), rami.guest()
    sound, damaged = (host.create(options={"visibility": "public"}) for _ in range(2))
    damage(rami, damaged, payload)

    answer = host.get(f"/v1/games/{damaged['id']}")

    assert answer.error == host.move(damaged, "start").error == (409, "log_unreadable")
    assert "Event 3 " in answer.json["detail"]
    assert [game["id"] for game in stranger.get("/v1/games").ok["items"]] == [sound["id"]]


def test_a_missing_event_and_a_key_of_the_wrong_kind_are_damage_too(rami):
    host = rami.guest()
    holed, replaced = host.create(bots=["easy"]), host.create()
    rami.redis.xdel(keys.log(holed["id"]), "2-0")
    rami.redis.set(keys.log(replaced["id"]), "text")

    for game in (holed, replaced):
        answer = host.via(rami.another().client).get(f"/v1/games/{game['id']}")
        assert answer.error == (409, "log_unreadable")


def test_whoever_may_not_see_the_game_is_not_told_that_it_is_damaged(rami):
    game = rami.guest().create()
    damage(rami, game)

    assert rami.guest().get(f"/v1/games/{game['id']}").error == (404, "not_found")


def test_the_operator_is_told_until_it_is_repaired(rami, caplog):
    rami = rami.another(RAMI_METRICS_TOKEN="secret")
    host, operator = rami.guest(), rami.client.with_token("secret")
    game = host.create()
    repair = damage(rami, game)
    host.get("/v1/games")

    rami.drain_outbox()
    assert game["id"] in str(operator.get("/readyz").ok["warnings"])
    assert "rami_unreadable_logs 1.0" in operator.get("/metrics").text
    assert caplog.messages.count("A log cannot be read") == 1

    repair()
    rami.drain_outbox(after=60)
    assert game["id"] not in operator.get("/readyz").text


def test_the_results_feed_goes_past_it_and_gives_it_once_it_is_repaired(rami):
    portal = rami.portal()
    games = [won_game(portal) for _ in range(3)]
    repair = damage(rami, games[0])

    results, cursor = read_feed(portal, limit=1)
    assert [result["game_id"] for result in results] == [game["id"] for game in games[1:]]

    repair()
    rami.drain_outbox()
    assert [result["game_id"] for result in read_feed(portal, cursor)[0]] == [games[0]["id"]]


def test_its_player_can_be_erased_and_loses_the_seat_once_it_is_repaired(rami):
    portal = rami.portal()
    player = portal.player()
    game = portal.create(player_ids=[player.id], bots=["easy"])
    repair = damage(rami, game)

    assert portal.request("DELETE", f"/v1/players/{player.id}").status == 204

    repair()
    rami.drain_outbox()
    assert portal.game(game)["result"] == {"winner": 1, "reason": "forfeit"}


def test_quick_play_moves_on_to_another_table(rami):
    filling = rami.guest().post("/v1/quick-play", {"level": 1}).ok
    damage(rami, filling)

    assert rami.guest().post("/v1/quick-play", {"level": 1}).ok["id"] != filling["id"]


def test_other_games_are_still_played(rami):
    first, _, game = rami.duel(deals=[QUICK_WIN])
    damage(rami, first.create())

    assert win(first, game)["result"]
