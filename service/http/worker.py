"""A gunicorn worker: accepts connections, enforces their deadlines, and drains them on SIGTERM."""

import socket
import sys
import time
from functools import partial
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent
from gunicorn.workers.ggevent import GeventWorker

from service.http.admission import Admission
from service.http.connection import Connection, Site
from service.http.door import is_turned_away, keep_accepting
from service.http.request import RequestReader
from service.runtime.process_log import log

DRAIN_SECONDS = 3
_TICK_SECONDS = 0.5


class Worker(GeventWorker):  # type: ignore[misc]
    def run(self) -> None:
        gevent.config.track_greenlet_tree = False  # It would copy a stack for each connection.
        self._connections: set[Connection] = set()
        self._site = Site(self.wsgi, Admission(), self.app.line_of, self.cfg.keepalive)
        doors = [
            gevent.spawn(keep_accepting, listener, partial(self._welcome, _base_environ(listener)))
            for listener in self.sockets
        ]
        while self.alive:
            self.notify()
            now = time.monotonic()
            for connection in [c for c in self._connections if c.is_overdue(now)]:
                connection.drop()
            gevent.sleep(_TICK_SECONDS)
        gevent.killall(doors)
        for listener in self.sockets:
            listener.close()
        self._drain()

    def _welcome(self, base: WSGIEnvironment, client: Any, address: str) -> None:
        reader = RequestReader({**base, "REMOTE_ADDR": address})
        if not is_turned_away(client, reader, self._site):
            gevent.spawn(self._serve, client, reader)

    def _serve(self, client: Any, reader: RequestReader) -> None:
        connection = Connection(client, self._site, reader)
        self._connections.add(connection)
        try:
            connection.serve()
        except Exception:
            log.exception("A connection failed")
        finally:
            self._connections.discard(connection)

    def _drain(self) -> None:
        """Ask the application to end its streams, and let the requests that have begun finish."""
        until = time.monotonic() + DRAIN_SECONDS
        for connection in self._connections:
            connection.may_stay_open = False
        gevent.spawn(self.app.on_drain).join(DRAIN_SECONDS)
        gevent.sleep(0.02)  # A connection that was just accepted has not been read yet.
        while time.monotonic() < until and any(c.is_busy for c in self._connections):
            gevent.sleep(0.02)


def _base_environ(listener: socket.socket) -> WSGIEnvironment:
    host, port = listener.getsockname()[:2]
    return {
        "SCRIPT_NAME": "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
