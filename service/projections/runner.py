"""Running one projection. Its rows and its checkpoint change in one transaction.

So each fact is applied exactly once and in order, whichever process does it and whenever one dies.
"""

import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from service.archive.database import Database, in_turn
from service.archive.errors import WrongArchive
from service.archive.schema import checkpoints
from service.projections import feed
from service.projections.projection import EndedGame, Projection, Row
from service.store.logs.feed import Fact, Noted
from service.store.logs.kinds import LogKind
from service.tournament.aggregate import TournamentAggregate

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
    find_tournament: Callable[[str], TournamentAggregate | None]
    erased_among: Callable[[Collection[str]], Iterable[str]]


class Progress(NamedTuple):
    #: The position of the feed's last fact.
    head: int
    #: That of the last fact applied. `None` if the tables have yet to be made.
    checkpoint: int | None


class Runner:
    def __init__(self, projection: Projection, database: Database, sources: Sources) -> None:
        self.projection, self._database, self._sources = projection, database, sources
        self._kind: LogKind = "tournament" if projection.rows_of_tournament else "game"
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
        own = [noted for noted in facts if _is_about(noted.fact, self._kind)]
        found = [(noted, self._rows_of(noted)) for noted in own]
        fold = self.projection.fold
        erased = set[str]() if fold else self._erased(found)
        with self._database.writing(self.projection.name, durable=False) as connection:
            if self.progress(connection).checkpoint != checkpoint:
                return  # Another process was quicker.
            if feed.facts_after(connection, checkpoint, len(facts)) != facts:
                return  # The feed has gone back meanwhile, as after a failover.
            if fold:
                fold(connection, [(noted, rows or ()) for noted, rows in found])
            elif by_log := {fact.subject: rows for (_, fact), rows in found if rows is not None}:
                self._replace_rows(connection, by_log)
            for table in self.projection.tables if erased else ():
                if "player_id" in table.c:
                    connection.execute(delete(table).where(table.c.player_id.in_(erased)))
            moved_on = update(checkpoints).where(self._is_mine).values(position=facts[-1].position)
            connection.execute(moved_on)

    def _rows_of(self, noted: Noted) -> list[Row] | None:
        """What a log's rows must now be. A deleted one has none. `None` for no change."""
        fact, projection = noted.fact, self.projection
        if fact.kind in ("deleted", "erased"):
            return [] if fact.kind == "deleted" else None
        if projection.rows_of and (game := self._sources.game_of(noted)):
            return [*projection.rows_of(game)]
        if projection.rows_of_tournament:
            tournament = self._sources.find_tournament(fact.subject)
            if tournament and tournament.hash == fact.hash:
                return [*projection.rows_of_tournament(tournament)]
        return None

    def _erased(self, found: Sequence[tuple[Noted, list[Row] | None]]) -> set[str]:
        """A game can end after one of its players was erased, so facts alone would miss some."""
        named = {row["player_id"] for _, rows in found for row in rows or () if "player_id" in row}
        in_facts = {fact.subject for (_, fact), _ in found if fact.kind == "erased"}
        return in_facts.union(self._sources.erased_among(named))

    def _replace_rows(self, connection: Connection, by_log: Mapping[str, list[Row]]) -> None:
        table, add_up = self.projection.tables[0], self.projection.add_up
        theirs = table.c[f"{self._kind}_id"].in_([*by_log])
        if earlier := connection.execute(select(table).where(theirs)).all():
            connection.execute(delete(table).where(theirs))
            if add_up:
                add_up(connection, [row._asdict() for row in earlier], -1)
        if rows := [row for own in by_log.values() for row in own]:
            connection.execute(insert(table), rows)
            if add_up:
                add_up(connection, rows, 1)


def _is_about(fact: Fact, kind: LogKind) -> bool:
    return fact.kind == "erased" or fact.log_kind == kind
