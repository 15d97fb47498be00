"""Real PostgreSQL and PgBouncer servers for tests, on loopback, in folders of their own."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg

from tests.processes import Process, free_port, program, wait_for


def postgresql_program(name):
    """Debian keeps them off the PATH."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return program(name, *map(str, reversed(installed)))


def private_folder():
    """A folder, and how to run a program as its owner: these servers refuse to run as root."""
    folder = Path(tempfile.mkdtemp())
    if os.geteuid() != 0:
        return folder, []
    shutil.chown(folder, "nobody")
    return folder, ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]


def answers(url):
    with suppress(psycopg.OperationalError), psycopg.connect(url):
        return True


class PostgreSQL(Process):
    """As in `with PostgreSQL() as server: url = server.new_database()`."""

    def __init__(self, standby_of=None):
        if standby_of:
            make = [postgresql_program("pg_basebackup"), "-d", standby_of.url("postgres")]
            make += ["--write-recovery-conf", "--checkpoint=fast"]
        else:
            make = [postgresql_program("initdb"), "--username=rami", "--auth=trust"]
            make += ["--no-locale", "-E", "UTF8"]
        (self.folder, as_user), self.port, self._numbers = private_folder(), free_port(), count()
        data, postgres = self.folder / "data", postgresql_program("postgres")
        make = [*as_user, *make, "--no-sync", "-D", data]
        subprocess.run(make, check=True, capture_output=True, cwd="/")
        command = [*as_user, postgres, "-D", data, "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__(command, self.folder / "postgresql.log")

    def ask(self, statement):
        """The first value of the answer, if it has one."""
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            answer = connection.execute(statement)
            return answer.fetchone()[0] if answer.rowcount > 0 else None

    def set(self, setting, value):
        self.ask(f"ALTER SYSTEM SET {setting} = '{value}'")
        self.ask("SELECT pg_reload_conf()")
        wait_for(lambda: self.ask(f"SELECT current_setting('{setting}')") == value)

    def url(self, name):
        return f"postgresql://rami@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"archive_{next(self._numbers)}"
        self.ask(f"CREATE DATABASE {name}")
        return self.url(name)

    def is_ready(self):
        return answers(self.url("postgres"))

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


class PgBouncer(Process):
    """In transaction mode. It resets a session after each transaction, so nothing in one lasts."""

    def __init__(self, server):
        pgbouncer = program("pgbouncer")
        (self.folder, as_user), self.port, self._server = private_folder(), free_port(), server
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={server.port} user=rami\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\n"
            "server_reset_query_always = 1\n"
        )
        command = [*as_user, pgbouncer, self.folder / "pgbouncer.ini"]
        super().__init__(command, self.folder / "pgbouncer.log")

    def before(self, url):
        return url.replace(f":{self._server.port}/", f":{self.port}/")

    def is_ready(self):
        return answers(self.before(self._server.url("postgres")))

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)
