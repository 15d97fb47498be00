"""A client that sends exactly the bytes that it is given."""

import http.client
import socket
from urllib.parse import urlsplit

from tests.clients import Answer


def request(line, *headers, body=b""):
    return "\r\n".join([line, "Host: rami", *headers, "", ""]).encode() + body


def stream_request(player, game, query="", method="GET"):
    line = f"{method} /v1/games/{game['id']}/stream{query} HTTP/1.1"
    return request(line, f"Authorization: Bearer {player.token}")


class Wire:
    def __init__(self, url, receive_buffer=None):
        self.socket = socket.socket()
        self.socket.settimeout(30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.connect((urlsplit(url).hostname, urlsplit(url).port))
        self._file = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._file.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)
        return self

    def head(self):
        """The next answer, without reading its body."""
        version, status, *_ = self._file.readline().split()
        assert version == b"HTTP/1.1"
        return Answer(int(status), http.client.parse_headers(self._file), "")

    def answer(self):
        head = self.head()
        return head._replace(text=self._file.read(int(head.headers["Content-Length"])).decode())

    def read_to(self, text):
        """Everything up to the end of the line that holds `text`."""
        read = b""
        while text not in read:
            line = self._file.readline()
            assert line, f"The connection closed after {read!r}"
            read += line
        return read

    def rest(self):
        """What comes until the server closes the connection."""
        return self._file.read()
