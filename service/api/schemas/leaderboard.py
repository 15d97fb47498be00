"""The request and the answer of `/v1/leaderboard`."""

from marshmallow import fields

from service import ids
from service.api.schemas.answers import NEXT_CURSOR, Answer, integer, many, string
from service.api.schemas.fields import shaped, text
from service.api.schemas.requests import BAD_CURSOR, LEVEL, Request, in_query, number_in_query

_CURSOR = f"[0-9]{{1,9}}_[0-9]{{1,9}}_-?[0-9]{{1,9}}_{ids.ID_PATTERN}"


class LeaderboardQuery(Request):
    level = number_in_query(LEVEL, "The ratings from this level's games alone.")
    group = text(1, 200, **in_query("Only the players who are in this group now."))
    limit = number_in_query(range(1, 101), "The most players on a page.", load_default=100)
    cursor = shaped(_CURSOR, BAD_CURSOR, **in_query(BAD_CURSOR))


class RatedPlayer(Answer):
    rank = integer("Counted from 1. Equal ratings share it.")
    player_id = string("The player's id.")
    name = string("The player's name.")
    rating = fields.Float(required=True, metadata={"description": "Everyone starts at 25."})
    deviation = fields.Float(
        required=True, metadata={"description": "How unsure the rating is. It starts at 8.333."}
    )
    games = integer("How many games it comes from.")


class Leaderboard(Answer):
    items = many(RatedPlayer, "Highest rating first.")
    next_cursor = string(NEXT_CURSOR, null=True)
