import itertools
import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class BadNetwork(ThreadingTCPServer):
    """A relay to a server. It loses every fifth thing that the server sends, and hangs up."""

    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.upstream = urlsplit(url).hostname, urlsplit(url).port
        self.sent, self.lost = itertools.count(1), []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        network, client = self.server, self.request
        with suppress(OSError), socket.create_connection(network.upstream) as server:
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(65_536)):
                    return
                if source is server and next(network.sent) % 5 == 0:
                    network.lost.append(data)
                    return
                (client if source is server else server).sendall(data)
