"""A backup that is large enough to be shared among processes."""

import pytest

from service.backup import restoring, resuming
from service.backup.errors import BackupError
from service.store import keys
from tests.audit.portal_games import ended_game
from tests.backup.world import Meanwhile, back_up, restore


@pytest.fixture
def url(servers, monkeypatch):
    monkeypatch.setattr(restoring, "_RECORDS_AT_ONCE", 3)
    monkeypatch.setattr(resuming, "BATCH", 1)
    monkeypatch.setattr(resuming, "CLOCK_SKEW", -(10**12))  # No game counts as recent.
    return f"{servers('redis').url}/1"


def test_every_log_is_verified_and_filed(rami, empty, url, tmp_path):
    portal = rami.portal()
    games = [ended_game(rami, portal) for _ in range(6)]
    for game_id in games:
        (*rows, (last, fields)), key = rami.redis.xrange(keys.log(game_id)), keys.log(game_id)
        rami.redis.delete(key)
        for entry_id, each in [*rows, (last, fields | {b"hash": bytes(32)})]:
            rami.redis.xadd(key, each, entry_id)
    faults = []
    restore(back_up(rami, tmp_path / "backup"), empty, tmp_path / "new", url=url, faults=faults)
    assert sorted(fault.split()[1] for fault in faults) == sorted(games)
    assert empty.zcard(keys.ended(portal.id)) == 6


def test_a_key_that_another_process_finds_changed_fails_the_restore(rami, empty, url, tmp_path):
    portal = rami.portal()
    for _ in range(6):
        ended_game(rami, portal)
    folder = back_up(rami, tmp_path / "backup")
    lose = Meanwhile("Verifying the store", lambda: empty.delete(keys.portal(portal.id)))
    with pytest.raises(BackupError, match="differs from the backup"):
        restore(folder, empty, tmp_path / "new", url=url, show=lose)
    assert empty.keys("rami:*:log:*") == []
