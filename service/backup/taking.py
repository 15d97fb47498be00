"""Copying a store and its archive while they are in use. Neither is written to."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from time import time

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Table

from service.archive import schema
from service.archive.database import Database
from service.archive.opening import MISSING
from service.audit.keyring import Keyring
from service.backup import folder, manifest, tables
from service.backup.errors import BackupError
from service.backup.folder import Backup, Draft
from service.backup.manifest import Manifest
from service.backup.pacing import DiskSet, ShowProgress, batches, counted
from service.store import Store, dump, dump_guards, dump_plan
from service.store.dump import Record
from service.store.dump_plan import Stage
from service.store.upgrade import STORE_FORMAT
from service.times import SECOND, to_timestamp

_KEYS_AT_ONCE = 50
_encode = msgspec.json.encode


def take_backup(
    store: Store, archive: Database | None, signing_keys: Path, target: Path, show: ShowProgress
) -> Manifest:
    taken_at = to_timestamp(int(time() * SECOND))
    store_format = _format_of(store)
    if (layout := dump_guards.layout(store.redis)) is None:
        raise BackupError("The Cluster is being resharded. Take the backup once that has ended.")
    archive_id = store.pairing.archive_id()
    archive = _own_archive(archive_id, archive)
    if not signing_keys.exists():
        raise BackupError(
            f"There is no signing key file at {signing_keys}."
            " Give the server's --data-dir, or its RAMI_SIGNING_KEYS_FILE."
        )
    Keyring.read(signing_keys)
    with Draft(target) as draft, ExitStack() as exits:
        copy = _Copy(store, archive, draft, show, exits)
        copy.everything()
        draft.add(folder.SIGNING_KEYS, signing_keys.read_bytes().splitlines())
        if dump_guards.layout(store.redis) != layout:
            raise BackupError("Redis restarted, failed over or was resharded meanwhile. Try again.")
        if store.pairing.archive_id() != archive_id:
            raise BackupError("The archive was turned on meanwhile. Try again.")
        schema_version = schema.SCHEMA_VERSION if archive else None
        draft.finish(
            Manifest(
                manifest.FORMAT, taken_at, store_format, schema_version, copy.games, draft.parts
            )
        )
        return Backup(target, show).manifest


def _format_of(store: Store) -> int:
    if dump_guards.is_being_restored(store.redis):
        raise BackupError("A restore into this store has not finished.")
    if (found := dump_guards.stored_format(store.redis)) is None:
        raise BackupError("Rami has never run on this store. Check RAMI_REDIS_URL.")
    if found > STORE_FORMAT:
        raise BackupError(f"This Redis holds format {found}, from a newer Rami. Upgrade Rami.")
    return found


def _own_archive(archive_id: str | None, archive: Database | None) -> Database | None:
    if archive_id is None:
        return None
    if archive is None:
        raise BackupError(MISSING)
    if archive.identify(create=False) != archive_id:
        raise BackupError("That archive is not this store's. Set RAMI_ARCHIVE_URL to its own.")
    return archive


class _Copy:
    def __init__(
        self,
        store: Store,
        archive: Database | None,
        draft: Draft,
        show: ShowProgress,
        exits: ExitStack,
    ) -> None:
        self._store, self._archive, self._draft, self._show = store, archive, draft, show
        self._seen = exits.enter_context(closing(DiskSet()))
        self._logs = exits.enter_context(closing(DiskSet()))
        self.games = 0

    def everything(self) -> None:
        self._draft.add(folder.STORE, map(_encode, self._records()))

    def _records(self) -> Iterator[Record]:
        # Marks are read first, but written last: only then is it known which logs the backup has.
        with tempfile.TemporaryFile(dir=self._draft.folder) as marks:
            marks.writelines(_encode(mark) + b"\n" for mark in self._read(Stage.MARKS))
            for stage in (Stage.TOURNAMENTS, Stage.GAMES):
                for log in self._read(stage):
                    self.games += self._logs.add(dump_plan.id_in(log.key)) and stage is Stage.GAMES
                    yield log
            for departure in self._read(Stage.DEPARTURES):
                if not dump_plan.says_gone(self._logs, departure):
                    yield departure
            # Games only move from Redis to the archive, so none slips between the two copies.
            if self._archive:
                with tables.snapshot(self._archive) as connection:
                    for table in (schema.about, *tables.contents()):
                        rows = self._rows(connection, table)
                        self._draft.add(tables.file_of(table), map(_encode, rows))
            yield from self._read(Stage.PEOPLE)
            yield from self._read(Stage.DIRECTORIES)
            marks.seek(0)
            for line in marks:
                if mark := dump_plan.only_about(self._logs, msgspec.json.decode(line, type=Record)):
                    yield mark

    def _read(self, stage: Stage) -> Iterator[Record]:
        redis, seen = self._store.redis, self._seen
        found = (key for key in dump.scan(redis) if dump_plan.stage_of(key) is stage)
        keys = counted(filter(seen.add, found), self._show, f"Copying {stage.name.lower()}")
        for batch in batches(keys, _KEYS_AT_ONCE):
            for record in dump.read(redis, batch):
                if isinstance(record.value, str) or record.type == "stream":
                    yield record
                elif new := {
                    m: v for m, v in record.value.items() if seen.add(f"{record.key} {m}")
                }:
                    yield replace(record, value=new)

    def _rows(self, connection: Connection, table: Table) -> Iterator[tables.Row]:
        for row in counted(tables.rows_of(connection, table), self._show, f"Copying {table.name}"):
            if table is schema.games and row["log"] is not None:
                self.games += self._logs.add(row["id"])
            yield row
