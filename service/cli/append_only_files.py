"""The files in which the private Redis keeps everything, as they are found at start-up."""

import os
import re
from pathlib import Path

from service.runtime.process_log import log

_BLOCK_BYTES = 64 * 1024


class AppendOnlyFiles:
    def __init__(self, redis_folder: Path) -> None:
        self._folder = redis_folder / "appendonlydir"

    def exist(self) -> bool:
        return self._folder.exists()

    def are_valkeys(self) -> bool:
        """Whether Valkey wrote the snapshot that they start from. Redis may not read it."""
        for base in self._listed("b"):
            with base.open("rb") as file:
                opening = file.read(64)
            return opening.startswith(b"VALKEY") or b"valkey-ver" in opening
        return False

    def trim_zeros(self) -> None:
        """A power cut can leave a file longer than what reached the disk, with zeros for the rest.

        Nothing in that part was acknowledged. Redis drops a last command that is cut short, but
        takes zeros for damage. A whole command ends with a line break, so none is touched.
        """
        for last in self._listed("i")[-1:]:
            length = _length_without_zeros(last)
            if zeros := last.stat().st_size - length:
                os.truncate(last, length)
                log.warning("Trimmed %d zero bytes, as a power cut leaves, from %s.", zeros, last)

    def _listed(self, kind: str) -> list[Path]:
        """The files of one kind (`b` for the base, `i` for increments) in the manifest's order."""
        manifest = self._folder / "appendonly.aof.manifest"
        text = manifest.read_text(errors="replace") if manifest.exists() else ""
        names = re.findall(rf"^file (\S+) seq \d+ type {kind}\b", text, re.MULTILINE)
        return [self._folder / name for name in names]


def _length_without_zeros(path: Path) -> int:
    with path.open("rb") as file:
        for start in reversed(range(0, path.stat().st_size, _BLOCK_BYTES)):
            file.seek(start)
            if kept := file.read(_BLOCK_BYTES).rstrip(b"\0"):
                return start + len(kept)
    return 0
