import pytest


@pytest.fixture(params=["fakeredis", "redis", "batching", "valkey"])
def backend(request):
    return request.param


@pytest.fixture
def store(rami):
    return rami.store
