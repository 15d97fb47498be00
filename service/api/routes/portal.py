from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.rendering import portal_document
from service.api.schemas import answers, requests
from service.application.people import policy

routes = Blueprint("portal", __name__, description="A portal's own policy.")


@routes.operation("GET /v1/portal", answer=answers.Portal)
def get_portal(call: Call) -> Response:
    """Get your portal's policy"""
    return call.answer(portal_document(policy.get_portal(call.rami, call.caller)))


@routes.operation("PATCH /v1/portal", body=requests.PortalChange, answer=answers.Portal)
def change_portal(call: Call) -> Response:
    """Change your portal's policy

    What you leave out stays as it is, and 0 clears a number.
    """
    return call.answer(portal_document(policy.change_portal(call.rami, call.caller, **call.body)))
