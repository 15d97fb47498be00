"""The room left on the disk of the data folder, where `rami serve` keeps its Redis."""

import os
from pathlib import Path

_MIB = 2**20
#: With less than this, a store that was started again would only stop again.
_FULL_BYTES = _MIB
_LOW_BYTES = 100 * _MIB


def full(folder: Path) -> str | None:
    """A line that says so, if the disk is full."""
    if _free_bytes(folder) < _FULL_BYTES:
        return "The disk of the data folder is full. Free some space."
    return None


def low(folder: Path) -> str | None:
    if (free := _free_bytes(folder)) < _LOW_BYTES:
        return f"The disk of the data folder has {free // _MIB:.0f} MiB left. Free some space."
    return None


def _free_bytes(folder: Path) -> float:
    try:
        disk = os.statvfs(folder)
    except OSError:
        return float("inf")
    # Root may also use the blocks that a file system keeps in reserve.
    return (disk.f_bavail if os.geteuid() else disk.f_bfree) * disk.f_frsize
