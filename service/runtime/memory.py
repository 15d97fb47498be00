"""How much memory this machine gives a process."""

import os
from contextlib import suppress
from pathlib import Path


def limit_in_bytes(root: Path = Path("/")) -> int:
    """All that it has, or less under the limit of a container or a systemd unit."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    groups, own = root / "sys/fs/cgroup", Path()
    with suppress(OSError):
        own = Path((root / "proc/self/cgroup").read_text().strip().rpartition("::/")[2])
    files = [groups / group / "memory.max" for group in (own, *own.parents)]
    for file in (*files, groups / "memory/memory.limit_in_bytes"):  # Versions 2 and 1 of cgroups.
        with suppress(OSError, ValueError):  # Without a limit, the file says "max".
            limits.append(int(file.read_text()))
    return min(limits)
