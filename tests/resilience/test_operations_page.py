"""The operations page is true: its commands are run, and its names are the real ones."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from service.application.readiness import CAUSES
from tests.clients import play_to_the_end
from tests.processes import BIN, Rami, environment

PAGE = Path(__file__).parents[2] / "docs" / "operations.md"


@pytest.fixture
def folder():
    """With a short path, since it holds a Unix socket."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def blocks_under(heading):
    section = PAGE.read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```sh\n(.*?)```", section, re.S)


def run(block, folder):
    env = environment(PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}")
    done = subprocess.run(
        ["sh", "-ec", block], cwd=folder, env=env, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def serve(folder):
    rami = Rami(folder)
    rami.settings["RAMI_DATA_DIR"] = folder / "rami-data"
    return rami


def test_a_backup_brings_back_games_players_portals_and_the_signing_key(folder):
    (back_up,), (restore, check) = blocks_under("Backup"), blocks_under("Restore")
    with serve(folder) as rami:
        portal = rami.portal()
        lea = portal.player("Léa", external_id="lea")
        setup = {"player_ids": [lea.id], "bots": ["normal"]}
        options = {"turn_seconds": 0, "bot_delay_ms": 0}
        ended = play_to_the_end(portal.create(**setup, options=options), lea)
        export = portal.get(f"/v1/games/{ended['id']}/export").ok
        live = lea.game(portal.create(**setup, options=options))

        run(back_up, folder)
        assert lea.move(live, "resign").ok["status"] == "ended"
    shutil.rmtree(folder / "rami-data")

    run(restore, folder)
    with serve(folder) as rami:
        assert "Games rebuilt: 2. Logs that do not verify: 0." in run(check, folder)
        portal, lea = portal.via(rami.client), lea.via(rami.client)
        assert portal.get(f"/v1/games/{ended['id']}/export").ok == export
        assert lea.game(live) == live
        play_to_the_end(live, lea)

    with serve(folder) as rami:
        results = portal.via(rami.client).get("/v1/results").ok["items"]
        assert [result["game_id"] for result in results] == [ended["id"], live["id"]]


def test_the_page_names_every_metric_and_no_other(rami):
    scraper = rami.another(RAMI_METRICS_TOKEN="secret").client.with_token("secret")
    served = re.findall(r"^# TYPE (\w+)", scraper.get("/metrics").text, re.M)
    assert set(re.findall(r"`(rami_\w+)`", PAGE.read_text())) == set(served)


def test_the_page_explains_every_cause_of_trouble_and_no_other():
    table = PAGE.read_text().split("| Cause | Meaning |")[1].split("\n\n")[0]
    first_column = " ".join(re.findall(r"^\| (`.*?) \|", table, re.M))
    assert set(re.findall(r"`(\w+)`", first_column)) == set(CAUSES)


def test_the_page_shows_the_fields_of_readiness(rami):
    shown = json.loads(re.search(r'^\{"status".*', PAGE.read_text(), re.M)[0])
    served = rami.client.get("/readyz").ok
    assert (shown.keys(), shown["store"].keys()) == (served.keys(), served["store"].keys())
