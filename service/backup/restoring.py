"""Filling an empty store and archive from a backup: all of it, or none."""

from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from time import time
from typing import NamedTuple

import msgspec
from more_itertools import constrained_batches, consume

from service.archive.database import Database
from service.archive.errors import ArchiveUnavailable
from service.backup import feed, folder, resuming, tables
from service.backup.errors import BackupError
from service.backup.folder import Backup
from service.backup.signing_keys import restore_signing_keys
from service.backup.target import Target
from service.ids import digest
from service.runtime.all_cores import AllCores
from service.runtime.progress import progress
from service.runtime.settings import Settings
from service.store import STORE_ERRORS, Store
from service.store.backup import dump, dump_guards
from service.store.backup.dump import Record
from service.store.operations.format_2 import Format2
from service.store.operations.health import check_store
from service.times import SECOND

_LEDGERS_OF_FORMAT_1 = "ledgers.jsonl.gz", "ledger-notes.jsonl.gz"
_RECORDS_AT_ONCE, _BYTES_AT_ONCE = 200, 500_000
#: Each process takes memory, and one Redis cannot keep more than these busy.
_MOST_CORES = 4

_decode = msgspec.json.Decoder(Record).decode


class Restored(NamedTuple):
    live: resuming.Live
    #: A sentence for each log that does not verify. They were already so when the backup was taken.
    faults: list[str]
    #: Where a different signing key file that was in the way has been put.
    other_keys: Path | None


def restore_backup(
    backup: Backup, target: Target, archive: Database | None, *, cancel_live: bool
) -> Restored:
    settings = target.settings
    # In this order, so that no other process is still writing when a failed restore is cleared.
    with _claimed(settings, target.store, archive), _cores() as cores:
        _load(backup, target, archive, cores)
        with closing(target.rami.read_side):
            live = resuming.settle_live(target.rami, cancel=cancel_live)
            faults = list(resuming.remake_derived_data(target, cores, backup.manifest))
        return Restored(live, faults, restore_signing_keys(backup, settings.signing_keys_file))


@contextmanager
def _cores() -> Iterator[AllCores]:
    try:
        with AllCores(_MOST_CORES) as cores:
            yield cores
    except BrokenExecutor:
        raise BackupError("One of this restore's processes was killed. Run it again.") from None


@contextmanager
def _claimed(settings: Settings, store: Store, archive: Database | None) -> Iterator[None]:
    """Refuses unless both are empty. If the block fails, they are emptied again."""
    redis = store.redis
    target = digest(settings.archive_url or str(settings.data_dir.resolve())) if archive else ""
    with dump_guards.restore_lock(redis) as lock:
        if not lock.owned():
            raise BackupError("Another restore into this store has not finished.")
        if not dump_guards.is_being_restored(redis):
            _require_unused(store)
        elif archive and dump_guards.has_begun_restore(redis, target):
            # A restore was killed. It found this archive empty, so all that is there is its own.
            archive.identify(create=True)
            tables.clear(archive)
        if archive and archive.identify(create=True) and tables.holds_rows(archive):
            raise BackupError("The archive is not empty. Restore into a new database.")
        check_store(redis, may_forget=settings.temporary, restoring=True)
        dump_guards.begin_restore(redis, target)
        try:
            dump_guards.clear(redis)
            yield
        except BaseException:
            # If this fails too, the mark stays, and keeps servers off what is left.
            with suppress(ArchiveUnavailable, *STORE_ERRORS):
                if lock.owned():
                    dump_guards.clear(redis)
                    if archive:
                        tables.clear(archive)
                    dump_guards.end_restore(redis)
            raise
        if not lock.owned():
            raise BackupError("This restore stalled, and another may have begun. Run it again.")
        dump_guards.end_restore(redis)


def _require_unused(store: Store) -> None:
    if dump_guards.holds_data(store.redis):
        raise BackupError("The store is not empty. Restore into a new data folder, or a new Redis.")
    if store.process_reports.live_processes(store.clock.now()):
        raise BackupError("Rami is running on this store. Stop every API process and worker first.")


def _load(backup: Backup, target: Target, archive: Database | None, cores: AllCores) -> None:
    """Write everything, and read all of it back."""
    store = target.store
    for work, doing in ((_write, "Restoring the store"), (_read_back, "Verifying the store")):
        lines = progress(backup.lines(folder.STORE), doing, backup.count(folder.STORE))
        batches = constrained_batches(lines, _BYTES_AT_ONCE, _RECORDS_AT_ONCE, strict=False)
        consume(cores.in_order(partial(work, target), batches))
    Format2(store.redis).restore_ledgers(chain(*map(backup.lines, _LEDGERS_OF_FORMAT_1)))
    for portal_id in store.portals.ids():
        store.epochs.begin_the_next(portal_id)
    feed.note_late_facts(backup, store)
    if archive and backup.manifest.archive_schema:
        tables.load(backup, archive)
    store.upgrade.mark(store.clock.now())


def _write(target: Target, lines: Sequence[bytes]) -> None:
    dump.write(target.store.redis, [*map(_decode, lines)])


def _read_back(target: Target, lines: Sequence[bytes]) -> None:
    for record in dump.missing(target.store.redis, [*map(_decode, lines)]):
        if not record.expires_at or record.expires_at > time() * SECOND + resuming.CLOCK_SKEW:
            raise BackupError(f"The store's key {record.key!r} differs from the backup.")
