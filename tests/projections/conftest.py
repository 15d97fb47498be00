from tests.archive.conftest import archive_url, kind, postgresql, rami, school  # noqa: F401
