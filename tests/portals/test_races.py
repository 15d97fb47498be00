"""One change to a player or a portal, with another let in before each of its Redis commands."""
# ruff: noqa: B023 (each lambda is called before its loop goes on)

from itertools import count
from threading import current_thread, main_thread

import pytest

from service.store import connect
from tests.in_process import Service

SECRET = "s" * 32


@pytest.fixture
def interleave(rami, servers, tmp_path, monkeypatch):
    """Gives another process, and a `run(first, second)`, once for each place where `first` may
    be interrupted by `second`. `first` must go through that process."""
    slow = Service(connect(servers("redis").url), tmp_path, rami.clock)
    slow.services.reporter.start = slow.services.heartbeat.start = lambda: None
    pool, waiting = slow.redis.connection_pool, []
    get_connection = pool.get_connection

    def interrupted(*args, **options):
        if current_thread() is main_thread() and waiting and (second := waiting.pop()):
            second()
        return get_connection(*args, **options)

    def places():
        for place in count():

            def run(first, second, place=place):
                waiting[:] = [second, *[None] * place]
                answer = first()
                unreached, waiting[:] = waiting[:], []
                if unreached:
                    finished.append(second())
                return answer

            yield slow, run
            if finished:
                assert place > 1
                return

    finished = []
    monkeypatch.setattr(pool, "get_connection", interrupted)
    yield places()
    slow.close()


def erase(caller, player_id):
    return caller.request("DELETE", f"/v1/players/{player_id}")


def assert_no_trace(rami, player_id):
    """But for the fact of the erasure, which the feed holds, and the portal's actions."""
    kept = (b"rami:{feed}", b"rami:{actions}")
    stored = {key: value for key, value in rami.snapshot().items() if not key.startswith(kept)}
    assert player_id not in repr(stored)


def listed(portal, query=""):
    return [player["id"] for player in portal.get(f"/v1/players{query}").ok["items"]]


@pytest.mark.parametrize("interrupted", ["sign-in", "erasure"])
def test_a_portals_sign_in_never_brings_back_an_erased_player(rami, interleave, interrupted):
    portal = rami.portal()
    for slow, run in interleave:
        old, again = portal.player(external_id="7", group="CE1"), []
        signer, eraser = portal.via(slow.client), portal
        if interrupted == "erasure":
            signer, eraser = eraser, signer
        steps = [
            lambda: again.append(signer.player("Zoé", external_id="7", group="CE2")),
            lambda: erase(eraser, old.id),
        ]

        run(*(steps if interrupted == "sign-in" else reversed(steps)))

        assert_no_trace(rami, old.id)
        survivors = [player.id for player in again if player.id != old.id]
        for query in ("", "?external_id=7", "?group=CE2"):
            assert listed(portal, query) == survivors
        for player_id in survivors:
            erase(portal, player_id)


@pytest.mark.parametrize("route", ["/v1/players", "/v1/tokens"])
def test_a_guests_sign_in_never_brings_back_an_erased_guest(rami, interleave, route):
    body = {"recovery_secret": SECRET} | ({"name": "Léa"} if route == "/v1/players" else {})
    for slow, run in interleave:
        old = rami.guest(recovery_secret=SECRET)

        answer = run(lambda: slow.client.post(route, body), lambda: erase(old, "me"))

        assert answer.status == 201 or (route, answer.status) == ("/v1/tokens", 404)
        assert_no_trace(rami, old.id)


def test_two_first_sign_ins_make_one_player_who_does_not_expire(rami, interleave):
    portal = rami.portal()
    for slow, run in interleave:
        player = run(
            lambda: portal.via(slow.client).player(external_id="7"),
            lambda: portal.player(external_id="7"),
        )

        assert listed(portal) == [*rami.store.players.ids()] == [player.id]
        assert rami.redis.ttl(f"rami:{{{player.id}}}:player") == -1
        erase(portal, player.id)


@pytest.mark.parametrize("other_group", ["A", "C"])
def test_two_moves_leave_a_player_in_the_list_of_their_group_alone(rami, interleave, other_group):
    portal, directory = rami.portal(), rami.store.directory
    for slow, run in interleave:
        path = f"/v1/players/{(player_id := portal.player(group='A').id)}"

        run(
            lambda: portal.via(slow.client).request("PATCH", path, {"group": "B"}),
            lambda: portal.request("PATCH", path, {"group": other_group}),
        )

        lists = [g for g in "ABC" if directory.after(directory.group_id(portal.id, g), None, 9)]
        assert lists == [portal.get(path).ok["group"]]
        erase(portal, player_id)


def test_a_sign_in_finishes_an_erasure_that_crashed(rami):
    portal = rami.portal()
    old = portal.player(external_id="7")
    rami.store.players.mark_leaving(old.id)
    assert rami.store.players.erased([old.id, portal.player().id, "gone"]) == {old.id, "gone"}

    assert portal.player(external_id="7").id != old.id
    assert_no_trace(rami, old.id)


@pytest.mark.parametrize(
    "issue",
    [
        lambda portals, portal, now: portals.rotate(portal, now, overlap=60_000),
        lambda portals, portal, now: portals.issue_audit_key(portal),
    ],
    ids=["rotate", "audit key"],
)
def test_no_new_key_undoes_a_revocation(rami, issue):
    portals, now = rami.store.portals, rami.clock.now()
    before = portals.create("Acme", None, now).portal
    portals.revoke(before)

    assert issue(portals, before, now) is None
    after = portals.get(before.id, fresh=True)
    assert after.keys == after.audit_keys == after.webhook_secrets == {}


def test_an_audit_key_does_not_bring_back_one_that_a_rotation_ended(rami, interleave):
    portals, now = rami.store.portals, rami.clock.now()
    for number, (slow, run) in enumerate(interleave):
        portal = portals.create(f"Portal {number}", None, now).portal
        old = rami.client.with_token(portals.issue_audit_key(portal))

        run(
            lambda: slow.store.portals.issue_audit_key(portal),
            lambda: portals.rotate(portal, now, overlap=0),
        )

        assert old.get("/v1/ledger/checkpoint").status == 401
