"""Copying a store and its archive while they are in use. Neither is written to."""

import tempfile
from collections.abc import Iterable, Iterator

import msgspec
from more_itertools import chunked
from msgspec.structs import replace
from sqlalchemy import Connection, Table

from service.archive import schema, schema_1
from service.archive.database import Database
from service.backup import feed, folder, tables
from service.backup.folder import Draft
from service.disk_map import DiskMap
from service.runtime.progress import progress
from service.store import Store
from service.store.backup import dump, dump_plan
from service.store.backup.dump import Record
from service.store.backup.dump_plan import Stage

_KEYS_AT_ONCE = 50
_encode = msgspec.json.encode


class Copier:
    def __init__(self, store: Store, archive: Database | None, draft: Draft) -> None:
        self._store, self._archive, self._draft = store, archive, draft
        #: Keys and members, which a scan may give twice.
        self._seen = DiskMap()
        #: The ids of the logs that have been copied.
        self._held = DiskMap()
        self._games = 0

    def copy_everything(self) -> int:
        """Returns the number of games."""
        began_at = self._store.feed.end()
        self._draft.add(folder.STORE, map(_encode, self._records()))
        archive = self._archive if tables.file_of(schema.feed) in self._draft.parts else None
        self._draft.add(
            feed.LATE_FACTS, feed.late_deletions(self._store, archive, self._held, began_at)
        )
        return self._games

    def close(self) -> None:
        for scratch in (self._seen, self._held):
            scratch.close()

    def _records(self) -> Iterator[Record]:
        yield from self._read(Stage.FEED)
        self._copy_tables([schema.feed, schema.actions, schema_1.ledger])
        # Pointers are read first, but written last: only then is it known which logs there are.
        with tempfile.TemporaryFile(dir=self._draft.folder) as pointers:
            pointers.writelines(_encode(pointer) + b"\n" for pointer in self._read(Stage.POINTERS))
            for stage in (Stage.TOURNAMENTS, Stage.GAMES):
                for log in self._read(stage):
                    if self._held.add(dump_plan.id_in(log.key)) and stage is Stage.GAMES:
                        self._games += 1
                    yield log
            for tombstone in self._read(Stage.TOMBSTONES):
                if not dump_plan.says_gone(self._held, tombstone):
                    yield tombstone
            # Logs only move from Redis to the archive, so none slips between the two copies.
            self._copy_tables([schema.about, schema.games, schema.tournaments])
            yield from self._read(Stage.PEOPLE)
            yield from self._read(Stage.DIRECTORIES)
            pointers.seek(0)
            for line in pointers:
                if pointer := dump_plan.only_about(
                    self._held, msgspec.json.decode(line, type=Record)
                ):
                    yield pointer

    def _read(self, stage: Stage) -> Iterator[Record]:
        redis, is_new = self._store.redis, self._seen.add
        found = (key for key in dump.scan(redis) if dump_plan.stage_of(key) is stage)
        keys = progress(filter(is_new, found), f"Copying {stage.name.lower()}")
        for batch in chunked(keys, _KEYS_AT_ONCE):
            for record in dump.read(redis, batch):
                key, value = record.key, record.value
                if isinstance(value, str) or record.type == "stream":
                    yield record
                elif members := {name: v for name, v in value.items() if is_new(f"{key} {name}")}:
                    yield replace(record, value=members)

    def _copy_tables(self, together: Iterable[Table]) -> None:
        if self._archive:
            with self._archive.reading(snapshot=True) as connection:
                for table in tables.present(connection, together):
                    rows = self._rows(connection, table)
                    self._draft.add(tables.file_of(table), map(_encode, rows))

    def _rows(self, connection: Connection, table: Table) -> Iterator[tables.Row]:
        doing = f"Copying the archive's {table.name}"
        for row in progress(tables.rows_of(connection, table), doing):
            if table is schema.games or table is schema.tournaments:
                id, is_deleted = row["id"], row["log"] is None
                change = -self._held.discard(id) if is_deleted else self._held.add(id)
                self._games += change if table is schema.games else 0
            yield row
