"""Root may run a command on the data folder of a server that runs as somebody else."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISDIR

from service.runtime.settings import Settings

#: What Rami makes in a data folder, which may hold other things too.
_OWN = ("redis", "run", "store.url", "signing-keys.json*", "*.sqlite3*")


@contextmanager
def given_back(settings: Settings) -> Iterator[None]:
    """Afterwards, what root has made belongs to the owner of the folder that it is in."""
    archive = (settings.archive_url or "").partition("sqlite:///")[2]
    files = [Path(archive + suffix) for suffix in ("", "-wal", "-shm") if archive]
    paths = [path.absolute() for path in (settings.data_dir, settings.signing_keys_file, *files)]
    new = {it for path in paths for it in (path, *path.parents) if not os.path.exists(it)}
    try:
        yield
    finally:
        if os.geteuid() == 0:
            own = [path for pattern in _OWN for path in paths[0].glob(pattern)]
            for path in [*sorted(new), *own]:  # Each folder comes before what is in it.
                with suppress(OSError):
                    _give_back(path)


def _give_back(path: Path) -> None:
    """Never through a link, which the folder's owner could aim at any file of the system."""
    if not (owner := path.parent.stat()).st_uid:
        return

    def give(name: Path | str, folder: int | None = None) -> None:
        found = os.stat(name, dir_fd=folder, follow_symlinks=False)
        if not found.st_uid and (found.st_nlink == 1 or S_ISDIR(found.st_mode)):
            os.chown(name, owner.st_uid, owner.st_gid, dir_fd=folder, follow_symlinks=False)

    give(path)
    if path.is_dir():
        for _, folders, files, descriptor in os.fwalk(path):
            for name in folders + files:
                give(name, descriptor)
