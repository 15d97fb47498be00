import msgspec
from flask import Response, url_for

from service import invites
from service.access import Caller
from service.api.blueprint import CHANGES_A_GAME, Blueprint
from service.api.call import Call
from service.api.rendering import Viewer, current_game_document, level_document
from service.api.schemas import answers, requests
from service.errors import Forbidden, NotFound
from service.game import LEVELS, Create, Deal, InvalidSetup, Options
from service.plans import Plan

routes = Blueprint("lobby", __name__, description="Making, finding, joining and leaving tables.")

_LOCATION = {"Location": {"description": "The game's path.", "schema": {"type": "string"}}}


@routes.operation("GET /v1/levels", answer=answers.LevelList, auth="none")
def list_levels(call: Call) -> Response:
    """List the levels and their rules"""
    return call.answer({"items": [*map(level_document, LEVELS.values())], "next_cursor": None})


@routes.operation(
    "POST /v1/games",
    body=requests.NewGame,
    answer=answers.Game,
    status=201,
    idempotent=True,
    doc={"responses": {201: {"headers": _LOCATION}}},
)
def create_game(call: Call) -> Response:
    """Make a table

    You take seat 0, bots take the last seats, and the rest stay open. The cards are dealt when the
    last seat is taken. A portal takes no seat, and names its players with `player_ids`.
    """
    table = call.rami.lobby.create(_newcomer(call), _plan(call), call.key)
    response = call.answer_game(table, 201)
    response.headers["Location"] = url_for("games.get_game", game_id=table.game.id)
    return response


@routes.operation("GET /v1/games", query=requests.GamesQuery, answer=answers.GameList)
def list_games(call: Call) -> Response:
    """List public tables and your own games

    A portal sees all of its games.
    """
    if call.query.get("player_id") == "me":
        call.query["player_id"] = call.caller.require_player()
    tables, cursor = call.rami.browser.page(call.caller, **call.query)
    store, caller = call.rami.store, call.caller
    games = [current_game_document(store, table, Viewer.of(caller, table)) for table in tables]
    return call.answer({"items": games, "next_cursor": cursor})


@routes.operation("POST /v1/games/<id:game_id>/join", **CHANGES_A_GAME)
def join_game(call: Call, game_id: str) -> Response:
    """Take a seat at a public table

    Joining twice takes one seat.
    """
    return call.answer_game(call.rami.lobby.join(_newcomer(call), game_id, call.key))


@routes.operation("POST /v1/invites/<code>/join", **CHANGES_A_GAME)
def join_by_invite(call: Call, code: str) -> Response:
    """Take a seat with an invite code"""
    misses, address = call.rami.limits.invite_misses, call.address
    misses.spend(address)
    if (game_id := invites.find(call.rami.store, call.caller.portal_id, code)) is None:
        raise NotFound("No table has this invite code. Check it, or ask for a new one.")
    misses.refund(address)
    return call.answer_game(call.rami.lobby.join(_newcomer(call), game_id, call.key, invited=True))


@routes.operation(
    "POST /v1/quick-play", body=requests.QuickPlay, answer=answers.Game, idempotent=True
)
def quick_play(call: Call) -> Response:
    """Take a seat at the next public table

    Bots fill its open seats after 20 seconds.
    """
    level, players = call.body["level"], call.body.get("players", 2)
    return call.answer_game(call.rami.lobby.quick_play(_newcomer(call), level, players, call.key))


@routes.operation("POST /v1/games/<id:game_id>/rematch", **CHANGES_A_GAME)
def rematch(call: Call, game_id: str) -> Response:
    """Play again with the same players

    Deals one new game, however many players ask, with fresh cards and the next leader. The old
    game then shows its id as `rematch_id`.
    """
    return call.answer_game(call.rami.lobby.rematch(call.caller, game_id, call.key))


def _newcomer(call: Call) -> Caller:
    """Checked afresh: a ban vacates seats once, so a cached token must not take another."""
    return call.rami.gate.admit(call.caller.credential, fresh=True)


def _plan(call: Call) -> Plan:
    body, bots = call.body, call.body.get("bots", [])
    if call.caller.player_id is None:
        player_ids = body.get("player_ids", [])
        if len(set(player_ids)) < len(player_ids):
            raise InvalidSetup("player_ids", "Name each player once.")
    elif "player_ids" in body or "reference" in body:
        raise Forbidden("`player_ids` and `reference` need a portal key.")
    else:
        player_ids = [call.caller.player_id]
    create = Create(
        game_id="",
        level=body["level"],
        players=body.get("players", max(2, len(player_ids) + len(bots))),
        options=Options(**body.get("options", {})),
        deals=msgspec.convert(body.get("deals", ()), tuple[Deal, ...]),
    )
    return Plan.seating(create, player_ids, bots, body.get("reference"))
