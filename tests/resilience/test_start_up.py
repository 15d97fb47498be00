import pytest

from service.runtime.settings import StartupError
from service.store import Store, keys
from service.store.operations.health import STORE_FORMAT
from tests.processes import RedisServer, free_port, wait_for
from tests.resilience.groups import Node


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:{port}",
        "redis://:secret@127.0.0.1:{port}?colour=red",
        "redis+ring://:secret@127.0.0.1:{port}",
        "redis+sentinel://:secret@127.0.0.1:{port}",
        "redis+sentinel://:secret@127.0.0.1/rami",
        "redis+sentinel://:secret@127.0.0.1:{port},/rami",
        "redis+sentinel://:secret@127.0.0.1:{port}/rami/first",
        "redis+sentinel://:secret@127.0.0.1:{port}/rami?sentinel_pasword=secret",
        "redis+cluster://",
        "redis+cluster://:secret@127.0.0.1:{port}/1",
        "redis+cluster://:secret@127.0.0.1:{port}?colour=red",
    ],
)
def test_a_malformed_url_is_told_the_forms_and_not_quoted(url):
    with pytest.raises(StartupError, match="RAMI_REDIS_URL must look like") as refusal:
        Store.open(url.format(port=free_port()))
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("form", ["redis://{}", "redis+sentinel://{}/rami", "redis+cluster://{}"])
def test_a_server_that_is_not_there_is_named_without_the_password(form):
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(StartupError, match=f"Cannot reach Redis.*{address}") as refusal:
        Store.open(form.format(f":secret@{address}"))
    assert "secret" not in str(refusal.value)


def test_a_database_that_does_not_exist_is_named(servers):
    with pytest.raises(StartupError, match="DB index is out of range"):
        Store.open(servers("redis").url + "/99")


def test_a_replica_is_refused(tmp_path):
    with Node(tmp_path / "primary") as primary, Node(tmp_path / "replica") as replica:
        Store.open(primary.url)
        replica.replicate(primary)
        with pytest.raises(StartupError, match="read-only replica"):
            Store.open(replica.url)


def test_the_store_records_its_format_and_a_newer_one_is_refused(redis, servers):
    url = servers("redis").url
    Store.open(url)
    assert redis.incr(keys.FORMAT) == STORE_FORMAT + 1
    with pytest.raises(StartupError, match="from a newer Rami"):
        Store.open(url)


def test_a_store_that_forgets_is_refused_until_it_has_a_replica_and_evicts_no_log(tmp_path):
    options = ("--maxmemory-policy", "allkeys-lru", "--repl-diskless-sync-delay", "0")
    with RedisServer(tmp_path / "primary", *options) as primary:
        with pytest.raises(StartupError, match=r"noeviction && .* appendonly yes && .* rewrite"):
            Store.open(primary.url, may_forget=False)

        with RedisServer(tmp_path / "replica", "--replicaof", "127.0.0.1", primary.port):
            wait_for(lambda: primary.client.info().get("slave0", {}).get("state") == "online")
            with pytest.raises(StartupError, match=r"may evict games \(allkeys-lru\)\. Run"):
                Store.open(primary.url, may_forget=False)

            primary.client.config_set("maxmemory-policy", "volatile-lru")
            Store.open(primary.url, may_forget=False)
