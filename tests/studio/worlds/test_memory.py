"""A world fills with what is drawn in it, so only a few may be alive and filled at once."""

import concurrent.futures
import gc
import itertools
import threading
import time
import weakref

import httpx
import pytest

from levelsmith import pyramid
from levelsmith.core.errors import InputError
from levelsmith.voxel import Drawing
from tests.serving import running_studio


@pytest.mark.parametrize(
    ("route", "query", "height", "most"),
    [
        ("POST chunks", {}, 550, 1),
        ("POST models", {}, 550, 1),
        ("GET chunks/0/-2/0", {}, 550, 1),
        ("GET plan", {}, 550, 1),
        ("GET meshes/0/-2/0", {}, 550, 1),
        ("GET mesh", {"lo": "0,-9,0", "hi": "8,0,8"}, 550, 1),
        ("GET section", {"y": -20}, 550, 1),
        ("POST chunks", {}, 64, 4),
    ],
)
def test_few_tombs_are_drawn_at_once_and_every_request_is_answered(route, query, height, most):
    lock, drawing, counts = threading.Lock(), set(), []

    # It notes how many tombs are being drawn, then stops the work before any memory is spent.
    @pyramid.feature(pyramid.PHASES[0])
    def witness(site, painter):
        with lock:
            drawing.add(site)
            counts.append(len(drawing))
            is_early = len(counts) <= most
        # The early ones linger, so that the rest would join them if they could.
        time.sleep(0.4 * is_early)
        with lock:
            drawing.remove(site)
        raise InputError("seen")

    def ask(seed):
        method, path = route.split()
        tomb = {"seed": str(seed), "set": [f"shape.height={height}"]}
        if method == "POST":
            return client.post(path, json=tomb | {"chunks": [[0, -2, 0]]})
        return client.get(path, params=tomb | query)

    with (
        running_studio([witness]) as address,
        httpx.Client(base_url=f"{address}/api/pyramid", timeout=120, trust_env=False) as client,
        concurrent.futures.ThreadPoolExecutor(6) as pool,
    ):
        replies = list(pool.map(ask, range(6)))
    assert [reply.json()["detail"] for reply in replies] == ["seen"] * 6
    assert max(counts) <= most


def test_requests_that_wait_keep_no_large_tomb_alive():
    drawn, counts = weakref.WeakSet(), []

    @pyramid.feature(pyramid.PHASES[0])
    def witness(site, painter):
        drawn.add(site)
        counts.append(len(drawn))

    def ask(number):
        tomb = {"seed": number % 3, "set": "shape.height=550"}
        return client.get("/api/pyramid/chunks/0/10/0", params=tomb).status_code

    with (
        running_studio([witness]) as address,
        httpx.Client(base_url=address, timeout=120, trust_env=False) as client,
        concurrent.futures.ThreadPoolExecutor(6) as pool,
    ):
        assert list(pool.map(ask, range(6))) == [200] * 6
    assert max(counts) == 1


def test_streaming_a_tomb_keeps_one_drawing_of_each_slab(monkeypatch):
    def drawings():
        gc.collect()
        return sum(type(each) is Drawing for each in gc.get_objects())

    # So the default tomb overflows its cache, as a large one does.
    monkeypatch.setattr("levelsmith.pyramid.monument._CELLS_KEPT", 0)
    world, before = pyramid.create_world(7), drawings()
    slabs = range(world.bounds.lo[1] // 16, world.bounds.hi[1] // 16 + 1)
    for cx, cz, cy in itertools.product((-4, 0), (-4, 0), slabs):
        world.chunk(cx, cy, cz)
    assert drawings() - before <= len(slabs)
