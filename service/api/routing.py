"""A Flask application that knows the API's addresses."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

from flask import Flask, Request, Response, request_finished, request_started
from flask.sessions import NullSession, SessionInterface
from werkzeug.routing import BaseConverter, Map, MapAdapter, Rule

from service import ids
from service.api.routes import events, games, lobby, moves, operations, players

BLUEPRINTS = [part.routes for part in (players, lobby, moves, games, events, operations)]


class IdConverter(BaseConverter):
    """Anything else in an id's place is a 404 before it can reach a Redis key."""

    regex = ids.ID_PATTERN


class _NoSessions(SessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._none


class App(Flask):
    """Flask, less its work for what Rami does not use: sessions, host names, async, hooks."""

    session_interface = _NoSessions()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        if request is None:
            return super().create_url_adapter(None)
        return _adapter(self.url_map, request.root_path, request.path, request.method)

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func

    def full_dispatch_request(self) -> Response:
        hooks = (self.before_request_funcs, self.after_request_funcs)
        if any(hooks) or request_started.receivers or request_finished.receivers:
            return super().full_dispatch_request()  # An application that mounts Rami added some.
        try:
            answer: Any = self.dispatch_request()
        except Exception as error:
            answer = self.handle_user_exception(error)
        return answer if isinstance(answer, Response) else self.make_response(answer)


class _Adapter(MapAdapter):
    """Remembers its match. A game's moves come to the same few paths, again and again."""

    _found: tuple[Rule, dict[str, Any]] | None = None

    def match(self, *args: Any, **options: Any) -> Any:
        if args or options != {"return_rule": True}:
            return super().match(*args, **options)
        self._found = self._found or cast(Any, super().match(return_rule=True))
        return self._found


@lru_cache(maxsize=2048)
def _adapter(url_map: Map, root: str, path: str, method: str) -> MapAdapter:
    return _Adapter(url_map, "", root or "/", "", "http", path, method)


def bare_app() -> Flask:
    app = App("rami", static_folder=None)
    app.url_map.converters["id"] = IdConverter
    app.url_map.merge_slashes = False
    return app
