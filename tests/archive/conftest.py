import pytest

from tests.archive.databases import PostgreSQL
from tests.archive.school import School
from tests.in_process import Service


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        server.set("fsync", "off")  # Only a power cut would tell, and each test makes a database.
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    """The kind of archive. A test may also ask for `None`."""
    return request.param


@pytest.fixture
def archive_url(kind, request, tmp_path):
    if kind == "postgresql":
        return request.getfixturevalue("postgresql").new_database()
    return f"sqlite:///{tmp_path}/archive.db" if kind else ""


@pytest.fixture
def rami(redis, tmp_path, archive_url):
    service = Service(redis, tmp_path, RAMI_ARCHIVE_URL=archive_url, RAMI_RATE_LIMITS="off")
    yield service
    service.close()
    service.turns._rami.close()


@pytest.fixture
def school(rami):
    return School(rami)
