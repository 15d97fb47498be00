"""What a portal lets its players do, and whom it lets them meet."""

import pytest

from service.application.operations.upgrading import upgrade
from service.store import keys
from tests.portals.games import QUICK_WIN, read_feed, win, won_game

PUBLIC = {"visibility": "public"}


def set_policy(portal, **policy):
    return portal.request("PATCH", "/v1/portal", policy).ok


def change(portal, player, **fields):
    return portal.request("PATCH", f"/v1/players/{player.id}", fields)


def test_a_change_keeps_what_it_leaves_out_and_zero_clears_a_number(portal):
    before = portal.get("/v1/portal").ok
    set_policy(portal, players_may={"rename": True}, retention_days=30, turn_reminder_seconds=9)

    after = set_policy(portal, players_may={"rematch": False}, turn_reminder_seconds=0)

    may = before["players_may"] | {"rename": True, "rematch": False}
    assert after == before | {"players_may": may, "retention_days": 30}
    assert portal.player().get("/v1/players/me").ok["may"] == may
    assert portal.player().request("PATCH", "/v1/portal", {}).error == (403, "forbidden")


def test_a_new_portals_children_cannot_rename_themselves_and_an_older_ones_still_can(rami, portal):
    def rename():
        return portal.player().request("PATCH", "/v1/players/me", {"name": "0612345678"}).status

    assert rename() == 403

    rami.redis.hdel(keys.portal(portal.id), "may_rename", "revision")  # As release 1.0 stored it.
    assert set_policy(portal, retention_days=30)["players_may"]["rename"] is True
    assert rename() == 200


ATTEMPTS = {
    "rename": [lambda player, _: player.request("PATCH", "/v1/players/me", {"name": "0612345678"})],
    "create_games": [lambda player, _: player.post("/v1/games", {"level": 1})],
    "public_tables": [
        lambda player, _: player.post("/v1/games", {"level": 1, "options": PUBLIC}),
        lambda player, games: player.move(games["public"], "join"),
    ],
    "quick_play": [lambda player, _: player.post("/v1/quick-play", {"level": 1})],
    "rematch": [lambda player, games: player.move(games["ended"], "rematch")],
}


@pytest.mark.parametrize("off", ATTEMPTS)
def test_what_is_off_answers_403_and_nothing_else_does(portal, off):
    games = {"ended": won_game(portal), "public": portal.create(options=PUBLIC)}
    player = portal.player(external_id="user-1")
    set_policy(portal, players_may={"rename": True, off: False})

    refused = {
        permission: [attempt(player, games).status == 403 for attempt in attempts]
        for permission, attempts in ATTEMPTS.items()
    }

    assert all(refused.pop(off))
    if off == "create_games":
        assert refused["public_tables"].pop(0)
    assert not any(map(any, refused.values()))


def test_without_public_tables_a_player_sees_no_stranger(portal):
    stranger, player = portal.player(), portal.player()
    game = stranger.create(options=PUBLIC)
    set_policy(portal, players_may={"public_tables": False})

    assert player.get(f"/v1/games/{game['id']}").error == (404, "not_found")
    assert player.get("/v1/games").ok["items"] == []
    assert player.get(f"/v1/games?player_id={stranger.id}").error == (403, "forbidden")


def test_require_ready_binds_every_table_that_players_make_for_several_humans(portal):
    ended = won_game(portal)
    lea, tom = portal.player(external_id="user-1"), portal.player()
    set_policy(portal, require_ready=True)

    made = [
        lea.create(),
        lea.post("/v1/quick-play", {"level": 1}).ok,
        lea.move(ended, "rematch").ok,
    ]

    assert {game["options"]["start"] for game in made} == {"when_ready"}
    assert [seat["ready"] for seat in made[2]["seats"]] == [True, False]
    assert lea.create(bots=["easy"])["status"] == "playing"
    invite = f"/v1/invites/{made[0]['invite_code']}/join"
    assert tom.post(invite).error == (403, "forbidden")
    assert tom.post(invite, {"start": "when_ready"}).ok["you"]


