"""The one way to change a game: load it, decide, append, and try again on a conflict."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct

from service import upkeep
from service.audit import chain
from service.audit.chain import Entry
from service.errors import KeyReused, NoSuchGame, Unavailable
from service.game import Discarded, Draft, Drew, Game, Millis, Refusal, evolve, expires_at
from service.runtime.metrics import MOVES, Metrics
from service.store import STORE_ERRORS, Store
from service.store.cache import Cache
from service.store.codec import Header
from service.store.logs import Append, IdempotencyKey
from service.store.schedule import SWEEP, Work
from service.times import SECOND

QUICK_PLAY_WAIT: Millis = 20 * SECOND

#: Every conflict means that another change got in, so only a crowd at one table needs many tries.
_MAX_TRIES = 50
_CACHED_GAMES = 3000
#: The appending process does its own upkeep. Workers step in if it has not by then.
_UPKEEP_GRACE: Millis = 2 * SECOND


class Table(Struct, frozen=True):
    """A game as of one entry of its log."""

    header: Header
    game: Game
    hash: str
    #: The last append, and the hash before it. Followers need not read it back.
    latest: Sequence[Entry] = ()
    hash_before_latest: str | None = None


#: Plays commands on the draft of a table's next events, or raises a refusal.
Action = Callable[[Table, Draft], None]


def due_at(header: Header, game: Game) -> Millis | None:
    """When a worker next has something to do: a bot's turn, bots to seat, or a timeout."""
    limit, turn = expires_at(game), game.turn
    if limit and turn and game.seats[turn.seat].kind == "bot":
        return min(limit, turn.opened_at + game.options.bot_delay_ms)
    return bots_fill_at(header, game) or limit


def bots_fill_at(header: Header, game: Game) -> Millis | None:
    is_filling = header.quick_play and game.status == "waiting"
    return game.created_at + QUICK_PLAY_WAIT if is_filling else None


class Tables:
    def __init__(self, store: Store, metrics: Metrics | None = None) -> None:
        self._store, self._metrics = store, metrics
        self._cache: Cache[str, Table] = Cache(_CACHED_GAMES)
        #: By hash. The notice of an append often arrives before the append's own reply is read.
        self._being_appended: dict[str, Table] = {}

    def load(self, game_id: str, head_hash: str | None = None) -> Table:
        """The game as its log now stands. Knowing the head's hash may spare the read."""
        if head_hash and (appended := self._being_appended.get(head_hash)):
            return appended
        if cached := self._cache.get(game_id):
            if cached.hash == head_hash:
                return cached
            _, entries = self._store.logs.read(game_id, first=cached.game.version)
            # After a failover or a restore, the log may no longer hold what was cached.
            if entries and entries[0].hash == cached.hash:
                return self._remember(_fold(cached, entries[1:]))
        return self._remember(self.load_at(game_id, None))

    def load_at(self, game_id: str, version: int | None) -> Table:
        header, entries = self._store.logs.read(game_id, last=version)
        if header is None:
            raise NoSuchGame
        return _fold(_empty(game_id, header), entries)

    def entries(self, table: Table, after: int = 0, limit: int | None = None) -> list[Entry]:
        last = table.game.version if limit is None else min(table.game.version, after + limit)
        return self._store.logs.read(table.game.id, after + 1, last)[1] if after < last else []

    def create(
        self, game_id: str, header: Header, action: Action, key: IdempotencyKey | None = None
    ) -> Table:
        """Start a log. If it has been started already, that game is the answer."""
        created = self._try(game_id, _empty(game_id, header), action, key)
        return created or self.change(game_id, no_change, key)

    def change(self, game_id: str, action: Action, key: IdempotencyKey | None = None) -> Table:
        # The append checks the head, so a stale cache can only cost a try.
        # A refusal meets no such check: it counts only against the log itself.
        if cached := self._cache.get(game_id):
            with suppress(Refusal):
                if changed := self._try(game_id, cached, action, key):
                    return changed
        for _ in range(_MAX_TRIES):
            table = self.load(game_id)
            if answer := self._first_answer(game_id, key) or self._try(game_id, table, action, key):
                return answer
        raise Unavailable("This game is changing too fast. Try again.")

    def _first_answer(self, game_id: str, key: IdempotencyKey | None) -> Table | None:
        if key is None or (receipt := self._store.logs.receipt(game_id, key)) is None:
            return None
        if receipt.fingerprint != key.fingerprint:
            raise KeyReused
        return self.load_at(game_id, receipt.version)

    def _try(
        self, game_id: str, table: Table, action: Action, key: IdempotencyKey | None
    ) -> Table | None:
        header, version = table.header, table.game.version
        draft = Draft(table.game, self._store.clock.now())
        action(table, draft)
        entries = chain.extend(header.seed, table.hash, version, draft.events, draft.now)
        due = due_at(header, draft.game)
        needs_upkeep = upkeep.is_needed(header, draft.events)
        append = Append(
            game_id,
            header,
            version,
            table.hash,
            entries,
            due_at=due,
            wake_workers=due is not None and due < draft.now + 2 * SWEEP,
            outbox_at=draft.now + _UPKEEP_GRACE if needs_upkeep else None,
            key=key,
        )
        if not entries:
            return table if self._store.logs.append(append) else None
        changed = Table(header, draft.game, entries[-1].hash, entries, table.hash)
        self._being_appended[changed.hash] = changed
        try:
            if not self._store.logs.append(append):
                return None
            self._remember(changed)
        finally:
            self._being_appended.pop(changed.hash, None)
        self._count_moves(draft)
        if needs_upkeep:
            self._keep_up(changed)
        return changed

    def _count_moves(self, draft: Draft) -> None:
        for event in draft.events:
            if self._metrics and isinstance(event, Drew | Discarded):
                self._metrics.count(MOVES, draft.game.seats[event.seat].kind)

    def _keep_up(self, table: Table) -> None:
        """Done at once so that callers find their own games listed. The outbox covers failure."""
        with suppress(*STORE_ERRORS):
            upkeep.bring_up_to_date(self._store, table.header, table.game)
            self._store.outbox.settle([Work(table.game.id, table.game.version)])

    def _remember(self, table: Table) -> Table:
        self._cache.put(table.game.id, table)
        return table


def no_change(table: Table, draft: Draft) -> None:
    """An action that adds no event. It still leaves its receipt, and sets the due work."""


def _empty(game_id: str, header: Header) -> Table:
    return Table(header, Game(header.seed), chain.origin(game_id))


def _fold(table: Table, entries: Sequence[Entry]) -> Table:
    if not entries:
        return table
    game = table.game
    for entry in entries:
        game = evolve(game, entry.event, entry.at)
    if table.game.version == 0:
        return Table(table.header, game, entries[-1].hash)
    return Table(table.header, game, entries[-1].hash, entries, table.hash)
