import hmac
import re

from flask import Response, current_app
from prometheus_client import CONTENT_TYPE_LATEST

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.schemas import answers
from service.application.errors import NotFound, Unauthenticated
from service.application.operations.exposition import exposition
from service.application.operations.readiness import readiness

routes = Blueprint("operations", __name__, description="For load balancers and monitoring.")


@routes.operation("GET /healthz", answer=answers.Health, auth="none")
def get_health(call: Call) -> Response:
    """Is this process alive?"""
    return call.answer({"status": "ok"})


@routes.operation("GET /readyz", answer=answers.Readiness, auth="none", errors=[503])
def get_readiness(call: Call) -> Response:
    """Can this process take moves?

    Answers 503 while Redis is away or full. Otherwise it also tells how safe games are.
    """
    return call.answer(readiness(call.rami))


@routes.operation(
    "GET /metrics",
    auth="none",
    errors=[401, 404, 503],
    doc={
        "security": [{"metrics": []}],
        "responses": {200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
    },
)
def get_metrics(call: Call) -> Response:
    """Get Prometheus metrics, added up over all processes"""
    if (token := call.rami.settings.metrics_token) is None:
        raise NotFound("Metrics are off. Set RAMI_METRICS_TOKEN to turn them on.")
    if not hmac.compare_digest((call.bearer or "").encode(), token.encode()):
        raise Unauthenticated("Send `Authorization: Bearer` with the value of RAMI_METRICS_TOKEN.")
    return Response(exposition(call.rami, _counted_routes()), content_type=CONTENT_TYPE_LATEST)


def _counted_routes() -> list[tuple[str, str]]:
    """Each method and route, as the envelope labels them. Overload is counted under `other`."""
    operations = [
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in current_app.url_map.iter_rules()
        for method in (rule.methods or set()) - {"HEAD", "OPTIONS"}
        if not rule.endpoint.startswith("pages.")
    ]
    return operations + [(method, "other") for method in {method for method, _ in operations}]
