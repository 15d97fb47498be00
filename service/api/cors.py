"""Cross-origin access, for the origins in RAMI_CORS_ORIGINS. No cookie is ever involved.

flask-cors would miss the 503s that are sent before Flask has the request.
"""

from collections.abc import Collection
from wsgiref.types import WSGIEnvironment

_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-None-Match,"
        " Last-Event-ID, Prefer, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "7200"),
]
_EXPOSED = [
    (
        "Access-Control-Expose-Headers",
        "Allow, Content-Disposition, ETag, Location, Preference-Applied, Retry-After,"
        " Server-Time, WWW-Authenticate, X-Request-Id",
    )
]
_DEFAULT_PORTS = {"http": 80, "https": 443}


def headers_for(environ: WSGIEnvironment, origins: Collection[str]) -> list[tuple[str, str]]:
    origin = "*" if "*" in origins else environ.get("HTTP_ORIGIN", "")
    headers = [("Vary", "Origin")]
    if origin in origins or _with_default_port(origin) in origins:
        headers.append(("Access-Control-Allow-Origin", origin))
        headers += _PREFLIGHT if environ["REQUEST_METHOD"] == "OPTIONS" else _EXPOSED
    return headers


def _with_default_port(origin: str) -> str:
    """A browser leaves the default port out of `Origin`, but the setting may name it."""
    port = _DEFAULT_PORTS.get(origin.partition(":")[0])
    return f"{origin}:{port}" if port else origin
