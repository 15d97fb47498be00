"""Running one projection. Its rows and its checkpoint change in one transaction.

So each fact is applied exactly once and in order, whichever process does it and whenever one dies.
"""

import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from service.archive.database import Database, in_turn
from service.archive.errors import WrongArchive
from service.archive.schema import checkpoints
from service.projections import feed
from service.projections.projection import EndedGame, Projection, Row
from service.store.logs.feed import Noted

#: Facts applied in one transaction.
BATCH = 100

_PROGRESS = select(
    feed.HEAD.scalar_subquery(),
    *(
        select(column).where(checkpoints.c.name == bindparam("name")).scalar_subquery()
        for column in (checkpoints.c.version, checkpoints.c.position)
    ),
)


class Sources(NamedTuple):
    #: `None` for a game that has gone, cannot be read, or did not end as the fact says.
    game_of: Callable[[Noted], EndedGame | None]
    erased_among: Callable[[Collection[str]], Iterable[str]]


class Progress(NamedTuple):
    #: The position of the feed's last fact.
    head: int
    #: That of the last fact applied. `None` if the tables have yet to be made.
    checkpoint: int | None


class Runner:
    def __init__(self, projection: Projection, database: Database, sources: Sources) -> None:
        self.projection, self._database, self._sources = projection, database, sources
        self._is_mine = checkpoints.c.name == projection.name
        #: Only saves work: without it, a crowd of readers would each load the same games.
        self._working = threading.Lock()
        #: The checkpoint from which this process last failed to go on.
        self.failed_at: int | None = None

    def progress(self, connection: Connection) -> Progress:
        name, own_version = self.projection.name, self.projection.version
        head, version, position = connection.execute(_PROGRESS, {"name": name}).one()
        if version is not None and version > own_version:
            raise WrongArchive(f"Its read model `{name}` is from a newer Rami. Upgrade Rami.")
        return Progress(head, position if version == own_version else None)

    def step(self) -> bool:
        """Apply the next batch of facts. False if there was nothing to do."""
        with in_turn(self._working):
            with self._database.reading() as connection:
                head, checkpoint = self.progress(connection)
                if checkpoint == head:
                    return False
                facts = feed.facts_after(connection, checkpoint or 0, BATCH)
            try:
                if checkpoint is None or checkpoint > head:
                    self.start_again(unless_sound=True)
                else:
                    self._apply(facts, checkpoint)
            except Exception:
                self.failed_at = checkpoint or 0
                raise
            self.failed_at = None
            return True

    def start_again(self, *, unless_sound: bool = False) -> None:
        """Make the tables anew, empty, with the checkpoint at the feed's start."""
        name, version = self.projection.name, self.projection.version
        with self._database.writing(name, durable=False) as connection:
            head, checkpoint = self.progress(connection)
            if unless_sound and checkpoint is not None and checkpoint <= head:
                return  # Another process was quicker.
            for table in self.projection.tables:
                table.drop(connection, checkfirst=True)
                table.create(connection)
            connection.execute(delete(checkpoints).where(self._is_mine))
            connection.execute(insert(checkpoints).values(name=name, version=version, position=0))

    def _apply(self, facts: Sequence[Noted], checkpoint: int) -> None:
        # Logs are read before the transaction begins, so that no other writer waits for them.
        rows_by_game = self._rows_by_game(facts)
        rows = [row for own in rows_by_game.values() for row in own]
        # A game can end after one of its players was erased, so the facts alone would miss some.
        erased = {fact.subject for _, fact in facts if fact.kind == "erased"}
        erased.update(
            self._sources.erased_among({r["player_id"] for r in rows if "player_id" in r})
        )
        with self._database.writing(self.projection.name, durable=False) as connection:
            if self.progress(connection).checkpoint != checkpoint:
                return  # Another process was quicker.
            if feed.facts_after(connection, checkpoint, len(facts)) != facts:
                return  # The feed has gone back meanwhile, as after a failover.
            if take_facts := self.projection.take_facts:
                take_facts(connection, facts)
            if rows_by_game:
                self._replace_rows(connection, rows_by_game, rows)
            for table in self.projection.tables if erased else ():
                if "player_id" in table.c:
                    connection.execute(delete(table).where(table.c.player_id.in_(erased)))
            moved_on = update(checkpoints).where(self._is_mine).values(position=facts[-1].position)
            connection.execute(moved_on)

    def _rows_by_game(self, facts: Sequence[Noted]) -> dict[str, list[Row]]:
        """What each game's rows must now be. A deleted game has none."""
        found: dict[str, list[Row]] = {}
        if rows_of := self.projection.rows_of:
            for noted in facts:
                if noted.fact.kind == "deleted":
                    found[noted.fact.subject] = []
                elif noted.fact.kind != "erased" and (game := self._sources.game_of(noted)):
                    found[game.table.id] = [*rows_of(game)]
        return found

    def _replace_rows(
        self, connection: Connection, game_ids: Collection[str], rows: Sequence[Row]
    ) -> None:
        table, add_up = self.projection.tables[0], self.projection.add_up
        theirs = table.c.game_id.in_([*game_ids])
        if earlier := connection.execute(select(table).where(theirs)).all():
            connection.execute(delete(table).where(theirs))
            if add_up:
                add_up(connection, [row._asdict() for row in earlier], -1)
        if rows:
            connection.execute(insert(table), rows)
            if add_up:
                add_up(connection, rows, 1)
