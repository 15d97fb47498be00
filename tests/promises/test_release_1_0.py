"""Both promises, held against the released code itself, taken from git's history."""

import json
import subprocess
import sys

import jsonschema_rs
import pytest
import yaml

import service.game
from service.runtime.settings import Settings
from tests.clients import play_to_the_end
from tests.portals.games import QUICK_WIN, read_feed, won_game
from tests.processes import Rami, environment, run_rami, wait_for
from tests.releases import RELEASE_1_0, unpack
from tests.spec.document import SPEC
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
        assert run_rami("portal", "list", RAMI_DATA_DIR=old.data_dir).returncode == 0
        assert old.rami("portal", "list").returncode == 0, "A mere look has upgraded the store"

    with Rami(tmp_path, *flags) as new:
        portal, guest = portal.via(new.client), guest.via(new.client)
        for (client, path), answer in zip(reads, then, strict=True):
            assert still_holds(client.via(new.client).get(path).ok, answer), path
        assert guest.post("/v1/games", {"level": 1}, key="k").ok["id"] == waiting["id"]
        assert new.client.player(recovery_secret="s" * 32).id == guest.id
        assert new.client.player().accept(waiting)["status"] == "playing"
        assert play_to_the_end(live, guest)["result"]
        later = won_game(portal)
        assert [result["game_id"] for result in read_feed(portal, cursor)[0]] == [later["id"]]

        wait_for(lambda: portal.get("/v1/players").status == 200, 60)
        assert len(portal.get("/v1/players").ok["items"]) == 2
        assert portal.get("/v1/games?reference=cup").ok["items"][0]["id"] == ended["id"]
        assert new.rami("rebuild").returncode == 0
        refused = release.rami("rebuild", RAMI_DATA_DIR=new.data_dir)
        assert "from a newer Rami" in refused.stderr


def test_the_releases_audit_passes_todays_exports_of_rules_1(release, rami, tmp_path):
    portal = rami.portal()
    lea, tom = (portal.player(group="CP") for _ in range(2))
    left = tom.accept(lea.create(players=3))
    assert lea.move(left, "leave").ok
    games = [left, won_game(portal), lea.post("/v1/quick-play", {"level": 2}).ok]
    games += [lea.create(bots=["easy"], deals=[QUICK_WIN], options={"ready_seconds": 5})]
    games += [portal.create(3, bots=["normal"] * 3, options={"turn_over": "shuffle"})]
    newer = lea.create(options={"start": "when_ready"})
    while rami.store.due.count():
        rami.work(after=86_400)
    for game in (*games, newer):
        (tmp_path / game["id"]).write_text(portal.get(f"/v1/games/{game['id']}/export").text)
    (tmp_path / "keys").write_text(portal.get("/v1/signing-keys").text)

    done = release.rami("audit", "--keys", tmp_path / "keys", *(tmp_path / g["id"] for g in games))
    assert done.returncode == 0, done.stdout + done.stderr

    done = release.rami("audit", tmp_path / newer["id"])
    assert done.returncode == 2
    assert "Upgrade Rami" in done.stdout + done.stderr


def test_every_public_name_setting_and_job_is_still_there(release):
    listing = (
        "import dataclasses, json, service.game as g; from service.settings import Settings;"
        "print(json.dumps([g.__all__, [field.name for field in dataclasses.fields(Settings)]]))"
    )
    names, settings = json.loads(release.python("-c", listing).stdout)

    assert set(names) <= set(service.game.__all__) <= set(vars(service.game))
    assert set(settings) <= set(vars(Settings()))
    jobs = __import__("workers.jobs").jobs
    assert all(map(callable, [jobs.take_turn, jobs.keep_up, jobs.deliver_webhooks]))


@pytest.mark.parametrize("command", ["serve", "api", "rebuild", "audit", "replay", "portal create"])
def test_every_flag_is_still_there(release, command):
    def flags(done):
        return {line.split()[0] for line in done.stdout.splitlines() if line.startswith("  --")}

    then = flags(release.rami(*command.split(), "--help"))

    assert {"--help"} <= then <= flags(run_rami(*command.split(), "--help"))


def _names(operation):
    return [each.get("name") or each["$ref"] for each in operation.get("parameters", ())]


def test_every_route_and_field_is_still_there_and_no_request_needs_more(release):
    then = yaml.safe_load((release.folder / "openapi.yaml").read_text())

    for path, methods in then["paths"].items():
        for method, operation in methods.items():
            now = SPEC["paths"][path][method]
            assert now["operationId"] == operation["operationId"]
            # Generated clients take them by position.
            before, after = (_names(each) for each in (operation, now))
            assert after[: len(before)] == before
            assert operation["responses"].keys() <= now["responses"].keys()
    for name, schema in then["components"]["schemas"].items():
        now = SPEC["components"]["schemas"][name]
        assert set(now.get("required", ())) == set(schema.get("required", ())), name
        for field, was in schema["properties"].items():
            has = now["properties"][field]
            if "enum" in was:
                assert all(jsonschema_rs.is_valid(has, value) for value in was["enum"])
            else:
                assert has.get("type") == was.get("type"), (name, field)
            assert set(was.get("x-extensible-enum", ())) <= set(has.get("x-extensible-enum", ()))
