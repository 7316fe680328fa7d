import pytest

from levelsmith import pyramid


@pytest.fixture(scope="session")
def world():
    return pyramid.create_world(7)


@pytest.fixture
def tomb(world):
    """The whole of seed 7, for a test to read or to spoil."""
    return world.whole()
