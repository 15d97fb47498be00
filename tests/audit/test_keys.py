import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.audit.keyring import KeyFileError, Keyring, rotate


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "signing-keys.json"


def test_a_missing_key_file_is_made_for_its_owner_alone_and_then_kept(path):
    first = Keyring.open(path)
    assert path.stat().st_mode & 0o777 == 0o600
    assert Keyring.open(path).key_id == first.key_id
    assert list(path.parent.iterdir()) == [path]


def test_servers_that_all_find_the_file_missing_end_up_with_one_key(path, monkeypatch):
    all_found_it_missing, generate = threading.Barrier(8), Keyring.generate

    def generate_together(retired):
        all_found_it_missing.wait(timeout=30)
        return generate()

    monkeypatch.setattr(Keyring, "generate", generate_together)
    with ThreadPoolExecutor(8) as pool:
        key_ids = {keyring.key_id for keyring in pool.map(Keyring.open, [path] * 8)}
    assert key_ids == {Keyring.read(path).key_id}


def test_nothing_private_is_published_or_printed(path):
    keyring = Keyring.open(path)
    private = json.loads(path.read_text())["keys"][0]["d"]
    assert private not in f"{keyring.public_jwks()} {keyring!r}"


def test_rotation_keeps_every_public_key_and_only_the_newest_private_one(path):
    key_ids = [Keyring.open(path).key_id, rotate(path).key_id, rotate(path).key_id]
    assert len(set(key_ids)) == 3
    assert [key["kid"] for key in Keyring.open(path).public_jwks()["keys"]] == key_ids[::-1]
    assert ["d" in key for key in json.loads(path.read_text())["keys"]] == [True, False, False]
    assert list(path.parent.iterdir()) == [path]


def test_rotation_keeps_the_files_permissions_and_follows_a_link(path, tmp_path):
    Keyring.open(path)
    path.chmod(0o640)
    (link := tmp_path / "link.json").symlink_to(path)
    assert rotate(link).key_id == Keyring.open(path).key_id
    assert path.stat().st_mode & 0o777 == 0o640


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")
def test_rotation_by_root_leaves_the_file_to_the_servers_user(path):
    Keyring.open(path)
    os.chown(path, 1234, 5678)
    rotate(path)
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)


def test_two_rotations_cannot_run_at_once(path):
    key_id = Keyring.open(path).key_id
    (other := path.with_name("signing-keys.json.new")).touch()
    with pytest.raises(KeyFileError, match="Another rotation"):
        rotate(path)
    assert other.exists()
    assert Keyring.open(path).key_id == key_id


def mismatched(text):
    keys = json.loads(text)
    keys["keys"][0]["x"] = Keyring.generate().public_jwks()["keys"][0]["x"]
    return json.dumps(keys)


@pytest.mark.parametrize("use", [Keyring.open, rotate])
@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[:-20],
        lambda text: "[]",
        lambda text: '{"keys": []}',
        lambda text: '{"keys": [{"d": 7}]}',
        lambda text: text.replace('"d"', '"e"'),
        mismatched,
    ],
)
def test_a_damaged_key_file_is_reported_and_never_replaced(path, use, damage):
    Keyring.open(path)
    path.write_text(damaged := damage(path.read_text()))
    with pytest.raises(KeyFileError, match=r"signing-keys\.json is damaged"):
        use(path)
    assert path.read_text() == damaged
    assert list(path.parent.iterdir()) == [path]


def test_a_key_file_that_cannot_be_made_or_read_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(KeyFileError, match="Cannot make the signing key file"):
        Keyring.open(tmp_path / "file" / "keys.json")
    with pytest.raises(KeyFileError, match=r"Cannot read the signing key file .*: Is a directory"):
        Keyring.open(tmp_path)
