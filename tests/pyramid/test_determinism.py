import itertools
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from levelsmith import pyramid
from levelsmith.voxel import CHUNK, Box
from tests.pyramid.catalog import catalog, digest

SMALL = {"shape": {"height": 64}}


def models_by_cell(region):
    models, cells, model, turn = region.microvoxels
    records = zip(cells.tolist(), model.tolist(), turn.tolist(), strict=True)
    return {tuple(cell): (models[number].name, turns) for cell, number, turns in records}


@pytest.mark.parametrize(
    ("settings", "threads"),
    [
        ({}, 1),
        ({"shape": {"height": 80, "center": [-17, 7]}, "floors": {"per_chunk_max": 4}}, 8),
        ({"shape": {"height": 64, "center": [10**9, -1]}, "terrain": {"dune_height": 40}}, 2),
    ],
)
def test_shuffled_chunks_on_cold_caches_equal_one_region(settings, threads):
    world = pyramid.create_world(11, settings)
    lo, hi = world.bounds.grown(CHUNK, CHUNK, CHUNK)
    axes = [range(a // CHUNK, b // CHUNK + 1) for a, b in zip(lo, hi, strict=True)]
    box = Box(tuple(axis.start * CHUNK for axis in axes), tuple(axis.stop * CHUNK for axis in axes))
    whole = pyramid.create_world(11, settings).region(*box)
    order = list(itertools.product(*axes))
    random.Random(0).shuffle(order)
    with ThreadPoolExecutor(threads) as pool:
        chunks = list(pool.map(lambda at: world.chunk(*at), order))

    markers, models = [], {}
    for chunk in chunks:
        assert chunk.voxels.tobytes() == whole.voxels[chunk.box.slices(box.lo)].tobytes()
        markers += chunk.markers
        models |= models_by_cell(chunk)
    assert sorted(markers, key=lambda marker: (marker.kind, marker.position)) == whole.markers
    assert models == models_by_cell(whole)


def test_the_catalog_is_unchanged():
    """A change here needs a new generator version."""
    assert catalog() == Path(__file__).with_name("catalog.txt").read_text()


def sample_digest():
    world = pyramid.create_world("7", SMALL)
    return digest(world.region((-14, world.plan.base_y, -14), (14, world.plan.ground_y + 9, 30)))


@pytest.mark.parametrize(
    "setting", ["PYTHONHASHSEED=123", "NUMBA_DISABLE_JIT=1", "NUMBA_CPU_NAME=generic"]
)
def test_another_process_and_processor_give_the_same_tomb(setting):
    program = "from tests.pyramid.test_determinism import sample_digest; print(sample_digest())"
    environment = os.environ | dict([setting.split("=")])
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == sample_digest()


def test_changing_a_chunk_changes_no_other():
    world = pyramid.create_world(7, SMALL)
    first = world.chunk(0, -1, 0)
    before = first.voxels.copy()
    first.voxels[:] = 0
    assert (world.chunk(0, -1, 0).voxels == before).all()


def test_a_chunk_of_a_cached_block_has_the_records_of_a_region_made_alone():
    def records(region):
        models, *columns = region.microvoxels
        return region.markers, models, [(each.dtype, each.tolist()) for each in columns]

    world, seen = pyramid.create_world(7), 0
    for at in itertools.product(range(-2, 2), range(-4, 0), range(2)):
        (x, y, z), hi = box = world.chunk(*at).box
        assert records(world.chunk(*at)) == records(world.region(*box))
        part = Box((x + 5, y + 2, z), hi)
        assert records(world.chunk(*at).part(part)) == records(world.region(*part))
        mined, alone = world.chunk(*at), world.region(*box)
        mined.voxels[:9] = alone.voxels[:9] = 0
        assert records(mined) == records(alone)
        assert (mined.microvoxels.cells[:, 1] >= y + 9).all()
        seen += len(mined.microvoxels.cells)
    assert seen > 100


def test_a_tomb_is_the_same_under_a_profiler_that_keeps_what_it_sees():
    """A cluster's workers run one. The frames that it keeps hold on to their arrays."""
    settings, frames = {"shape.height": 64}, []
    plain = pyramid.create_world(1, settings).whole()
    sys.setprofile(lambda frame, *_: frames.append(frame))
    try:
        watched = pyramid.create_world(1, settings).whole()
    finally:
        sys.setprofile(None)
    assert watched.voxels.tobytes() == plain.voxels.tobytes()
