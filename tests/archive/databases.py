"""A real PostgreSQL for tests, on loopback, in a folder of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg

from tests.processes import Process, free_port, program


def postgresql_program(name):
    """Debian keeps them off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return program(name, *map(str, reversed(installed)))


class PostgreSQL(Process):
    """As in `with PostgreSQL() as server: url = server.new_database()`."""

    def __init__(self):
        initdb, postgres = postgresql_program("initdb"), postgresql_program("postgres")
        self.folder, self.port, self._numbers = Path(tempfile.mkdtemp()), free_port(), count()
        as_user = []
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            as_user = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
        data = self.folder / "data"
        options = ["--username=rami", "--auth=trust", "--no-sync", "--no-locale", "-E", "UTF8"]
        subprocess.run([*as_user, initdb, *options, data], check=True, capture_output=True, cwd="/")
        command = [*as_user, postgres, "-D", data, "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__(command, self.folder / "postgresql.log")

    def url(self, name):
        return f"postgresql://rami@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"archive_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True

    @contextmanager
    def hanging(self):
        self.process.send_signal(signal.SIGSTOP)
        children = subprocess.check_output(["ps", "-o", "pid=", "--ppid", str(self.pid)])
        pids = [*map(int, children.split()), self.pid]
        try:
            for pid in pids:
                os.kill(pid, signal.SIGSTOP)
            yield
        finally:
            for pid in pids:
                os.kill(pid, signal.SIGCONT)

    def crash(self):
        """End every one of its processes at once, with no checkpoint. `start` then recovers."""
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()

    stop = crash

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)
