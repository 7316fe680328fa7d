"""The floors' maps over HTTP, beside painting the whole tomb in the library."""

import random

import httpx

from benchmarks.measure import Comparison, best_cpu_seconds
from benchmarks.tombs import as_one_region
from levelsmith import pyramid
from tests.serving import running_studio

_HEIGHTS = {"small": 64, "default": 128, "large": 256}
_TIMES_AS_FAST = 4


def compare(client, name, height):
    """Each call has a fresh seed, so no cache answers. The client's time counts too."""

    def preview():
        query = {"seed": random.randrange(10**9), "set": f"shape.height={height}"}
        client.get("/api/pyramid/floors", params=query).raise_for_status()

    def whole():
        as_one_region(pyramid.create_world(random.randrange(10**9), {"shape.height": height}))

    ours, theirs = 1 / best_cpu_seconds(preview, 10), 1 / best_cpu_seconds(whole, 4)
    work = f"floor maps over HTTP, {name} tomb"
    return Comparison(work, ours, "its voxels, in the library", theirs, "tombs/s", _TIMES_AS_FAST)


def run() -> list[Comparison]:
    with running_studio() as address, httpx.Client(base_url=address, trust_env=False) as client:
        return [compare(client, name, height) for name, height in _HEIGHTS.items()]
