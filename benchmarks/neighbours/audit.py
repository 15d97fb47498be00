"""`rami audit`, short of memory, on a file that is far larger once it is decoded."""

import resource
import subprocess
import tempfile
from collections.abc import Iterator

from benchmarks.neighbours.figures import Figure
from tests.processes import BIN

MEMORY_CAP = 10**9
UNREADABLE = 2


def measure() -> Iterator[Figure]:
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        # One emoji makes Python keep every character of the string in four bytes.
        file.writelines(['{"format": "🦎'.encode(), *[b"a" * 2**20] * 250, b'"}'])
        file.flush()
        done = subprocess.run(
            [BIN / "rami", "audit", file.name],
            capture_output=True,
            text=True,
            timeout=300,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
        )
    what = "A 250 MiB string with one emoji, in 1 GB"
    yield Figure(f"{what}: exit status", done.returncode, at_most=UNREADABLE, at_least=UNREADABLE)
    yield Figure(f"{what}: tracebacks", done.stderr.count("Traceback"), at_most=0)
