"""Requests that fail half-way, are repeated, or cross a ban."""

import pytest
from flask import after_this_request, session, url_for
from redis.exceptions import ConnectionError

from service.application.lists.live import LiveLists
from service.store import keys


def down(*_):
    raise ConnectionError


@pytest.mark.parametrize("table_is_there", [False, True])
def test_a_retried_quick_play_whose_table_has_filled_takes_one_seat(
    rami, monkeypatch, table_is_there
):
    player, append, body = rami.guest(), rami.store.logs.append, {"level": 1, "players": 3}
    others = [rami.guest(), rami.guest()]
    if table_is_there:
        assert others.pop().post("/v1/quick-play", body).ok
    with monkeypatch.context() as broken:
        broken.setattr(rami.store.logs, "append", lambda change: append(change) and down())
        assert player.post("/v1/quick-play", body, key="k").error == (503, "unavailable")
    filled = [other.post("/v1/quick-play", body).ok for other in others][-1]
    assert filled["status"] == "playing"

    assert player.post("/v1/quick-play", body, key="k").ok["id"] == filled["id"]
    assert list(rami.store.logs.ids()) == [filled["id"]]


def test_twenty_retries_of_a_creation_leave_one_invite_code(rami):
    host = rami.guest()

    codes = {host.post("/v1/games", {"level": 1}, key="k").ok["invite_code"] for _ in range(20)}

    assert len(codes) == len(rami.redis.keys(keys.ALL_INVITES)) == 1


def test_the_code_of_a_try_that_failed_lets_nobody_in(rami, monkeypatch):
    host, codes = rami.guest(), iter(["FAILED", "WORKED"])
    monkeypatch.setattr("service.application.lobby.invites.new_code", codes.__next__)
    with monkeypatch.context() as broken:
        broken.setattr(rami.store.logs, "append", down)
        assert host.post("/v1/games", {"level": 1}, key="k").status == 503

    assert host.post("/v1/games", {"level": 1}, key="k").ok["invite_code"] == "WORKED"
    assert rami.guest().post("/v1/invites/FAILED/join").error == (404, "not_found")


def ban(portal, player):
    assert portal.request("PATCH", f"/v1/players/{player.id}", {"banned": True}).ok


def erase(portal, player):
    assert portal.request("DELETE", f"/v1/players/{player.id}").status == 204


@pytest.mark.parametrize("remove", [ban, erase])
def test_a_removed_player_loses_a_seat_that_their_list_did_not_show_yet(rami, monkeypatch, remove):
    portal = rami.portal()
    player = portal.player()
    with monkeypatch.context() as broken:
        broken.setattr(LiveLists, "apply", down)
        game = player.create(bots=["easy"])

    remove(portal, player)
    rami.drain_outbox()

    assert portal.game(game)["result"] == {"winner": 1, "reason": "forfeit"}


@pytest.mark.parametrize("remove", [ban, erase])
def test_a_player_removed_just_before_their_join_lands_loses_the_seat(rami, monkeypatch, remove):
    portal = rami.portal()
    player, game, append = portal.player(), portal.create(players=3), rami.store.logs.append

    def remove_first(join):
        monkeypatch.undo()
        remove(portal, player)
        return append(join)

    monkeypatch.setattr(rami.store.logs, "append", remove_first)
    player.accept(game)

    assert [seat["kind"] for seat in portal.game(game)["seats"]] == ["open"] * 3


def test_a_join_between_the_two_steps_of_an_erasure_keeps_no_seat(rami, monkeypatch):
    portal = rami.portal()
    player, game, forget = portal.player(), portal.create(players=3), rami.store.players.erase
    monkeypatch.setattr(rami.store.players, "erase", lambda id: [player.accept(game), forget(id)])

    erase(portal, player)

    assert [event["type"] for event in portal.events(game)] == ["created", "joined", "left"]


def test_a_retried_creation_does_not_seat_a_player_banned_meanwhile(rami, monkeypatch):
    portal = rami.portal()
    player = portal.player()
    body = {"level": 1, "player_ids": [player.id], "bots": ["easy"]}
    with monkeypatch.context() as broken:
        broken.setattr(rami.store.logs, "append", down)
        assert portal.post("/v1/games", body, key="k").status == 503
    ban(portal, player)

    assert portal.post("/v1/games", body, key="k").error == (422, "invalid_request")


@pytest.mark.parametrize("leaver", ["creator", "friend"])
def test_a_table_that_one_has_left_is_in_neither_the_first_list_nor_the_second(rami, leaver):
    players = {"creator": rami.guest(), "friend": rami.guest()}
    game = players["friend"].accept(players["creator"].create(players=3))
    assert players[leaver].move(game, "leave").ok

    assert [players[leaver].get("/v1/games").ok["items"] for _ in range(2)] == [[], []]


def test_what_an_application_adds_to_the_flask_app_is_honoured(rami):
    @rami.app.get("/mine")
    def mine():
        @after_this_request
        def stamp(response):
            response.headers["Stamp"] = "yes"
            return response

        return url_for("mine", _external=True)

    @rami.app.get("/visits")
    def visits():
        session["visits"] = session.get("visits", 0) + 1
        return str(session["visits"])

    browser = rami.app.test_client()
    answer = browser.get("/mine")
    assert (answer.headers["Stamp"], answer.text) == ("yes", "http://localhost/mine")
    rami.app.secret_key = "secret"
    assert [browser.get("/visits").text for _ in range(2)] == ["1", "2"]
    rami.app.config["TRUSTED_HOSTS"] = ["rami.test"]
    assert browser.get("/mine").status_code == 400
