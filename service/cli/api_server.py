"""The API under gunicorn: `python -m service.cli.api_server LISTENING_FD PROCESSES`.

It runs in an interpreter of its own, since gevent must patch the sockets before Redis is imported.
"""

import gc
import logging
import resource
import sys
import time
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service import create_app
from service.http.worker import DRAIN_SECONDS, Worker
from service.runtime import process_log
from service.runtime.process_log import log
from service.runtime.settings import Settings, StartupError


class JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.WARNING)


class ApiServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, listening_fd: int, processes: int) -> None:
        self._settings = Settings.from_env()
        self._options = {
            "bind": f"fd://{listening_fd}",
            "workers": processes,
            "worker_class": Worker,
            "logger_class": JsonLogger,
            "graceful_timeout": DRAIN_SECONDS + 1,
            "keepalive": self._settings.keep_alive_seconds,
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        # Gunicorn gives up altogether if a worker fails to boot, so one that is replaced while
        # Redis is away has to wait for it.
        while True:
            try:
                self._flask = create_app()
            except StartupError as error:
                log.warning(str(error))
                time.sleep(0.5)
            else:
                gc.freeze()  # What is loaded by now stays: spare the collector, and its pauses.
                gc.set_threshold(20_000)  # Requests make many objects, but almost no cycles.
                return _shedding(self._flask)

    def on_drain(self) -> None:
        self._flask.extensions["rami"].close()


def _shedding(app: Any) -> WSGIApplication:
    # Imported here, once gevent has patched the sockets.
    from service.api.envelope import Envelope
    from service.api.turning_away import Shedding, unavailable

    refuse = unavailable("The server is overloaded. Try again shortly.")
    return Shedding(app, Envelope(refuse, app.extensions["rami"]))


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


if __name__ == "__main__":
    process_log.configure(Settings.from_env().log_level)
    _allow_many_connections()
    ApiServer(*map(int, sys.argv[1:])).run()
