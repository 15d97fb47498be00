"""Webhooks across a restore, an upgrade and an erasure."""

from service.store import keys
from tests.portals.games import seat_two


def ids_of_endings(receiver):
    return [post.headers["webhook-id"] for post in receiver.posts if b"game.ended" in post.body]


def test_two_endings_of_a_restored_game_have_different_ids(rami, portal, receiver, deliver):
    first, second, game = seat_two(portal)
    deliver()
    backup = {key: rami.redis.dump(key) for key in rami.redis.scan_iter()}
    assert first.move(game, "resign").ok
    deliver()

    rami.redis.flushall()
    for key, value in backup.items():
        rami.redis.restore(key, 0, value, replace=True)
    assert second.move(game, "resign").ok
    deliver()

    assert len(set(ids_of_endings(receiver))) == 2


def test_an_event_from_before_the_upgrade_keeps_its_id(rami, portal, receiver, deliver):
    first, _, game = seat_two(portal)
    ended = first.move(game, "resign").ok
    rami.clock.advance(1)
    rami.redis.set(keys.FORMAT, 1)
    rami.store.upgrade.mark(rami.clock.now())

    deliver()

    assert ids_of_endings(receiver) == [f"msg_{game['id']}_{ended['version']}"]


def test_the_webhook_that_an_erasure_causes_does_not_name_the_player(
    rami, portal, receiver, deliver, monkeypatch
):
    first, _, _ = seat_two(portal)
    deliver()
    monkeypatch.setattr(rami.store.players, "erase", lambda _: deliver())

    portal.request("DELETE", f"/v1/players/{first.id}")

    assert receiver.types()[-1] == "game.ended"
    assert [b"user-%d" % n in receiver.posts[-1].body for n in (1, 2)] == [False, True]
