"""Whatever a file holds, the audit gives its verdict within a gigabyte."""

import gzip
import json
import subprocess
import sys

import pytest

from service.audit.reading import MAX_CHARACTERS
from tests.audit.bundles import Books, as_text
from tests.audit.exports import fixture

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap")

EMOJI = "\N{GRINNING FACE}".encode()
CAPPED = (
    "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, [int(sys.argv.pop(1))] * 2);"
    " from service.cli.audit import audit; audit()"
)


def audit_with_a_long_string(tmp_path, field, start, length, cap=10**9):
    before, after = json.dumps(fixture("cancelled")).encode().split(b'"%b": "' % field, 1)
    with open(path := tmp_path / "huge.json", "wb") as file:
        file.write(b'%b"%b": "%b' % (before, field, start))
        file.writelines(b" " * 2**20 for _ in range(length // 2**20))
        file.write(after)
    run = subprocess.run([sys.executable, "-c", CAPPED, str(cap), path], capture_output=True)
    path.unlink()
    assert b"Traceback" not in run.stderr
    return run.returncode, run.stdout.decode()


@pytest.mark.parametrize("emoji", [EMOJI, rb"\ud83d\ude00"], ids=["as it is", "escaped"])
def test_a_string_of_250_mib_with_an_emoji_is_unreadable(tmp_path, emoji):
    status, text = audit_with_a_long_string(tmp_path, b"game_id", emoji, 250 * 2**20)
    assert (status, "UNREADABLE. It holds over 40,000,000 characters" in text) == (2, True)


@pytest.mark.parametrize(
    ("field", "verdict"), [(b"game_id", "game_id is over 200"), (b"type", "No event has the type")]
)
def test_the_longest_string_that_is_let_in_gets_a_short_verdict(tmp_path, field, verdict):
    _, text = audit_with_a_long_string(tmp_path, field, EMOJI, MAX_CHARACTERS - 10_000)
    assert verdict in text
    assert len(text) < 1000


def test_a_machine_that_runs_out_of_memory_accuses_nobody(tmp_path):
    status, text = audit_with_a_long_string(tmp_path, b"type", EMOJI, 35 * 2**20, cap=250 * 10**6)
    assert (status, "not enough memory" in text) == (2, True)


@pytest.mark.parametrize(
    ("is_bundle", "filling", "reason"),
    [
        (True, b"\n", "The rest of the file was not read"),
        (True, b"0", "A line is too long"),
        (False, b"0", "over 40,000,000 characters"),
    ],
)
def test_a_small_file_that_unpacks_to_2_gib_is_refused(tmp_path, is_bundle, filling, reason):
    start = as_text(Books().bundle()[:1]) + "{" if is_bundle else "["
    packed = gzip.compress(start.encode()) + gzip.compress(filling * 2**22) * 2**9
    (path := tmp_path / "bomb.jsonl.gz").write_bytes(packed)
    run = subprocess.run([sys.executable, "-c", CAPPED, str(10**9), path], capture_output=True)
    assert (run.returncode, reason in run.stdout.decode()) == (2, True)
