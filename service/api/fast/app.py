"""Flask, less the work that it does on every request for features that Rami does not use.

Each short cut is left out as soon as an application that mounts Rami uses the feature.
Gain: `GET /healthz`, called in process, takes 43 µs of CPU, and 82 on plain Flask.
"""

from collections.abc import Callable
from functools import lru_cache
from inspect import iscoroutinefunction
from typing import Any, cast

from flask import Flask, Request, Response, request_finished, request_started
from flask.globals import _cv_request
from flask.sessions import NullSession, SecureCookieSessionInterface
from werkzeug.routing import Map, MapAdapter, Rule


class _SessionsIfKeyed(SecureCookieSessionInterface):
    _none = NullSession()

    def open_session(self, app: Flask, request: Request) -> Any:
        return super().open_session(app, request) if app.secret_key else self._none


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

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return super().ensure_sync(func) if _is_async(func) else func

    def full_dispatch_request(self) -> Response:
        hooks = (self.before_request_funcs, self.after_request_funcs, self.url_value_preprocessors)
        if any(hooks) or self.secret_key or request_started.receivers or request_finished.receivers:
            return super().full_dispatch_request()
        try:
            answer: Any = self.dispatch_request()
        except Exception as error:
            answer = self.handle_user_exception(error)
        if isinstance(answer, Response) and not _cv_request.get()._after_request_functions:
            return answer
        return self.finalize_request(answer)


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
