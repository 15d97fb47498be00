"""One POST to a portal. It follows no redirect, and reads no body."""

import re
import socket
import ssl
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import SplitResult, urlsplit

from workers.webhooks.connecting import connect_to_any


class Outcome(NamedTuple):
    #: `None` if the portal took it, and otherwise what went wrong, in our words and not its own.
    error: str | None
    #: The seconds for which the portal asked to be left alone, with `Retry-After`.
    retry_after: float = 0


def post(url: str, headers: Mapping[str, str], body: bytes, timeout: float) -> Outcome:
    parts = urlsplit(url)
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    too_late, deadline = Outcome(f"no answer within {timeout:g} s"), time.monotonic() + timeout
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
                outcome = _outcome_of(response)
        except OSError as failure:
            outcome = Outcome(failure.strerror or type(failure).__name__)
        except (HTTPException, ValueError):
            outcome = Outcome("the answer was not HTTP")
        finally:
            watchdog.cancel()
    return too_late if time.monotonic() >= deadline else outcome


def _outcome_of(response: HTTPResponse) -> Outcome:
    if response.status // 100 == 2:
        return Outcome(None)
    return Outcome(f"status {response.status}", _seconds_of(response.getheader("Retry-After", "")))


def _seconds_of(retry_after: str) -> float:
    """The header holds a number of seconds or a date. Anything else asks for nothing."""
    if re.fullmatch(r"[0-9]+", retry_after.strip()):
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
        return max(0, date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0


class _FinalResponse(HTTPResponse):
    """Of the interim answers, Python skips only 100. It would take a 103 for the final one."""

    def _read_status(self) -> tuple[str, int, str]:
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, 100 if status < 200 else status, reason


def _connection(parts: SplitResult, timeout: float) -> HTTPConnection:
    connection: Any
    if parts.scheme == "https":
        connection = HTTPSConnection(parts.netloc, timeout=timeout, context=_tls())
    else:
        connection = HTTPConnection(parts.netloc, timeout=timeout)
    connection.response_class = _FinalResponse
    connection._create_connection = lambda address, *_: connect_to_any(address, timeout)
    return connection  # type: ignore[no-any-return]


@cache
def _tls() -> ssl.SSLContext:
    """Made once: loading the system's certificates costs far more than a delivery."""
    return ssl.create_default_context()


def _cut_off(connection: HTTPConnection) -> None:
    with suppress(OSError, AttributeError):
        connection.sock.shutdown(socket.SHUT_RDWR)
