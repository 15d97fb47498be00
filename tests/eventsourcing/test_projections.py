"""`rami rebuild --reset` repairs a projection that is wrong, and not only one that is missing."""

import pytest
from sqlalchemy import delete, insert

from service.application.operations import rebuild
from service.application.results.projection import results
from service.store import keys
from tests.archive.school import rows
from tests.portals.games import read_feed, won_game
from tests.processes import run_rami


def repair(rami, name):
    rebuild.reset(rami.services, name)
    assert not any(outcome.fault for outcome in rebuild.rebuild(rami.services))


def test_lists_are_made_as_they_were(rami):
    host = rami.guest()
    private, public = host.create(), host.create(options={"visibility": "public"})
    before = rami.snapshot()
    lobby, own = (
        keys.listing(*shelf, "waiting", 1) for shelf in [("public",) * 2, (host.id, "all")]
    )
    positions = {position[-20:].decode(): position for position in rami.redis.zrange(own, 0, -1)}
    rami.redis.zadd(lobby, {positions[private["id"]]: 0, b"\xff nonsense": 0})
    rami.redis.zadd(own, {positions[public["id"]]: 7})
    rami.redis.zadd(keys.listing(host.id, "all", "playing", 3), {positions[public["id"]]: 0})
    rami.redis.set(keys.listing(host.id, "all", "waiting", 2), "not a sorted set")

    repair(rami, "lists")

    assert rami.snapshot() == before


def test_an_invite_code_that_leads_to_the_wrong_table_is_put_right(rami):
    right, wrong = rami.guest().create(), rami.guest().create()
    rami.redis.set(keys.reservation("invite", f"public {right['invite_code']}"), wrong["id"])

    repair(rami, "invites")

    assert rami.guest().accept(right)["id"] == right["id"]


def test_a_saved_cursor_misses_no_result_and_repeats_none(rami):
    portal, rival = rami.portal(), rami.portal("Rival")
    read, theirs = won_game(portal), won_game(rival)
    _, cursor = read_feed(portal)
    lost, unread = won_game(portal), won_game(portal)
    read_feed(portal)
    with rami.services.read_side.database.writing() as connection:
        connection.execute(delete(results).where(results.c.game_id == lost["id"]))
        for position, id in enumerate([theirs["id"], portal.create()["id"], "0" * 20], start=1):
            connection.execute(insert(results).values((portal.id, position, id)))
    assert portal.get("/v1/results?limit=1").ok["items"][0]["game_id"] == read["id"]

    repair(rami, "results")

    after = [result["game_id"] for result in read_feed(portal, cursor)[0]]
    assert after == [lost["id"], unread["id"]]
    assert rows(rami, "results") == 4


@pytest.mark.parametrize(("name", "status"), [("lists", 0), ("webhooks", 2)])
def test_the_command_resets_only_what_the_logs_can_make_again(rami, servers, name, status):
    rami.guest().create()

    done = run_rami("rebuild", "--reset", name, RAMI_REDIS_URL=servers("redis").url)

    assert done.returncode == status
    assert ("ledger, lists" in done.stderr) == bool(status)


def test_a_rules_2_log_that_was_moved_to_another_portal_does_not_verify(rami):
    game = rami.guest().create(options={"start": "when_ready"})
    log = keys.log(game["id"])
    entries = rami.redis.xrange(log)
    before, _, after = entries[0][1][b"event"].rpartition(b'"portal_id":"public"')
    entries[0][1][b"event"] = before + b'"portal_id":"%b"' % rami.portal().id.encode() + after
    rami.redis.delete(log)
    for id, fields in entries:
        rami.redis.xadd(log, fields, id=id)

    [(_, _, fault)] = rebuild.rebuild(rami.another().services)

    assert "another portal" in fault
