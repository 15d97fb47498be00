"""Flask, less the work that it does on every request for features that Rami does not use.

Each short cut is left out as soon as an application that mounts Rami uses the feature.
Gain: `GET /healthz`, called in process, takes 43 µs of CPU, and 82 on plain Flask.
"""

from functools import lru_cache
from inspect import iscoroutinefunction
from typing import Any, cast

from flask import (
    Flask,
    Request,
    Response,
    appcontext_tearing_down,
    request_finished,
    request_started,
    request_tearing_down,
)
from flask.globals import _cv_app, _cv_request
from flask.sessions import NullSession, SecureCookieSessionInterface
from werkzeug.routing import Map, MapAdapter, Rule


class _SessionsIfKeyed(SecureCookieSessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> Any:
        return super().open_session(app, request) if app.config["SECRET_KEY"] else self._none


class FastFlask(Flask):
    session_interface = _SessionsIfKeyed()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        config = self.config
        if request is None or config["SERVER_NAME"] or config["TRUSTED_HOSTS"]:
            return super().create_url_adapter(request)
        host = request.environ.get("HTTP_HOST", "")
        # An address that is too long to be one of ours is not worth keeping.
        bind = _remembered_adapter if len(request.path) + len(host) < 200 else _Adapter.bind
        return bind(
            self.url_map, request.scheme, host, request.root_path, request.path, request.method
        )

    def do_teardown_request(self, *error: Any, **named: Any) -> None:
        if self.teardown_request_funcs or request_tearing_down.receivers:
            super().do_teardown_request(*error, **named)

    def do_teardown_appcontext(self, *error: Any, **named: Any) -> None:
        if self.teardown_appcontext_funcs or appcontext_tearing_down.receivers:
            super().do_teardown_appcontext(*error, **named)

    def dispatch_request(self) -> Any:
        request = _cv_request.get().request
        if request.routing_exception or request.url_rule is None or request.method == "OPTIONS":
            return super().dispatch_request()
        view = self.view_functions[request.url_rule.endpoint]
        return (self.ensure_sync(view) if _is_async(view) else view)(**request.view_args or {})

    def full_dispatch_request(self) -> Response:
        hooks = (self.before_request_funcs, self.after_request_funcs, self.url_value_preprocessors)
        if (
            any(hooks)
            or self.config["SECRET_KEY"]
            or request_started.receivers
            or request_finished.receivers
        ):
            return super().full_dispatch_request()
        try:
            answer: Any = self.dispatch_request()
        except Exception as error:
            answer = self.handle_user_exception(error)
        if isinstance(answer, Response) and not _cv_request.get()._after_request_functions:
            return answer
        return self.finalize_request(answer)


def request_and_app() -> tuple[Request, Flask]:
    """What `flask.request` and `flask.current_app` stand for, without going through proxies."""
    context = _cv_request.get()
    return context.request, context.app


def keep_app_context(app: Flask) -> None:
    """Have this greenlet's requests share one application context, for as long as it lives.

    Only for a server of Rami's own, in which nothing uses `flask.g`. A move costs 2% less.
    """
    if _cv_app.get(None) is None:
        app.app_context().push()


class _Adapter(MapAdapter):
    """Remembers its match. A game's moves come to the same few paths, again and again."""

    _found: tuple[Rule, dict[str, Any]] | None = None

    @staticmethod
    def bind(url_map: Map, scheme: str, host: str, root: str, path: str, method: str) -> MapAdapter:
        return _Adapter(url_map, host, root or "/", "", scheme, path, method)

    def match(self, *args: Any, **options: Any) -> Any:
        if args or options != {"return_rule": True}:
            return super().match(*args, **options)
        rule, values = self._found = self._found or cast(Any, super().match(return_rule=True))
        return rule, dict(values)


_remembered_adapter = lru_cache(maxsize=2048)(_Adapter.bind)
_is_async = lru_cache(maxsize=256)(iscoroutinefunction)