def test_tables_codes_and_quick_play_stay_within_a_group(portal):
    host, classmate = portal.player(group="CP"), portal.player(group="CP")
    game = host.create(players=3, options=PUBLIC)
    filling = host.post("/v1/quick-play", {"level": 1}).ok

    for outsider in (portal.player(group="CE1"), portal.player()):
        assert outsider.get("/v1/games").ok["items"] == []
        assert outsider.post(f"/v1/invites/{game['invite_code']}/join").status == 404
        assert outsider.post("/v1/quick-play", {"level": 1}).ok["id"] != filling["id"]
    assert len(classmate.get("/v1/games").ok["items"]) == 2
    assert classmate.accept(game)["you"]
    assert classmate.post("/v1/quick-play", {"level": 1}).ok["id"] == filling["id"]


def test_a_portal_seats_across_groups_and_the_seated_keep_their_access(portal):
    lea, tom = portal.player(group="CP"), portal.player(group="CE1")
    game = portal.create(player_ids=[lea.id, tom.id], deals=[QUICK_WIN])
    assert change(portal, lea, group="CM2").ok["group"] == "CM2"

    win(lea, game)

    assert tom.game(game)["result"] == lea.game(game)["result"] == {"winner": 0, "reason": "points"}


def test_only_the_portal_sets_a_group_and_a_sign_in_keeps_it(rami, portal):
    player = portal.player(external_id="42", group="CP")

    assert change(player, player, group="CE1").error == (403, "forbidden")
    assert rami.client.post("/v1/players", {"name": "Léa", "group": "CP"}).status == 422
    assert portal.player(external_id="42").get("/v1/players/me").ok["group"] == "CP"
    assert change(portal, player, group="").ok["group"] is None


def test_a_log_holds_an_id_for_the_group_and_not_its_name(rami, portal):
    player = portal.player(group="Madame Rose")
    game = player.create(options={"start": "when_ready"})

    assert player.events(game)[0]["data"]["group_id"]
    assert "Rose" not in str(rami.redis.xrange(keys.log(game["id"])))


def listed(portal, query=""):
    ids, cursor = [], ""
    while cursor is not None:
        page = portal.get(f"/v1/players?limit=2{query}{cursor}").ok
        ids += [player["id"] for player in page["items"]]
        cursor = page["next_cursor"] and f"&cursor={page['next_cursor']}"
    return ids


def test_the_directory_follows_moves_and_erasures_and_a_look_up_renames_nobody(portal):
    players = [portal.player(f"Child {n}", external_id=str(n), group="CP") for n in range(5)]
    moved, erased, *stayed = players
    assert change(portal, moved, group="CE1").ok
    assert portal.request("DELETE", f"/v1/players/{erased.id}").status == 204

    assert listed(portal) == sorted(player.id for player in (moved, *stayed))
    assert listed(portal, "&group=CP") == sorted(player.id for player in stayed)
    assert listed(portal, "&group=CM2") == listed(portal, "&external_id=1") == []
    assert portal.get("/v1/players?external_id=0").ok["items"][0]["name"] == "Child 0"
    assert moved.get("/v1/players").error == (403, "forbidden")


def test_a_portal_finds_its_games_by_reference(portal):
    games = [portal.create(reference=reference) for reference in ("cup {1}", "cup 2", "cup {1}")]

    found = portal.get("/v1/games?reference=cup%20{1}").ok["items"]

    assert {game["id"] for game in found} == {games[0]["id"], games[2]["id"]}
    assert portal.player().get("/v1/games?reference=cup").error == (403, "forbidden")


def test_a_result_says_when_its_game_started_and_ended(rami, portal):
    lea = portal.player()
    game = lea.create(deals=[QUICK_WIN])
    rami.clock.advance(10)
    assert lea.move(game, "start").ok
    rami.clock.advance(10)
    ended = win(lea, game)

    [result], _ = read_feed(portal)

    assert result["started_at"] == lea.events(game)[3]["at"] != ended["created_at"]
    assert result["ended_at"] == ended["ended_at"]


def test_what_needs_a_backfill_answers_503_until_workers_have_done_it(rami, portal):
    game = won_game(portal, reference="cup")
    rami.redis.delete(keys.members(portal.id), *rami.redis.keys("*:games:reference-*"))
    rami.redis.set(keys.FORMAT, 1)
    rami.store.upgrade.mark(rami.clock.now())
    paths = ["/v1/players", "/v1/games?reference=cup"]
    assert {portal.get(path).error for path in paths} == {(503, "unavailable")}

    next(upgrade(rami.services))  # By a worker that then dies.
    list(upgrade(rami.services))

    players, games = (portal.get(path).ok["items"] for path in paths)
    assert (len(players), [found["id"] for found in games]) == (2, [game["id"]])
