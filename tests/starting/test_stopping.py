import os
import signal
import subprocess
from contextlib import suppress

import pytest

from tests.processes import BIN, environment, wait_for

pytestmark = pytest.mark.usefixtures("real_redis")


def name_of(number):
    return number.name


@pytest.fixture
def serve(tmp_path):
    """Every descendant inherits the pipe, so the output ends only when the last one has gone."""
    with subprocess.Popen(
        [BIN / "rami", "serve", "--port", "0", "--data-dir", tmp_path],
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        yield process
        process.kill()
        for pid_file in tmp_path.glob("run/*.pid"):
            with suppress(ProcessLookupError, ValueError):
                os.killpg(int(pid_file.read_text()), signal.SIGKILL)


def assert_leaves_nothing(serve, data_dir):
    output, _ = serve.communicate(timeout=60)
    assert serve.returncode == 0, output
    assert "Traceback" not in output
    assert not list(data_dir.glob("run/*.pid"))
    assert not (data_dir / "store.url").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=name_of)
def test_a_signal_stops_every_process(serve, tmp_path, number):
    if number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN:
        pytest.skip("under nohup, a hang-up is ignored")
    assert serve.stdout.readline().startswith("Rami is at http://127.0.0.1:")

    os.killpg(serve.pid, number)

    assert_leaves_nothing(serve, tmp_path)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=name_of)
@pytest.mark.parametrize("starting", ["store", "api"])
def test_a_signal_during_start_up_stops_every_process(serve, tmp_path, starting, number):
    wait_for((tmp_path / "run" / f"{starting}.pid").exists)

    os.killpg(serve.pid, number)

    assert_leaves_nothing(serve, tmp_path)


def test_a_child_that_will_not_stop_is_killed(serve, tmp_path):
    serve.stdout.readline()
    os.killpg(int((tmp_path / "run" / "api.pid").read_text()), signal.SIGSTOP)

    serve.terminate()

    assert_leaves_nothing(serve, tmp_path)
