"""`/v1/actions` says who did what. See also `tests/archive/test_kept_actions.py`."""

import json
from hashlib import sha256

from service.store import keys
from service.times import to_timestamp


def actions(portal, query=""):
    return portal.get(f"/v1/actions?{query}").ok["items"]


def deeds(portal, query=""):
    return [(each["action"], each["player_id"], each["game_id"]) for each in actions(portal, query)]


def test_each_deed_is_listed_in_order_with_its_key_and_no_name(rami, portal):
    lea, tom = portal.player("Léa", external_id="user-1"), portal.player("Tom")
    game, path = portal.create(player_ids=[lea.id, tom.id]), f"/v1/players/{lea.id}"
    portal.request("PATCH", "/v1/portal", {"retention_days": 30})
    for route in ("", "/events", "/review"):
        assert portal.get(f"/v1/games/{game['id']}{route}?as_seat=1").ok
    portal.move(game, "cancel")
    rami.store.deliveries.abandon(portal.id)
    assert portal.request("DELETE", f"/v1/games/{game['id']}").status == 204
    portal.player("Quillon", external_id="user-1")
    for change in ({"group": "Zephyrine"}, {"banned": True}, {"banned": False}):
        portal.request("PATCH", path, change)
    portal.request("DELETE", f"{path}/tokens")
    portal.request("DELETE", path)

    hers = ["renamed", "moved", "banned", "unbanned", "signed_out", "erased"]
    assert deeds(portal) == [
        ("policy_changed", None, None),
        *[("hand_read", tom.id, game["id"])] * 3,
        ("cancelled", None, game["id"]),
        ("deleted", None, game["id"]),
        *((deed, lea.id, None) for deed in hers),
    ]
    assert deeds(portal, f"player_id={lea.id}") == [(deed, lea.id, None) for deed in hers]
    key_id = sha256(portal.token.encode()).hexdigest()[:20]
    assert {(each["key_id"], each["actor_id"]) for each in actions(portal)} == {(key_id, None)}
    stored = str(rami.redis.zrange(keys.ACTIONS, 0, -1))
    assert [text for text in ("Quillon", "Zephyrine", "user-1") if text in stored] == []


def test_what_is_refused_or_changes_nothing_is_not_listed(rami, portal):
    lea = portal.player("Léa", external_id="user-1")
    game = portal.create(player_ids=[lea.id], bots=["easy"])

    portal.player("Léa", external_id="user-1")
    portal.request("PATCH", f"/v1/players/{lea.id}", {"banned": False, "name": "Léa"})
    portal.request("DELETE", f"/v1/games/{game['id']}")
    portal.get(f"/v1/games/{game['id']}?as_seat=3")
    portal.move(game, "cancel", expected_version=1)
    for other in (lea, rami.portal("Rival")):
        other.move(game, "cancel")
        other.get(f"/v1/games/{game['id']}?as_seat=0")
    guest = rami.guest()
    assert guest.request("PATCH", "/v1/players/me", {"name": "Zoé"}).ok
    for _ in range(2):
        assert portal.move(game, "cancel", key="once").ok

    assert deeds(portal) == [("cancelled", None, game["id"])]
    assert rami.redis.zcard(keys.ACTIONS) == 1
    assert [caller.get("/v1/actions").status for caller in (lea, guest)] == [403, 403]


def test_a_player_who_renames_themselves_is_the_actor(portal):
    portal.request("PATCH", "/v1/portal", {"players_may": {"rename": True}})
    lea = portal.player("Léa")

    lea.request("PATCH", "/v1/players/me", {"name": "Zoé"})

    [action] = actions(portal, f"player_id={lea.id}")
    assert (action["action"], action["key_id"], action["actor_id"]) == ("renamed", None, lea.id)


def test_the_operators_commands_are_listed_with_no_key_and_no_actor(rami, command):
    command("create", "Acme")
    command("update", "Acme", "--webhook-url", "")
    command("key", "Acme", "--scope", "audit")
    command("revoke", "Acme")
    key = json.loads(command("rotate", "Acme", "--json").stdout)["key"]

    listed = actions(rami.client.with_token(key))

    names = ["key_issued", "webhook_url_changed", "key_issued", "keys_revoked", "keys_rotated"]
    assert [(each["action"], each["key_id"], each["actor_id"]) for each in listed] == [
        (name, None, None) for name in names
    ]


def test_pages_miss_no_action_of_the_same_instant_and_since_is_inclusive(rami, portal):
    players = [portal.player() for _ in range(6)]
    for number, player in enumerate(players):
        rami.clock.advance(number == 1)
        portal.request("DELETE", f"/v1/players/{player.id}")
    query = f"/v1/actions?limit=3&since={to_timestamp(rami.clock.now())}"

    first = portal.get(query).ok
    second = portal.get(f"{query}&cursor={first['next_cursor']}").ok

    listed = [each["player_id"] for each in first["items"] + second["items"]]
    assert (listed, second["next_cursor"]) == ([player.id for player in players[1:]], None)


def test_renaming_an_entrant_and_cancelling_name_the_tournament(portal):
    lea = portal.player("Léa")
    cup = portal.post("/v1/tournaments", {"level": 1, "player_ids": [lea.id]}).ok["id"]

    assert portal.request("PATCH", f"/v1/tournaments/{cup}/players/{lea.id}", {"name": "L."}).ok
    for _ in range(2):
        assert portal.post(f"/v1/tournaments/{cup}/cancel", key="once").ok

    assert deeds(portal) == [("renamed", lea.id, None), ("cancelled", None, None)]
    assert {each["tournament_id"] for each in actions(portal)} == {cup}
