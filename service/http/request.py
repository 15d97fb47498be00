"""From the bytes of a connection to WSGI environments."""

import re
from functools import lru_cache
from io import BytesIO
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

import httptools
from msgspec import Struct

MAX_HEAD_BYTES = 32 * 1024
#: A longer body is cut here. The application sees that it is too long, and refuses it.
MAX_BODY_BYTES = 128 * 1024
#: Leaves room for the framing of a body that comes in chunks of one byte.
_MOST_BYTES_PER_BODY_BYTE = 8
#: RFC 3986's host and port, less the comma, which is what joins two headers of one name.
_HOST = re.compile(r"(\[[\w:.%~-]+\]|[\w.~%!$&'()*+;=-]*)(:[0-9]*)?", re.ASCII)


class Request(Struct):
    environ: WSGIEnvironment
    keep_alive: bool


@lru_cache(maxsize=128)
def _environ_key(header: bytes) -> str | None:
    # WSGI could not tell X_Forwarded_For, which proxies pass on, from X-Forwarded-For.
    if b"_" in header:
        return None
    key = header.decode().upper().replace("-", "_")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"


def _fault_of(environ: WSGIEnvironment) -> str | None:
    """What RFC 9112 has a server refuse, and llhttp lets through."""
    is_old = environ["SERVER_PROTOCOL"] != "HTTP/1.1"
    host, coding = environ.get("HTTP_HOST"), environ.get("HTTP_TRANSFER_ENCODING")
    if not (is_old if host is None else _HOST.fullmatch(host)):
        return "Send one Host header, with a host and an optional port."
    if coding is not None and (is_old or coding.lower() != "chunked"):
        return "The only Transfer-Encoding that is understood is chunked, in HTTP/1.1."
    return None


class RequestReader:
    """Feed it bytes, and take whole requests from `ready`. The `on_` methods are llhttp's."""

    def __init__(self, base: WSGIEnvironment) -> None:
        self.ready: list[Request] = []
        #: Why nothing can be read beyond the requests that are ready.
        self.error: str | None = None
        #: The client has sent `Expect: 100-continue`, and waits to be asked for its body.
        self.expects_continue = False
        self._base = base
        self._parser = httptools.HttpRequestParser(self)
        self._environ: WSGIEnvironment = {}
        self._url, self._body = b"", bytearray()
        self._bytes_read = self._declared_length = 0
        self._head_is_read = self._keep_alive = False

    @property
    def has_begun(self) -> bool:
        """Whether part of a request has come, and the rest has not."""
        return bool(self._environ)

    def feed(self, data: bytes) -> None:
        self._bytes_read += len(data)
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self.error = self.error or "The request is not valid HTTP/1.1."
        else:
            if self.has_begun:
                self._enforce_limits()

    def close(self) -> None:
        """The parser refers back to this. Collecting such cycles took a fifth of a flood's time."""
        del self._parser

    def on_message_begin(self) -> None:
        if not self._head_is_read:
            self._environ = self._base.copy()

    def on_url(self, part: bytes) -> None:
        self._url += part

    def on_header(self, name: bytes, value: bytes) -> None:
        if self._head_is_read or not (key := _environ_key(name)):
            return
        text, earlier = value.decode("latin-1").strip(" \t"), self._environ.get(key)
        self._environ[key] = text if earlier is None else f"{earlier},{text}"

    def on_headers_complete(self) -> None:
        if self._head_is_read:
            return
        environ, url = self._environ, httptools.parse_url(self._url)
        version = self._parser.get_http_version()
        environ["REQUEST_METHOD"] = self._parser.get_method().decode()
        environ["SERVER_PROTOCOL"] = f"HTTP/{version}"
        path = url.path or b"/"
        environ["PATH_INFO"] = (unquote_to_bytes(path) if b"%" in path else path).decode("latin-1")
        environ["QUERY_STRING"] = (url.query or b"").decode("latin-1")
        if fault := _fault_of(environ):
            self.error = fault
            raise ValueError(fault)  # This stops llhttp.
        self._head_is_read, self._declared_length = True, int(environ.get("CONTENT_LENGTH", 0))
        self._keep_alive = version == "1.1" and self._parser.should_keep_alive()
        self.expects_continue = version == "1.1" and "HTTP_EXPECT" in environ

    def on_body(self, part: bytes) -> None:
        self._body += part

    def on_message_complete(self) -> None:
        if not self._parser.should_upgrade():
            self._finish(len(self._body), self._keep_alive)

    def _enforce_limits(self) -> None:
        if (length := max(len(self._body), self._declared_length)) > MAX_BODY_BYTES:
            self._finish(length, keep_alive=False)
        elif self._bytes_read > MAX_HEAD_BYTES + _MOST_BYTES_PER_BODY_BYTE * len(self._body):
            self.error = f"Send at most {MAX_HEAD_BYTES // 1024} KiB of address and headers."

    def _decline_upgrade(self, rest: bytes) -> None:
        """Some clients offer HTTP/2 with every request, and llhttp then stops before the body.

        A new parser reads that body, behind a stand-in head that says only how long it is.
        """
        if "HTTP_TRANSFER_ENCODING" in self._environ:
            framing = b"Transfer-Encoding: chunked"
        else:
            framing = b"Content-Length: %d" % self._declared_length
        self._parser = httptools.HttpRequestParser(self)
        self.feed(b"POST / HTTP/1.1\r\n%b\r\n\r\n%b" % (framing, rest))

    def _finish(self, length: int, keep_alive: bool) -> None:
        environ = self._environ
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ["CONTENT_LENGTH"] = str(length)
        environ["wsgi.input"] = BytesIO(self._body)
        self.ready.append(Request(environ, keep_alive))
        self._environ, self._url, self._body = {}, b"", bytearray()
        self._bytes_read = self._declared_length = 0
        self._head_is_read = self.expects_continue = False
