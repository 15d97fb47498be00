"""`rami api` with the timeout named by its argument cut to a second, and three more routes."""

import socket
import sys
import time
from itertools import count
from urllib.parse import unquote

from service.cli.api_server import ApiServer
from service.http import OVERLOADED, connection, wire

TURNS = count()


def careless(environ):
    return [("Note", unquote(environ["QUERY_STRING"]))]


def laborious(_):
    """Keeps the process for 20 ms, and tells how many such requests came before."""
    until = time.monotonic() + 0.02
    while time.monotonic() < until:
        pass
    return [("Turn", str(next(TURNS)))]


def download(environ):
    """32 MiB, of unstated length. As a bundle does, it may fail half way."""
    for number in range(512):
        if number == 256 and environ["QUERY_STRING"] == "fail":
            raise ConnectionAbortedError
        yield bytes(65536)


class HastyServer(ApiServer):
    def load(self):
        rami, routes = super().load(), {"/careless": careless, "/laborious": laborious}

        def app(environ, start_response):
            if environ["PATH_INFO"].endswith("/download"):
                start_response("200 OK", [("X-Accel-Buffering", "no")])
                return download(environ)
            if OVERLOADED in environ or not (route := routes.get(environ["PATH_INFO"])):
                return rami(environ, start_response)
            start_response("200 OK", [("Content-Length", "0"), *route(environ)])
            return []

        return app


if __name__ == "__main__":
    setattr(wire if hasattr(wire, sys.argv[1]) else connection, sys.argv[1], 1)
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(f"The Rami API is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    HastyServer(listener.detach(), 1).run()
