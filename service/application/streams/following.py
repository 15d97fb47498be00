"""Following a game as it is played, for streams and long polls."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain

from service.application.access import Caller
from service.application.errors import RateLimited, Unauthenticated, VersionConflict
from service.application.games.queries import get_game, spend_reading
from service.application.services import Services
from service.eventsourcing.chain import Entry
from service.eventsourcing.errors import Unavailable
from service.game import Event
from service.game.table import Table
from service.store.client.confirming import confirm
from service.store.logs.notices import LOOK_AGAIN
from service.times import SECOND

MAX_STREAMS_PER_PLAYER = 100

#: A notice can be lost without the subscription failing, so a quiet log is read again this often.
_LOOK_AGAIN_SECONDS = 60
#: A revocation's notice can be lost too, so the token is checked again after this many seconds.
_TRUSTED_SECONDS = 4

Pages = Iterable[Sequence[Entry[Event]]]


class Listener:
    """Hears of changes to some subjects, for as long as the caller's credential holds."""

    def __init__(self, rami: Services, caller: Caller, *subjects: str) -> None:
        notices, settings = rami.store.notices, rami.settings
        if notices.closed or notices.watching() >= settings.max_streams:
            raise Unavailable("This server has no room for another stream. Try again, or poll.", 5)
        is_limited = settings.rate_limits and not caller.is_portal
        if is_limited and notices.watching(caller.id) >= MAX_STREAMS_PER_PLAYER:
            raise RateLimited("You have too many streams open. Close some.", 5)
        self._rami, self.caller = rami, caller
        self.watcher = notices.watch(caller.id, caller.portal_id, *subjects)
        # At first, too: a revocation's notice may have come just before the watch began.
        self._trusted_until = 0.0
        self._next_look = time.monotonic() + _LOOK_AGAIN_SECONDS
        self._is_behind = False

    def wait(self, seconds: float) -> list[tuple[str, str]]:
        """Subjects and their notices. Until `caught_up` is called, each wait says to look again."""
        until_expiry = (self.caller.expires_at - self._rami.store.clock.estimate()) / SECOND
        if until_expiry <= 0:
            raise Unauthenticated("This token or key has expired. Get a new one.")
        notices = self.watcher.wait(min(seconds, until_expiry))
        if self._rami.store.notices.closed:
            return []
        now = time.monotonic()
        if self._is_behind or now >= self._next_look or LOOK_AGAIN in [n for _, n in notices]:
            notices.append(("", LOOK_AGAIN))
            self._next_look, self._trusted_until = now + _LOOK_AGAIN_SECONDS, 0
        if notices:
            self._is_behind = True
            if now >= self._trusted_until:
                self.check_credential()
        return notices

    def caught_up(self) -> None:
        self._is_behind = False

    def check_credential(self) -> None:
        self.caller = self._rami.authenticator.afresh(self.caller)
        self._trusted_until = time.monotonic() + _TRUSTED_SECONDS

    def close(self) -> None:
        self._rami.store.notices.unwatch(self.watcher)


class Follower(Listener):
    """Watches first and reads second, so that no event falls in between. Close it after use."""

    def __init__(self, rami: Services, caller: Caller, game_id: str, after: int) -> None:
        super().__init__(rami, caller, game_id)
        try:
            self.check_credential()
            self.table = table = get_game(rami, caller, game_id)
            if after > table.version and not table.game.result:
                raise VersionConflict(
                    f"The game is only at version {table.version}. Fetch it again."
                )
            spend_reading(rami, caller, table.version - after)
            confirm(rami.store.redis, game_id)
        except BaseException:
            self.close()
            raise

    @property
    def is_over(self) -> bool:
        return self.table.game.result is not None or self._rami.store.notices.closed

    def next_entries(self, seconds: float) -> Pages:
        """Move `table` on, and return its new entries. May return none before the time is up.

        Raises a refusal once the caller may no longer follow.
        """
        if not (notices := self.wait(seconds)):
            return ()
        tables, seen = self._rami.tables, self.table
        table = tables.load(seen.id, notices[-1][1])
        if table.version < seen.version:
            # Either a late notice matched an old cached state, or the log was rolled back. Read it.
            table = tables.load(seen.id)
        self.caller.require_sight_of(table)
        # A client resumes by version, so it would never learn that a failover had replaced one.
        confirm(self._rami.store.redis, seen.id)
        pages = self._entries_up_to(table)
        self.table = table
        self.caught_up()
        return pages

    def _entries_up_to(self, table: Table) -> Pages:
        seen = self.table
        if table.hash == seen.hash:
            return ()
        if table.hash_before_latest == seen.hash:
            return (table.latest,)
        pages: Iterator[list[Entry[Event]]] = self._rami.tables.pages(table, seen.version - 1)
        first = next(pages, None)
        if not first or first[0].hash != seen.hash:
            raise VersionConflict("The game's history was rolled back. Fetch the game again.")
        return chain([first[1:]], pages)


def wait_for_events(rami: Services, caller: Caller, game_id: str, after: int, wait: int) -> Table:
    """The game once it is past a version, or has ended, or when the seconds to wait are up."""
    table = get_game(rami, caller, game_id)
    if not wait or table.version > after or table.game.result:
        return table
    until = time.monotonic() + wait
    with closing(Follower(rami, caller, game_id, after)) as follower:
        while follower.table.version <= after and not follower.is_over:
            if (left := until - time.monotonic()) <= 0:
                break
            follower.next_entries(left)
        return follower.table
