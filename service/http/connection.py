"""One client's connection, served by one greenlet."""

import json
import math
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import gevent

from service.http.request import BadRequest, Request, RequestReader

#: Longer than a load balancer's usual 60 s, so that it is never the server that closes first.
IDLE_SECONDS = 75
#: A reader that takes nothing for this long is dropped.
STALL_SECONDS = 10
_LINGER_SECONDS = 2
_SEND_BYTES = 64 * 1024
_READABLE = 1


class Connection:
    """Timers are dear, so each wait only notes a `deadline`. The worker enforces them all."""

    def __init__(self, client: Any, app: WSGIApplication, base: WSGIEnvironment) -> None:
        self.deadline = math.inf
        self.is_answering = False
        self._client, self._app = client, app
        self._reader = RequestReader(base)
        self._greenlet: Any = gevent.getcurrent()
        self._status, self._headers = "", list[tuple[str, str]]()

    def serve(self) -> None:
        with suppress(OSError):
            try:
                while (request := self._read()) and self._answer(request):
                    pass
            except BadRequest as error:
                self._send(_bad_request(str(error)))
            self._linger()

    def drop(self) -> None:
        self._greenlet.kill(block=False)

    def _read(self) -> Request | None:
        reader = self._reader
        self.is_answering, self.deadline = False, time.monotonic() + IDLE_SECONDS
        while not reader.ready:
            if reader.expects_leave:
                reader.expects_leave = False
                self._client.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
            if not (data := self._client.recv(8192)):
                return None
            reader.feed(data)
        self.is_answering, self.deadline = True, math.inf
        return reader.ready.popleft()

    def _answer(self, request: Request) -> bool:
        """True if the connection can take another request."""
        environ, keep_alive = request
        body = self._app(environ, self._start_response)
        try:
            head = [f"HTTP/1.1 {self._status}\r\nDate: {_date(int(time.time()))}\r\n"]
            head += [f"{name}: {value}\r\n" for name, value in self._headers]
            if not keep_alive:
                head.append("Connection: close\r\n")
            if environ["REQUEST_METHOD"] == "HEAD" or self._status.startswith(("204", "304")):
                self._send(_encode(head))
            elif any(name == "Content-Length" for name, _ in self._headers):
                self._send(_encode(head) + b"".join(body))
            else:
                environ.clear()  # A stream may stay for hours, with thousands of others.
                self._stream(head, body, chunked=keep_alive)
        finally:
            if close := getattr(body, "close", None):
                close()
        return keep_alive

    def _start_response(self, status: str, headers: list[tuple[str, str]], _: Any = None) -> Any:
        self._status, self._headers = status, headers

    def _stream(self, head: list[str], body: Iterable[bytes], *, chunked: bool) -> None:
        unsent = _encode([*head, "Transfer-Encoding: chunked\r\n"] if chunked else head)
        head.clear()
        self._headers = []
        # A reader sends nothing during a stream, so a readable socket means that it has gone.
        hang_up: Any = gevent.get_hub().loop.io(self._client.fileno(), _READABLE)
        hang_up.start(self.drop)
        try:
            for part in filter(None, body):
                self._send(unsent + (b"%x\r\n%b\r\n" % (len(part), part) if chunked else part))
                unsent = part = b""
        finally:
            hang_up.stop()
            hang_up.close()
        self._send(unsent + (b"0\r\n\r\n" if chunked else b""))

    def _send(self, data: bytes) -> None:
        for start in range(0, len(data), _SEND_BYTES):
            self.deadline = time.monotonic() + STALL_SECONDS
            self._client.sendall(data[start : start + _SEND_BYTES])
        self.deadline = math.inf

    def _linger(self) -> None:
        """Closing with bytes unread would reset the connection, and could lose the answer."""
        self.is_answering, self.deadline = False, time.monotonic() + _LINGER_SECONDS
        self._client.shutdown(socket.SHUT_WR)
        while self._client.recv(_SEND_BYTES):
            gevent.sleep(0)


def _encode(head: list[str]) -> bytes:
    return "".join([*head, "\r\n"]).encode("latin-1")


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


def _bad_request(detail: str) -> bytes:
    problem = {"type": "about:blank", "title": "Bad Request", "status": 400, "code": "bad_request"}
    body = json.dumps({**problem, "detail": detail}).encode()
    return (
        b"HTTP/1.1 400 Bad Request\r\nContent-Type: application/problem+json\r\n"
        b"Content-Length: %d\r\nConnection: close\r\n\r\n%b" % (len(body), body)
    )
