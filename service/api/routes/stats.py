from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.schemas.stats import PlayerStats
from service.application.statistics.queries import get_stats

routes = Blueprint("statistics", __name__, description="What a player's games add up to.")


@routes.operation("GET /v1/players/<player_id>/stats", answer=PlayerStats)
def get_player_stats(call: Call, player_id: str) -> Response:
    """Get your statistics, or those of one of your portal's players or your pupils

    They cover the games that are still held, so deleting a game takes it out of them.
    """
    return call.answer(get_stats(call.rami, call.caller, player_id))
