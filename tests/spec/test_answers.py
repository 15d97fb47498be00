"""Real answers hold exactly what the spec says. They are built without its schemas, for speed."""

import json
import re

import jsonschema_rs
import pytest

from service.game.events import EVENT_TYPES
from tests.classes.operations import call_every_class_operation
from tests.push.playing import step
from tests.spec.document import DEAL, OPERATIONS, ROOT, SCHEMAS, check, named, resolve
from tests.tournaments.operations import call_every_tournament_operation


def test_every_kind_of_event_has_exactly_its_documented_keys_hidden_or_not(rami):
    portal = rami.portal()
    lea, tom, zoe = (portal.player(name, external_id=name) for name in ("Léa", "Tom", "Zoé"))
    events = []

    def look_at(game):
        for viewer in (lea, portal):
            check(viewer.game(game), named("Game"))
            events.extend(viewer.events(game))

    scripted = lea.create(
        deals=[DEAL], options={"points_to_win": 2, "declare": "manual", "coach": True}
    )
    game = tom.accept(scripted)
    look_at(lea.move(game, "hint").ok)
    assert lea.move(game, "draw", pile="stock").ok
    game = lea.move(game, "rami", card="7").ok
    while game["round"] == 2:
        game = step(game, lea, tom)
    rami.work(after=120)
    look_at(game)
    assert tom.move(game, "resign").ok
    look_at(game)
    game = zoe.accept(lea.create(players=3))
    assert zoe.move(game, "leave").ok
    look_at(game)
    look_at(lea.move(game, "start").ok)
    game = zoe.accept(lea.create(options={"start": "when_ready"}))
    rami.work(after=60)
    assert lea.move(game, "join", start="when_ready").ok
    look_at(lea.move(game, "ready", entropy="0" * 64).ok)
    game = lea.create()
    rami.work(after=31)
    zoe.accept(game)
    look_at(lea.move(game, "ready").ok)

    assert {event["type"] for event in events} == set(EVENT_TYPES)
    check(events, {"type": "array", "items": named("Event")})
    check(events, {"type": "array", "items": named("KnownEvent")})


def test_an_event_of_an_unknown_type_parses_but_is_no_known_event():
    event = SCHEMAS["EventList"]["examples"][0]["items"][0]
    unknown = event | {"type": "waved", "data": {"seat": "any", "at_whom": [1]}}

    assert jsonschema_rs.is_valid(SCHEMAS["Event"], unknown)
    for wrong in (unknown, event | {"data": {}}):
        with pytest.raises(ValueError, match="oneOf"):
            check(wrong, named("KnownEvent"))


def test_the_events_of_every_stored_export_are_known_events():
    exports = list(ROOT.glob("tests/fixtures/format-*/exports/*.json"))
    assert exports
    for export in exports:
        check(json.loads(export.read_bytes())["events"], {"items": named("KnownEvent")})


def test_every_route_of_the_api_refuses_a_query_parameter_that_it_would_ignore(rami):
    portal = rami.portal()
    for operation in OPERATIONS.values():
        path = re.sub(r"{\w+}", "0" * 20, operation["path"])
        answer = portal.request(operation["method"], f"{path}?colour=red")
        if path.startswith("/v1/"):
            assert (answer.status, list(answer.json["errors"])) == (422, ["colour"]), path
            assert "422" in operation["responses"]
        else:
            assert answer.status == portal.get(path).status

    assert list(portal.get("/v1/games?level=1&level=2").json["errors"]) == ["level"]


