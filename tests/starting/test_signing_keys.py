"""Every host of a store signs with the same key."""

import json
import shutil

import pytest

from service import create_app
from service.application.operations.signing import open_own_keyring, require_own_keys
from service.audit.keyring import KeyFileError, Keyring, rotate
from service.store import Store
from tests.processes import Rami, run_rami


def test_a_second_host_needs_the_first_ones_key_file(redis, tmp_path):
    store, first, second = Store(redis), tmp_path / "first.json", tmp_path / "second.json"
    keyring = open_own_keyring(first, store)

    with pytest.raises(KeyFileError, match=r"no key file at .* `rami keys rotate --lost`"):
        open_own_keyring(second, store)
    assert not second.exists()

    Keyring.open(second)
    with pytest.raises(KeyFileError, match="lacks the newest signing key"):
        open_own_keyring(second, store)

    shutil.copy(first, second)
    assert open_own_keyring(second, store).key_id == keyring.key_id


def test_a_copy_from_before_a_rotation_is_refused(redis, tmp_path):
    store, first, second = Store(redis), tmp_path / "first.json", tmp_path / "second.json"
    open_own_keyring(first, store)
    shutil.copy(first, second)
    rotate(first)
    open_own_keyring(first, store)

    for start_or_back_up in (open_own_keyring, require_own_keys):
        with pytest.raises(KeyFileError, match="lacks the newest signing key"):
            start_or_back_up(second, store)


def test_a_leaked_key_can_be_disowned(redis, tmp_path):
    store, path = Store(redis), tmp_path / "keys.json"
    open_own_keyring(path, store)
    current = rotate(path)
    open_own_keyring(path, store)
    path.write_text(json.dumps({"keys": json.loads(path.read_text())["keys"][:1]}))

    assert open_own_keyring(path, store).key_ids == (current.key_id,)
    assert store.signing_keys.key_ids() == [current.key_id]


def test_a_mounted_application_needs_the_key_file_too(redis, servers, tmp_path):
    open_own_keyring(tmp_path / "first.json", Store(redis))
    settings = {"RAMI_REDIS_URL": servers("redis").url, "RAMI_DATA_DIR": str(tmp_path)}

    with pytest.raises(KeyFileError, match="no key file"):
        create_app(settings | {"RAMI_TEMPORARY": "on"})


def test_a_key_file_that_goes_while_serving_is_not_made_again(rami):
    assert rami.client.get("/v1/signing-keys").status == 200
    rami.settings.signing_keys_file.unlink()

    assert rami.client.get("/v1/signing-keys").error == (503, "unavailable")


def test_after_a_lost_key_is_replaced_its_public_half_stays_published(real_redis, tmp_path):
    with Rami(tmp_path) as rami:
        assert rami.rami("keys", "rotate").returncode == 0
        before = rami.client.get("/v1/signing-keys").ok["keys"]
    (rami.data_dir / "signing-keys.json").unlink()

    refused = run_rami("serve", "--port", 0, "--data-dir", rami.data_dir)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "`rami keys rotate --lost`" in refused.stderr
    assert rami.rami("keys", "rotate", "--lost").returncode == 0

    with rami:
        assert rami.client.get("/v1/signing-keys").ok["keys"][1:] == before
