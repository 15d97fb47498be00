import re
from typing import Any

from flask import Response

from service.api.blueprint import CHANGES_A_GAME, Blueprint
from service.api.call import Call
from service.api.fast.response import JsonResponse
from service.api.rendering import Viewer, minimal_document
from service.api.schemas import requests
from service.application.games import moves
from service.application.games.moves import Move
from service.game.table import Table

routes = Blueprint("moves", __name__, description="Each answers with the game after the move.")

_MOVE: dict[str, Any] = CHANGES_A_GAME | {"only_appends": True, "doc": {"parameters": ["Prefer"]}}
_RETURN_MINIMAL = re.compile(r'(^|,)\s*return\s*=\s*"?minimal"?\s*($|[,;])', re.IGNORECASE)


@routes.operation("POST /v1/games/<id:game_id>/draw", body=requests.DrawRequest, **_MOVE)
def draw(call: Call, game_id: str) -> Response:
    """Draw the top card of the stock or of the discard pile"""
    return _answer(call, moves.draw(call.rami, _move(call, game_id), call.body["pile"]))


@routes.operation("POST /v1/games/<id:game_id>/discard", body=requests.DiscardRequest, **_MOVE)
def discard(call: Call, game_id: str) -> Response:
    """Discard a card

    Under `declare: auto`, a discard that leaves a winning hand also lays it down.
    """
    return _answer(call, moves.discard(call.rami, _move(call, game_id), call.body["card"]))


@routes.operation("POST /v1/games/<id:game_id>/rami", body=requests.DiscardRequest, **_MOVE)
def call_rami(call: Call, game_id: str) -> Response:
    """Discard a card and call Rami

    A false call is refused with `not_rami`. Nothing changes, and nobody else learns of it.
    """
    return _answer(call, moves.call_rami(call.rami, _move(call, game_id), call.body["card"]))


@routes.operation("POST /v1/games/<id:game_id>/resign", body=requests.Change, **CHANGES_A_GAME)
def resign(call: Call, game_id: str) -> Response:
    """Give up your seat, on anyone's turn"""
    return call.answer_game(moves.resign(call.rami, _move(call, game_id)))


@routes.operation("POST /v1/games/<id:game_id>/leave", body=requests.Change, **CHANGES_A_GAME)
def leave_game(call: Call, game_id: str) -> Response:
    """Leave a table that is still waiting

    If you made it, it is cancelled.
    """
    return call.answer_game(moves.leave(call.rami, _move(call, game_id)))


@routes.operation("POST /v1/games/<id:game_id>/ready", body=requests.ReadyRequest, **CHANGES_A_GAME)
def say_ready(call: Call, game_id: str) -> Response:
    """Agree to the deal, at a full `when_ready` table

    The cards are dealt when the last player is ready. Saying it twice changes nothing. Except at a
    rematch, a change of seats clears everyone's readiness: say it again, with fresh entropy.
    """
    entropy = call.body["entropy"].lower() if "entropy" in call.body else None
    return call.answer_game(moves.ready(call.rami, _move(call, game_id), entropy))


@routes.operation("POST /v1/games/<id:game_id>/start", body=requests.StartRequest, **CHANGES_A_GAME)
def start_game(call: Call, game_id: str) -> Response:
    """Stop waiting, and give the open seats to bots

    For the table's creator or its portal. For anyone seated at a quick-play table, at a public one
    whose creator is not online, or at one that somebody has dropped out of since it was full.
    """
    fill_with = call.body.get("fill_with", "normal")
    return call.answer_game(moves.start(call.rami, _move(call, game_id), fill_with))


@routes.operation("POST /v1/games/<id:game_id>/cancel", body=requests.Change, **CHANGES_A_GAME)
def cancel_game(call: Call, game_id: str) -> Response:
    """End a game with no winner

    For its portal, at any time.
    """
    return call.answer_game(moves.cancel(call.rami, _move(call, game_id)))


def _move(call: Call, game_id: str) -> Move:
    return Move(call.caller, game_id, call.body.get("expected_version"), call.key)


def _answer(call: Call, table: Table) -> Response:
    preference = call.request.environ.get("HTTP_PREFER")
    if not (preference and _RETURN_MINIMAL.search(preference[:200])):
        return call.answer_game(table)
    minimal = minimal_document(table, Viewer.of(call.caller, table))
    return JsonResponse(minimal, 200, [("Preference-Applied", "return=minimal")])
