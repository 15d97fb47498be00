"""Child processes that are restarted when they die, and never left behind."""

import fcntl
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from service.runtime import disk
from service.runtime.process_log import log
from service.runtime.settings import StartupError

_STOP_SECONDS = 6
_SHORTEST_LIFE_SECONDS = 1
_POLL_SECONDS = 0.05


class Interrupted(Exception):
    """A signal to stop arrived."""


class Child:
    """A process group. It holds a lock on its pid file, which proves that the pid is still its."""

    def __init__(
        self, pid_file: Path, command: Sequence[str], env: Mapping[str, str], fds: Sequence[int]
    ) -> None:
        self.name = pid_file.stem
        #: Why it cannot be restarted, as last logged.
        self.obstacle: str | None = None
        self._pid_file, self._command, self._env, self._fds = pid_file, command, env, fds
        self.start()

    def start(self) -> None:
        self.started_at = time.monotonic()
        with _take_over(self._pid_file) as lock:
            self.process = subprocess.Popen(
                self._command,
                env={**os.environ, **self._env},
                stdin=subprocess.DEVNULL,
                pass_fds=(lock.fileno(), *self._fds),
                start_new_session=True,
                # The child writes its own pid, so that it is recorded even if we are killed now.
                preexec_fn=lambda: os.write(lock.fileno(), b"%d" % os.getpid()),
            )

    def finish(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(max(0, deadline - time.monotonic()))
        # Whatever has become of the data folder, the other children must still be stopped.
        with suppress(OSError, StartupError):
            _take_over(self._pid_file).close()
            self._pid_file.unlink()
        self.process.kill()
        self.process.wait()


class Supervisor:
    """A context manager. On entry it ends whatever a killed predecessor left running."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir, self._run_dir = data_dir, data_dir / "run"
        self._stores: list[Child] = []
        self._others: list[Child] = []
        self._stopping = False

    def __enter__(self) -> "Supervisor":
        self._data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._run_dir.mkdir(mode=0o700, exist_ok=True)
        self._lock = (self._run_dir / "serve.lock").open("a")
        if not _try_lock(self._lock):
            raise StartupError(f"Another `rami serve` is using {self._data_dir}.")
        for pid_file in self._run_dir.glob("*.pid"):
            _take_over(pid_file).close()
            pid_file.unlink()
        on_stop_signals(self._stop)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        for children in (self._others, self._stores):
            deadline = time.monotonic() + _STOP_SECONDS
            for child in children:
                child.process.terminate()
            for child in children:
                child.finish(deadline)
        return kind is Interrupted

    def start(
        self,
        name: str,
        command: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        fds: Sequence[int] = (),
        is_store: bool = False,
    ) -> Child:
        """Stores are stopped last."""
        child = Child(self._run_dir / f"{name}.pid", command, env or {}, fds)
        (self._stores if is_store else self._others).append(child)
        return child

    def wait_until(self, is_ready: Callable[[], bool], child: Child, advice: str) -> None:
        while not is_ready():
            if child.process.poll() is not None:
                advice = disk.full(self._data_dir) or advice
                raise StartupError(f"The {child.name} process did not start. {advice}")
            self._pause()

    def keep_alive(self) -> None:
        while True:
            self._pause()
            for child in self._stores + self._others:
                may_restart = time.monotonic() - child.started_at > _SHORTEST_LIFE_SECONDS
                if may_restart and child.process.poll() is not None:
                    self._restart(child)

    def _restart(self, child: Child) -> None:
        if child.obstacle is None:
            log.warning("The %s process ended (%d).", child.name, child.process.returncode)
        # On a full disk a store would load, look well, and stop at its first write.
        obstacle = disk.full(self._data_dir) if child in self._stores else None
        if obstacle is None:
            try:
                child.start()
                log.warning("Restarted the %s process.", child.name)
            except (OSError, StartupError, subprocess.SubprocessError) as error:
                obstacle = disk.full(self._data_dir) or str(error)
        if obstacle not in (None, child.obstacle):
            log.error("Cannot restart the %s process yet: %s", child.name, obstacle)
        child.obstacle = obstacle

    def _pause(self) -> None:
        time.sleep(_POLL_SECONDS)
        if self._stopping:
            raise Interrupted

    def _stop(self, *_: object) -> None:
        self._stopping = True


def on_stop_signals(handler: Callable[..., object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Under nohup.
            signal.signal(number, handler)


def _take_over(pid_file: Path) -> IO[str]:
    """Lock and empty a pid file, first killing the process group that still holds it."""
    lock, deadline = pid_file.open("a+"), time.monotonic() + _STOP_SECONDS
    while not _try_lock(lock):
        if time.monotonic() > deadline:
            raise StartupError(f"A process still holds {pid_file}. Stop it, and start again.")
        with suppress(ProcessLookupError, PermissionError, ValueError):
            os.killpg(int(pid_file.read_text()), signal.SIGKILL)
        time.sleep(_POLL_SECONDS)
    lock.truncate(0)
    return lock


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
