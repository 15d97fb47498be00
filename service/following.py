"""Following a game as it is played, for streams and long polls."""

import time
from collections.abc import Sequence

from service.access import Caller, Gate
from service.audit.chain import Entry
from service.errors import Unauthenticated, VersionConflict
from service.store import Store
from service.store.notices import LOOK_AGAIN
from service.tables import Table, Tables
from service.times import SECOND

#: Redis may drop a notice without dropping the subscription, so a quiet game is still checked.
_LOOK_AGAIN_SECONDS = 60
#: So too, no event goes out on a credential that was last checked longer ago than this.
_TRUSTED_SECONDS = 4


class Follower:
    """Watches first and reads second, so that no event falls in between. Close it after use."""

    def __init__(
        self, store: Store, tables: Tables, gate: Gate, caller: Caller, game_id: str
    ) -> None:
        self._store, self._tables, self._gate = store, tables, gate
        self.caller = caller
        self._watcher = store.notices.watch(*{game_id, caller.id, caller.portal_id})
        self._next_look = time.monotonic() + _LOOK_AGAIN_SECONDS
        try:
            self._admit()  # A revocation's notice may have come just before the watch.
            self.table = tables.load(game_id)
            caller.require_sight_of(self.table)
        except BaseException:
            self.close()
            raise

    @property
    def is_over(self) -> bool:
        return self.table.game.result is not None or self._store.notices.closed

    def wait(self, seconds: float) -> Sequence[Entry]:
        """Move `table` on, and return its new entries. May return none before the time is up.

        Raises a refusal once the caller may no longer follow.
        """
        until_expiry = (self.caller.expires_at - self._store.clock.estimate()) / SECOND
        if until_expiry <= 0:
            raise Unauthenticated("This token or key has expired. Get a new one.")
        notice = self._watcher.wait(min(seconds, until_expiry))
        if (now := time.monotonic()) >= self._next_look:
            notice = LOOK_AGAIN
        if notice is None or notice == self.table.hash or self._store.notices.closed:
            return ()
        # Until this look has succeeded, the next call must look again.
        next_look, self._next_look = self._next_look, 0
        if notice == LOOK_AGAIN or now >= self._admitted_until:
            self._admit()
        table = self._tables.load(self.table.game.id, notice)
        if table.game.version < self.table.game.version:
            # A late notice can match a stale cache. Only the log can tell of a rollback.
            table = self._tables.load(table.game.id)
        self.caller.require_sight_of(table)
        entries = self._entries_up_to(table)
        self.table = table
        self._next_look = next_look if notice else now + _LOOK_AGAIN_SECONDS
        return entries

    def close(self) -> None:
        self._store.notices.unwatch(self._watcher)

    def _admit(self) -> None:
        self.caller = self._gate.admit(self.caller.credential, fresh=True)
        self._admitted_until = time.monotonic() + _TRUSTED_SECONDS

    def _entries_up_to(self, table: Table) -> Sequence[Entry]:
        seen = self.table
        if table.hash == seen.hash:
            return ()
        if table.hash_before_latest == seen.hash:
            return table.latest
        entries = self._tables.entries(table, after=seen.game.version - 1)
        if not entries or entries[0].hash != seen.hash:
            raise VersionConflict("The game's history was rolled back. Fetch the game again.")
        return entries[1:]
