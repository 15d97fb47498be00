"""Each way in which Redis can be unfit works all the same, or is named in `/readyz` and metrics."""

import json
import re
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from service.store import connect
from tests.in_process import Service
from tests.portals.games import seat_two
from tests.portals.receiver import Receiver
from tests.portals.scraping import TOKEN, metric, troubles
from tests.processes import (
    DURABLE,
    Api,
    RedisServer,
    Worker,
    free_port,
    program,
    run_rami,
    wait_for,
)
from tests.resilience.groups import Cluster
from tests.starting.machine import play_a_bot

PAGE = Path(__file__).parents[2] / "docs" / "operations.md"


@pytest.fixture
def store(tmp_path):
    with RedisServer(tmp_path / "store", *DURABLE) as server:
        yield server


@pytest.fixture
def run(tmp_path):
    """Starts an API and a worker, and gives the API once the worker has reported."""

    def run(url, **settings):
        stack.enter_context(Worker(tmp_path, url, **settings))
        api = stack.enter_context(Api(tmp_path, url, RAMI_METRICS_TOKEN=TOKEN, **settings))
        wait_for(lambda: api.client.get("/readyz").ok["workers"])
        return api

    with ExitStack() as stack:
        yield run


@pytest.fixture
def service(store, tmp_path):
    service = Service(connect(store.url), tmp_path, RAMI_METRICS_TOKEN=TOKEN)
    yield service
    service.close()


@pytest.fixture
def receiver():
    with Receiver() as endpoint:
        yield endpoint.start()


def documented_user():
    return re.search(r"^ACL SETUSER .*", PAGE.read_text(), re.M)[0].split()


def as_user(store, rules):
    store.client.execute_command("ACL", "SETUSER", "rami", "on", ">PASSWORD", *rules.split())
    return store.url.replace("//", "//rami:PASSWORD@")


def warnings(client):
    return " ".join(client.get("/readyz").ok["warnings"])


def a_bot_game(client):
    player = client.player()
    game = player.create(2, bots=["easy"], options={"bot_delay_ms": 0, "declare": "manual"})
    card = player.move(game, "draw", pile="stock").ok["you"]["drawn"]
    return player, player.move(game, "discard", card=card).ok


def use_everything(api):
    """A bot's turn, a move that reaches a stream, a ban, and a portal's new key."""
    player, game = a_bot_game(api.client)
    assert player.events(game, f"?after={game['version']}&wait=30")[0]["type"] == "drew"
    portal = api.portal()
    first, second, game = seat_two(portal, level=2, options={"turn_seconds": 0})
    with second.stream(game) as stream:
        assert stream.events_up_to(game["version"])
        drawn = first.move(game, "draw", pile="stock").ok
        assert stream.events_up_to(drawn["version"])[-1]["type"] == "drew"
    assert portal.request("PATCH", f"/v1/players/{second.id}", {"banned": True}).ok["banned"]
    rotated = api.rami("portal", "rotate", "Acme", "--overlap", 0, "--json")
    assert api.client.with_token(json.loads(rotated.stdout)["key"]).get("/v1/results").ok


@pytest.mark.parametrize("server", ["redis-server", "valkey-server"])
def test_the_documented_acl_is_enough_over_tls(tmp_path, receiver, run, server):
    certificate, key, port = tmp_path / "certificate.pem", tmp_path / "key.pem", free_port()
    options = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    openssl = [program("openssl"), *options.split(), "-out", certificate, "-keyout", key]
    subprocess.run(openssl, check=True, capture_output=True)
    tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key]
    tls += ["--tls-auth-clients", "no"]
    with RedisServer(tmp_path / "store", *DURABLE, *tls, server=program(server)) as store:
        store.client.execute_command(*documented_user())
        api = run(f"rediss://rami:PASSWORD@127.0.0.1:{port}?ssl_ca_certs={certificate}")

        use_everything(api)
        play_a_bot(api.portal("Told", receiver.url))
        wait_for(receiver.ended_games)

        assert api.rami("rebuild").returncode == 0
        assert (warnings(api.client), troubles(api.client)) == ("", set())
        assert {refusal["object"] for refusal in store.client.acl_log()} <= {"config|get"}


def test_the_documented_acl_is_enough_to_back_up_and_restore_a_cluster_with_a_replica(tmp_path):
    with Cluster() as cluster:
        cluster.add_replica(cluster.start(tmp_path).nodes[0])
        for node in cluster.nodes:
            node.client.execute_command(*documented_user())
        url = re.sub("//.*@", "//rami:PASSWORD@", cluster.url)
        with Api(tmp_path / "old", url) as api:
            seat_two(api.portal())
            backup = api.rami("backup", tmp_path / "backup")
        assert backup.returncode == 0, backup.stderr
        for node in cluster.nodes[:3]:
            node.client.flushall()

        settings = {"RAMI_REDIS_URL": url, "RAMI_DATA_DIR": tmp_path / "new"}
        restore = run_rami("restore", tmp_path / "backup", **settings)

        assert restore.returncode == 0, restore.stderr
        refused = {entry["object"] for node in cluster.nodes for entry in node.client.acl_log()}
        assert refused <= {"config|get"}


