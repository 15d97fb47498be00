"""The Makefile on a machine whose Python, package manager and sudo are mocks."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.processes import program
from tests.starting.machine import write_program

ROOT = Path(__file__).parents[2]

#: Stands for python3, and for every program of the virtual environment that it makes.
PYTHON = """
case "$*" in
    *'version_info < '*) exit 0 ;;
    *ensurepip*) [ ! -e "$HOME/no-venv-module" ] ;;
    *-venv*) echo python3.11-venv ;;
    '-m venv'*)
        echo "ran: venv"
        mkdir -p .venv/bin
        for name in python pip rami pytest; do cp "$0" .venv/bin/$name; done ;;
    *) echo "ran: ${0##*/} $*"; [ ! -e "$HOME/offline" ] ;;
esac
"""
MANAGER = """
echo "ran: ${0##*/} $*" >&2
case "$*" in
    *-venv) rm "$HOME/no-venv-module" ;;
    *redis* | *valkey*) cp "$HOME/redis-server" "$HOME/programs" ;;
esac
"""


class Machine:
    def __init__(self, home, programs):
        self.home, self.programs, self.checkout = home, programs, home / "my rami"
        shutil.copytree(ROOT / "scripts", self.checkout / "scripts")
        for name in ("Makefile", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, self.checkout)
        for name in ("sh", "cat", "cksum", "cp", "grep", "ln", "mkdir", "rm", "tee"):
            (programs / name).symlink_to(shutil.which(name))
        write_program(home / "redis-server", "echo 'Redis server v=7.0.15'")
        self.add("python3", PYTHON)
        self.add("id", "echo 0")

    def add(self, name, script):
        write_program(self.programs / name, script)

    def make(self, *args, status=0, **env):
        done = subprocess.run(
            [program("make"), *args],
            cwd=self.checkout,
            env={"PATH": str(self.programs), "HOME": str(self.home), **env},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, done.stdout
        return done.stdout


@pytest.fixture
def machine(tmp_path, programs):
    return Machine(tmp_path, programs)


def test_make_run_installs_once_and_serves(machine):
    first, second = machine.make("run"), machine.make("run", "PORT=9000", "ARGS=--workers 2")

    assert "--constraint constraints.txt --editable .\n" in first
    assert first.endswith("ran: rami serve --port 8000\n")
    assert "pip install" not in second
    assert second.endswith("ran: rami serve --port 9000 --workers 2\n")


def test_make_test_adds_the_tools(machine):
    machine.make("run")

    output = machine.make("test")

    assert "--editable .[dev]" in output
    assert "ran: pytest -n 4" in output
    assert "ran: venv" not in output


def test_new_pins_are_installed(machine):
    machine.make("run")
    (machine.checkout / "constraints.txt").write_text("flask==9.0\n")

    assert "pip install" in machine.make("run")


def test_an_install_that_failed_is_tried_again(machine):
    (machine.home / "offline").touch()
    assert "rami serve" not in machine.make("run", status=2)
    (machine.home / "offline").unlink()

    assert "pip install" in machine.make("run")


def test_a_checkout_that_has_moved_gets_a_new_environment(machine):
    machine.make("run")
    machine.checkout = machine.checkout.rename(machine.home / "elsewhere")

    assert "ran: venv" in machine.make("run")


def test_an_old_python_is_passed_over_for_a_recent_one(machine):
    machine.add("python3", "exit 1")
    assert "Rami needs Python 3.11 or later" in machine.make("run", status=2)

    machine.add("python3.12", PYTHON)
    assert "PYTHON=python3 is not Python 3.11" in machine.make("run", "PYTHON=python3", status=2)
    assert "ran: rami serve" in machine.make("run")


def test_debians_venv_package_is_installed_or_named(machine):
    (machine.home / "no-venv-module").touch()
    assert "sudo apt-get install python3.11-venv" in machine.make("run", status=2)

    machine.add("apt-get", MANAGER)
    assert "ran: apt-get install -y python3.11-venv" in machine.make("run")


@pytest.mark.parametrize("target", ["run", "test"])
@pytest.mark.parametrize(
    "command",
    [
        "apt-get install -y redis-server",
        "dnf install -y valkey",
        "pacman -S --noconfirm valkey",
        "zypper install -y valkey",
        "apk add redis",
        "brew install redis",
    ],
)
def test_redis_comes_from_the_package_manager_after_saying_so(machine, command, target):
    machine.add(command.split()[0], MANAGER)

    output = machine.make(target)

    assert output.index(f"Installing it with: {command}") < output.index(f"ran: {command}")
    assert "is not installed" not in output
    assert "Installing" not in machine.make(target)


def test_a_user_installs_through_sudo_but_never_with_brew(machine):
    machine.add("id", "echo 1000")
    machine.add("sudo", 'echo "ran: sudo $*"; exit 1')
    machine.add("apt-get", MANAGER)
    machine.add("brew", MANAGER)

    output = machine.make("run")

    assert "ran: sudo -n apt-get install -y redis-server" in output
    assert "ran: brew install redis" in output


@pytest.mark.parametrize("obstacle", ["no manager", "no sudo", "no package", "too old", "told not"])
def test_where_redis_cannot_be_had_it_says_how_and_leaves_the_choice_to_the_user(machine, obstacle):
    if obstacle != "no manager":
        machine.add("apt-get", "exit 100" if obstacle == "no package" else MANAGER)
    if obstacle == "no sudo":
        machine.add("id", "echo 1000")
    if obstacle == "too old":
        write_program(machine.home / "redis-server", "echo 'Redis server v=6.0.16'")

    output = machine.make("run", *(["SYSTEM_PACKAGES=off"] if obstacle == "told not" else []))

    assert "sudo apt-get install redis-server" in output
    assert "make run ARGS=--temporary" in output
    assert output.endswith("ran: rami serve --port 8000\n")


def test_without_root_valkey_comes_from_conda_forge_into_the_checkout(machine):
    script = 'mkdir -p "$5/bin"; cp "$HOME/redis-server" "$5/bin/valkey-server"'
    machine.add("micromamba", script)

    assert "Getting Valkey" in machine.make("run")
    again = machine.make("run")
    assert "Getting Valkey" not in again
    assert "is not installed" not in again


def test_with_a_redis_url_no_redis_is_installed(machine):
    machine.add("apt-get", MANAGER)

    assert "apt-get" not in machine.make("run", RAMI_REDIS_URL="redis://:pa$(word@127.0.0.1")
