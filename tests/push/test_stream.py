"""What a stream says, within one process."""

import json

import pytest
from redis.exceptions import ConnectionError

from service.api import stream
from service.application.streams import following
from service.store import keys
from tests.processes import wait_for
from tests.push.playing import Tap, step, versions

MANUAL = {"declare": "manual"}


def path(game, query=""):
    return f"/v1/games/{game['id']}/stream{query}"


def wait_until_subscribed(rami):
    wait_for(lambda: rami.redis.pubsub_numsub(keys.NOTICES)[0][1])


def test_each_event_is_an_unnamed_message_with_its_version_as_id(rami):
    lea, _, game = rami.duel()
    with Tap(rami, lea, game) as tap:
        retry, *messages, rest = tap.text().split("\n\n")
        assert tap.response.headers["Content-Type"] == "text/event-stream"
    assert (retry, rest) == ("retry: 1000", "")
    assert [(m.split("\ndata: ")[0], json.loads(m.split("\ndata: ")[1])) for m in messages] == [
        (f"id: {event['version']}", event) for event in lea.events(game)
    ]


@pytest.mark.parametrize(
    ("query", "headers", "expected"),
    [
        ("?after=2", {}, [3, 4]),
        ("", {"Last-Event-ID": "3"}, [4]),
        ("?after=1", {"Last-Event-ID": "3"}, [4]),
        ("?after=3", {"Last-Event-ID": "0"}, [1, 2, 3, 4]),
        ("?after=3", {"Last-Event-ID": ""}, [4]),
        ("?after=4", {}, []),
    ],
)
def test_a_stream_resumes_where_it_is_told(rami, query, headers, expected):
    lea, _, game = rami.duel()
    with Tap(rami, lea, game, query, **headers) as tap:
        assert versions(tap.documents()) == expected


@pytest.mark.parametrize("last", ["-1", "1.5", "x", "²", "9" * 11])
def test_a_last_event_id_that_is_no_version_is_named(rami, last):
    lea, _, game = rami.duel()
    answer = lea.get(path(game), headers={"Last-Event-ID": last})
    assert (answer.status, list(answer.json["errors"])) == (422, ["Last-Event-ID"])


def test_include_game_sends_the_game_at_once_and_after_each_batch(rami):
    lea, tom, game = rami.duel()
    with Tap(rami, tom, game, "?after=4&include=game") as tap:
        assert tap.documents() == [tom.game(game)]
        assert lea.move(game, "resign").ok
        *sent, last = tap.text().removesuffix("\n\n").split("\n\n")
    assert [message.split("\n")[0] for message in sent] == ["id: 5", "id: 6"]
    name, data = last.split("\ndata: ")
    assert (name, json.loads(data)) == ("event: game", tom.game(game))


def test_a_quiet_stream_has_a_heartbeat_and_goes_on(rami, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.05)
    lea, _, game = rami.duel()
    with Tap(rami, lea, game) as tap:
        tap.text()
        assert [tap.text(), tap.text()] == [": heartbeat\n\n"] * 2
        assert lea.move(game, "draw", pile="stock").ok
        assert versions(wait_for(tap.documents)) == [5]


def test_each_viewer_is_sent_only_the_cards_that_they_may_see(rami):
    portal = rami.portal()
    lea, tom, zoe = (portal.player(name) for name in ("Léa", "Tom", "Zoé"))
    game = lea.create(options={"visibility": "public"})
    taps = {v: Tap(rami, v, game, "?include=game") for v in (lea, tom, zoe, portal)}
    for tap in taps.values():
        tap.text()
    game = tom.post(f"/v1/games/{game['id']}/join").ok
    drawer = (lea, tom)[game["turn"]["seat"]]
    for viewer, tap in taps.items():
        _, dealt, shown = tap.documents()
        own = [viewer.game(game)["you"]["hand"] if viewer is p else None for p in (lea, tom)]
        assert (dealt["data"]["hands"], dealt["data"]["stock"]) == (own, None)
        assert shown == viewer.game(game)
    card = drawer.move(game, "draw", pile="stock").ok["you"]["drawn"]
    for viewer, tap in taps.items():
        with tap:
            drew, shown = tap.documents()
        assert drew["data"]["card"] == (card if viewer is drawer else None)
        assert (shown["you"] is None) == (viewer in (zoe, portal))


def test_a_private_game_has_no_stream_for_others(rami):
    _, _, game = rami.duel()
    assert rami.guest().get(path(game)).error == (404, "not_found")
    assert rami.client.get(path(game)).error == (401, "unauthenticated")
    assert rami.store.notices.watching() == 0


def test_a_stream_ends_for_a_player_who_leaves_a_private_table(rami):
    lea, tom = rami.guest(), rami.guest()
    game = tom.accept(lea.create(players=3))
    with Tap(rami, tom, game) as tap:
        tap.text()
        assert tom.move(game, "leave").ok
        assert tap.text() is None