@pytest.mark.parametrize(
    ("rules", "cause", "words"),
    [
        ("~* +@all", "channels", "forbids Rami's channels"),
        ("~* &* +@all -@pubsub", "channels", "forbids Rami's channels"),
        ("~* &* +@all -time", "time", "forbids TIME"),
        ("~* &* +@all -info", "info", "forbids INFO"),
        ("~* &* +@all -client", None, ""),
    ],
)
def test_play_goes_on_under_a_stricter_acl_and_what_it_forbids_is_named(
    store, run, rules, cause, words
):
    api = run(as_user(store, rules))

    use_everything(api)

    assert words in warnings(api.client)
    assert troubles(api.client) == {cause} - {None}


@pytest.mark.parametrize(
    "rules", ["-xadd", "-@write", "-@scripting", "resetkeys ~rami:format ~rami:archive"]
)
def test_an_acl_under_which_moves_fail_is_not_ready(store, tmp_path, rules):
    service = Service(connect(as_user(store, f"~* &* +@all {rules}")), tmp_path)

    answer = service.client.get("/readyz")

    assert answer.error == (503, "unavailable")
    assert "ACL" in answer.json["detail"]
    service.close()


def test_a_redis_that_answers_but_refuses_writes_is_not_ready(store, service):
    store.client.config_set("min-replicas-to-write", 1)

    assert "too few replicas" in service.client.get("/readyz").json["detail"]
    assert metric(service.client, "rami_ready") == 0


def test_a_queue_that_refuses_writes_is_named_and_its_games_are_overdue(store, run, tmp_path):
    with RedisServer(tmp_path / "queue") as queue:
        api = run(store.url, RAMI_QUEUE_URL=queue.url)
        queue.client.config_set("maxmemory", 1)
        player, game = a_bot_game(api.client)

        wait_for(
            lambda: "the queue (RAMI_QUEUE_URL): Redis is out of memory" in warnings(api.client)
        )
        wait_for(lambda: metric(api.client, "rami_overdue_games") == 1)
        assert "queue" in troubles(api.client)

        queue.client.config_set("maxmemory", 0)
        assert player.events(game, f"?after={game['version']}&wait=30")
        wait_for(lambda: not troubles(api.client))


def test_a_queue_that_has_gone_is_not_taken_for_a_missing_worker(store, run, tmp_path):
    with RedisServer(tmp_path / "queue") as queue:
        api = run(store.url, RAMI_QUEUE_URL=queue.url)

    wait_for(lambda: troubles(api.client) == {"queue"})
    assert "Redis does not answer" in warnings(api.client)
    assert str(queue.port) not in warnings(api.client)


def test_a_cluster_mode_redis_behind_a_plain_url_is_named(tmp_path, run):
    options = ("--cluster-enabled", "yes", "--cluster-port", free_port())
    with RedisServer(tmp_path / "node", *DURABLE, *options) as node:
        node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        wait_for(lambda: node.client.execute_command("CLUSTER INFO")["cluster_state"] == "ok")
        api = run(node.url)

        assert "cluster mode, behind a plain URL" in warnings(api.client)
        assert troubles(api.client) == {"queue"}


def test_a_redis_that_is_filling_up_is_warned_of(store, service):
    store.client.setrange("ballast", 20 * 2**20, "!")
    store.client.config_set("maxmemory", int(store.client.info()["used_memory"] / 0.87))

    assert re.search(r"used 8\d% of its maxmemory", warnings(service.client))
    assert "memory" in troubles(service.client)
    assert 0.8 < metric(service.client, "rami_store_memory_ratio") < 0.9


def test_a_full_redis_still_bans_revokes_limits_and_counts(store, service):
    limited = service.another(RAMI_PLAYER_REQUESTS_PER_MINUTE="3")
    portal, guest = service.portal(), service.guest().via(limited.client)
    player = portal.player()
    store.client.config_set("maxmemory", 1)

    assert service.client.post("/v1/players", {"name": "Tom"}).error == (503, "unavailable")
    assert "out of memory" in service.client.get("/readyz").json["detail"]
    assert portal.request("PATCH", f"/v1/players/{player.id}", {"banned": True}).ok["banned"]
    assert player.get("/v1/players/me").status == 403
    service.store.portals.revoke(service.store.portals.get(portal.id))
    assert portal.get("/v1/results").status == 401
    assert [guest.get("/v1/players/me").status for _ in range(4)] == [200, 200, 200, 429]

    assert metric(service.client, "rami_requests_total", status="503") == 2
    assert metric(service.client, "rami_processes", role="api") == 2
    assert {"store", "memory"} <= troubles(service.client)
