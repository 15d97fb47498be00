"""A backup's files: how they are written, checked and read. Only their owner can open them."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from more_itertools import ilen

from service.backup import manifest
from service.backup.errors import BackupError, Damaged
from service.backup.manifest import Manifest, Part
from service.files import whole_file
from service.runtime.progress import progress

STORE = "store.jsonl.gz"
SIGNING_KEYS = "signing-keys.json"

#: Much of a backup is hashes, which do not shrink, so higher levels mostly cost time.
_GZIP_LEVEL = 3
#: The longest legal game's log is one line, of under half of this.
LONGEST_LINE = 64 * 2**20
#: A real part is full of ids and hashes. It unpacks to far less than this many times its size.
_MOST_EXPANSION = 100


class Draft:
    """A backup that is being written. If its `with` block fails, nothing of it is left."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.parts: dict[str, Part] = {}

    def __enter__(self) -> "Draft":
        self._is_new = not self.folder.exists()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(self.folder.iterdir()):
            raise BackupError(f"{self.folder} is not empty. Name a new folder for each backup.")
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            with suppress(OSError):
                for name in (manifest.FILE, *self.parts):
                    (self.folder / name).unlink(missing_ok=True)
                if self._is_new:
                    self.folder.rmdir()

    def add(self, name: str, lines: Iterable[bytes]) -> None:
        count = 0
        with whole_file(self.folder / name) as file, _packing(name, file) as packed:
            for line in lines:
                packed.write(line + b"\n")
                count += 1
        self.parts[name] = Part(_sha256(self.folder / name), count)

    def finish(self, contents: Manifest) -> None:
        with whole_file(self.folder / manifest.FILE) as file:
            file.write(contents.encode())


class Backup:
    """A finished backup. Making one checks every file, so nothing damaged is ever read."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.manifest = folder, manifest.read_manifest(folder)
        for name, part in self.manifest.parts.items():
            file = folder / name
            if not file.is_file():
                raise Damaged(file, "is missing")
            if _sha256(file) != part.sha256:
                raise Damaged(file, "does not match its checksum")
            lines = progress(self._plausible_lines(name), f"Checking {name}", part.lines)
            if ilen(lines) != part.lines:
                raise Damaged(file, "is not whole")

    def count(self, name: str) -> int:
        return part.lines if (part := self.manifest.parts.get(name)) else 0

    def lines(self, name: str) -> Iterator[bytes]:
        """A part that the backup does not have gives no lines."""
        if name not in self.manifest.parts:
            return
        file = self.folder / name
        try:
            with gzip.open(file) if name.endswith(".gz") else file.open("rb") as unpacked:
                while line := unpacked.readline(LONGEST_LINE + 1):
                    if len(line) > LONGEST_LINE:
                        raise Damaged(file, f"has a line of over {LONGEST_LINE >> 20} MiB")
                    yield line
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise Damaged(file, "cannot be unpacked") from None

    def _plausible_lines(self, name: str) -> Iterator[bytes]:
        """Anyone can make the checksums agree, and a small gzip file can unpack for ever."""
        file, unpacked = self.folder / name, 0
        packed = file.stat().st_size
        for number, line in enumerate(self.lines(name), start=1):
            unpacked += len(line)
            # No two records are the same, so each takes at least a byte.
            if number > packed or unpacked > LONGEST_LINE + _MOST_EXPANSION * packed:
                raise Damaged(file, "repeats itself, and unpacks to more than any backup does")
            try:
                if name.endswith(".jsonl.gz"):
                    msgspec.json.decode(line, type=msgspec.Raw)
            except (ValueError, RecursionError):
                raise Damaged(file, f"has no record on line {number:,}") from None
            yield line


@contextmanager
def _packing(name: str, file: BinaryIO) -> Iterator[BinaryIO | gzip.GzipFile]:
    if name.endswith(".gz"):
        with gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as packed:
            yield packed
    else:
        yield file


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
