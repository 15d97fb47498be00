"""The order in which requests are started, on a clock that only the requests' work moves."""

from types import SimpleNamespace

import gevent
import pytest

from service.http import admission
from service.http.admission import (
    BURST_SECONDS,
    CALM_SECONDS,
    LONGEST_WAIT_SECONDS,
    WAITING_ROOM,
    Admission,
    Line,
)
from service.http.places import LONGEST_STAY_SECONDS, PLACES, PLACES_FOR_ONE_CALLER

COST = 0.01


class Process:
    def __init__(self):
        self.now, self.admission = 0.0, Admission()
        self.served, self.refused, self.took = [], [], []
        #: For each caller, how many requests were served while their latest one waited.
        self.overtaken = {}
        #: How many times a request waits for Redis, with a share of its cost after each.
        self.round_trips = 0

    def request(self, caller):
        asked_at, served_before = self.now, len(self.served)
        if self.admission.admit(Line(caller, needs_a_place=True)):
            self.overtaken[caller] = len(self.served) - served_before
            self.served.append(caller)
            self.now += 0 if self.round_trips else COST
            for _ in range(self.round_trips):
                gevent.sleep(1e-9)
                self.now += COST / self.round_trips
            self.took.append(self.now - asked_at)
        else:
            self.refused.append(self.now - asked_at)
        self.admission.release()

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
    clock = SimpleNamespace(monotonic=lambda: process.now)
    monkeypatch.setattr(admission, "time", clock)
    return process


def test_a_caller_with_many_requests_takes_turns_with_the_others(process):
    process.burst(["greedy"] * 100 + ["modest"])

    assert process.overtaken["modest"] <= 2
    assert len(process.served) == 101


def test_a_connection_that_never_waits_still_lets_the_event_loop_run(process):
    pipelining = gevent.spawn(lambda: [process.request("greedy") for _ in range(100)])
    gevent.joinall([pipelining, gevent.spawn_later(1e-6, process.request, "modest")])

    assert process.served.index("modest") < 10


def hold_places(process, lines):
    """Requests that never end. Gives the lines of those that are started."""
    started = []

    def hold(line):
        started.extend([line] * process.admission.admit(line))

    for line in lines:
        gevent.spawn(hold, line)
    return started


def test_a_caller_leaves_places_for_others_and_long_polls_need_none(process):
    slow, poll = Line("slow", needs_a_place=True), Line("slow", needs_a_place=False)
    started = hold_places(process, [slow] * PLACES + [poll] * 2 * PLACES)

    while started.count(poll) < 2 * PLACES:
        gevent.sleep(0.001)
    process.burst(["modest"])

    assert started.count(slow) == PLACES_FOR_ONE_CALLER
    assert process.served == ["modest"]


def test_requests_that_take_very_long_give_up_their_places(process):
    hold_places(process, [Line(str(number), needs_a_place=True) for number in range(PLACES)])
    modest = gevent.spawn(process.request, "modest")
    modest.join(0.05)
    assert not process.served

    process.now += LONGEST_STAY_SECONDS
    modest.join()

    assert process.served == ["modest"]


def test_a_burst_is_served_whole(process):
    process.burst(map(str, range(int(BURST_SECONDS / COST))))

    assert not process.refused


def test_requests_whose_work_comes_later_are_not_started_faster_than_they_end(process):
    process.round_trips = 20

    process.flood(times_capacity=2.7, seconds=10)

    assert max(process.took[-500:]) < 2 * PLACES * COST
    assert len(process.served) >= 10 / COST


def test_a_moment_with_nobody_waiting_does_not_end_an_overload(process):
    process.flood(times_capacity=2.7, seconds=3)
    gevent.sleep(0.001)
    process.refused.clear()

    process.burst(map(str, range(int(BURST_SECONDS / COST))))

    assert 0 < max(process.refused) < 2 * LONGEST_WAIT_SECONDS


def test_lasting_overload_is_refused_quickly_and_forgotten_when_it_ends(process):
    process.flood(times_capacity=2.7, seconds=10)

    assert process.now < 10 + 2 * LONGEST_WAIT_SECONDS
    assert len(process.refused) > len(process.served) >= 10 / COST
    assert max(process.refused[-1000:]) < 2 * LONGEST_WAIT_SECONDS

    process.refused.clear()
    process.now += CALM_SECONDS
    gevent.sleep(0.001)
    process.burst(map(str, range(int(BURST_SECONDS / COST))))
    assert not process.refused


def test_under_overload_only_a_caller_who_has_their_share_waiting_finds_no_room(process):
    greedy, modest, new = (Line(name, needs_a_place=True) for name in ("greedy", "modest", "new"))
    holders = [Line(str(number), needs_a_place=True) for number in range(PLACES)]
    started = hold_places(process, holders)
    while len(started) < PLACES:
        gevent.sleep(0.001)
    hold_places(process, [greedy] * WAITING_ROOM + [modest])
    gevent.sleep(0)

    has_room = [process.admission.reserve(line) for line in (greedy, modest, new)]

    assert has_room == [False, True, True]


def test_requests_that_have_yet_to_join_their_line_take_up_room_too(process):
    line = Line("greedy", needs_a_place=True)

    assert sum(process.admission.reserve(line) for _ in range(1000)) == WAITING_ROOM
