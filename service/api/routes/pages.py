"""What is not JSON: the web table, the spec and its browser."""

import json
from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, current_app, request, send_from_directory

from service.api import envelope
from service.api.spec import spec_text
from service.runtime.lan import lan_urls

routes = Blueprint("pages", __name__)

_WEB = Path(__file__).parents[2] / "web"
_DOCS = Path(__file__).parents[1] / "docs_page"
_SWAGGER_UI = Path(getattr(find_spec("flask_swagger_ui"), "origin", "")).parent / "dist"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src {styles}; img-src 'self' data:;"
    " connect-src 'self'; font-src 'self'; manifest-src 'self'; base-uri 'none';"
    " form-action 'self'; frame-ancestors {ancestors}"
)


@routes.get("/", strict_slashes=False)
def web_table() -> Response:
    if not request.environ.get("PATH_INFO"):
        # Under a prefix, relative URLs need the slash. Flask's own redirect would name a scheme
        # and a host, which behind a proxy are not the ones that the browser used.
        return Response(status=308, headers={"Location": f"{request.script_root}/"})
    return web_file("index.html")


@routes.get("/web/<path:name>")
def web_file(name: str) -> Response:
    ancestors = " ".join(["'self'", *current_app.extensions["rami"].settings.frame_origins])
    return _file(_WEB, name, _POLICY.format(styles="'self'", ancestors=ancestors))


@routes.get("/web/lan.js")
def lan_address() -> Response:
    port = current_app.extensions["rami"].settings.tablets_port
    if port is None:
        return web_file("lan.js")
    _name_the_route()
    url = next((f"{url}{request.script_root}/" for url in lan_urls(port)), "")
    module = f"export default {json.dumps(url)};\n"
    return Response(module, mimetype="text/javascript", headers={"Cache-Control": "no-store"})


@routes.get("/docs", strict_slashes=False)
@routes.get("/docs/<name>")
def docs(name: str = "index.html") -> Response:
    if request.path in ("/docs/", "/docs/index.html"):
        # The page's URLs are relative to `/docs`, so from these addresses they would lead nowhere.
        _name_the_route()
        return Response(status=308, headers={"Location": f"{request.script_root}/docs"})
    folder = _DOCS if name in ("index.html", "start.js") else _SWAGGER_UI
    return _file(folder, name, _POLICY.format(styles="'self' 'unsafe-inline'", ancestors="'none'"))


@routes.get("/openapi.yaml")
def openapi() -> Response:
    _name_the_route()
    return Response(spec_text(), content_type="application/yaml; charset=utf-8")


def _name_the_route() -> None:
    request.environ[envelope.ROUTE] = str(request.url_rule)


def _file(folder: Path, name: str, policy: str) -> Response:
    _name_the_route()
    response = send_from_directory(folder, name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
