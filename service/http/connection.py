"""One client's connection, served by one greenlet."""

import math
import socket
import struct
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

import gevent
from msgspec import Struct

from service.http import OVERLOADED
from service.http.admission import Admission, Line
from service.http.answer import Head, bad_request
from service.http.request import Request, RequestReader
from service.http.wire import Wire

#: From a request's first byte to its last, however long the connection had been idle.
REQUEST_SECONDS = 60
_LINGER_SECONDS = 2
#: The kernel and a proxy each hold megabytes of a download, so a reader that is only slow can seem
#: to take nothing for minutes.
DOWNLOAD_STALL_SECONDS = 900

#: A stream's few bytes would take hours to fill the megabytes that the kernel would lend it, and
#: its reader can vanish without a word, as a phone does in a tunnel.
_STREAM_OPTIONS = [(socket.SOL_SOCKET, socket.SO_SNDBUF, 16 * 1024)]
if hasattr(socket, "TCP_USER_TIMEOUT"):
    _STREAM_OPTIONS.append((socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000))


class Site(Struct, frozen=True):
    """What the connections of a process share."""

    app: WSGIApplication
    admission: Admission
    line_of: Callable[[WSGIEnvironment], Line]
    keep_alive_seconds: int


class Connection:
    """A gevent timer for each wait is slow, so the worker asks all `is_overdue` in one loop."""

    def __init__(self, client: Any, site: Site, reader: RequestReader) -> None:
        self._deadline = math.inf
        self._has_a_request = False
        #: Cleared when the worker drains, so that the next answer tells the client to move on.
        self.may_stay_open = True
        self._client, self._site, self._reader = client, site, reader
        self._greenlet: Any = gevent.getcurrent()
        self._wire = Wire(client, self.drop)
        self._head = Head()

    def serve(self) -> None:
        with suppress(OSError), closing(self._client), closing(self._reader), closing(self._wire):
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            try:
                while (request := self._read()) and self._answer(request):
                    pass
            except Exception:
                self._wire.flush()  # What was answered before the failure must still arrive.
                raise
            self._linger()

    @property
    def is_busy(self) -> bool:
        """From a request's first byte to the end of its answer. A drain waits for that."""
        return self._has_a_request or bool(self._wire.unsent)

    def is_overdue(self, now: float) -> bool:
        return now > self._deadline or now > self._wire.stalls_at

    def drop(self) -> None:
        self._greenlet.kill(block=False)

    def _read(self) -> Request | None:
        reader = self._reader
        self._has_a_request = False
        self._deadline = time.monotonic() + self._site.keep_alive_seconds
        while not reader.ready:
            if reader.has_begun and not self._has_a_request:
                self._has_a_request, self._deadline = True, time.monotonic() + REQUEST_SECONDS
            if reader.error:
                self._wire.send(bad_request(reader.error))
                return None
            if reader.expects_continue:
                reader.expects_continue = False
                self._wire.send(b"HTTP/1.1 100 Continue\r\n\r\n")
            if not self._wire.receive(reader.feed):
                return None
        self._has_a_request, self._deadline = True, math.inf
        return reader.ready.pop(0)

    def _answer(self, request: Request) -> bool:
        """True if the connection can take another request."""
        environ, keep_alive = request.environ, request.keep_alive
        self._wire.flush()  # An earlier answer that failed now would cut this request short.
        body = self._call_app(environ)
        try:
            keep_alive = keep_alive and self.may_stay_open
            head = self._head.take(keep_alive)
            if self._head.has_no_body(environ):
                self._wire.send(head + b"\r\n")
            elif b"\nContent-Length: " in head:
                self._wire.send(b"".join([head, b"\r\n", *body]))
            elif b"\nContent-Type: text/event-stream" in head:
                environ.clear()  # A stream may stay for hours, with thousands of others.
                self._stream(head, body, chunked=keep_alive)
            else:
                self._download(head, body, chunked=environ["SERVER_PROTOCOL"] == "HTTP/1.1")
        finally:
            if close := getattr(body, "close", None):
                close()
        return keep_alive

    def _call_app(self, environ: WSGIEnvironment) -> Iterable[bytes]:
        site = self._site
        if not site.admission.admit(site.line_of(environ)):
            environ[OVERLOADED] = True
        try:
            return site.app(environ, self._head.start_response)
        finally:
            site.admission.release()

    def _stream(self, head: bytes, body: Iterable[bytes], *, chunked: bool) -> None:
        for option in _STREAM_OPTIONS:
            self._client.setsockopt(*option)
        self._wire.expect_silence(True)
        try:
            self._send_in_parts(head, body, chunked=chunked)
        finally:
            self._wire.expect_silence(False)

    def _download(self, head: bytes, body: Iterable[bytes], *, chunked: bool) -> None:
        """A cut must not look like the end, even if this process is killed.

        In HTTP/1.0, which nginx speaks by default, a body ends where its connection closes. So
        until all has been sent, closing it is made to reset it instead.
        """
        usual, self._wire.patience = self._wire.patience, DOWNLOAD_STALL_SECONDS
        self._reset_on_close(not chunked)
        self._send_in_parts(head, body, chunked=chunked)
        self._wire.flush()
        self._reset_on_close(False)
        self._wire.patience = usual

    def _reset_on_close(self, resets: bool) -> None:
        self._client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))

    def _send_in_parts(self, head: bytes, body: Iterable[bytes], *, chunked: bool) -> None:
        unsent = head + (b"Transfer-Encoding: chunked\r\n\r\n" if chunked else b"\r\n")
        for part in filter(None, body):
            self._wire.send(unsent + (b"%x\r\n%b\r\n" % (len(part), part) if chunked else part))
            unsent = part = b""
        self._wire.send(unsent + (b"0\r\n\r\n" if chunked else b""))

    def _linger(self) -> None:
        """Closing with bytes unread would reset the connection, and could lose the answer."""
        self._deadline = math.inf
        self._wire.flush()
        self._has_a_request, self._deadline = False, time.monotonic() + _LINGER_SECONDS
        self._client.shutdown(socket.SHUT_WR)
        while self._wire.receive(lambda data: None):
            pass
