from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.schemas.actions import ActionList, ActionsQuery
from service.application.actions import queries

routes = Blueprint("actions", __name__, description="Who did what in a portal.")


@routes.operation("GET /v1/actions", query=ActionsQuery, answer=ActionList)
def list_actions(call: Call) -> Response:
    """List who did what to your portal's players, games, policy and keys

    It holds ids only, and goes back 400 days. An action is recorded just before it is done, so one
    that an outage cut short may be listed again with its retry.
    """
    page, cursor = queries.list_actions(call.rami, call.caller, **call.query)
    return call.answer({"items": page, "next_cursor": cursor})
