"""Writing a file so that a crash or a power cut leaves all of it, or none."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: Path, *, first_wins: bool = False) -> Iterator[BinaryIO]:
    """Gives a draft that only its owner can read, and names it `path` once it is on the disk.

    The draft is also a lock: a second writer gets `FileExistsError`. With `first_wins`, any number
    may write at once, and a file that is already there stays.
    """
    draft = path.with_name(f"{path.name}.{secrets.token_hex(8) if first_wins else 'new'}")
    with open(draft, "xb", opener=partial(os.open, mode=0o600)) as file:
        try:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if first_wins:
                with suppress(FileExistsError):
                    os.link(draft, path)
                draft.unlink()
            else:
                draft.replace(path)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    for folder in path.absolute().parents[:2]:  # The file's folder may be new too.
        with suppress(OSError):  # Not every file system can sync a folder.
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
