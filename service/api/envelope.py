"""What surrounds every request, errors included: common headers, metrics and the log line."""

import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.api import cors, proxies
from service.application.services import Services
from service.runtime import metrics
from service.runtime.process_log import log_request
from service.times import to_timestamp

#: Keys of the WSGI environment, for what a route tells its envelope.
ROUTE = "rami.route"
GAME_ID = "rami.game_id"
_ID = "rami.request_id"

REQUEST_ID_PATTERN = "[A-Za-z0-9-]{1,64}"

_REQUEST_ID = re.compile(REQUEST_ID_PATTERN)
_PROBES = frozenset(["/healthz", "/readyz", "/metrics"])
_METHODS = frozenset(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"])


def ids_of(environ: WSGIEnvironment) -> dict[str, str | None]:
    """For every log line about a request."""
    return {"request_id": environ[_ID], "game_id": environ.get(GAME_ID)}


class Envelope:
    def __init__(self, app: WSGIApplication, services: Services) -> None:
        self._app, self._services = app, services

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        services, settings, began = self._services, self._services.settings, time.perf_counter()
        services.start()
        proxies.apply_prefix(environ, settings)
        if proxies.is_forwarded_in_vain(environ, settings.trusted_proxies):
            services.reporter.note_an_ignored_proxy()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = f"{random.getrandbits(64):016x}"
        environ[_ID] = request_id

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            headers += (
                ("Server-Time", to_timestamp(services.store.clock.estimate())),
                ("X-Request-Id", request_id),
                ("X-Content-Type-Options", "nosniff"),
            )
            if settings.cors_origins:
                headers += cors.headers_for(environ, settings.cors_origins)
            self._record(environ, status[:3], time.perf_counter() - began)
            return start_response(status, headers, exc_info)

        return self._app(environ, start)

    def _record(self, environ: WSGIEnvironment, status: str, seconds: float) -> None:
        # The route's pattern, never the path or the query: they can hold a code or a ticket.
        route = environ.get(ROUTE, "other")
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
        self._services.metrics.count(metrics.REQUESTS, method, route, status)
        self._services.metrics.observe(metrics.LATENCY, seconds, method, route)
        if route not in _PROBES:
            line = {"method": method, "route": route, "status": int(status)}
            log_request({**ids_of(environ), **line, "ms": int(seconds * 10_000) / 10})
