"""The API under gunicorn: `python -m service.cli.api_server LISTENING_FD PROCESSES`.

It runs in an interpreter of its own, since gevent must patch the sockets before Redis is imported.
"""

import logging
import resource
import sys
from contextlib import suppress
from wsgiref.types import WSGIApplication, WSGIEnvironment

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service.http.admission import Line
from service.http.worker import DRAIN_SECONDS, Worker
from service.runtime import collector, process_log
from service.runtime.settings import Settings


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
        from service.cli.opening_app import OpeningApp  # By now gevent has patched the sockets.

        self._app = OpeningApp(self._settings)
        return self._app

    def line_of(self, environ: WSGIEnvironment) -> Line:
        path = environ["PATH_INFO"]
        is_long_poll = path.endswith("/events") and "wait=" in environ["QUERY_STRING"]
        caller = environ.get("HTTP_AUTHORIZATION") or environ["REMOTE_ADDR"]
        return Line(caller, needs_a_place=not (is_long_poll or path.endswith("/healthz")))

    def on_drain(self) -> None:
        self._app.close()


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


if __name__ == "__main__":
    process_log.configure("INFO")
    process_log.log.setLevel(Settings.from_env().log_level)
    collector.collect_seldom()
    _allow_many_connections()
    ApiServer(*map(int, sys.argv[1:])).run()
