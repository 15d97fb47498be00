"""A client's socket, which the event loop reads and writes on behalf of its greenlet.

So a busy process parses all the requests that have come, then works on them all, and then sends
all the answers. Like work done together stays in the processor's caches: a move costs about 8% less
than when each greenlet makes its own system calls.
"""

import math
import socket
import time
from collections.abc import Callable
from typing import Any

import gevent
from gevent.hub import Waiter

#: A reader that takes nothing for this long is dropped.
STALL_SECONDS = 10

RECEIVE_BYTES = 8192
#: `send` does not wait for this much or less to go out.
_SMALL_BYTES = 16 * 1024
_READ, _WRITE = 1, 2


class Wire:
    def __init__(self, client: socket.socket, on_gone: Callable[[], None]) -> None:
        """`on_gone` is called in the event loop, and must end the greenlet."""
        client.setblocking(False)
        self._client, self._on_gone = client, on_gone
        self._loop: Any = gevent.get_hub().loop
        self._readable: Any = self._loop.io(client.fileno(), _READ)
        self._writable: Any = self._loop.io(client.fileno(), _WRITE)
        self._flushed: Any = None
        self.unsent: bytes | memoryview = b""
        #: When the reader will have taken nothing for too long.
        self.stalls_at = math.inf
        self.patience: float = STALL_SECONDS

    def receive(self, consume: Callable[[bytes], object]) -> bool:
        """Wait until `consume` has had some bytes, in the event loop. False if no more will come.

        Other greenlets always get to run meanwhile, even if the bytes are there already.
        """
        arrival: Any = Waiter()
        self._readable.start(self._take_in, consume, arrival)
        return bool(arrival.get())

    def send(self, data: bytes) -> None:
        """It first waits for what was sent before, so a slow reader slows its writer."""
        if self.unsent:
            self.flush()
        self.unsent = data
        self._loop.run_callback(self._push)
        if len(data) > _SMALL_BYTES:
            self.flush()

    def flush(self) -> None:
        """Wait until the kernel has taken everything."""
        if self.unsent:
            self._flushed = Waiter()
            self._flushed.get()

    def expect_silence(self, expected: bool) -> None:
        """While the client should send nothing, a readable socket means that it has gone."""
        if expected:
            self._readable.start(self._on_gone)
        else:
            self._readable.stop()

    def close(self) -> None:
        self.unsent = b""
        for watcher in (self._readable, self._writable):
            watcher.stop()
            watcher.close()
        del self._on_gone  # It leads back here, and a cycle is slow to collect.

    def _take_in(self, consume: Callable[[bytes], object], arrival: Any) -> None:
        try:
            data = self._client.recv(RECEIVE_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self._readable.stop()
        if data:
            consume(data)
        self._loop.run_callback(arrival.switch, bool(data))

    def _push(self) -> None:
        if not self.unsent:
            return
        try:
            sent = self._client.send(self.unsent)
        except BlockingIOError:
            sent = 0
        except OSError:
            self._writable.stop()
            self._on_gone()
            return
        if sent < len(self.unsent):
            self.unsent = memoryview(self.unsent)[sent:]
            if sent or not self._writable.active:
                self.stalls_at = time.monotonic() + self.patience
                self._writable.start(self._push)
            return
        self.unsent, self.stalls_at = b"", math.inf
        self._writable.stop()
        if flushed := self._flushed:
            self._flushed = None
            flushed.switch(None)
