"""`manifest.json` says what a backup holds. It is written last: without it there is no backup."""

import hashlib
from pathlib import Path

import msgspec
from msgspec import Struct

from service.archive.schema import SCHEMA_VERSION
from service.backup.errors import BackupError, Damaged
from service.eventsourcing.chain import canonical
from service.store.operations.upgrade import STORE_FORMAT

#: The version of the backup's own layout. Every release restores all earlier ones.
FORMAT = 2
FILE = "manifest.json"


class Part(Struct, frozen=True):
    sha256: str
    lines: int


class Manifest(Struct, frozen=True):
    format: int
    taken_at: str
    store_format: int
    #: `None` if the store had no archive.
    archive_schema: int | None
    games: int
    #: By file name.
    parts: dict[str, Part]

    def encode(self) -> bytes:
        fields = msgspec.to_builtins(self)
        return msgspec.json.format(msgspec.json.encode(fields | {"sha256": _sum(fields)})) + b"\n"


def read_manifest(folder: Path) -> Manifest:
    file = folder / FILE
    if not file.exists():
        raise BackupError(f"{folder} has no {FILE}: it is no backup, or one that did not finish.")
    try:
        fields = msgspec.json.decode(file.read_bytes(), type=dict)
        # A later format may be summed in another way, and must not be called damaged.
        _require_known("format", fields["format"], FORMAT)
        if fields.pop("sha256") != _sum(fields):
            raise Damaged(file, "does not match its checksum")
        manifest = msgspec.convert(fields, Manifest)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Damaged(file, "cannot be read") from None
    _require_known("store format", manifest.store_format, STORE_FORMAT)
    _require_known("archive schema", manifest.archive_schema or 0, SCHEMA_VERSION)
    return manifest


def _require_known(what: str, version: int, latest: int) -> None:
    if version > latest:
        raise BackupError(f"This backup has {what} {version}, from a newer Rami. Upgrade Rami.")


def _sum(fields: object) -> str:
    return hashlib.sha256(canonical(fields)).hexdigest()
