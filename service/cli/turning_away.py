"""Answers that need neither Flask nor Redis, for a process that is overloaded or not yet open."""

import time
from collections.abc import Iterable, Sequence
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec

from service.api import problems
from service.http import OVERLOADED

#: Under overload, a readiness check or a scrape is let through this often.
_PROBE_EVERY_SECONDS = 0.1


def unavailable(detail: str, more_headers: Sequence[tuple[str, str]] = ()) -> WSGIApplication:
    """Answers 503 to everything but `/healthz`: the process is alive, and needs no restart."""
    problem = msgspec.json.encode(problems.document("unavailable", detail))

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "OPTIONS":  # A failed preflight would hide the 503.
            start_response("204 No Content", [*more_headers])
            return []
        if environ["PATH_INFO"].endswith("/healthz"):
            status, body = "200 OK", b'{"status":"ok"}'
            headers = [("Content-Type", "application/json")]
        else:
            status, body = "503 Service Unavailable", problem
            headers = [("Content-Type", problems.MEDIA_TYPE), ("Retry-After", "1")]
        headers += [("Cache-Control", "no-store"), ("Content-Length", str(len(body)))]
        start_response(status, [*headers, *more_headers])
        return [body]

    return answer


class Shedding:
    """Gives `refuse` the requests that the HTTP server has no time for, and `app` the others."""

    def __init__(self, app: WSGIApplication, refuse: WSGIApplication) -> None:
        self._app, self._refuse = app, refuse
        self._next_probe = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if OVERLOADED in environ and not self._is_spared(environ["PATH_INFO"]):
            return self._refuse(environ, start_response)
        return self._app(environ, start_response)

    def _is_spared(self, path: str) -> bool:
        """A load balancer that dropped a busy process would only overload the others."""
        if not path.endswith(("/readyz", "/metrics")) or time.monotonic() < self._next_probe:
            return False
        self._next_probe = time.monotonic() + _PROBE_EVERY_SECONDS
        return True
