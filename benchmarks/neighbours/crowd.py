"""Requests at a fixed rate, each on a new connection.

It uses bare sockets, since asyncio spends more on a connection than the server does to refuse it.
"""

import select
import socket
import struct
import time
from collections import OrderedDict
from itertools import cycle
from typing import NamedTuple

PATIENCE_SECONDS = 5
_RESET = struct.pack("ii", 1, 0)


class Result(NamedTuple):
    sent_at: float
    seconds: float
    #: 0 if the client gave up.
    status: int


class Crowd:
    def __init__(self, port: int, requests: list[bytes]) -> None:
        self._port, self._requests = port, cycle(requests)
        self._poll = select.epoll()
        #: By descriptor, oldest first.
        self._open: OrderedDict[int, tuple[socket.socket, float]] = OrderedDict()
        self.results: list[Result] = []

    def ask(self, rate: float, seconds: float, at_once: int = 15_000) -> None:
        """Returns when the time is up, perhaps with requests still open. `wait` ends those."""
        began, asked = time.monotonic(), 0
        while (elapsed := time.monotonic() - began) < seconds:
            for _ in range(min(int(elapsed * rate) - asked, at_once - len(self._open), 64)):
                self._connect()
                asked += 1
            self._listen()

    def wait(self) -> None:
        while self._open:
            self._listen()

    def _connect(self) -> None:
        client = socket.socket(type=socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        client.connect_ex(("127.0.0.1", self._port))
        self._open[client.fileno()] = client, time.monotonic()
        self._poll.register(client, select.EPOLLOUT)

    def _listen(self) -> None:
        for descriptor, event in self._poll.poll(0.001):
            client, _ = self._open[descriptor]
            try:
                if event == select.EPOLLOUT:
                    client.send(next(self._requests))
                    self._poll.modify(descriptor, select.EPOLLIN)
                else:
                    self._end(descriptor, int(client.recv(65_536)[9:12] or 0))
            except OSError:
                self._end(descriptor, 0)
        while self._open:
            descriptor, (_, sent_at) = next(iter(self._open.items()))
            if time.monotonic() - sent_at < PATIENCE_SECONDS:
                break
            self._end(descriptor, 0)

    def _end(self, descriptor: int, status: int) -> None:
        client, sent_at = self._open.pop(descriptor)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET)  # Or ports would run out.
        client.close()
        self.results.append(Result(sent_at, time.monotonic() - sent_at, status))
