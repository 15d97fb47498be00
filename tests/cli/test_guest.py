from contextlib import nullcontext

import pytest
from click.testing import CliRunner

from service.cli.main import main
from service.store import Store

SECRET = {"recovery_secret": "s" * 32}


@pytest.fixture
def command(rami, monkeypatch):
    """Runs `rami guest ...` on the Redis and clock of `rami`."""
    monkeypatch.setenv("RAMI_DATA_DIR", str(rami.folder))
    monkeypatch.setattr("service.cache.FRESH_SECONDS", 0)
    store = Store(rami.redis, rami.clock)
    monkeypatch.setattr("service.cli.guest.opened_store", lambda: nullcontext(store))
    return lambda *args: CliRunner().invoke(main, ["guest", *args], catch_exceptions=False)


def test_a_ban_forfeits_live_games_and_holds_until_it_is_lifted(rami, command):
    guest, other = rami.guest(**SECRET), rami.guest()
    game = other.accept(guest.create())

    assert [command("ban", f" {guest.id.upper()}\n").exit_code for _ in range(2)] == [0, 0]

    assert other.game(game)["result"] == {"winner": 1, "reason": "forfeit"}
    assert guest.get("/v1/players/me").error == (403, "forbidden")
    assert rami.client.post("/v1/tokens", SECRET).error == (403, "forbidden")
    assert command("unban", guest.id).exit_code == 0
    assert guest.get("/v1/players/me").ok["banned"] is False


def test_even_a_banned_guest_is_erased_with_no_name_left_or_printed(rami, command):
    guest, other = rami.guest("Quillon", **SECRET), rami.guest()
    game = other.accept(guest.create())

    done = [command(action, guest.id) for action in ("ban", "erase")]

    assert [each.exit_code for each in done] == [0, 0]
    assert "Quillon" not in repr([rami.snapshot(), *(each.output for each in done)])
    assert other.game(game)["seats"][0]["name"] is None
    assert rami.client.post("/v1/tokens", SECRET).error == (404, "not_found")


@pytest.mark.parametrize("action", ["ban", "unban", "erase"])
def test_whoever_is_no_guest_is_refused_with_the_cause(rami, command, action):
    pupil = rami.portal().player()
    before = rami.snapshot()

    for id, cause in [(pupil.id, "Their portal"), ("0" * 20, "no guest"), ("Léa", "hex digits")]:
        done = command(action, id)
        assert (done.exit_code > 0, cause in done.output) == (True, True), done.output

    assert rami.snapshot() == before
