import pytest

from tests.processes import program


@pytest.fixture
def real_redis():
    return program("redis-server", "valkey-server")


@pytest.fixture
def programs(tmp_path):
    """An empty folder, to be the whole PATH."""
    folder = tmp_path / "programs"
    folder.mkdir()
    return folder
