"""One POST to a portal. It follows no redirect, and reads no body."""

import socket
import ssl
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import SplitResult, urlsplit


def post(url: str, headers: Mapping[str, str], body: bytes, timeout: float) -> str | None:
    """`None` if the portal took it, and otherwise what went wrong, in our words and not its own."""
    parts = urlsplit(url)
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    too_late, deadline = f"no answer within {timeout:g} s", time.monotonic() + timeout
    with closing(_connection(parts, timeout)) as connection:
        # The socket's timeout is for each read, so it would not stop an answer that trickles in.
        watchdog = threading.Timer(timeout, _cut_off, [connection])
        watchdog.daemon = True
        watchdog.start()
        try:
            connection.connect()
            if time.monotonic() >= deadline:
                return too_late
            connection.request("POST", target, body, dict(headers))
            with connection.getresponse() as response:
                error = None if response.status // 100 == 2 else f"status {response.status}"
        except OSError as failure:
            error = failure.strerror or type(failure).__name__
        except (HTTPException, ValueError):
            error = "the answer was not HTTP"
        finally:
            watchdog.cancel()
    return too_late if time.monotonic() >= deadline else error


def _connection(parts: SplitResult, timeout: float) -> HTTPConnection:
    if parts.scheme == "https":
        return HTTPSConnection(parts.netloc, timeout=timeout, context=_tls())
    return HTTPConnection(parts.netloc, timeout=timeout)


@cache
def _tls() -> ssl.SSLContext:
    """Made once: loading the system's certificates costs far more than a delivery."""
    return ssl.create_default_context()


def _cut_off(connection: HTTPConnection) -> None:
    with suppress(OSError, AttributeError):
        connection.sock.shutdown(socket.SHUT_RDWR)
