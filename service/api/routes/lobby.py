import msgspec
from flask import Response, url_for

from service.api.blueprint import CHANGES_A_GAME, Blueprint
from service.api.call import Call
from service.api.rendering import Viewer, current_game_document, level_document
from service.api.responses import no_content
from service.api.schemas import answers, requests
from service.application.coach.progress import skill_for
from service.application.errors import Forbidden
from service.application.lists import queries as lists
from service.application.lobby import joining, making, rematches
from service.application.lobby.plans import Plan
from service.application.lobby.quick_play import take_a_quick_seat
from service.game import LEVELS, Create, Deal, Options

routes = Blueprint("lobby", __name__, description="Making, finding, joining and leaving tables.")

_LOCATION = {"Location": {"description": "The game's path.", "schema": {"type": "string"}}}


@routes.operation(
    "GET /v1/levels", query=requests.LevelsQuery, answer=answers.LevelList, auth="none"
)
def list_levels(call: Call) -> Response:
    """List the levels and their rules"""
    start = int(call.query.get("cursor", 0))
    end, items = start + call.query["limit"], [*map(level_document, LEVELS.values())]
    cursor = str(end) if end < len(items) else None
    return call.answer({"items": items[start:end], "next_cursor": cursor})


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
    last seat is taken, or under `when_ready` once every player has then said that they are ready.
    A portal takes no seat, and names its players with `player_ids`.
    """
    plan, reference = _plan(call), call.body.get("reference")
    table = making.create_game(call.rami, call.caller, call.address, plan, reference, call.key)
    response = call.answer_game(table, 201)
    response.headers["Location"] = url_for("games.get_game", game_id=table.game.id)
    return response


@routes.operation("GET /v1/games", query=requests.GamesQuery, answer=answers.GameList)
def list_games(call: Call) -> Response:
    """List public tables and your own games

    A portal sees all of its games.
    """
    rami, caller = call.rami, call.caller
    tables, cursor = lists.list_games(rami, caller, **call.query)
    games = [current_game_document(rami, table, Viewer.of(caller, table)) for table in tables]
    return call.answer({"items": games, "next_cursor": cursor})


@routes.operation("POST /v1/games/<id:game_id>/join", body=requests.JoinRequest, **CHANGES_A_GAME)
def join_game(call: Call, game_id: str) -> Response:
    """Take a seat at a public table

    Joining twice takes one seat.
    """
    start = call.body.get("start")
    table = joining.join_game(call.rami, call.caller, call.address, game_id, start, call.key)
    return call.answer_game(table)


@routes.operation("POST /v1/invites/<code>/join", body=requests.JoinRequest, **CHANGES_A_GAME)
def join_by_invite(call: Call, code: str) -> Response:
    """Take a seat with an invite code"""
    start = call.body.get("start")
    table = joining.join_by_invite(call.rami, call.caller, call.address, code, start, call.key)
    return call.answer_game(table)


@routes.operation(
    "POST /v1/quick-play", body=requests.QuickPlay, answer=answers.Game, idempotent=True
)
def quick_play(call: Call) -> Response:
    """Take a seat at the next public table

    It is the last seat of a public table with the same settings, if there is one. Otherwise bots
    fill the open seats after 20 seconds.
    """
    level, players = call.body["level"], call.body.get("players", 2)
    table = take_a_quick_seat(
        call.rami, call.caller, call.address, level, players, call.body.get("start"), call.key
    )
    return call.answer_game(table)


@routes.operation(
    "POST /v1/games/<id:game_id>/rematch", body=requests.RematchRequest, **CHANGES_A_GAME
)
def rematch(call: Call, game_id: str) -> Response:
    """Ask for a rematch, or accept it

    Makes one new game, however many players ask, with fresh cards and the next leader. The old
    game then shows its id as `rematch_id`. It is dealt once every player has said yes. This request
    is your yes, unless you send `"start": "when_ready"` and then say ready at the new table.
    """
    start = call.body.get("start")
    table = rematches.ask(call.rami, call.caller, call.address, game_id, start, call.key)
    return call.answer_game(table)


@routes.operation("DELETE /v1/games/<id:game_id>/rematch", status=204, errors=[409])
def decline_rematch(call: Call, game_id: str) -> Response:
    """Decline a game's rematch, or take back your yes

    The rematch is cancelled unless two players remain, and one of them wants it.
    """
    rematches.decline(call.rami, call.caller, game_id)
    return no_content()


def _plan(call: Call) -> Plan:
    body, bots, player_ids = call.body, call.body.get("bots", []), call.body.get("player_ids", [])
    if call.caller.player_id:
        if player_ids or "reference" in body:
            raise Forbidden("`player_ids` and `reference` need a portal key.")
        player_ids = [call.caller.player_id]
    create = Create(
        game_id="",
        level=body["level"],
        players=body.get("players", max(2, len(player_ids) + len(bots))),
        options=Options(**body.get("options", {})),
        deals=msgspec.convert(body.get("deals", ()), tuple[Deal, ...]),
        practice=skill_for(call.rami, body.get("practice"), player_ids),
    )
    return Plan.seating(create, player_ids, bots)
