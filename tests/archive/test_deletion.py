import pytest

from service.application.errors import NoSuchGame
from service.application.ledger.entries import Ledger
from service.store import keys
from service.store.webhooks.deliveries import Failure
from tests.archive.school import (
    ALSO_WITHOUT_AN_ARCHIVE,
    DAY,
    HOUR,
    ON_SQLITE,
    School,
    as_if_stored_by_1_0,
    crash_at,
    do_chores,
    let_a_day_expire,
    mentions_in_redis,
    rows,
)


def exists(client, game):
    return {200: True, 404: False}[client.get(f"/v1/games/{game['id']}").status]


def causes(school, game):
    entries = Ledger(school.rami.services, school.portal.id).entries(after=0)
    return [entry.cause for entry in entries if entry.game_id == game["id"]]


@ALSO_WITHOUT_AN_ARCHIVE
@pytest.mark.parametrize("age", [0, HOUR])
def test_a_deleted_game_is_404_everywhere_and_in_every_process(rami, school, age):
    kept, game = school.resigned(), school.resigned(reference="homework")
    do_chores(rami, after=age)
    other = school.lea.via(rami.another(RAMI_ARCHIVE_URL=rami.settings.archive_url or "").client)
    other.game(game)

    assert school.delete(game).status == 204

    for client in (other, school.lea, school.portal):
        for path in ("", "?at=2", "/events", "/export", "/stream"):
            assert client.get(f"/v1/games/{game['id']}{path}").status == 404
        assert client.move(game, "rematch", key="k").status == 404
        assert [listed["id"] for listed in client.get("/v1/games").ok["items"]] == [kept["id"]]
    assert [r["game_id"] for r in school.portal.get("/v1/results").ok["items"]] == [kept["id"]]
    assert school.stats(school.lea)["games"] == 1
    assert school.delete(game).status == 404
    do_chores(rami)
    let_a_day_expire(rami)
    assert causes(school, game) == [None, "portal"]
    assert {*mentions_in_redis(rami, game)} == (
        set() if rami.services.archive else {keys.FEED, keys.ACTIONS}
    )
    assert (rows(rami, "lists_ended"), rows(rami, "stats_tallies")) == (3, 2)
    if rami.services.archive:
        assert rami.services.archive.games.fates([game["id"]]) == {game["id"]: "deleted"}


@ON_SQLITE
def test_only_its_portal_deletes_a_game_and_only_once_it_is_settled(rami):
    school = School(rami, webhook_url="http://127.0.0.1/never-called")
    live, ended = school.deal(), school.scripted_win()

    assert school.lea.request("DELETE", f"/v1/games/{ended['id']}").error == (403, "forbidden")
    assert School(rami, "Another").delete(ended).error == (404, "not_found")
    assert school.delete(live).error == (409, "game_not_over")
    assert school.delete(ended).error == (409, "game_not_settled")
    school.keep_for(1)
    do_chores(rami, after=2 * DAY)
    assert exists(school.portal, ended)


@ON_SQLITE
def test_a_webhook_that_was_given_up_can_be_resent_until_its_game_is_deleted(rami, school):
    game, deliveries, portal_id = school.scripted_win(), rami.store.deliveries, school.portal.id
    delivered = keys.webhooks(portal_id, "delivered")
    rami.redis.hset(delivered, game["id"], game["version"])
    failure = Failure(f"msg_{game['id']}_4_ab", "game.started", game["id"], 4, 37, 0, "", None)
    deliveries.record_failure(portal_id, failure)
    do_chores(rami)
    assert rami.redis.hexists(delivered, game["id"])

    assert school.delete(game).status == 204

    assert (deliveries.failures(portal_id), rami.redis.exists(delivered)) == ([], 0)


@ALSO_WITHOUT_AN_ARCHIVE
def test_a_deleted_rematch_is_never_dealt_again(rami, school):
    game = school.scripted_win()
    rematch = school.resigned_rematch(game)
    school.delete(rematch)

    for _ in range(2):
        let_a_day_expire(rami)
        assert school.lea.move(game, "rematch").status == 404
        assert school.lea.game(game)["rematch_id"] is None
        do_chores(rami)

    school.delete(game)
    let_a_day_expire(rami)
    assert not rami.redis.keys("*:gone:*")


@pytest.mark.parametrize("kind", [None, "sqlite"])
def test_neither_a_retry_nor_quick_play_brings_a_deleted_game_back(rami, school):
    body, players = {"level": 1, "bots": ["easy"]}, (school.lea, school.tom)
    made = school.lea.post("/v1/games", body, key="new").ok
    quick = [player.post("/v1/quick-play", {"level": 1}).ok for player in players][-1]
    for game in (made, quick):
        school.lea.move(game, "resign")
        assert school.delete(game).status == 204

    assert school.lea.post("/v1/games", body, key="new").status == 404
    assert school.lea.post("/v1/quick-play", {"level": 1}).ok["id"] != quick["id"]


