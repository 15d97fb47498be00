"""Connecting to a host that has several addresses, of which some may be silent (RFC 8305)."""

import errno
import os
import selectors
import socket
import time
from collections import deque
from typing import Any, cast

#: How long an address has to itself, before the next is tried alongside it.
_HEAD_START_SECONDS = 0.25


def connect_to_any(host_and_port: tuple[str, int], timeout: float) -> socket.socket:
    """The first connection that is made. Python's own would spend the timeout on one address."""
    deadline = time.monotonic() + timeout
    untried = deque(socket.getaddrinfo(*host_and_port, type=socket.SOCK_STREAM))
    failure = OSError("The host has no address")
    with selectors.DefaultSelector() as attempts:
        try:
            while untried or attempts.get_map():
                if (left := deadline - time.monotonic()) <= 0:
                    raise TimeoutError
                try:
                    if untried:
                        attempts.register(_begin(*untried.popleft()), selectors.EVENT_WRITE)
                    patience = min(left, _HEAD_START_SECONDS) if untried else left
                    for key, _ in attempts.select(patience):
                        attempts.unregister(key.fileobj)
                        return _finish(cast(socket.socket, key.fileobj), timeout)
                except OSError as error:
                    failure = error
            raise failure
        finally:
            for key in attempts.get_map().values():
                cast(socket.socket, key.fileobj).close()


def _begin(family: int, kind: int, protocol: int, _: str, address: Any) -> socket.socket:
    attempt = socket.socket(family, kind, protocol)
    attempt.setblocking(False)
    if (code := attempt.connect_ex(address)) != errno.EINPROGRESS:
        _close_if_failed(attempt, code)
    return attempt


def _finish(attempt: socket.socket, timeout: float) -> socket.socket:
    _close_if_failed(attempt, attempt.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
    attempt.settimeout(timeout)
    return attempt


def _close_if_failed(attempt: socket.socket, code: int) -> None:
    if code:
        attempt.close()
        raise OSError(code, os.strerror(code))
