import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from service.cli.main import main
from service.store.people.players import MAX_TOKENS
from service.times import DAY, to_timestamp
from tests.portals.games import QUICK_WIN, read_feed, seat_two, win

ME = "/v1/players/me"


def set_banned(portal, player, banned):
    return portal.request("PATCH", f"/v1/players/{player.id}", {"banned": banned})


def test_an_external_id_gives_the_same_player_a_fresh_token_and_the_new_name(portal):
    before = portal.player("Léa", external_id="42")
    after = portal.player("Léa B.", external_id="42")

    assert after.token != before.token
    profile = {"id": before.id, "name": "Léa B.", "external_id": "42", "banned": False}
    assert before.get(ME).ok == after.get(ME).ok
    assert profile.items() <= after.get(ME).ok.items()


def test_sign_ins_at_the_same_moment_make_one_player(portal):
    with ThreadPoolExecutor(8) as pool:
        players = list(pool.map(lambda _: portal.player(external_id="42"), range(16)))

    assert len({player.get(ME).ok["id"] for player in players}) == 1


@pytest.mark.parametrize(("fields", "life"), [({}, DAY), ({"expires_in": 90}, 90_000)])
def test_a_token_and_its_tickets_expire_when_it_said(rami, portal, fields, life):
    made = portal.post("/v1/players", {"name": "Léa", **fields}).ok
    player = portal.with_token(made["token"])
    assert made["expires_at"] == to_timestamp(rami.clock.now() + life)

    rami.clock.at += life - 1
    ticket = player.move(player.create(), "stream-tickets").ok
    rami.clock.at += 1

    assert ticket["expires_at"] == made["expires_at"]
    assert player.get(ME).error == (401, "unauthenticated")
    assert rami.client.get(ticket["url"]).error == (401, "unauthenticated")


def test_past_the_most_tokens_the_one_that_expires_first_gives_way(portal):
    lives = range(1000, 1001 + MAX_TOKENS)
    first, second, *_, last = [portal.player(external_id="42", expires_in=life) for life in lives]

    assert [player.get(ME).status for player in (first, second, last)] == [401, 200, 200]


def test_only_a_portal_may_use_a_portals_fields(rami, portal):
    player = portal.player()

    for fields in ({"external_id": "42"}, {"expires_in": 60}):
        assert rami.client.post("/v1/players", {"name": "Léa", **fields}).status == 422
    assert portal.post("/v1/players", {"name": "Léa", "recovery_secret": "s" * 32}).status == 422
    assert player.post("/v1/players", {"name": "Léa"}).error == (403, "forbidden")
    assert set_banned(player, player, False).error == (403, "forbidden")
    assert player.request("DELETE", ME).error == (403, "forbidden")
    assert player.get("/v1/results").error == (403, "forbidden")


def test_a_ban_takes_the_players_seats_and_keeps_them_out(portal):
    banned, other, playing = seat_two(portal)
    waiting, own = portal.create(player_ids=[banned.id]), banned.create()

    assert set_banned(portal, banned, True).ok["banned"]

    assert other.game(playing)["result"] == {"winner": 1, "reason": "forfeit"}
    assert other.events(playing)[-2]["data"]["reason"] == "removed"
    assert portal.game(waiting)["seats"][0]["kind"] == "open"
    assert portal.game(own)["result"]["reason"] == "cancelled"
    assert banned.get(ME).error == (403, "forbidden")
    assert portal.post("/v1/players", {"name": "New", "external_id": "user-1"}).status == 403
    assert portal.post("/v1/games", {"level": 1, "player_ids": [banned.id]}).status == 422
    assert other.move(playing, "rematch").error == (403, "forbidden")


def test_a_ban_can_be_repeated_and_lifted(portal):
    player, _, _ = seat_two(portal)

    assert set_banned(portal, player, True).ok == set_banned(portal, player, True).ok
    assert not set_banned(portal, player, False).ok["banned"]

    assert player.create()["seats"][0]["name"] == "Léa"


def test_erasure_leaves_no_name_or_external_id_and_the_games_pass_the_audit(
    rami, portal, receiver, deliver, tmp_path
):
    traces = ["Zéphyrine", "Zéphyrine Quillon", "zq@school.example"]
    player, other = portal.player(traces[0], external_id=traces[2]), portal.player("Tom")
    assert portal.request("PATCH", f"/v1/players/{player.id}", {"name": traces[1]}).ok
    seats = {"level": 1, "player_ids": [player.id, other.id], "deals": [QUICK_WIN]}
    won, live = (portal.post("/v1/games", seats, key=key).ok for key in "ab")
    win(player, won)
    assert player.move(live, "stream-tickets").ok
    receiver.answer = 500
    deliver()

    def stored():
        everything = repr(rami.snapshot()) + repr(rami.redis.keys())
        return [trace for trace in traces if repr(trace.encode())[2:-1] in everything]

    assert stored() == traces
    assert portal.request("DELETE", f"/v1/players/{player.id}").status == 204
    assert stored() == []
    assert rami.redis.keys("rami:identity:*") == []

    assert player.get(ME).error == (401, "unauthenticated")
    assert portal.get(f"/v1/players/{player.id}").error == (404, "not_found")
    receiver.answer = 204
    deliver(after=10)
    told = [post.data for post in receiver.accepted] + read_feed(portal)[0] + [portal.game(won)]
    assert [game["seats"][0]["external_id"] for game in told] == [None] * 8
    assert other.game(won)["seats"][0]["name"] is None
    keys = tmp_path / "keys.jwks"
    keys.write_text(rami.client.get("/v1/signing-keys").text)
    for game in (won, live):
        export = json.dumps(portal.get(f"/v1/games/{game['id']}/export").ok)
        audit = CliRunner().invoke(main, ["audit", "-", "--keys", str(keys)], input=export)
        assert audit.exit_code == 0, audit.output


def test_someone_who_returns_after_erasure_is_a_new_player(portal):
    erased, _, game = seat_two(portal)
    portal.request("DELETE", f"/v1/players/{erased.id}")

    returned = portal.player(external_id="user-1")

    assert returned.id != erased.id
    assert returned.get(f"/v1/games/{game['id']}").error == (404, "not_found")


def test_a_late_change_does_not_bring_back_an_erased_guest(rami):
    guest = rami.guest("Quillon", recovery_secret="s" * 32)
    assert guest.request("DELETE", ME).status == 204

    rami.store.players.rename(guest.id, "Quillon")

    assert "Quillon" not in repr(rami.snapshot())
    assert rami.guest(recovery_secret="s" * 32).id != guest.id


def test_with_guests_off_only_portals_and_their_players_get_in(rami, portal):
    guest = rami.guest(recovery_secret="s" * 32)
    closed = rami.another(RAMI_GUESTS="off").client

    for fields in ({}, {"recovery_secret": "s" * 32}):
        assert closed.post("/v1/players", {"name": "Léa", **fields}).error == (403, "forbidden")
    assert guest.via(closed).get("/v1/games").error == (401, "unauthenticated")
    player, _, game = seat_two(portal.via(closed))
    assert player.move(game, "draw", pile="stock").ok
