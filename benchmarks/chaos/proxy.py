"""A TCP proxy on loopback that can lose a reply after its request has been carried out."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, target_port):
        self.target_port = target_port
        #: How many replies have been lost.
        self.cuts = 0
        #: While set, all that the server sends is lost, and the connections stay open.
        self.is_deaf = False
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=512)
        self.port = self._listener.getsockname()[1]
        self._lock = threading.Lock()
        self._trap = None
        self._doomed = None

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)

    def lose_reply(self, request, reply, *, and_the_retry=False):
        """Hang up in place of the next reply that starts so, to a request that holds `request`."""
        self._trap = request, reply, and_the_retry

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._connect, args=[client], daemon=True).start()

    def _connect(self, client):
        with client, suppress(OSError):
            server = socket.create_connection(("127.0.0.1", self.target_port))
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Both protocols take turns, so a reply belongs to what was sent since the last one.
            asked = bytearray()
            threading.Thread(
                target=self._replies, args=[server, client, asked], daemon=True
            ).start()
            self._requests(client, server, asked)

    def _requests(self, client, server, asked):
        with suppress(OSError):
            while data := client.recv(65536):
                asked += data
                if asked == self._doomed:
                    self._doomed = None
                    break
                server.sendall(data)
        _hang_up(client, server)

    def _replies(self, server, client, asked):
        with suppress(OSError):
            while (data := server.recv(65536)) and not self._springs(asked, data):
                asked.clear()
                if not self.is_deaf:
                    client.sendall(data)
        _hang_up(client, server)

    def _springs(self, asked, data):
        with self._lock:
            if not self._trap:
                return False
            request, reply, and_the_retry = self._trap
            if request not in asked or not data.startswith(reply):
                return False
            self._trap, self._doomed = None, bytes(asked) if and_the_retry else None
            self.cuts += 1
            return True


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
