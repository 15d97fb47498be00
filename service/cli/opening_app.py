"""The application of an API process, which must answer from its start, with or without Redis.

Import it only once gevent has patched the sockets.
"""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from service import create_app
from service.api import cors
from service.api.envelope import Envelope
from service.api.fast.app import keep_app_context
from service.audit.keyring import KeyFileError
from service.cli.turning_away import Shedding, unavailable
from service.http import OVERLOADED
from service.runtime import collector
from service.runtime.process_log import log
from service.runtime.settings import Settings, StartupError
from service.store import STORE_ERRORS
from service.store.client.loading import LOADING
from service.store.operations.health import is_store_loading

_RETRY_SECONDS = 0.2


class OpeningApp:
    """Answers 503 until the store can be opened, and is Rami's application from then on.

    It must not fail or wait: gunicorn gives up altogether if a process fails to boot, and kills
    one that takes long.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._flask: Flask | None = None
        self._app: WSGIApplication = self._answer_while_closed
        self._opening, self._opened = threading.Lock(), threading.Event()
        self._obstacle = ""
        if not self._try_to_open():
            threading.Thread(target=self._keep_trying, daemon=True).start()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._flask and OVERLOADED not in environ:
            keep_app_context(self._flask)
        return self._app(environ, start_response)

    def close(self) -> None:
        if self._flask:
            self._flask.extensions["rami"].close()

    def _keep_trying(self) -> None:
        while not self._try_to_open():
            time.sleep(_RETRY_SECONDS)

    def _try_to_open(self) -> bool:
        try:
            if is_store_loading(self._settings.store_url()):
                raise StartupError(LOADING)
            with self._opening:
                self._open(create_app())
        except (StartupError, KeyFileError, *STORE_ERRORS) as error:
            if str(error) != self._obstacle:
                log.warning("%s Answering 503 meanwhile.", error)
            self._obstacle = str(error)
        return self._opened.is_set()

    def _open(self, flask: Flask) -> None:
        services = flask.extensions["rami"]
        overloaded = unavailable("The server is overloaded. Try again shortly.")
        self._flask, self._app = flask, Shedding(flask.wsgi_app, Envelope(overloaded, services))
        services.start()  # Turn clocks stand still until a process says that it serves.
        collector.keep_what_is_loaded()
        self._opened.set()

    def _opens_at_the_next_try(self) -> bool:
        """Redis may be back already, and whoever saw that expects an answer."""
        self._opened.wait(2 * _RETRY_SECONDS)
        with self._opening:
            return self._opened.is_set()

    def _answer_while_closed(
        self, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        may_wait = OVERLOADED not in environ and not environ["PATH_INFO"].endswith("/healthz")
        if may_wait and self._opens_at_the_next_try():
            return self._app(environ, start_response)
        origins = self._settings.cors_origins
        # Any other obstacle can name Redis's address, which is for the log alone.
        cause = LOADING if self._obstacle == LOADING else "The store is unavailable."
        more_headers = cors.headers_for(environ, origins) if origins else []
        return unavailable(f"{cause} Try again shortly.", more_headers)(environ, start_response)
