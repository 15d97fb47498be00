"""Whose request is started next, and which are turned away when there are too many.

gevent switches greenlets only when one has to wait. Left alone, it would let a client that always
has another request ready keep the process. It would also start every request that comes, until
so many shared the process that each ended too late. So only some are in hand at a time. The others
wait here, where callers take turns and the wait can be measured.
"""

import math
import time
from collections import Counter, deque
from typing import Any

import gevent
from gevent.hub import Waiter
from msgspec import Struct

from service.http.places import PLACES, Places
from service.runtime.process_log import log

#: One pass of the event loop starts requests for this long, and then looks at the sockets again.
_PASS_SECONDS = 0.005
#: Under overload, a request is turned away once it has waited this long.
LONGEST_WAIT_SECONDS = 0.25
#: Longer waits are overload only if they last. A class that signs in all at once is just a burst.
BURST_SECONDS = 1.5
#: Turning requests away shortens the waits, so overload is over only after this long without any.
CALM_SECONDS = 1
#: Under overload, callers share this much room in which to wait: enough to refill every place.
WAITING_ROOM = 2 * PLACES


class Line(Struct, frozen=True):
    caller: str
    #: False for requests that cost next to nothing, or that spend their time waiting for news.
    needs_a_place: bool


class _Waiting(Struct):
    since: float
    greenlet: object
    #: Is told whether the request is admitted.
    waiter: Any


class Admission:
    def __init__(self) -> None:
        self._places = Places()
        #: The requests of each line, oldest first. The line whose turn is next comes first.
        self._lines: dict[Line, deque[_Waiting]] = {}
        self._expected = Counter[Line]()
        loop = gevent.get_hub().loop
        self._next_pass: Any = loop.timer(0)
        #: While no place comes free, waits must still be measured.
        self._next_check: Any = loop.timer(LONGEST_WAIT_SECONDS / 10)
        self._pass_ends = 0.0
        #: The greenlet that was let in last. One that serves a pipeline asks again at once.
        self._latest: object = None
        self._behind_since = math.inf
        self._overloaded_until = -math.inf

    def admit(self, line: Line) -> bool:
        """Wait for this request's turn. False if it is to be turned away. Then call `release`."""
        now, greenlet = time.monotonic(), gevent.getcurrent()
        self._expected.clear()  # Those that reserved together all ask in one pass of the loop.
        self._begin_pass(now)
        is_its_turn = not self._lines and greenlet is not self._latest and now < self._pass_ends
        if is_its_turn and self._take_place(line, greenlet, now):
            return True
        waiting = _Waiting(now, greenlet, Waiter())
        self._lines.setdefault(line, deque()).append(waiting)
        return bool(waiting.waiter.get())

    @property
    def is_shedding(self) -> bool:
        return time.monotonic() < self._overloaded_until

    def reserve(self, line: Line) -> bool:
        """Under overload, room for a request that is about to ask. A caller's first has some."""
        waiting = len(self._lines.get(line, ())) + self._expected[line]
        if waiting * max(len(self._lines), len(self._expected)) < WAITING_ROOM:
            self._expected[line] += 1
            return True
        self._overloaded_until = time.monotonic() + CALM_SECONDS
        return False

    def release(self) -> None:
        self._places.give_up(gevent.getcurrent())
        if self._lines:
            self._begin_pass(time.monotonic())

    def _take_place(self, line: Line, greenlet: object, now: float) -> bool:
        if line.needs_a_place and not self._places.take(line.caller, greenlet, now):
            return False
        self._latest = greenlet
        return True

    def _begin_pass(self, now: float) -> None:
        if not self._next_pass.active:
            self._pass_ends, self._latest = now + _PASS_SECONDS, None
            self._next_pass.start(self._serve_lines)

    def _serve_lines(self) -> None:
        """Runs in the event loop. A switch comes back when that request ends or has to wait."""
        self._next_pass.stop()
        self._next_check.stop()
        overdue, until = self._take_overdue(time.monotonic()), time.monotonic() + _PASS_SECONDS
        for line, requests in list(self._lines.items()):
            if (now := time.monotonic()) > until:
                break
            if self._take_place(line, requests[0].greenlet, now):
                self._begin_pass(now)
                del self._lines[line]
                if len(requests) > 1:
                    self._lines[line] = requests
                requests.popleft().waiter.switch(True)
        for waiting in overdue:
            waiting.waiter.switch(False)
        if self._lines:
            self._next_check.start(self._serve_lines)

    def _take_overdue(self, now: float) -> list[_Waiting]:
        overdue: list[_Waiting] = []
        if self._is_overloaded(now):
            for line, requests in list(self._lines.items()):
                while requests and now - requests[0].since > LONGEST_WAIT_SECONDS:
                    overdue.append(requests.popleft())
                if not requests:
                    del self._lines[line]
        return overdue

    def _is_overloaded(self, now: float) -> bool:
        oldest = min([requests[0].since for requests in self._lines.values()], default=now)
        if now - oldest <= LONGEST_WAIT_SECONDS:
            self._behind_since = math.inf
            return False
        self._behind_since = min(self._behind_since, now)
        if now >= self._overloaded_until:
            if now - self._behind_since <= BURST_SECONDS:
                return False
            log.warning("Requests come faster than this process answers them. Some will get 503.")
        self._overloaded_until = now + CALM_SECONDS
        return True
