"""Taking a backup: the checks before and after the copy."""

from contextlib import closing
from pathlib import Path
from time import time

from service.archive import commits, schema
from service.archive.database import Database
from service.archive.opening import MISSING
from service.audit.keyring import Keyring
from service.backup import folder, manifest
from service.backup.copier import Copier
from service.backup.errors import BackupError
from service.backup.folder import Backup, Draft
from service.backup.manifest import Manifest
from service.store import Store
from service.store.backup import dump_guards
from service.store.operations.upgrade import STORE_FORMAT
from service.times import SECOND, to_timestamp


def take_backup(
    store: Store, archive: Database | None, signing_keys: Path, target: Path
) -> Manifest:
    taken_at = to_timestamp(int(time() * SECOND))
    store_format = _format_of(store)
    if (layout := dump_guards.layout(store.redis)) is None:
        raise BackupError("The Cluster is being resharded. Take the backup once that has ended.")
    archive_id = store.pairing.archive_id()
    if archive := _own_archive(archive_id, archive):
        noted = store.pairing.commits()
        with archive.reading() as connection:  # A restore could no longer tell that it is older.
            commits.require(connection, noted)
    if not signing_keys.exists():
        raise BackupError(
            f"There is no signing key file at {signing_keys}."
            " Give the server's --data-dir, or its RAMI_SIGNING_KEYS_FILE."
        )
    Keyring.read(signing_keys)
    with Draft(target) as draft:
        with closing(Copier(store, archive, draft)) as copier:
            games = copier.copy_everything()
        draft.add(folder.SIGNING_KEYS, signing_keys.read_bytes().splitlines())
        if dump_guards.layout(store.redis) != layout:
            raise BackupError("Redis restarted, failed over or was resharded meanwhile. Try again.")
        if store.pairing.archive_id() != archive_id:
            raise BackupError("The archive was turned on meanwhile. Try again.")
        if _format_of(store) != store_format:
            raise BackupError("The store was upgraded meanwhile. Try again.")
        schema_version = schema.SCHEMA_VERSION if archive else None
        draft.finish(
            Manifest(manifest.FORMAT, taken_at, store_format, schema_version, games, draft.parts)
        )
        return Backup(target).manifest


def _format_of(store: Store) -> int:
    if dump_guards.is_being_restored(store.redis):
        raise BackupError("A restore into this store has not finished.")
    if (found := dump_guards.stored_format(store.redis)) is None:
        raise BackupError("Rami has never run on this store. Check RAMI_REDIS_URL.")
    if found > STORE_FORMAT:
        raise BackupError(f"This Redis holds format {found}, from a newer Rami. Upgrade Rami.")
    if "facts" in store.upgrade.steps_left():  # A copy could catch it between two places.
        raise BackupError("Workers are upgrading this store. Take the backup once they have.")
    return found


def _own_archive(archive_id: str | None, archive: Database | None) -> Database | None:
    if archive_id is None:
        return None
    if archive is None:
        raise BackupError(MISSING)
    if archive.identify(create=False) != archive_id:
        raise BackupError("That archive is not this store's. Set RAMI_ARCHIVE_URL to its own.")
    return archive
