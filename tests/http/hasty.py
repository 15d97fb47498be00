"""`rami api` with the timeout named by its argument cut to a second, and a careless route."""

import socket
import sys
from urllib.parse import unquote

from service.cli.api_server import ApiServer
from service.http import connection


class HastyServer(ApiServer):
    def load(self):
        rami = super().load()

        def app(environ, start_response):
            if environ["PATH_INFO"] != "/careless":
                return rami(environ, start_response)
            note = unquote(environ["QUERY_STRING"])
            start_response("200 OK", [("Content-Length", "0"), ("Note", note)])
            return []

        return app


if __name__ == "__main__":
    setattr(connection, sys.argv[1], 1)
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"The Rami API is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    HastyServer(listener.detach(), 1).run()
