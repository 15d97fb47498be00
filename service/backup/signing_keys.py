"""Putting the signing keys back, without ever destroying another key."""

from pathlib import Path

from service.audit.keyring import KeyFileError, Keyring
from service.backup.errors import BackupError
from service.backup.folder import SIGNING_KEYS, Backup
from service.files import whole_file
from service.ids import new_id


def restore_signing_keys(backup: Backup, path: Path) -> Path | None:
    """Returns where a different key file that was in the way has been put."""
    saved = Keyring.read(backup.folder / SIGNING_KEYS)
    if _knows(path, saved.key_id):
        return None
    path = path.resolve()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    aside = (
        path.rename(path.with_name(f"{path.name}.{new_id()[:8]}.old")) if path.exists() else None
    )
    with whole_file(path, first_wins=True) as file:
        file.write(saved.encode())
    if Keyring.read(path).key_id != saved.key_id:
        raise BackupError(f"{path} differs from the backup.")
    return aside


def _knows(path: Path, key_id: str) -> bool:
    """A key file that has been rotated since stays: going back would revive a retired key."""
    try:
        return key_id in Keyring.read(path).key_ids
    except KeyFileError:
        return False
