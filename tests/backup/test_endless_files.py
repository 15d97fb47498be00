"""A backup whose checksums agree may still hold a small file that unpacks to gigabytes."""

import gzip
import hashlib

import pytest
from msgspec.structs import replace

from service.backup import folder, manifest
from service.backup.errors import Damaged
from tests.backup.world import restore


def fill_the_store_with(backup, unit):
    """The store's file unpacks to `unit`, over and over for 32 MiB."""
    packed = gzip.compress(unit * (2**21 // len(unit))) * 2**4
    (backup / folder.STORE).write_bytes(packed)
    made = manifest.read_manifest(backup)
    part = manifest.Part(hashlib.sha256(packed).hexdigest(), 2**25 // len(unit))
    parts = made.parts | {folder.STORE: part}
    (backup / manifest.FILE).write_bytes(replace(made, parts=parts).encode())


@pytest.mark.parametrize(
    ("unit", "reason"),
    [
        (b"0", "has a line of over 1 MiB"),
        (b"\n", "has no record on line 1"),
        (b"[" * 100_000 + b"\n", "has no record on line 1"),
        (b'{"key":"rami:x","type":"string","value":"%b"}\n' % (b"x" * 1000), "repeats itself"),
    ],
    ids=["one line", "empty lines", "nested", "one record"],
)
def test_it_is_refused_before_any_write(backup, empty, tmp_path, monkeypatch, unit, reason):
    monkeypatch.setattr(folder, "LONGEST_LINE", 2**20)
    fill_the_store_with(backup, unit)

    with pytest.raises(Damaged, match=reason):
        restore(backup, empty, tmp_path / "new")
    assert empty.dbsize() == 0
