"""Whose request is answered next, and which are turned away when there are too many.

gevent switches greenlets only when one has to wait. Left alone, it would let a client that always
has another request ready keep the process, and would let a backlog grow unseen in the kernel until
every answer came too late. So each pass of the event loop starts only a few requests. The others
wait here, where callers take turns and the wait can be measured.
"""

import math
import time
from collections import deque
from typing import Any, NamedTuple

import gevent
from gevent.hub import Waiter

from service.runtime.process_log import log

#: One pass of the event loop starts requests for this long, and then looks at the sockets again.
_PASS_SECONDS = 0.005
#: Most of a request's work comes after Redis has answered it, so time alone would start too many.
_REQUESTS_PER_PASS = 32
#: Under overload, a request is turned away once it has waited this long.
LONGEST_WAIT_SECONDS = 0.25
#: Longer waits are overload only if they last. A class that signs in all at once is just a burst.
BURST_SECONDS = 1.5


class _Waiting(NamedTuple):
    since: float
    #: Is told whether the request is admitted.
    waiter: Any


class Admission:
    def __init__(self) -> None:
        #: Each caller's requests, oldest first. The caller whose turn is next comes first.
        self._lines: dict[str, deque[_Waiting]] = {}
        self._next_pass: Any = gevent.get_hub().loop.timer(0)
        self._pass_ends, self._room = 0.0, 0
        self._behind_since = math.inf
        self._is_shedding = False

    def admit(self, caller: str) -> bool:
        """Wait for this caller's turn. False if the request is to be turned away."""
        now = time.monotonic()
        if not self._next_pass.active:
            self._begin_pass(now)
        if self._room and now < self._pass_ends and not self._lines:
            self._room -= 1
            return True
        waiting = _Waiting(now, Waiter())
        self._lines.setdefault(caller, deque()).append(waiting)
        return bool(waiting.waiter.get())

    def _begin_pass(self, now: float) -> None:
        self._pass_ends, self._room = now + _PASS_SECONDS, _REQUESTS_PER_PASS
        self._next_pass.start(self._serve_lines)

    def _serve_lines(self) -> None:
        """Runs in the event loop. A switch comes back when that request ends or has to wait."""
        self._next_pass.stop()
        overdue = self._take_overdue(time.monotonic())
        if not (self._lines or overdue):
            return
        self._begin_pass(time.monotonic())
        while self._lines and self._room and time.monotonic() < self._pass_ends:
            self._room -= 1
            self._take_next().waiter.switch(True)
        for waiting in overdue:
            waiting.waiter.switch(False)

    def _take_next(self) -> _Waiting:
        caller = next(iter(self._lines))
        line = self._lines.pop(caller)
        if len(line) > 1:
            self._lines[caller] = line
        return line.popleft()

    def _take_overdue(self, now: float) -> list[_Waiting]:
        overdue: list[_Waiting] = []
        if self._is_overloaded(now):
            for caller, line in list(self._lines.items()):
                while line and now - line[0].since > LONGEST_WAIT_SECONDS:
                    overdue.append(line.popleft())
                if not line:
                    del self._lines[caller]
        return overdue

    def _is_overloaded(self, now: float) -> bool:
        longest_wait = now - min([line[0].since for line in self._lines.values()], default=now)
        if longest_wait > LONGEST_WAIT_SECONDS:
            self._behind_since = min(self._behind_since, now)
        elif longest_wait < LONGEST_WAIT_SECONDS / 2:  # Shedding alone keeps it near the limit.
            self._behind_since = math.inf
        was_shedding, self._is_shedding = (
            self._is_shedding,
            now - self._behind_since > BURST_SECONDS,
        )
        if self._is_shedding and not was_shedding:
            log.warning("Requests come faster than this process answers them. Some will get 503.")
        return self._is_shedding
