from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.schemas.leaderboard import Leaderboard, LeaderboardQuery
from service.application.leaderboard import queries

routes = Blueprint("leaderboard", __name__, description="The ratings of a portal's players.")


@routes.operation("GET /v1/leaderboard", query=LeaderboardQuery, answer=Leaderboard)
def get_leaderboard(call: Call) -> Response:
    """List a portal's players by rating

    Only dealt games between people count, with no script, coach or bot. The portal and its staff
    see everybody, and teachers their classes. Other players see their own group, if
    `players_may.leaderboard` is on.
    """
    items, cursor = queries.get_leaderboard(call.rami, call.caller, **call.query)
    return call.answer({"items": items, "next_cursor": cursor})
