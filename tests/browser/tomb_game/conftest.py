import pytest

from levelsmith import pyramid
from levelsmith.game import SEALED_TOMB


@pytest.fixture(scope="module")
def places():
    return pyramid.create_world(7, SEALED_TOMB).places
