"""No timeout for time in which nobody could move.

API processes keep a heartbeat in Redis. Workers expire nothing while it is silent, and whatever
was open when it returns gets fresh time. The log is not touched: the rules allow a late timeout.
"""

import threading
from contextlib import suppress

from service import ids
from service.game import Game, expires_at
from service.game.clock import waiting_since
from service.store import STORE_ERRORS, Store
from service.store.operations.uptime import BEAT, Outage
from service.times import SECOND, Millis

#: A turn longer than this is not renewed whole, or daily restarts would keep day-long turns open
#: for ever. It has at least this long left, or as long as the outage lasted.
_LEAST_RENEWAL: Millis = 300 * SECOND


def time_limit(game: Game, outage: Outage) -> Millis | None:
    """When the open turn, ready check or wait runs out, given the latest outage."""
    limit, since = expires_at(game), waiting_since(game)
    if limit is None or outage.ended_at <= since:
        return limit
    return max(limit, outage.ended_at + min(limit - since, max(_LEAST_RENEWAL, outage.length)))


def extended_limit(game: Game, outage: Outage) -> Millis | None:
    """As `time_limit`, but `None` unless the outage has added time."""
    if outage.ended_at <= game.created_at:
        return None
    return limit if (limit := time_limit(game, outage)) != expires_at(game) else None


class Heartbeat:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._process_id: str | None = None
        self._stopped = threading.Event()
        self._beating = threading.Lock()
        self.outage = Outage()

    def start(self) -> None:
        """Call it after any fork; further calls do nothing."""
        if self._process_id is None:
            self._process_id = ids.new_id()
            self.beat()  # The very first answer must show the renewed deadlines.
            threading.Thread(target=self._keep_beating, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()
        with self._beating, suppress(*STORE_ERRORS):
            if self._process_id:
                self._store.uptime.withdraw(self._process_id)

    def beat(self) -> None:
        with self._beating, suppress(*STORE_ERRORS):
            if self._process_id and not self._stopped.is_set():
                outage = self._store.uptime.beat(self._process_id, self._store.clock.now())
                if outage != self.outage:
                    self.outage = outage
                    self._store.notices.wake_all()
                self._store.presence.share(self._process_id)

    def _keep_beating(self) -> None:
        while not self._stopped.wait(BEAT / SECOND):
            self.beat()
