"""The order in which requests are started, on a clock that only the requests' work moves."""

from types import SimpleNamespace

import gevent
import pytest

from service.http import admission
from service.http.admission import BURST_SECONDS, LONGEST_WAIT_SECONDS, Admission

COST = 0.01


class Process:
    def __init__(self):
        self.now, self.admission = 0.0, Admission()
        self.served, self.refused = [], []

    def request(self, caller):
        asked_at = self.now
        if self.admission.admit(caller):
            self.served.append(caller)
            self.now += COST
        else:
            self.refused.append(self.now - asked_at)

    def burst(self, callers):
        gevent.joinall([gevent.spawn(self.request, caller) for caller in callers], raise_error=True)

    def flood(self, times_capacity, seconds):
        began, requests = self.now, []
        while self.now < began + seconds:
            while len(requests) <= (self.now - began) / COST * times_capacity:
                requests.append(gevent.spawn(self.request, f"caller {len(requests)}"))
            gevent.sleep(1e-6)
        gevent.joinall(requests, raise_error=True)


@pytest.fixture
def process(monkeypatch):
    process = Process()
    monkeypatch.setattr(admission, "time", SimpleNamespace(monotonic=lambda: process.now))
    return process


def test_a_caller_with_many_requests_takes_turns_with_the_others(process):
    process.burst(["greedy"] * 100 + ["modest"])

    assert process.served.index("modest") <= 2
    assert len(process.served) == 101


def test_a_connection_that_never_waits_still_lets_the_event_loop_run(process):
    pipelining = gevent.spawn(lambda: [process.request("greedy") for _ in range(100)])
    gevent.joinall([pipelining, gevent.spawn_later(1e-6, process.request, "modest")])

    assert process.served.index("modest") < 10


def test_a_burst_is_served_whole(process):
    process.burst(map(str, range(int(BURST_SECONDS / COST))))

    assert not process.refused


def test_lasting_overload_is_refused_quickly_and_forgotten_when_it_ends(process):
    process.flood(times_capacity=2.7, seconds=10)

    assert process.now < 10 + 2 * LONGEST_WAIT_SECONDS
    assert len(process.refused) > len(process.served) >= 10 / COST
    assert max(process.refused[-1000:]) < 2 * LONGEST_WAIT_SECONDS

    process.refused.clear()
    gevent.sleep(0.001)
    process.burst(map(str, range(int(BURST_SECONDS / COST))))
    assert not process.refused
