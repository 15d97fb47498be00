import json

import pytest
from click.testing import CliRunner

from service.audit.keyring import Keyring
from service.cli.audit import audit
from service.cli.signing_keys import keys
from tests.audit.exports import export_of
from tests.game.chance import chance_game


def rami_keys(command, **settings):
    settings = {"RAMI_SIGNING_KEYS_FILE": None, **{k: str(v) for k, v in settings.items()}}
    return CliRunner().invoke(keys, [command], env=settings, catch_exceptions=False)


def test_exports_from_before_and_after_a_rotation_verify_with_the_keys_shown(tmp_path):
    path, table = tmp_path / "signing-keys.json", chance_game(0)
    before = export_of(table, Keyring.open(path))
    rotated = rami_keys("rotate", RAMI_DATA_DIR=tmp_path)
    after = export_of(table, Keyring.open(path))
    assert rotated.stdout == f"Now signing with {after['key_id']}\nRetired {before['key_id']}\n"

    (public := tmp_path / "public.json").write_text(
        rami_keys("show", RAMI_DATA_DIR=tmp_path).stdout
    )
    for export in (before, after):
        result = CliRunner().invoke(
            audit, ["--no-bots", "-", "--keys", str(public)], input=json.dumps(export)
        )
        assert "sound, origin verified" in result.stdout


def test_show_prints_only_public_keys_from_the_file_that_the_setting_names(tmp_path):
    keyring = Keyring.open(path := tmp_path / "shared.json")
    shown = json.loads(rami_keys("show", RAMI_SIGNING_KEYS_FILE=path).stdout)
    assert shown == keyring.public_jwks()
    assert "d" not in shown["keys"][0]


@pytest.mark.parametrize("command", ["show", "rotate"])
def test_in_the_wrong_folder_no_key_is_made(command, tmp_path):
    result = rami_keys(command, RAMI_DATA_DIR=tmp_path)
    assert result.exit_code == 1
    assert "There is no signing key file" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_file_gets_one_line(tmp_path):
    (tmp_path / "signing-keys.json").write_text("{")
    [line] = rami_keys("rotate", RAMI_DATA_DIR=tmp_path).stderr.splitlines()
    assert "is damaged" in line
