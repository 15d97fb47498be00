import pytest

from tests.classes.school import School


@pytest.fixture
def school(rami):
    """A guest's class of two."""
    return School.of_a_guest(rami)


@pytest.fixture
def portals_school(rami):
    return School.of_a_portal(rami)
