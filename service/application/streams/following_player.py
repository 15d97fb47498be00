"""Following all of one player's live games at once."""

from collections.abc import Iterator
from contextlib import suppress

from service.application.access import Caller
from service.application.errors import NoSuchGame
from service.application.games.outages import extended_limit
from service.application.lists.live import live_tables_of
from service.application.services import Services
from service.application.streams.following import Listener
from service.eventsourcing.errors import UnreadableLog
from service.game import Event, Joined
from service.game.table import Table
from service.store import Store
from service.store.logs.notices import LOOK_AGAIN, seats_of


class SeatNotices:
    """Tells a player's streams of a table that seats them, which they are not yet watching."""

    def __init__(self, store: Store) -> None:
        self._notices = store.notices

    def wants(self, table: Table, event: Event) -> bool:
        return isinstance(event, Joined) and event.player_id is not None

    def apply(self, table: Table) -> None:
        if not table.game.result:
            self._notices.announce_seats(table.id, table.player_ids)


class PlayerFollower(Listener):
    """Gives states and not events, so one that is skipped is made up for by the next."""

    def __init__(self, rami: Services, caller: Caller) -> None:
        self._player_id = caller.require_player()
        super().__init__(rami, caller, seats_of(self._player_id))
        #: For each game followed, the hash and the time limit that were last given.
        self._given: dict[str, tuple[str, int | None]] = {}
        self._has_begun = False

    @property
    def is_over(self) -> bool:
        return self._rami.store.notices.closed

    def current(self) -> Iterator[Table]:
        """Each live game that has changed since it was last given: at first, all of them."""
        if not self._has_begun:
            self.check_credential()
        listed = [table.id for table in live_tables_of(self._rami, self._player_id)]
        for game_id in dict.fromkeys([*listed, *self._given]):
            yield from self._look_at(game_id, None)
        self._has_begun = True

    def next_changes(self, seconds: float) -> Iterator[Table]:
        """May give none before the time is up. Raises a refusal once the token no longer holds."""
        heads: dict[str, str | None] = {}
        notices = self.wait(seconds)
        for subject, notice in notices:
            if subject in self._given:
                heads[subject] = notice
            elif subject == seats_of(self._player_id) and notice not in self._given:
                heads[notice] = None
        for game_id, head in heads.items():
            yield from self._look_at(game_id, head)
        if notices and notices[-1][1] == LOOK_AGAIN:
            yield from self.current()
        self.caught_up()

    def _look_at(self, game_id: str, head: str | None) -> Iterator[Table]:
        rami, given = self._rami, self._given.get(game_id)
        if given is None:  # Watch first and read second, so that no change falls in between.
            rami.store.notices.add_subject(self.watcher, game_id)
        try:
            table = rami.tables.load(game_id, head)
        except (NoSuchGame, UnreadableLog):
            self._forget(game_id)
            return
        state = table.hash, extended_limit(table.game, rami.heartbeat.outage)
        is_seated = table.game.seat_of(self._player_id) is not None
        # Whoever leaves a private table is shown that, and nothing that happens after it.
        is_farewell = given is not None and table.hash_before_latest == given[0]
        if state != given and (is_farewell or self.caller.may_see(table)):
            if given is None and self._has_begun and table.header.rematch_of:
                with suppress(NoSuchGame, UnreadableLog):
                    yield from filter(self._is_mine, [rami.tables.load(table.header.rematch_of)])
            yield table
        if is_seated and not table.game.result:
            self._given[game_id] = state
        else:
            self._forget(game_id)

    def _is_mine(self, table: Table) -> bool:
        return self._player_id in table.player_ids

    def _forget(self, game_id: str) -> None:
        self._given.pop(game_id, None)
        self._rami.store.notices.drop_subject(self.watcher, game_id)
