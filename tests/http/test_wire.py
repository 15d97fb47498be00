"""A socket that the event loop reads and writes."""

import math
from contextlib import closing

import gevent
import pytest
from gevent import socket

from service.http.wire import Wire


@pytest.fixture
def ends():
    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    gone = []
    with gevent.Timeout(30), ours, theirs, closing(Wire(ours, lambda: gone.append(1))) as wire:
        yield wire, theirs, gone


def read(theirs, count):
    with theirs.makefile("rb") as file:
        return file.read(count)


def test_what_is_sent_arrives_whole_and_in_order_however_little_the_kernel_takes(ends):
    wire, theirs, _ = ends
    parts = [bytes([number]) * size for number, size in enumerate([1, 300_000, 9000, 0, 9000, 2])]
    reading = gevent.spawn(read, theirs, sum(map(len, parts)))

    for part in parts:
        wire.send(part)

    assert reading.get() == b"".join(parts)
    assert (wire.unsent, wire.stalls_at) == (b"", math.inf)


def test_a_reader_that_takes_nothing_holds_its_writer_back_and_is_timed(ends):
    wire, _, _ = ends
    sent = []
    writing = gevent.spawn(lambda: [sent.append(wire.send(bytes(1000))) for _ in range(1000)])

    gevent.idle()

    assert 0 < len(sent) < 100
    assert wire.stalls_at < math.inf
    writing.kill()


def test_sending_to_a_client_that_has_gone_says_so_once(ends):
    wire, theirs, gone = ends
    theirs.close()

    wire.send(b"hello")
    gevent.idle()

    assert gone == [1]


def test_bytes_are_received_until_the_client_has_finished(ends):
    wire, theirs, _ = ends
    theirs.sendall(b"hello")
    theirs.shutdown(socket.SHUT_WR)
    received = []

    assert [wire.receive(received.append), wire.receive(received.append)] == [True, False]
    assert received == [b"hello"]
