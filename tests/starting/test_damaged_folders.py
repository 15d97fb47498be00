"""`rami serve` on a data folder that a power cut, a full disk or another Redis has been at."""

import os
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from service.cli.append_only_files import AppendOnlyFiles
from tests.portals.scraping import TOKEN, metric, troubles
from tests.processes import Rami, program, run_rami, wait_for

pytestmark = pytest.mark.usefixtures("real_redis")


def last_increment(rami):
    return max(rami.data_dir.glob("redis/appendonlydir/*.incr.aof"))


@pytest.mark.parametrize("torn", [b"", b"*3\r\n$3\r\nSET\r\n$1"], ids=["whole", "torn"])
def test_zeros_that_a_power_cut_left_are_trimmed(tmp_path, torn):
    with Rami(tmp_path) as rami:
        player = rami.client.player()
        game = player.create(1, options={"turn_seconds": 0})
    damaged = last_increment(rami).read_bytes() + torn + bytes(512)
    last_increment(rami).write_bytes(damaged)

    with rami:
        assert player.via(rami.client).game(game) == game

    assert "Trimmed 512 zero bytes" in rami.log
    assert not list(rami.data_dir.glob("redis/*.copy"))  # No erasure would reach a copy.


@pytest.mark.parametrize(
    ("kept", "zeros"), [(b"", 0), (b"", 9), (b"$1\r\n\0\r\n", 0), (b"\0" * 9 + b"\r\n", 200_000)]
)
def test_only_the_zeros_at_the_end_of_the_last_increment_are_trimmed(tmp_path, kept, zeros):
    folder = tmp_path / "appendonlydir"
    folder.mkdir()
    manifest = "file base seq 1 type b\nfile first seq 1 type i\nfile last seq 2 type i\n"
    (folder / "appendonly.aof.manifest").write_text(manifest)
    for name in ("base", "first", "last"):
        (folder / name).write_bytes(kept + bytes(zeros))

    AppendOnlyFiles(tmp_path).trim_zeros()

    assert (folder / "last").read_bytes() == kept
    assert (folder / "base").read_bytes() == (folder / "first").read_bytes() == kept + bytes(zeros)


def test_a_folder_that_valkey_wrote_goes_on_with_valkey_once_redis_is_installed(tmp_path, programs):
    (programs / "valkey-server").symlink_to(program("valkey-server"))
    with Rami(tmp_path, PATH=programs) as rami:
        player = rami.client.player()
        game = player.create(1, options={"turn_seconds": 0})

    (programs / "redis-server").symlink_to(program("redis-server"))
    with rami:
        assert player.via(rami.client).game(game) == game


def test_a_folder_that_only_valkey_can_read_asks_for_valkey(tmp_path, programs):
    (programs / "redis-server").symlink_to(program("redis-server"))
    folder = tmp_path / "redis" / "appendonlydir"
    folder.mkdir(parents=True)
    (folder / "appendonly.aof.manifest").write_text("file base.rdb seq 1 type b\n")
    (folder / "base.rdb").write_bytes(b"VALKEY999")

    done = run_rami("serve", "--port", 0, "--data-dir", tmp_path, PATH=programs)

    assert done.returncode == 1
    assert "put valkey-server on PATH" in done.stderr


@pytest.fixture
def on_a_small_disk(tmp_path):
    """`rami serve` with its data folder on 8 MiB that only its own processes have mounted."""
    rami = Rami(tmp_path, RAMI_METRICS_TOKEN=TOKEN)
    rami.data_dir.mkdir()
    mount = f"mount -t tmpfs -o size=8m small {shlex.quote(str(rami.data_dir))}"
    in_private = [program("unshare"), "--map-root-user", "--mount", "sh", "-ec"]
    if subprocess.run([*in_private, mount], capture_output=True).returncode:
        pytest.skip("This system lets no user mount a file system of their own")
    rami.command = [*in_private, f"{mount}; exec {shlex.join(rami.command)}"]
    with rami:
        yield rami


def test_a_full_disk_is_named_and_play_resumes_once_there_is_room(on_a_small_disk):
    rami, client = on_a_small_disk, on_a_small_disk.client
    player = client.player()
    game = player.create(1, options={"turn_seconds": 0})
    assert "MiB left" in str(client.get("/readyz").ok["warnings"])

    filler = Path(f"/proc/{rami.pid}/root{rami.data_dir}/filler")
    with suppress(OSError):
        filler.write_bytes(os.urandom(8 * 2**20))
    wait_for(lambda: client.post("/v1/players", {"name": "Tom"}).status == 503)
    wait_for(lambda: "Cannot restart the store process yet: The disk" in rami.log)

    for answer in [client.get("/readyz") for _ in range(20)]:
        assert answer.error == (503, "unavailable")
        assert "disk of the data folder is full" in answer.json["detail"]
    assert (metric(client, "rami_ready"), troubles(client)) == (0, {"store", "disk"})
    assert "Restarted" not in rami.log

    filler.unlink()
    wait_for(lambda: client.get("/readyz").status == 200)
    assert player.game(game) == game
