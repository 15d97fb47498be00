"""One visitor cannot spoil the lobby or the store, under the default limits."""

import json
import re

import pytest

from service.application.lobby import invites
from service.cache import Cache
from tests.deals import QUICK_WIN

PUBLIC = {"visibility": "public"}


def lobby(rami):
    return [game["id"] for game in rami.guest().get("/v1/games?limit=100").ok["items"]]


def test_the_lobby_lists_only_a_few_of_one_players_tables(rami):
    honest, flooder = rami.guest().create(options=PUBLIC), rami.guest()
    for _ in range(10):
        flooder.create(options=PUBLIC)
        flooder.create(options=PUBLIC, bots=["easy"])
        assert flooder.move(flooder.post("/v1/quick-play", {"level": 2}).ok, "start").ok

    assert len(listed := lobby(rami)) == 4
    assert honest["id"] in listed
    assert len(flooder.get("/v1/games?player_id=me&limit=100").ok["items"]) == 30


def test_a_place_in_the_lobby_is_free_again_once_its_table_has_started(rami):
    host = rami.guest()
    tables = [host.create(options=PUBLIC) for _ in range(3)]
    assert host.move(tables[0], "start").ok
    rami.clock.advance(60)

    assert host.create(options=PUBLIC)["id"] in lobby(rami)
    assert host.create(options=PUBLIC)["id"] not in lobby(rami)


def test_a_table_that_closes_before_its_deal_gives_its_place_in_the_lobby_back_at_once(rami):
    host = rami.guest()
    for _ in range(10):
        assert host.move(host.create(options=PUBLIC), "leave").ok

    assert [host.create(options=PUBLIC)["id"]] == lobby(rami)


def hop(player, game):
    while (answer := player.move(game, "join")).status == 200:
        assert player.move(game, "leave").ok
    return answer


def test_only_the_one_who_hops_is_refused(rami):
    game = rami.guest().create(players=3, options=PUBLIC)

    assert hop(rami.guest(), game).error == (429, "rate_limited")

    assert rami.guest().accept(game)["version"] == 2 + 2 * 5 + 1


def test_hopping_under_many_names_does_not_close_the_table_either(rami):
    rami = rami.another(RAMI_TRUSTED_PROXIES="127.0.0.1")
    game = rami.guest().create(players=3, options=PUBLIC)
    for _ in range(60):
        hop(rami.guest(), game)

    elsewhere = {"X-Forwarded-For": "192.0.2.7"}
    assert rami.guest().post(f"/v1/games/{game['id']}/join", headers=elsewhere).ok["you"]


def test_quick_play_gives_one_who_hops_a_table_of_their_own(rami):
    body, hopper = {"level": 1, "players": 3}, rami.guest()
    shared = rami.guest().post("/v1/quick-play", body).ok

    for _ in range(5):
        assert hopper.move(hopper.post("/v1/quick-play", body).ok, "leave").ok["id"] == shared["id"]

    assert hopper.post("/v1/quick-play", body).ok["id"] != shared["id"]


def test_a_player_at_too_many_tables_makes_no_more_until_one_ends(rami):
    player = rami.another(RAMI_LIVE_TABLES_PER_PLAYER="2").guest()
    first = player.post("/v1/games", {"level": 1}, key="k").ok
    player.create()

    for path in ("/v1/games", "/v1/quick-play"):
        assert player.post(path, {"level": 1}).error == (429, "rate_limited")
    assert player.post("/v1/games", {"level": 1}, key="k").ok == first
    assert player.move(first, "leave").ok
    assert player.create()


def test_games_left_against_bots_do_not_keep_a_player_from_people(rami):
    player = rami.another(RAMI_LIVE_TABLES_PER_PLAYER="2").guest()
    against_a_bot = {"level": 1, "bots": ["easy"], "options": {"turn_seconds": 0}}

    assert [player.post("/v1/games", against_a_bot).status for _ in range(3)] == [201, 201, 429]
    assert player.post("/v1/quick-play", {"level": 2}).ok
    assert [player.post("/v1/games", {"level": 1}).status for _ in range(2)] == [201, 429]


def statuses_of_scripted_tables(players):
    body = {"level": 1, "deals": [QUICK_WIN] * 50}
    return [player.post("/v1/games", body).status for player in players]


def test_scripted_tables_use_up_an_hours_allowance_sooner(rami):
    assert statuses_of_scripted_tables([rami.guest()] * 22) == [201] * 21 + [429]


def test_an_address_has_an_allowance_too_and_a_portal_has_none(rami):
    rami = rami.another(RAMI_ADDRESS_TABLES_PER_HOUR="30")

    assert statuses_of_scripted_tables([rami.guest() for _ in range(3)]) == [201, 201, 429]
    assert statuses_of_scripted_tables([rami.portal()] * 3) == [201] * 3


def test_with_rate_limits_off_none_of_this_binds(rami):
    rami = rami.another(RAMI_RATE_LIMITS="off", RAMI_LIVE_TABLES_PER_PLAYER="1")
    host = rami.guest()

    assert {host.create(options=PUBLIC)["id"] for _ in range(5)} == set(lobby(rami))


def test_the_cache_is_bounded_by_weight():
    cache = Cache(100)
    for key in range(1, 100):
        cache.put(key, "heavy", weight=50)

    assert sum(cache.get(key) is not None for key in range(100)) <= 4


@pytest.mark.parametrize(
    "fields",
    [
        {"deals": [{}] * 21_000},
        {"deals": [{"hands": [[0] * 33] * 4, "face_up": 0, "stock": [0] * 33}] * 50},
        {"deals": [{"stock": [0] * 30_000}]},
        {"bots": [0] * 30_000},
        {"player_ids": [0] * 30_000},
        {"options": dict.fromkeys(map(str, range(6000)), 0)},
        {"x" * 60_000: 0},
    ],
    ids=lambda fields: next(iter(fields))[:10],
)
def test_the_refusal_of_a_large_body_is_small(rami, fields):
    body = json.dumps({"level": 1, **fields}, separators=(",", ":")).encode()

    answer = rami.guest().post("/v1/games", body)

    assert answer.error == (422, "invalid_request")
    assert len(answer.text) < 600


@pytest.mark.parametrize(
    "name", ["\u2065", "\U000e0fff", "\u2800 \u3164", "\ufff0", "\u17b4\u200d"]
)
def test_a_name_that_draws_nothing_is_refused(rami, name):
    assert "empty" in rami.client.post("/v1/players", {"name": name}).json["detail"]


@pytest.mark.parametrize("name", ["👩\u200d👩\u200d👧", "می\u200cشود", "❤\ufe0f", "李"])
def test_joined_emoji_and_half_spaces_are_names(rami, name):
    assert rami.client.post("/v1/players", {"name": name}).ok["name"] == name


def test_codes_hold_no_look_alike_and_nothing_rude():
    codes = " ".join(invites.new_code() for _ in range(20_000))

    assert not re.search("[B8Z2S5G6O01IL]", codes)
    assert not re.search(
        "WTF|TWT|FCK|FK|KKK|XXX|CNT|DCK|MF|PD|FDP|NTM|MRD|PTN|F4P|C4C4|M3RD", codes
    )


@pytest.mark.parametrize("typed", ["«{}».", "\u200b{}\ufeff", "({})!", "{}\u2060\u00a0"])
def test_what_surrounds_a_typed_code_does_not_matter(rami, typed):
    game = rami.guest().create()

    assert rami.guest().post(f"/v1/invites/{typed.format(game['invite_code'])}/join").ok["you"]
