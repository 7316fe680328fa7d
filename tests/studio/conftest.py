import httpx
import pytest


@pytest.fixture
def client(studio):
    with httpx.Client(base_url=studio, timeout=120, trust_env=False) as connected:
        yield connected
