import pytest

from service.store import connect
from tests.backup.world import World, back_up, restore, start


@pytest.fixture
def settings():
    return {}


@pytest.fixture
def rami(servers, tmp_path, settings):
    """The service that is backed up."""
    with connect(servers("redis").url) as redis:
        redis.flushall()
        service = start(redis, tmp_path / "old", **settings)
        yield service
        service.close()


@pytest.fixture
def world(rami):
    return World.on(rami)


@pytest.fixture
def backup(rami, world, tmp_path):
    return back_up(rami, tmp_path / "backup")


@pytest.fixture
def empty(servers):
    """Another database of the same server."""
    with connect(f"{servers('redis').url}/1") as redis:
        redis.flushdb()
        yield redis


@pytest.fixture
def restored(empty, tmp_path):
    """Restores a backup, and starts a service on the result."""
    started = []

    def restored(folder, redis=empty, *, cancel_live=False, **settings):
        data_dir = tmp_path / f"new-{len(started)}"
        outcome = restore(folder, redis, data_dir, cancel_live=cancel_live, **settings)
        started.append(service := start(redis, data_dir, **settings))
        service.outcome = outcome
        return service

    yield restored
    for service in started:
        service.close()
