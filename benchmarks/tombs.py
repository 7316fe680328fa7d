"""Whole tombs from fresh seeds, beside Luanti's map generator."""

import gc
import itertools
import random
import time

from benchmarks import luanti
from benchmarks.measure import Comparison
from levelsmith import pyramid
from levelsmith.voxel import CHUNK

_ROUNDS = 3
# Settings, a count of tombs and a target. Every few dozen tombs Python's collector searches the
# whole heap, which takes as long as several tombs. A row is long enough to pay its share of that.
_CASES = {
    "default tomb": ({}, 200, 15),
    "small tomb (height 64)": ({"shape": {"height": 64}}, 400, 10),
    "large tomb (height 256)": ({"shape": {"height": 256}}, 25, 10),
    "densest tomb (pitch 4, complexity 1)": (
        {"floors": {"per_chunk_max": 4, "complexity": 1, "room_density": 1}},
        150,
        10,
    ),
}


def chunks_of_pyramid(plan):
    """Every chunk that holds part of the body."""
    for cy in range(plan.foundation_y // CHUNK, plan.apex_y // CHUNK + 1):
        lo, hi = plan.section(cy * CHUNK, (cy + 1) * CHUNK)
        across, down = (range(lo[axis] // CHUNK, (hi[axis] - 1) // CHUNK + 1) for axis in (0, 2))
        yield from itertools.product(across, [cy], down)


def as_one_region(world):
    region = world.region(*world.bounds)
    return region.markers, region.microvoxels


def as_shuffled_chunks(world):
    chunks = list(chunks_of_pyramid(world.plan))
    random.shuffle(chunks)
    for chunk in chunks:
        region = world.chunk(*chunk)
        _ = region.markers, region.microvoxels


def chunks_per_cpu_second(make, settings, tombs):
    """Times all from the seed on, and counts only the chunks that hold part of the pyramid."""
    make(pyramid.create_world("warm", settings))
    # Loading the libraries leaves such a search due. Luanti's start is not timed either.
    gc.collect()
    chunks = seconds = 0
    for _ in range(tombs):
        start = time.process_time()
        world = pyramid.create_world(random.randrange(10**9), settings)
        make(world)
        seconds += time.process_time() - start
        chunks += len(list(chunks_of_pyramid(world.plan)))
    return chunks / seconds


def run() -> list[Comparison]:
    rows = [(name, as_one_region, *case) for name, case in _CASES.items()]
    rows.append(("default tomb, a chunk a call, shuffled", as_shuffled_chunks, {}, 30, 5))
    # The sides take turns and each keeps its best, since a machine's speed drifts over seconds.
    rounds = [
        [luanti.chunks_per_cpu_second(seed), *(chunks_per_cpu_second(*row[1:4]) for row in rows)]
        for seed in range(1, _ROUNDS + 1)
    ]
    peer, *best = map(max, zip(*rounds, strict=True))
    beside_luanti = [
        Comparison(name, ours, "Luanti", peer, "chunks/s", target)
        for (name, *_, target), ours in zip(rows, best, strict=True)
    ]
    return [*beside_luanti, _check_beside_generation()]


def _check_beside_generation() -> Comparison:
    """`check` from a fresh seed, with the making of the tomb, may take three times the making."""
    ways = (as_one_region, pyramid.check)
    rounds = [[chunks_per_cpu_second(how, {}, 100) for how in ways] for _ in range(_ROUNDS)]
    made, checked = map(max, zip(*rounds, strict=True))
    return Comparison(
        "default tomb, made and proved", checked, "only made", made, "chunks/s", 1 / 3
    )
