"""Rate limits, counted in Redis so that they hold across processes."""

import math
from contextlib import suppress
from dataclasses import dataclass

from service.application.errors import RateLimited
from service.cache import Cache
from service.runtime.settings import Settings
from service.store import STORE_ERRORS, Store
from service.times import DAY, SECOND, Millis

MINUTE: Millis = 60 * SECOND
HOUR: Millis = 60 * MINUTE


@dataclass(slots=True)
class _Allowance:
    window: int
    left: int = 0
    used_up: bool = False


class Limit:
    """At most `most` in each window of time.

    A process takes its allowance `batch` at a time, so that most requests need no round trip.
    """

    def __init__(self, store: Store, what: str, most: int | None, per: Millis, batch: int) -> None:
        self._store, self._what, self._most, self._per, self._batch = store, what, most, per, batch
        self._allowances: Cache[str, _Allowance] = Cache(10_000)

    def spend(self, subject: str, amount: int = 1) -> None:
        if self._most is None:
            return
        now = self._store.clock.estimate()
        allowance = self._allowance(subject, now // self._per)
        amount = min(amount, self._most)
        if allowance.left < amount and not allowance.used_up:
            self._take_more(subject, allowance, self._most, max(amount, self._batch))
        if allowance.left < amount:
            seconds = math.ceil((self._per - now % self._per) / SECOND)
            raise RateLimited(f"Too many {self._what}. Try again in {seconds} s.", seconds)
        allowance.left -= amount

    def refund(self, subject: str) -> None:
        if allowance := self._allowances.get(subject):
            allowance.left += 1

    def _allowance(self, subject: str, window: int) -> _Allowance:
        allowance = self._allowances.get(subject)
        if allowance is None or allowance.window != window:
            allowance = _Allowance(window)
            self._allowances.put(subject, allowance)
        return allowance

    def _take_more(self, subject: str, allowance: _Allowance, most: int, wanted: int) -> None:
        # A Redis that is too full to count can still serve reads.
        granted = wanted
        with suppress(*STORE_ERRORS):
            kind = self._what.replace(" ", "-")
            taken = self._store.counters.add(kind, subject, allowance.window, granted, self._per)
            granted = max(0, min(granted, most - (taken - granted)))
        allowance.left += granted
        allowance.used_up = granted < wanted


class Limits:
    def __init__(self, store: Store, settings: Settings) -> None:
        def limit(what: str, most: int, per: Millis, batch: int = 1) -> Limit:
            return Limit(store, what, most if settings.rate_limits else None, per, batch)

        def frequent(what: str, most: int, per: Millis) -> Limit:
            return limit(what, most, per, batch=min(1 + most // 100, 25))

        self.requests = frequent("requests", settings.player_requests_per_minute, MINUTE)
        self.new_guests = limit("new guests", settings.guests_per_hour, HOUR)
        self.invite_misses = limit("wrong invite codes", settings.invite_misses_per_hour, HOUR)
        # Whoever guesses can hold a school's tablets up, so they are held up for a minute at most.
        self.class_code_misses = limit("wrong class codes", 60, MINUTE)
        self.new_pupils = limit("new classes and pupils", 2000, HOUR)
        self.tables = frequent("new tables", settings.tables_per_hour, HOUR)
        self.address_tables = frequent(
            "new tables from this address", settings.address_tables_per_hour, HOUR
        )
        self.tournaments = limit("tournaments made or joined", settings.tournaments_per_hour, HOUR)
        self.joins_at_a_busy_table = limit("joins here", 4 * settings.joins_per_table, DAY)
