"""The commands of `docs/backup.md`, run as they stand there, on real processes."""

import os
import re
import subprocess
from pathlib import Path

from service.store import connect, keys
from tests.backup.world import PATIENT
from tests.clients import play_to_the_end
from tests.processes import BIN, Rami, RedisServer, environment, run_rami, wait_for

PAGE = Path(__file__).parents[2] / "docs" / "backup.md"


def blocks_under(heading):
    section = PAGE.read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```sh\n(.*?)```", section, re.S)


def run(block, folder, **settings):
    env = environment(PATH=os.pathsep.join([str(folder), str(BIN), os.environ["PATH"]]), **settings)
    done = subprocess.run(
        ["sh", "-ec", block], cwd=folder, env=env, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def serve(folder, data_dir, *args, **settings):
    rami = Rami(folder, *args, **settings)
    rami.settings["RAMI_DATA_DIR"] = folder / data_dir
    return rami


def test_somebody_with_only_rami_serve_backs_up_and_restores(tmp_path):
    back_up, restore = blocks_under("With `rami serve`")
    with serve(tmp_path, "rami-data", "--archive", RAMI_ARCHIVE_AFTER_SECONDS=0) as rami:
        portal = rami.portal()
        lea = portal.player("Léa", external_id="lea")
        tom = portal.player("Tom", external_id="tom")
        setup = {"player_ids": [lea.id, tom.id]}
        ended = lea.move(portal.create(**setup, options=PATIENT), "resign").ok
        export = portal.get(f"/v1/games/{ended['id']}/export").ok
        live = lea.game(portal.create(**setup, options=PATIENT))
        with connect((tmp_path / "rami-data/store.url").read_text()) as redis:
            wait_for(lambda: not redis.exists(keys.log(ended["id"])))

        assert "Games backed up: 2." in run(back_up, tmp_path)
        assert lea.move(live, "resign").ok["status"] == "ended"
        refused = rami.rami("restore", tmp_path / "backups/monday")
        assert (refused.returncode, "Another `rami serve`" in refused.stderr) == (1, True)

    said = run(restore.replace("rami restore", "rami restore --keep-live"), tmp_path)
    assert "Games restored: 2. Logs that do not verify: 0." in said
    assert "Games live again: 1." in said
    again = run_rami("restore", tmp_path / "backups/monday", "--data-dir", tmp_path / "restored")
    assert (again.returncode, again.stderr.startswith("Error: The store is not empty")) == (1, True)
    assert "Games backed up: 2." in run("rami backup stopped --data-dir restored", tmp_path)
    assert not list(tmp_path.glob("restored/run/*.pid"))

    with serve(tmp_path, "restored") as rami:
        portal, lea = portal.via(rami.client), lea.via(rami.client)
        assert portal.get(f"/v1/games/{ended['id']}/export").ok == export
        assert lea.game(live) == live
        play_to_the_end(live, lea, tom.via(rami.client))


def test_the_compose_lines_carry_a_backup_through_standard_streams(rami, world, servers, tmp_path):
    """A script stands in for Docker: it runs the container's command here."""
    back_up, restore = blocks_under("Under Compose")
    (docker := tmp_path / "docker").write_text('#!/bin/sh\nshift 5\nexec "$@"\n')
    docker.chmod(0o700)
    old = {"RAMI_REDIS_URL": servers("redis").url, "RAMI_DATA_DIR": rami.settings.data_dir}
    run(back_up, tmp_path, TMPDIR=tmp_path, **old)

    with RedisServer(tmp_path / "redis") as store:
        new = {"RAMI_REDIS_URL": store.url, "RAMI_DATA_DIR": tmp_path / "volume"}
        said = run(restore, tmp_path, TMPDIR=tmp_path, **new)

    assert "Games cancelled: 3. Tournaments cancelled: 1." in said
    assert (tmp_path / "backup.tar").stat().st_mode & 0o777 == 0o600
