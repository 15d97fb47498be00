from flask import Response

from service.api.blueprint import CHANGES_A_GAME, Blueprint
from service.api.call import Call
from service.api.responses import whole_list
from service.api.schemas import requests
from service.api.schemas.coach import Progress, ProgressQuery, Review
from service.application.coach.progress import get_progress
from service.application.coach.review import review
from service.application.games import moves, queries
from service.game import InvalidSetup

routes = Blueprint("coach", __name__, description="What a player saw, missed and finds hard.")


@routes.operation("POST /v1/games/<id:game_id>/hint", body=requests.Change, **CHANGES_A_GAME)
def ask_for_hint(call: Call, game_id: str) -> Response:
    """Ask what to draw or discard

    On your turn, at a table with `options.coach`. The answer is in `you.hint`, and follows from
    your own view alone. Others see only a `hinted` event, once for a decision. The clock runs on.
    """
    move = moves.Move(call.caller, game_id, call.body.get("expected_version"), call.key)
    return call.answer_game(moves.ask_for_hint(call.rami, move))


@routes.operation(
    "GET /v1/games/<id:game_id>/review", query=requests.ViewerQuery, answer=Review, errors=[409]
)
def review_game(call: Call, game_id: str) -> Response:
    """Get the coach's verdicts on your decisions

    For any game, live or ended. It judges number order, never tactics, and only from what your
    seat could see. Timeouts and hinted decisions have no verdict. A portal gives `as_seat`, and so
    does a teacher once the game has ended.
    """
    caller, table = call.caller, queries.get_game(call.rami, call.caller, game_id)
    seat = call.viewer_at(table).seat
    if seat is None and caller.is_portal:
        raise InvalidSetup("as_seat", "Say which seat to review.")
    seat = caller.require_seat_at(table) if seat is None else seat
    return whole_list(review(call.rami, caller, table, seat))


@routes.operation("GET /v1/players/<player_id>/progress", query=ProgressQuery, answer=Progress)
def get_player_progress(call: Call, player_id: str) -> Response:
    """Get your progress in each skill, or that of one of your portal's players or your pupils

    It covers the ended games that are still held, practice included, but none with `deals`.
    """
    return call.answer(get_progress(call.rami, call.caller, player_id, **call.query))
