"""A dungeon's world: the same whoever asks for which chunk when."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from levelsmith import dungeon
from levelsmith.voxel import Box

STRONGROOM = Path(__file__).parents[2] / "examples/strongroom.py"


def contents(region):
    models, cells, numbers, turns = region.microvoxels
    props = zip(cells.tolist(), numbers.tolist(), turns.tolist(), strict=True)
    return (
        sorted(repr(marker.as_json()) for marker in region.markers),
        sorted((cell, models[number].name, turn) for cell, number, turn in props),
    )


@pytest.mark.parametrize(("threads", "plugins"), [(1, []), (4, []), (4, [STRONGROOM])])
def test_chunks_in_any_order_equal_the_whole(threads, plugins):
    first, second = (dungeon.create_world(3, {"rooms": 12}, plugins=plugins) for _ in range(2))
    box = first.bounds.in_whole_chunks().grown(16, 0, 0)
    whole = first.region(*box)
    numbers = list(itertools.product(*map(range, *(np.array(box) // 16).tolist())))
    random.Random(0).shuffle(numbers)
    with ThreadPoolExecutor(threads) as pool:
        chunks = list(pool.map(lambda number: second.chunk(*number), numbers))

    assert all(contents(whole))
    for chunk in chunks:
        part = whole.part(chunk.box)
        assert np.array_equal(chunk.voxels, part.voxels)
        assert contents(chunk) == contents(part)


def test_nothing_is_built_outside_the_bounds():
    world = dungeon.create_world(5)
    whole = world.whole()
    is_ground = world.palette.table(lambda each: each.kind == "air" or "terrain" in each.tags)
    built = np.argwhere(is_ground[whole.voxels] == 0)[:, [2, 0, 1]] + whole.origin
    assert world.bounds.contains(Box.spanning(*map(tuple, (built.min(0), built.max(0)))))
