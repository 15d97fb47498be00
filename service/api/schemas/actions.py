"""The request and the answer of `/v1/actions`."""

from service.api.schemas import fields
from service.api.schemas.answers import NEXT_CURSOR, Answer, many, string, time, word
from service.api.schemas.requests import BAD_CURSOR, Request, in_query, number_in_query
from service.application.actions.queries import DEEDS


class ActionsQuery(Request):
    since = fields.Moment("Only actions at or after this time.")
    player_id = fields.player_id(**in_query("Only what was done to this player, erased or not."))
    limit = number_in_query(range(1, 101), "The most actions on a page.", load_default=100)
    cursor = fields.shaped("[0-9]{1,16}", BAD_CURSOR, **in_query(BAD_CURSOR))


class Action(Answer):
    at = time("When it was done.")
    action = word("", *DEEDS)
    key_id = string("The key that did it: the first 20 hex digits of its SHA-256.", null=True)
    actor_id = string("The player who did it. With no `key_id` either, the operator.", null=True)
    player_id = string("The player to whom it was done, or whose hand was read.", null=True)
    game_id = string("The game concerned.", null=True)
    tournament_id = string("The tournament concerned.", null=True)


class ActionList(Answer):
    items = many(Action, "Oldest first.")
    next_cursor = string(NEXT_CURSOR, null=True)
