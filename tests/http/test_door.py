"""New connections, when there are too many."""

import errno
import socket
from types import SimpleNamespace

import gevent
import pytest

from service.cli.turning_away import unavailable
from service.http import door
from service.http.admission import Line
from service.http.connection import Site
from service.http.request import RequestReader
from tests.http.wire import request

ACCEPTING_SECONDS, SERVING_SECONDS = 0.0001, 0.01


class Stop(BaseException):
    pass


class Flood:
    """A listener that always has another connection, on a clock that only work moves."""

    def __init__(self, monkeypatch, *failures):
        self.now = self.accepting = self.serving = 0.0
        self.failures = list(failures)
        monkeypatch.setattr(door, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setattr(door, "wait_read", self.serve)
        monkeypatch.setattr(gevent, "sleep", lambda seconds: None)
        with pytest.raises(Stop):
            door.keep_accepting(self, lambda client, address: client.close())

    def serve(self, descriptor):
        if self.now > 0.2:
            raise Stop
        self.now, self.serving = self.now + SERVING_SECONDS, self.serving + SERVING_SECONDS

    def _accept(self):
        if self.failures:
            raise self.failures.pop()
        self.now, self.accepting = self.now + ACCEPTING_SECONDS, self.accepting + ACCEPTING_SECONDS
        return socket.socket().detach(), ("127.0.0.1", 0)

    def fileno(self):
        return -1

    def setsockopt(self, *option):
        pass


def test_an_endless_flood_of_connections_gets_a_quarter_of_the_time(monkeypatch):
    flood = Flood(monkeypatch)

    assert flood.accepting == pytest.approx(flood.serving / 3, rel=0.05)


def test_accepting_goes_on_after_a_lack_of_file_descriptors(monkeypatch, caplog):
    flood = Flood(monkeypatch, OSError(errno.EMFILE, "Too many"), ConnectionAbortedError())

    assert flood.accepting > 0
    assert caplog.messages == ["Cannot take a new connection"]


def arrive(data, *, has_room):
    """What was read of a new connection, and its answer if it was turned away."""
    admission = SimpleNamespace(is_shedding=True, reserve=lambda line: has_room)
    site = Site(unavailable("Overloaded."), admission, lambda environ: Line("", True), 5)
    (ours, theirs), reader = socket.socketpair(), RequestReader({})
    with ours, theirs:
        ours.setblocking(False)
        theirs.sendall(data)
        is_refused = door.is_turned_away(ours, reader, site)
        return reader, theirs.makefile("rb").read() if is_refused else None


@pytest.mark.parametrize(("method", "has_body"), [("GET", True), ("HEAD", False)])
def test_a_caller_with_no_room_gets_a_503_and_is_closed_at_once(method, has_body):
    _, answer = arrive(request(f"{method} /v1/levels HTTP/1.1"), has_room=False)

    head, body = answer.split(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 503 ")
    assert b"\r\nConnection: close" in head
    assert (b'"unavailable"' in body) == has_body


WHOLE = request("GET /v1/levels HTTP/1.1")


@pytest.mark.parametrize(
    ("sent", "rest", "has_room", "requests"),
    [(WHOLE, b"", True, 1), (WHOLE * 2, b"", False, 2), (WHOLE[:9], WHOLE[9:], False, 1)],
)
def test_any_other_connection_goes_on_with_nothing_lost(sent, rest, has_room, requests):
    reader, answer = arrive(sent, has_room=has_room)
    reader.feed(rest)

    assert answer is None
    assert [each.environ["PATH_INFO"] for each in reader.ready] == ["/v1/levels"] * requests
