"""Reservations, players, portals, listings, results, webhook progress and notices."""

import pytest
from redis.crc import key_slot

from service.application.lists.live import LiveLists, lists_for
from service.application.lists.shelves import Shelf
from service.runtime.settings import StartupError
from service.store import Store, keys
from service.store.logs import notices
from service.store.logs.feed import Fact
from service.store.logs.notices import LOOK_AGAIN
from service.store.operations.health import check_store
from service.store.people.credentials import NEVER


def test_the_first_reservation_stands_until_its_holder_releases_it(store):
    reservations = store.reservations
    assert reservations.reserve("invite", "name", "first", 60_000) == "first"
    assert reservations.reserve("invite", "name", "second", 60_000) == "first"

    reservations.release("invite", "name", "second")
    assert reservations.find("invite", "name") == "first"
    reservations.release("invite", "name", "first")
    assert reservations.find("invite", "name") is None


def test_an_identity_gives_the_same_player_within_its_portal_only(store):
    player = store.players.enrol("portal", "李", "user {7}", "user {7}")

    assert store.players.enrol("portal", "Other", "user {7}", "user {7}") == player
    assert store.players.enrol("another", "李", "user {7}", "user {7}").id != player.id


def test_neither_a_secret_nor_users_text_is_in_a_key_and_no_secret_is_in_a_value(rami):
    portal, secret = rami.portal(), "a-recovery-secret-" * 2
    guest = rami.guest("Zébulon", recovery_secret=secret)
    portal.player(external_id="external-7")
    assert guest.post("/v1/games", {"level": 1}, key="my-idempotency-key").ok

    stored = rami.snapshot()
    for text in (secret, guest.token, portal.token, "my-idempotency-key"):
        assert text not in repr(stored)
    for text in ("bulon", "external-7"):
        assert text not in repr(list(stored))


def test_a_late_change_does_not_bring_back_an_erased_player(rami, store):
    player = store.players.enrol("portal", "Léa", "7", "7")
    store.players.issue_token(player, 0, NEVER)
    store.players.erase(player.id)

    store.players.rename(player.id, "Léa")

    assert rami.snapshot() == {}


def test_a_portals_name_is_taken_once(store):
    issued = store.portals.create("Acme", None, now=1)

    assert store.portals.create("Acme", None, now=2) is None
    assert store.portals.all() == [issued.portal]


def test_filing_an_earlier_state_late_does_not_move_a_game_back(rami, store):
    guest = rami.guest()
    game = guest.create()
    waiting = rami.services.tables.load(game["id"])
    assert guest.move(game, "start").ok

    LiveLists(rami.services).apply(waiting)

    assert guest.get("/v1/games?status=waiting").ok["items"] == []
    assert [game["status"] for game in guest.get("/v1/games").ok["items"]] == ["playing"]
    assert store.lists.count(lists_for([Shelf(guest.id)], ["waiting"])) == 0


def test_a_fact_noted_late_goes_after_every_other_and_a_repeat_goes_nowhere(store):
    first, second = (Fact("ended", "portal", game_id) for game_id in ("first", "second"))
    store.feed.note([second], now=1_800_000_000_002)
    [(position, _)] = store.feed.starting_at(0, 10)

    store.feed.note([first, second], now=1_800_000_000_001)

    assert store.feed.starting_at(0, 10) == [(position, second), (position + 1, first)]


def test_a_games_webhooks_are_leased_one_at_a_time_until_all_are_told(store):
    deliveries = store.deliveries
    deliveries.owe("portal", "game", 4, now=0)
    first = deliveries.claim("portal", now=0, lease=1000)
    deliveries.owe("portal", "game", 9, now=1)
    assert deliveries.claim("portal", now=1, lease=1000) is None

    deliveries.advance(first, 4, now=2)
    second = deliveries.claim("portal", now=2, lease=1000)
    assert second.delivered == 4
    deliveries.advance(second, 9, now=3)
    deliveries.owe("portal", "game", 9, now=4)
    assert deliveries.claim("portal", now=10**6, lease=1000) is None


def test_a_watcher_is_told_each_new_head(rami, store):
    first, _, game = rami.duel()
    watcher = store.notices.watch(game["id"])
    assert watcher.wait(30) == [("", LOOK_AGAIN)]

    game = first.move(game, "draw", pile="stock").ok

    assert watcher.wait(30) == [(game["id"], game["hash"])]


def test_the_shared_clock_is_never_ahead_of_redis(redis):
    now = Store(redis).clock.now()
    seconds, microseconds = redis.time()

    assert seconds * 1000 - 60_000 < now <= seconds * 1000 + microseconds // 1000


def test_a_store_records_its_format_and_a_newer_one_is_refused(redis):
    check_store(redis)
    assert redis.get(keys.FORMAT) == b"3"

    redis.set(keys.FORMAT, 4)
    with pytest.raises(StartupError, match="newer Rami"):
        check_store(redis)


def test_partitions_are_spread_evenly_and_a_script_stays_in_one(rami):
    assert [key_slot(tag.encode()) // 256 for tag in keys.PARTITIONS] == list(range(64))
    game_id = rami.guest().create()["id"]
    tag = keys.partition(game_id)
    touched = [
        keys.log(game_id),
        keys.key_use(game_id, "{x}"),
        keys.tries(keys.due(tag)),
        keys.outbox(tag),
    ]

    assert len({key_slot(key.encode()) for key in touched}) == 1


def test_a_long_wait_with_no_news_is_ended_by_the_listener(store, monkeypatch):
    monkeypatch.setattr(notices, "_ALARM_LEAD_SECONDS", 0.01)
    monkeypatch.setattr(notices, "_ALARM_SECONDS", 0.01)
    watcher = store.notices.watch("quiet")
    assert watcher.wait(30) == [("", LOOK_AGAIN)]

    assert watcher.wait(0.05) == []
