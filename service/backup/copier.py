"""Copying a store and its archive while they are in use. Neither is written to."""

import tempfile
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Table

from service.archive import schema
from service.archive.database import Database
from service.archive.ledger import ledger
from service.backup import folder, ledgers, tables
from service.backup.folder import Draft
from service.backup.pacing import DiskSet, ShowProgress, batches, counted
from service.store import Store
from service.store.backup import dump, dump_plan
from service.store.backup.dump import Record
from service.store.backup.dump_plan import Stage

_KEYS_AT_ONCE = 50
_encode = msgspec.json.encode


class Copier:
    def __init__(
        self, store: Store, archive: Database | None, draft: Draft, show: ShowProgress
    ) -> None:
        self._store, self._archive, self._draft, self._show = store, archive, draft, show
        #: Keys and members, which a scan may give twice.
        self._seen = DiskSet()
        #: The ids of the logs that have been copied, and of those among them that are archived.
        self._held, self._archived = DiskSet(), DiskSet()
        self._games = 0

    def copy_everything(self) -> int:
        """Returns the number of games."""
        ledger_copy = ledgers.LedgerCopy(self._store, self._archive)
        pieces = counted(ledger_copy.pieces(), self._show, "Copying ledgers")
        self._draft.add(ledgers.PIECES, pieces)
        self._copy_tables([ledger])
        self._draft.add(folder.STORE, map(_encode, self._records()))
        self._draft.add(ledgers.LATE_NOTES, ledger_copy.late_notes(self._held, self._archived))
        return self._games

    def close(self) -> None:
        for scratch in (self._seen, self._held, self._archived):
            scratch.close()

    def _records(self) -> Iterator[Record]:
        # Marks are read first, but written last: only then is it known which logs the backup has.
        with tempfile.TemporaryFile(dir=self._draft.folder) as marks:
            marks.writelines(_encode(mark) + b"\n" for mark in self._read(Stage.MARKS))
            for stage in (Stage.TOURNAMENTS, Stage.GAMES):
                for log in self._read(stage):
                    if self._held.add(dump_plan.id_in(log.key)) and stage is Stage.GAMES:
                        self._games += 1
                    yield log
            for departure in self._read(Stage.DEPARTURES):
                if not dump_plan.says_gone(self._held, departure):
                    yield departure
            # Games only move from Redis to the archive, so none slips between the two copies.
            self._copy_tables([schema.about, *(t for t in tables.contents() if t is not ledger)])
            yield from self._read(Stage.PEOPLE)
            yield from self._read(Stage.DIRECTORIES)
            marks.seek(0)
            for line in marks:
                if mark := dump_plan.only_about(self._held, msgspec.json.decode(line, type=Record)):
                    yield mark

    def _read(self, stage: Stage) -> Iterator[Record]:
        redis, is_new = self._store.redis, self._seen.add
        found = (key for key in dump.scan(redis) if dump_plan.stage_of(key) is stage)
        keys = counted(filter(is_new, found), self._show, f"Copying {stage.name.lower()}")
        for batch in batches(keys, _KEYS_AT_ONCE):
            for record in dump.read(redis, batch):
                key, value = record.key, record.value
                if isinstance(value, str) or record.type == "stream":
                    yield record
                elif members := {name: v for name, v in value.items() if is_new(f"{key} {name}")}:
                    yield replace(record, value=members)

    def _copy_tables(self, together: Iterable[Table]) -> None:
        if self._archive:
            with self._archive.reading(snapshot=True) as connection:
                for table in together:
                    rows = self._rows(connection, table)
                    self._draft.add(tables.file_of(table), map(_encode, rows))

    def _rows(self, connection: Connection, table: Table) -> Iterator[tables.Row]:
        doing = f"Copying the archive's {table.name}"
        for row in counted(tables.rows_of(connection, table), self._show, doing):
            if table is schema.games and row["log"] is None:  # It has been deleted.
                self._games -= self._held.discard(row["id"])
            elif table is schema.games:
                self._games += self._held.add(row["id"])
                self._archived.add(row["id"])
            yield row
