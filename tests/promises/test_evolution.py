"""The edits that a later release will make, tried on a copy of the source."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from service import game as g
from service.eventsourcing.chain import Entry
from service.game.events import _Record
from tests.processes import environment

ROOT = Path(__file__).parents[2]

EDITS = [
    ("versions.py", "2: _RULES_2}", '2: _RULES_2, 3: Rules((*_RULES_2.options, "jokers"))}'),
    (
        "setup.py",
        "    ready_seconds: int = 60\n",
        "    ready_seconds: int = 60\n    jokers: int = 0\n",
    ),
    ("events.py", "    card: Card\n\n\n", "    card: Card\n    thought_ms: int = 0\n\n\n"),
    (
        "events.py",
        "    bots_version: int = 1\n",
        '    theme: str = ""\n    bots_version: int = 1\n',
    ),
    (
        "events.py",
        "Event = (\n",
        'class Waved(_Record, frozen=True):\n    type: ClassVar[str] = "waved"\n    seat: int\n'
        "Event = (\n    Waved |\n",
    ),
]


def test_a_new_version_option_field_and_event_leave_old_exports_and_stores_whole(tmp_path):
    for part in ("service", "workers", "tests"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("web"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, old, new in EDITS:
        file = tmp_path / "service/game" / name
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new, 1))
    exports = sorted(ROOT.glob("tests/fixtures/format-*/exports/*.json"))

    def run(*command):
        env = environment(PYTHONPATH=tmp_path)
        done = subprocess.run(
            [sys.executable, *command], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    run("-c", "from service.game import Options; Options(jokers=1)")
    run("-m", "service.cli.main", "audit", *exports)
    run("-m", "pytest", "-q", "tests/test_stored_formats.py")


class Peeked(_Record, frozen=True):
    type = "peeked"
    seat: int
    card: str


@pytest.mark.parametrize("seat", [0, None])
def test_an_event_that_declares_nothing_public_shows_nothing(seat):
    assert g.data_seen_by(Peeked(0, "7"), seat) == {"seat": None, "card": None}


def test_an_entry_shows_only_the_data_that_it_is_given():
    assert Entry(1, 0, g.Drew(0, "stock", "7"), "hash").document({})["data"] == {}