def test_a_stream_ends_with_its_game_and_reconnecting_gets_204(rami):
    lea, tom, game = rami.duel()
    with Tap(rami, tom, game) as tap:
        tap.text()
        assert lea.move(game, "resign").ok
        assert [event["type"] for event in tap.documents()] == ["forfeited", "ended"]
        assert tap.text() is None
    assert "id: 6" in tom.get(path(game), headers={"Last-Event-ID": "5"}).text
    again = tom.get(path(game, "?include=game"), headers={"Last-Event-ID": "6"})
    assert (again.status, again.text) == (204, "")
    assert rami.store.notices.watching() == 0


@pytest.mark.parametrize("moves_since", [1, 2, 3])
def test_a_stream_ends_rather_than_go_on_from_a_rolled_back_log(rami, moves_since):
    lea, tom, start = rami.duel(options=MANUAL)
    backup = rami.redis.dump(keys.log(start["id"]))
    step(step(start, lea, tom), lea, tom)
    with Tap(rami, tom, start) as tap:
        assert versions(tap.documents())[-1] == 6
        rami.redis.restore(keys.log(start["id"]), 0, backup, replace=True)
        assert tom.get(path(start, "?after=6")).error == (409, "version_conflict")
        rami.clock.advance(1)
        game = start
        for _ in range(moves_since):
            game = step(game, lea, tom)
        assert tap.text() is None
    assert rami.store.notices.watching() == 0


def test_a_late_notice_that_matches_a_stale_cache_is_no_rollback(rami, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.2)
    lea, tom, game = rami.duel()
    stale = rami.services.tables.load(game["id"])
    assert lea.move(game, "draw", pile="stock").ok
    with Tap(rami, tom, game) as tap:
        tap.text()
        wait_until_subscribed(rami)
        tap.text()
        rami.services.tables._remember(stale)
        rami.redis.publish(keys.NOTICES, f"{game['id']} {stale.hash}")
        assert tap.text() == ": heartbeat\n\n"


def test_a_move_whose_notice_was_lost_arrives_all_the_same(rami, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(following, "_LOOK_AGAIN_SECONDS", 0.2)
    monkeypatch.setattr(rami.store.notices, "_tell", lambda *_: None)
    lea, tom, game = rami.duel()
    with Tap(rami, tom, game) as tap:
        tap.text()
        assert lea.move(game, "draw", pile="stock").ok
        assert versions(wait_for(tap.documents)) == [5]


def test_a_read_that_fails_is_tried_again_with_no_further_notice(rami, monkeypatch):
    lea, tom, game = rami.duel()

    def fail_once(*_):
        monkeypatch.undo()
        raise ConnectionError

    with Tap(rami, tom, game) as tap:
        tap.text()
        assert lea.move(game, "draw", pile="stock").ok
        monkeypatch.setattr(rami.services.tables, "load", fail_once)
        assert versions(tap.documents()) == [5]


def test_a_stream_ends_when_its_token_is_revoked_on_another_process(rami):
    lea, _, game = rami.duel()
    with Tap(rami, lea, game) as tap:
        tap.text()
        assert (
            lea.via(rami.another().client).request("DELETE", "/v1/players/me/tokens").status == 204
        )
        assert tap.text() is None


def test_a_token_just_revoked_on_another_process_opens_no_stream(rami):
    lea, _, game = rami.duel()
    lea.via(rami.another().client).request("DELETE", "/v1/players/me/tokens")
    assert lea.request("HEAD", path(game)).status == 401


def test_a_stream_ends_when_its_token_expires(rami):
    lea = rami.portal().player(expires_in=60)
    with Tap(rami, lea, lea.create()) as tap:
        tap.text()
        rami.clock.advance(60)
        assert tap.text() is None


def test_past_the_cap_streams_and_long_polls_get_503_and_the_rest_is_served(rami):
    lea, tom, game = rami.duel()
    small = rami.another(RAMI_MAX_STREAMS="1")
    tom, poll = tom.via(small.client), f"/v1/games/{game['id']}/events?after=4&wait=30"
    with Tap(small, lea, game):
        for answer in (tom.get(path(game)), tom.get(poll)):
            assert (answer.error, answer.headers["Retry-After"]) == ((503, "unavailable"), "5")
        assert lea.via(small.client).move(game, "draw", pile="stock").ok
        assert versions(tom.get(poll).ok["items"]) == [5]
    assert tom.request("HEAD", path(game)).status == 200


def test_one_player_cannot_take_every_stream(rami, monkeypatch):
    monkeypatch.setattr(following, "MAX_STREAMS_PER_PLAYER", 1)
    lea, tom, game = rami.duel()
    with Tap(rami, lea, game), Tap(rami, tom, game):
        assert lea.get(path(game)).error == (429, "rate_limited")


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_stream_that_is_never_read_leaves_nothing_behind(rami, method):
    lea, _, game = rami.duel()
    with rami.app.test_request_context(path(game), method=method, headers=lea.auth) as context:
        environ = context.request.environ
    body = rami.app(environ, lambda *_: None)
    assert rami.store.notices.watching() == 1
    body.close()
    assert [rami.store.notices.watching(s) for s in (None, game["id"], lea.id)] == [0, 0, 0]
