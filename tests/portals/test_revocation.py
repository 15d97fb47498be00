"""Access taken away through one process ends on another, whose cache has just admitted it."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from service import cache
from service.store import Store, connect
from tests.clients import Stream
from tests.portals.games import seat_two
from tests.processes import Api, RedisServer, wait_for

PROMISED_SECONDS = 5


@pytest.fixture(scope="module")
def two_processes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("revocation")
    with RedisServer(folder) as redis, Api(folder, redis.url) as one, Api(folder, redis.url) as two:
        yield one, two, Store(connect(redis.url))


WAYS = {
    "tokens revoked": lambda portal, id, _: portal.request("DELETE", f"/v1/players/{id}/tokens"),
    "banned": lambda portal, id, _: portal.request("PATCH", f"/v1/players/{id}", {"banned": True}),
    "erased": lambda portal, id, _: portal.request("DELETE", f"/v1/players/{id}"),
    "portal revoked": lambda portal, _, store: store.portals.revoke(store.portals.get(portal.id)),
    "key rotated out": lambda portal, _, store: store.portals.rotate(
        store.portals.get(portal.id), store.clock.now(), overlap=500
    ),
}
CASES = [("player", way) for way in WAYS if way != "key rotated out"]
CASES += [("portal", "portal revoked"), ("portal", "key rotated out")]


@pytest.mark.parametrize(("who", "way"), CASES)
def test_requests_streams_polls_and_tickets_all_end(two_processes, who, way):
    one, two, store = two_processes
    issued = store.portals.create(f"{who} {way}", None, store.clock.now())
    portal = one.client.with_token(issued.secrets["key"], issued.portal.id)
    # A spectator, so that the game goes on and only the loss of access can end the stream.
    _, _, game = seat_two(portal, options={"visibility": "public", "turn_seconds": 300})
    spectator = portal.player("Zoé")
    caller = {"player": spectator, "portal": portal}[who].via(two.client)
    path, ticket = f"/v1/games/{game['id']}", caller.move(game, "stream-tickets").ok["url"]

    with (
        ThreadPoolExecutor() as pool,
        caller.stream(game) as stream,
        Stream(requests.get(two.url + ticket, stream=True, timeout=45)) as ticketed,
    ):
        poll = pool.submit(caller.get, f"{path}/events?after={game['version']}&wait=30")
        assert len(stream.events_up_to(4)) == len(ticketed.events_up_to(4)) == 4
        assert caller.get(path).ok

        WAYS[way](portal, spectator.id, store)
        deadline = time.monotonic() + PROMISED_SECONDS

        assert list(stream) == list(ticketed) == []
        assert poll.result().status in (401, 403)
        wait_for(lambda: caller.get(path).status in (401, 403))
        assert time.monotonic() < deadline
    assert two.client.get(ticket).status in (401, 403)


def test_a_stream_ends_when_its_token_expires(two_processes):
    one, _, store = two_processes
    key = store.portals.create("expiry", None, store.clock.now()).secrets["key"]
    portal = one.client.with_token(key)
    _, _, game = seat_two(portal, options={"turn_seconds": 0})
    player = portal.player(external_id="user-1", expires_in=3)

    with player.stream(game) as stream:
        assert len(list(stream)) == 4

    assert player.get("/v1/players/me").error == (401, "unauthenticated")


def test_with_no_stream_to_wake_it_a_process_still_notices_in_time(rami, portal):
    player = portal.player()
    elsewhere = rami.another().client
    callers = player.via(elsewhere), portal.via(elsewhere)
    assert [caller.get("/v1/games").status for caller in callers] == [200, 200]

    rami.store.portals.revoke(rami.store.portals.get(portal.id))

    wait_for(lambda: all(c.get("/v1/games").status == 401 for c in callers), PROMISED_SECONDS)


def test_a_stream_cannot_be_opened_just_after_a_revocation(rami, portal, monkeypatch):
    monkeypatch.setattr(cache, "FRESH_SECONDS", 3600)
    player, _, game = seat_two(portal)
    elsewhere = rami.another()
    assert player.via(elsewhere.client).game(game)

    assert portal.request("DELETE", f"/v1/players/{player.id}/tokens").status == 204

    path = f"/v1/games/{game['id']}/stream"
    with elsewhere.app.test_client().get(path, headers=player.auth) as answer:
        assert answer.status_code == 401
