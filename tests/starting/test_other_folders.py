"""Commands on a copy of a data folder, and on a folder that belongs to somebody else."""

import os
import subprocess

import pytest

from service.cli.ownership import given_back
from service.runtime.settings import Settings
from tests.processes import run_rami

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")


def owners(folder):
    return {(path.lstat().st_uid, path.lstat().st_gid) for path in (folder, *folder.rglob("*"))}


def test_a_command_on_a_copy_of_a_running_servers_folder_leaves_that_server_alone(live, tmp_path):
    portal = live.portal("Rehearsal")
    subprocess.run(["cp", "-a", live.data_dir, tmp_path / "copy"])

    done = run_rami("portal", "revoke", "Rehearsal", "--data-dir", tmp_path / "copy")

    assert done.returncode == 1
    assert f"start `rami serve` on the data folder {tmp_path / 'copy'}" in done.stderr
    assert portal.get("/v1/portal").status == 200


@as_root
def test_root_restores_and_backs_up_another_users_folder_and_leaves_it_theirs(
    real_redis, live, tmp_path
):
    assert live.rami("backup", tmp_path / "first").returncode == 0
    (home := tmp_path / "home").mkdir()
    os.chown(home, 1234, 5678)

    for command in (("restore", tmp_path / "first"), ("backup", tmp_path / "second")):
        done = run_rami(*command, "--data-dir", home / "rami/data")
        assert done.returncode == 0, done.stderr
        assert owners(home) == {(1234, 5678)}
    assert owners(tmp_path / "second") == {(0, 0)}


@as_root
def test_root_gives_away_nothing_that_is_not_ramis(tmp_path):
    (data := tmp_path / "data").mkdir()
    os.chown(data, 1234, 5678)
    (system := tmp_path / "system").mkdir()
    for file in (system / "linked", system / "other", data / "notes.txt"):
        file.touch()
    (data / "run").symlink_to(system)
    (data / "store.url").hardlink_to(system / "linked")

    with given_back(Settings.from_env({"RAMI_DATA_DIR": str(data)})):
        pass

    assert owners(system) == owners(data / "notes.txt") == {(0, 0)}
