"""Schemathesis hooks. They put real games and players in place of the ids that it makes up."""

import json
import os
import re
from collections import Counter

import schemathesis

from service.runtime import collector
from tests.classes.operations import aim_at_a_class
from tests.clients import Client
from tests.spec.document import DEAL, SCHEMAS
from tests.tournaments.operations import tournament_for

STAGES = ["waiting", "dealt", "drawn", "ended"]
FITTING = {
    **dict.fromkeys(["joinGame", "joinByInvite", "leaveGame", "startGame"], "waiting"),
    **dict.fromkeys(["discard", "callRami"], "drawn"),
    **dict.fromkeys(
        ["rematch", "declineRematch", "exportGame", "streamEvents", "deleteGame"], "ended"
    ),
    "sayReady": "full",
}

collector.collect_seldom()
collector.keep_what_is_loaded()

setup = json.loads(os.environ["FUZZING"])
anyone = Client.over_http(setup["url"])
portal = anyone.with_token(setup["key"])
player = anyone.with_token(setup["token"], setup["player_id"])
opponent = portal.player("Tom")
anyone.player(**SCHEMAS["NewToken"]["examples"][0])
games, calls = {}, Counter()


def allow_everything():
    may = dict.fromkeys(SCHEMAS["Permissions"]["properties"], True)
    assert portal.request("PATCH", "/v1/portal", {"players_may": may, "require_ready": False}).ok


allow_everything()


def game_at(stage):
    if stage not in games:
        start = "when_ready" if stage == "full" else "when_full"
        options = {"turn_seconds": 0, "coach": True, "start": start}
        game = games[stage] = player.create(deals=[DEAL], options=options)
        if stage != "waiting":
            opponent.accept(game)
        if stage in ("drawn", "ended"):
            player.move(game, "draw", pile="stock")
        if stage == "ended":
            player.move(game, "rami", card="7")
    return games[stage]


def tournament_at(operation):
    if operation not in games:
        games[operation] = tournament_for(operation, portal, player, opponent)
    return games[operation]


@schemathesis.hook
def before_call(context, case, kwargs):
    name, path = case.operation.definition.raw["operationId"], case.path_parameters or {}
    turn = calls[name]
    calls[name] += 1
    # Schemathesis sends `null` as a body of the wrong type, but `null` means omitted.
    if case.body is None:
        case.body = []
    if setup["caller"] == "teacher":
        aim_at_a_class(case, anyone.with_token(setup["teacher"]))
        return
    # Only an ended game keeps no stream or long poll waiting.
    if name == "streamEvents" or "wait" in (case.query or {}):
        stage = "ended"
    else:
        stage = STAGES[turn // 2 % 4] if turn % 2 else FITTING.get(name, "dealt")
    if re.fullmatch("[0-9a-f]{20}", str(path.get("game_id"))):
        path["game_id"] = game_at(stage)["id"]
    if "code" in path and turn % 3 == 0:
        path["code"] = game_at(stage)["invite_code"]
    if re.fullmatch("[0-9a-f]{20}", str(path.get("tournament_id"))):
        path["tournament_id"] = tournament_at(name)["id"]
    if name == "joinTournament" and case.body == {"code": "CH7MK4"}:
        case.body = {"code": tournament_at(name)["invite_code"]}
    # Schemathesis also reuses ids from answers, and would erase the players that make the games.
    if name in ("changeEntrant", "removeEntrant") and turn % 2 == 0:
        path["player_id"] = opponent.id
    elif "player_id" in path and (turn % 2 == 0 or path["player_id"] in (player.id, opponent.id)):
        path["player_id"] = "me" if setup["caller"] == "player" else portal.player().id


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code < 300 and case.method.upper() == case.operation.method.upper():
        with open(setup["successes"], "a") as successes:
            print(case.operation.definition.raw["operationId"], file=successes)
        if case.method.upper() in ("POST", "DELETE"):
            games.clear()
        if case.path == "/v1/portal":
            allow_everything()
