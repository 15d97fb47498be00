"""From the bytes of a connection to WSGI environments."""

from collections import deque
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

import httptools

MAX_HEAD_BYTES = 32 * 1024
#: A longer body is cut here. The application sees that it is too long, and refuses it.
MAX_BODY_BYTES = 128 * 1024


class BadRequest(Exception):
    pass


class Request(NamedTuple):
    environ: WSGIEnvironment
    keep_alive: bool


class RequestReader:
    """Feed it bytes, and take whole requests from `ready`. The `on_` methods are llhttp's."""

    def __init__(self, base: WSGIEnvironment) -> None:
        self.ready: deque[Request] = deque()
        #: The client has sent `Expect: 100-continue`, and waits for leave to send its body.
        self.expects_leave = False
        self._base = base
        self._parser = httptools.HttpRequestParser(self)
        self._environ: WSGIEnvironment = {}
        self._url = self._body = b""
        self._bytes_read = 0

    def feed(self, data: bytes) -> None:
        self._bytes_read += len(data)
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            raise BadRequest("The request is not valid HTTP.") from None
        if not self._environ:
            self._bytes_read = 0
        elif len(self._body) > MAX_BODY_BYTES or self._declared_length() > MAX_BODY_BYTES:
            self._finish(max(len(self._body), self._declared_length()), keep_alive=False)
        elif self._bytes_read > MAX_HEAD_BYTES + 8 * len(self._body):
            raise BadRequest(f"Send at most {MAX_HEAD_BYTES // 1024} KiB of address and headers.")

    def on_message_begin(self) -> None:
        self._environ = self._base.copy()

    def on_url(self, part: bytes) -> None:
        self._url += part

    def on_header(self, name: bytes, value: bytes) -> None:
        # WSGI could not tell X_Forwarded_For, which proxies pass on, from X-Forwarded-For.
        if b"_" in name or "REQUEST_METHOD" in self._environ:
            return
        key = name.decode().upper().replace("-", "_")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        text, earlier = value.decode("latin-1").strip(" \t"), self._environ.get(key)
        self._environ[key] = text if earlier is None else f"{earlier},{text}"

    def on_headers_complete(self) -> None:
        environ, url = self._environ, httptools.parse_url(self._url)
        environ["REQUEST_METHOD"] = self._parser.get_method().decode()
        environ["SERVER_PROTOCOL"] = f"HTTP/{self._parser.get_http_version()}"
        environ["PATH_INFO"] = unquote_to_bytes(url.path or b"/").decode("latin-1")
        environ["QUERY_STRING"] = (url.query or b"").decode("latin-1")
        self.expects_leave = "HTTP_EXPECT" in environ

    def on_body(self, part: bytes) -> None:
        self._body += part

    def on_message_complete(self) -> None:
        if not self._parser.should_upgrade():
            self._finish(len(self._body), self._parser.should_keep_alive())

    def _declared_length(self) -> int:
        return int(self._environ.get("CONTENT_LENGTH", 0))

    def _decline_upgrade(self, rest: bytes) -> None:
        """Some clients offer HTTP/2 with every request. llhttp then stops before the body."""
        asked, self._url, self._parser = self._environ, b"", httptools.HttpRequestParser(self)
        chunked = "HTTP_TRANSFER_ENCODING" in asked
        framing = "Transfer-Encoding: chunked" if chunked else None
        framing = framing or f"Content-Length: {self._declared_length()}"
        waiting = len(self.ready)
        self._parser.feed_data(f"POST / HTTP/1.1\r\n{framing}\r\n\r\n".encode())
        (self.ready[-1].environ if len(self.ready) > waiting else self._environ).update(asked)
        self.feed(rest)

    def _finish(self, length: int, keep_alive: bool) -> None:
        environ = self._environ
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ["CONTENT_LENGTH"] = str(length)
        environ["wsgi.input"] = BytesIO(self._body)
        self.ready.append(Request(environ, keep_alive and environ["SERVER_PROTOCOL"] == "HTTP/1.1"))
        self._environ, self._url, self._body = {}, b"", b""
        self._bytes_read, self.expects_leave = 0, False