@pytest.mark.parametrize("age", [0, HOUR])
def test_workers_finish_a_deletion_that_was_cut_short(rami, school, age):
    steps = ["place", "remove_logs", "finish_deleting"]
    for part, method in [("feed", "note"), *(("tombstones", step) for step in steps)]:
        game = school.resigned()
        do_chores(rami, after=age)
        with crash_at(getattr(rami.store, part), method):
            school.delete(game)

        do_chores(rami, after=0)

        assert not exists(school.portal, game)
        assert school.stats(school.lea)["games"] == 0
        assert causes(school, game) == [None, "portal"]
        assert rami.store.tombstones.deletions_under_way() == {}


@ON_SQLITE
def test_a_game_that_is_deleted_while_it_is_read_gives_no_partial_log(rami, school):
    game = school.scripted_win()
    table = rami.services.tables.load(game["id"])
    school.delete(game)

    with pytest.raises(NoSuchGame):
        rami.services.tables.entries(table)


@ALSO_WITHOUT_AN_ARCHIVE
def test_retention_deletes_a_portals_old_games_and_nobody_elses(rami, school):
    neighbour, guest = School(rami, "Another"), rami.guest()
    old, theirs, live = school.resigned(), neighbour.scripted_win(), school.deal()
    guests = guest.move(guest.create(bots=["easy"]), "resign").ok
    do_chores(rami, after=2 * DAY)
    young = school.scripted_win()
    school.keep_for(3)
    do_chores(rami, after=DAY - 60)
    assert exists(school.portal, old)

    do_chores(rami, after=60)

    assert [exists(school.portal, game) for game in (old, young, live)] == [False, True, True]
    assert exists(neighbour.portal, theirs)
    assert exists(guest, guests)
    assert school.stats(school.lea)["games"] == 0
    do_chores(rami, after=0)
    assert causes(school, old) == [None, "retention"]
    school.keep_for(0)
    do_chores(rami, after=10 * DAY)
    assert exists(school.portal, young)


@ALSO_WITHOUT_AN_ARCHIVE
def test_guest_retention_deletes_old_games_and_absent_guests(rami, school):
    url = rami.settings.archive_url or ""
    worker = rami.another(RAMI_ARCHIVE_URL=url, RAMI_GUEST_RETENTION_DAYS="2")
    regular, absent = rami.guest(), rami.guest(recovery_secret="s" * 32)
    game, portals = regular.move(regular.create(bots=["easy"]), "resign").ok, school.scripted_win()
    do_chores(worker, after=DAY)
    assert exists(regular, game)

    do_chores(worker, after=DAY + HOUR)

    assert not exists(regular, game)
    assert rami.store.players.get(absent.id, fresh=True) is None
    assert rami.client.post("/v1/tokens", {"recovery_secret": "s" * 32}).status == 404
    assert exists(school.lea, portals)


@pytest.mark.parametrize("kind", [None])
def test_a_guest_from_an_older_release_counts_as_seen_at_the_upgrade(rami):
    guest, worker = rami.guest(), rami.another(RAMI_GUEST_RETENTION_DAYS="2")
    rami.redis.hdel(keys.player(guest.id), "seen_at")
    rami.clock.advance(100 * DAY)
    rami.redis.set(keys.UPGRADED_AT, rami.clock.now())

    do_chores(worker, after=2 * DAY - 1)
    assert rami.store.players.get(guest.id, fresh=True)
    do_chores(worker, after=2 * HOUR)
    assert rami.store.players.get(guest.id, fresh=True) is None


@pytest.mark.parametrize("kind", [None])
@pytest.mark.parametrize("from_1_0", [False, True])
def test_a_deleted_rematch_stays_deleted_when_an_archive_is_added(rami, school, from_1_0, tmp_path):
    game = school.scripted_win()
    rematch = school.resigned_rematch(game)
    server = as_if_stored_by_1_0(rami) if from_1_0 else rami
    deleted = school.portal.via(server.client).request("DELETE", f"/v1/games/{rematch['id']}")
    let_a_day_expire(rami)
    assert (deleted.status, school.lea.move(game, "rematch").status) == (204, 404)

    do_chores(server := rami.another(RAMI_ARCHIVE_URL=f"sqlite:///{tmp_path}/archive.db"))
    let_a_day_expire(rami)

    assert not rami.redis.keys("*:gone:*")
    assert school.lea.via(server.client).move(game, "rematch").status == 404
