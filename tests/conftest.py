import shutil
import sys

import fakeredis
import pytest

from service.runtime import collector
from service.store import connect
from service.store.client.batching import BatchingRedis
from tests.in_process import Service
from tests.processes import Rami, RedisServer, program

#: These start processes and browsers. Begun last, one would keep the whole run waiting.
SLOW_FOLDERS = {"resilience", "spec", "web", "starting", "promises", "sdk", "end_to_end", "archive"}


def pytest_configure():
    sys.dont_write_bytecode = False  # Or each process of each run would compile every test anew.
    collector.collect_seldom()


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)


def pytest_collection_finish():
    collector.keep_what_is_loaded()


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """Gives the running server of a kind, starting it on first use."""
    started = {}

    def server(kind):
        if kind not in started:
            names = ["valkey-server"] if kind == "valkey" else ["redis-server", "valkey-server"]
            started[kind] = RedisServer(
                tmp_path_factory.mktemp(kind), server=program(*names)
            ).start()
        return started[kind]

    yield server
    for running in started.values():
        running.stop()


@pytest.fixture
def backend():
    """What `redis` is. The store's tests override it, to run on every back end."""
    return "redis" if shutil.which("redis-server") or shutil.which("valkey-server") else "fakeredis"


@pytest.fixture
def redis(backend, servers):
    if backend == "fakeredis":
        yield fakeredis.FakeRedis(server=fakeredis.FakeServer(), protocol=2)
        return
    if backend == "batching":
        client = connect(servers("redis").url, client=BatchingRedis)
    else:
        client = connect(servers(backend).url)
    client.flushall()
    yield client
    client.connection_pool.disconnect()


@pytest.fixture
def rami(redis, tmp_path):
    service = Service(redis, tmp_path)
    yield service
    service.close()


@pytest.fixture(scope="session")
def live(tmp_path_factory):
    """`rami serve`, shared by the tests that do it no harm."""
    with Rami(tmp_path_factory.mktemp("live"), RAMI_RATE_LIMITS="off") as server:
        yield server
