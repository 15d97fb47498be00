"""Taking in new connections, without letting a flood of them take the whole process."""

import socket
import time
from _socket import socket as PlainSocket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.socket import wait_read

from service.http import OVERLOADED
from service.http.answer import Head
from service.http.connection import Site
from service.http.request import RequestReader
from service.http.wire import RECEIVE_BYTES
from service.runtime.process_log import log

_SHORTEST_SPELL_SECONDS, _LONGEST_SPELL_SECONDS = 0.002, 0.1
#: After a failure, which is most likely a lack of file descriptors.
_REST_SECONDS = 0.5


def keep_accepting(listener: Any, welcome: Callable[[PlainSocket, str], None]) -> None:
    """Each spell of accepting lasts at most a third of the time that has passed since the last.

    So three quarters of the process's time are left for serving. Within that, connections are taken
    as fast as they come: in the kernel's backlog, nothing would see how long they had waited.
    """
    if hasattr(socket, "TCP_DEFER_ACCEPT"):  # A connection then comes with its first request.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, 1)
    while True:
        stopped_at = time.monotonic()
        wait_read(listener.fileno())
        now = time.monotonic()
        earned = (now - stopped_at) / 3
        until = now + min(max(earned, _SHORTEST_SPELL_SECONDS), _LONGEST_SPELL_SECONDS)
        try:
            while time.monotonic() < until:
                # `accept` would wrap the socket for gevent, which `Wire` has no use for.
                descriptor, address = listener._accept()
                client = PlainSocket(fileno=descriptor)
                client.setblocking(False)
                welcome(client, address[0])
        except (BlockingIOError, ConnectionAbortedError):
            continue
        except Exception:
            log.exception("Cannot take a new connection")
            gevent.sleep(_REST_SECONDS)


def is_turned_away(client: PlainSocket, reader: RequestReader, site: Site) -> bool:
    """Under overload, answer and close at once if this caller has their share waiting already.

    That costs much less than to give the connection a greenlet, and refuse it later.
    Otherwise whatever has been read stays in `reader`.
    """
    if not site.admission.is_shedding:
        return False
    with suppress(OSError):
        reader.feed(client.recv(RECEIVE_BYTES))
    if len(reader.ready) != 1 or reader.has_begun:
        return False
    environ, head = reader.ready[0].environ, Head()
    if site.admission.reserve(site.line_of(environ)):
        return False
    environ[OVERLOADED] = True
    body = b"".join(site.app(environ, head.start_response))
    with suppress(OSError):
        client.send(head.take(False) + (b"\r\n" if head.has_no_body(environ) else b"\r\n" + body))
    client.close()
    reader.close()
    return True
