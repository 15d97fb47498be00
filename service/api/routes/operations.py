import hmac

from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.schemas import answers
from service.application import monitoring
from service.application.errors import NotFound, Unauthenticated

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
    return call.answer(monitoring.readiness(call.rami.store))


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
    call.rami.reporter.report()
    return Response(monitoring.exposition(call.rami.store), content_type=CONTENT_TYPE_LATEST)
