"""What release 1.0 stores, written by that release itself, taken from git's history."""

import subprocess
import sys

import pytest

from tests.clients import play_to_the_end
from tests.portals.games import read_feed, won_game
from tests.processes import Rami, environment, run_rami, wait_for
from tests.releases import RELEASE_1_0, unpack
from tests.test_stored_formats import still_holds


class Release:
    """It shares today's libraries, so that the test needs no network."""

    def __init__(self, folder):
        self.folder = folder

    def python(self, *args, **settings):
        env = environment(PYTHONPATH=self.folder, **settings)
        command = [sys.executable, *map(str, args)]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)

    def rami(self, *args, **settings):
        return self.python("-m", "service.cli.main", *args, **settings)

    def serve(self, folder):
        server = Rami(folder, PYTHONPATH=self.folder, PYTHONSAFEPATH=1)
        server.command[:1] = [sys.executable, "-m", "service.cli.main"]
        server.rami = lambda *args: self.rami(*args, RAMI_DATA_DIR=server.data_dir)
        return server


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    unpack(RELEASE_1_0, folder)
    release = Release(folder)
    assert release.python("-c", "import service.tables").returncode == 0
    return release


@pytest.mark.parametrize("flags", [[], ["--archive"]], ids=["as it was", "with an archive"])
def test_a_data_folder_that_the_release_filled_opens_whole_and_plays_on(release, tmp_path, flags):
    with release.serve(tmp_path) as old:
        portal, guest = old.portal(), old.client.player(recovery_secret="s" * 32)
        ended = won_game(portal, reference="cup")
        waiting = guest.post("/v1/games", {"level": 1}, key="k").ok
        live = guest.create(2, bots=["hard"], options={"turn_seconds": 0, "bot_delay_ms": 0})
        assert "start" not in live["options"]
        here = f"/v1/games/{ended['id']}"
        reads = [(portal, path) for path in ("/v1/games", "/v1/results", "/v1/signing-keys")]
        reads += [(portal, here + tail) for tail in ("?at=4&as_seat=0", "/events", "/export")]
        reads += [(guest, "/v1/games"), (guest, "/v1/players/me")]
        then = [client.get(path).ok for client, path in reads]
        _, cursor = read_feed(portal)
        store_url = (old.data_dir / "store.url").read_text()
        assert run_rami("portal", "list", RAMI_REDIS_URL=store_url).returncode == 0
        assert old.rami("portal", "list").returncode == 0, "A mere look has upgraded the store"

    with Rami(tmp_path, *flags) as new:
        portal, guest = portal.via(new.client), guest.via(new.client)
        wait_for(lambda: portal.get("/v1/players").status == 200, 60)
        for (client, path), answer in zip(reads, then, strict=True):
            assert still_holds(client.via(new.client).get(path).ok, answer), path
        assert guest.post("/v1/games", {"level": 1}, key="k").ok["id"] == waiting["id"]
        assert new.client.player(recovery_secret="s" * 32).id == guest.id
        assert new.client.player().accept(waiting)["status"] == "playing"
        assert play_to_the_end(live, guest)["result"]
        later = won_game(portal)
        assert [result["game_id"] for result in read_feed(portal, cursor)[0]] == [later["id"]]

        assert len(portal.get("/v1/players").ok["items"]) == 2
        assert portal.get("/v1/games?reference=cup").ok["items"][0]["id"] == ended["id"]
        assert new.rami("rebuild").returncode == 0
        refused = release.rami("rebuild", RAMI_DATA_DIR=new.data_dir)
        assert "from a newer Rami" in refused.stderr