def test_every_operation_answers_with_exactly_its_documented_body_and_headers(rami):
    rami, called = rami.another(RAMI_METRICS_TOKEN="secret"), set()
    usual = {"Cache-Control", "Content-Length", "Content-Type", "Vary", "X-Content-Type-Options"}
    usual.add("X-Accel-Buffering")

    def call(caller, name, body=None, *, status=200, **path):
        operation = OPERATIONS[name]
        answer = caller.request(operation["method"], operation["path"].format(**path), body)
        assert answer.status == status, answer.text
        documented = resolve(operation["responses"][str(status)])
        assert set(answer.headers.keys()) - usual == set(documented["headers"])
        called.add(name)
        if status == 204:
            return None
        media_type = answer.headers["Content-Type"].partition(";")[0]
        value = answer.json if media_type.endswith("json") else answer.text
        check(value, documented["content"][media_type].get("schema", {"type": "string"}))
        return value

    portal = rami.portal()
    lea, tom = portal.player("Léa"), portal.player("Tom")
    for name in ("listLevels", "listSigningKeys", "getHealth", "getReadiness"):
        call(rami.client, name)
    call(rami.client.with_token("secret"), "getMetrics")
    call(portal, "createPlayer", {"name": "Zoé", "external_id": "z"}, status=201)
    call(lea, "getPlayer", player_id="me")
    call(portal, "listPlayers")
    call(portal, "getPortal")
    call(portal, "changePortal", {"turn_reminder_seconds": 600})
    rami.guest(recovery_secret="s" * 32)
    call(rami.client, "createToken", {"recovery_secret": "s" * 32}, status=201)
    call(lea, "createMyStreamTicket")
    call(portal, "streamMyGames", status=403)
    call(lea, "sayReady", game_id=lea.create(bots=["easy"], options={"start": "when_ready"})["id"])
    call(portal, "changePlayer", {"name": "Léa B."}, player_id=lea.id)

    game = call(
        lea, "createGame", {"level": 1, "deals": [DEAL], "options": {"coach": True}}, status=201
    )
    call(tom, "joinByInvite", code=game["invite_code"])
    here = {"game_id": game["id"]}
    assert call(lea, "askForHint", **here)["you"]["hint"]
    call(lea, "draw", {"pile": "stock"}, **here)
    assert call(lea, "callRami", {"card": "5"}, status=409, **here)["code"] == "not_rami"
    call(lea, "discard", {"card": 7}, status=422, **here)
    call(rami.client, "getGame", status=401, **here)
    call(lea, "discard", {"card": "7"}, **here)
    assert call(lea, "reviewGame", **here)["items"]
    for name in (
        "getGame",
        "listEvents",
        "streamEvents",
        "createStreamTicket",
        "exportGame",
        "getPresence",
    ):
        call(tom, name, **here)
    call(tom, "declineRematch", status=204, **here)
    call(tom, "rematch", **here)
    call(lea, "resign", game_id=call(lea, "rematch", **here)["id"])

    here = {"game_id": call(lea, "quickPlay", {"level": 2, "players": 4})["id"]}
    for caller, name in [(tom, "joinGame"), (tom, "leaveGame"), (portal, "startGame")]:
        call(caller, name, **here)
    call(portal, "cancelGame", **here)
    assert call(portal, "listGames")["items"]
    assert call(portal, "listResults")["items"]
    assert call(portal, "getLedgerCheckpoint")["size"]
    for name in ("getLedgerBundle", "listActions", "getLeaderboard"):
        call(portal, name)
    call_every_tournament_operation(call, portal, lea, tom)
    call(portal, "deleteGame", status=204, **here)
    call(lea, "getPlayerProgress", player_id="me")
    call(lea, "getPlayerStats", player_id="me")
    call(lea, "getPlayerData", player_id="me")
    call_every_class_operation(call, rami)
    call(lea, "revokeTokens", status=204, player_id="me")
    call(portal, "erasePlayer", status=204, player_id=lea.id)
    assert called == set(OPERATIONS)


@pytest.mark.parametrize("change", [{"extra": 1}, {"status": "paused"}, {"version": "5"}])
def test_the_check_notices_what_is_not_documented(change):
    with pytest.raises(ValueError, match=r"extra|paused|integer"):
        check(SCHEMAS["Game"]["examples"][0] | change, named("Game"))


def test_the_levels_take_a_limit_and_a_cursor_as_every_list_does(rami):
    first = rami.client.get("/v1/levels?limit=2").ok
    last = rami.client.get(f"/v1/levels?limit=2&cursor={first['next_cursor']}").ok

    assert [[item["level"] for item in page["items"]] for page in (first, last)] == [[1, 2], [3]]
    assert last["next_cursor"] is None
