"""A Flask application that knows the API's addresses."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Request
from werkzeug.routing import BaseConverter, MapAdapter

from service.api.routes import events, games, lobby, moves, operations, players
from service.store import keys

BLUEPRINTS = [part.routes for part in (players, lobby, moves, games, events, operations)]


class IdConverter(BaseConverter):
    """Anything else in an id's place is a 404 before it can reach a Redis key."""

    regex = keys.ID_PATTERN


class App(Flask):
    """Flask, less its work for what Rami has none of: host names in routes, and async views."""

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return super().create_url_adapter(None)
        root, path, method = request.root_path or "/", request.path, request.method
        return MapAdapter(self.url_map, "", root, "", request.scheme, path, method)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func


def bare_app() -> Flask:
    app = App("rami", static_folder=None)
    app.url_map.converters["id"] = IdConverter
    app.url_map.merge_slashes = False
    return app
