"""Real answers hold exactly what the spec says. They are built without its schemas, for speed."""

import re

import pytest

from service.game.events import EVENT_TYPES
from tests.push.playing import step
from tests.spec.document import DEAL, OPERATIONS, SCHEMAS, check, named, resolve
from tests.tournaments.operations import call_every_tournament_operation


def documented_keys(event_type):
    """Each field's description begins with the types that have it."""
    fields = SCHEMAS["EventData"]["properties"]
    return {
        name
        for name, field in fields.items()
        if event_type in re.match(r"[a-z_, ]+", field["description"])[0].split(", ")
    }


def test_every_kind_of_event_has_exactly_its_documented_keys_hidden_or_not(rami):
    portal = rami.portal()
    lea, tom, zoe = (portal.player(name, external_id=name) for name in ("Léa", "Tom", "Zoé"))
    events = []

    def look_at(game):
        for viewer in (lea, portal):
            check(viewer.game(game), named("Game"))
            events.extend(viewer.events(game))

    scripted = lea.create(deals=[DEAL], options={"points_to_win": 2, "declare": "manual"})
    game = tom.accept(scripted)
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

    assert {event["type"] for event in events} == set(EVENT_TYPES)
    check(events, {"type": "array", "items": named("Event")})
    check(events, {"type": "array", "items": named("KnownEvent")})
    for type in EVENT_TYPES:
        seen = {name for event in events if event["type"] == type for name in event["data"]}
        assert seen == documented_keys(type), type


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

    game = call(lea, "createGame", {"level": 1, "deals": [DEAL]}, status=201)
    call(tom, "joinByInvite", code=game["invite_code"])
    here = {"game_id": game["id"]}
    call(lea, "draw", {"pile": "stock"}, **here)
    assert call(lea, "callRami", {"card": "5"}, status=409, **here)["code"] == "not_rami"
    call(lea, "discard", {"card": 7}, status=422, **here)
    call(rami.client, "getGame", status=401, **here)
    call(lea, "discard", {"card": "7"}, **here)
    for name in ("getGame", "listEvents", "streamEvents", "createStreamTicket", "exportGame"):
        call(tom, name, **here)
    call(lea, "resign", game_id=call(lea, "rematch", **here)["id"])

    here = {"game_id": call(lea, "quickPlay", {"level": 2, "players": 4})["id"]}
    for caller, name in [(tom, "joinGame"), (tom, "leaveGame"), (portal, "startGame")]:
        call(caller, name, **here)
    call(portal, "cancelGame", **here)
    assert call(portal, "listGames")["items"]
    assert call(portal, "listResults")["items"]
    assert call(portal, "getLedgerCheckpoint")["size"]
    call(portal, "getLedgerBundle")
    call_every_tournament_operation(call, portal, lea, tom)
    call(portal, "deleteGame", status=204, **here)
    call(lea, "getPlayerStats", player_id="me")
    call(lea, "revokeTokens", status=204, player_id="me")
    call(portal, "erasePlayer", status=204, player_id=lea.id)
    assert called == set(OPERATIONS)


@pytest.mark.parametrize("change", [{"extra": 1}, {"status": "paused"}, {"version": "5"}])
def test_the_check_notices_what_is_not_documented(change):
    with pytest.raises(ValueError, match=r"extra|paused|integer"):
        check(SCHEMAS["Game"]["examples"][0] | change, named("Game"))
