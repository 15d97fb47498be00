import pytest

from tests.http.servers import WatchedApi
from tests.processes import DURABLE, RedisServer


@pytest.fixture(scope="session")
def pair(tmp_path_factory):
    """Two API processes on one Redis, which a test may restart."""
    folder = tmp_path_factory.mktemp("pair")
    with (
        RedisServer(folder, *DURABLE) as store,
        WatchedApi(folder, store.url) as here,
        WatchedApi(folder, store.url) as there,
    ):
        yield here, there, store


@pytest.fixture
def store(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server
