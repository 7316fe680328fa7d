import itertools
import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError
from levelsmith.voxel import Box, Dunes, HeightFunction, TerrainSettings, World


@given(st.integers(), st.sampled_from([0, -300, 2**24 + 1, -(10**9), 10**9]), st.integers(4, 48))
def test_dunes_roll_and_can_be_walked_however_far_out(seed, at, tallest):
    dunes = Dunes(seed, TerrainSettings(dune_height=tallest))
    heights = dunes.heights(Box((at, 0, at), (at + 400, 1, at + 400)))
    assert heights.min() == 0
    assert tallest // 3 <= heights.max() <= tallest
    assert max(np.abs(np.diff(heights, axis=axis)).max() for axis in (0, 1)) == 1
    assert dunes.height(at + 70, at + 129) == heights[129, 70]


def test_any_function_is_a_terrain():
    def height(x, z):
        return 3 * math.sin(x / 5) + (z if z > 0 else 0)

    region = World(HeightFunction(height, bottom=-6)).region((-40, -8, -5), (37, 20, 9))
    tops = (region.voxels != 0).sum(axis=0) - 7
    assert tops.tolist() == [
        [math.floor(height(x, z)) for x in range(-40, 37)] for z in range(-5, 9)
    ]
    assert not region.voxels[:2].any()


@pytest.mark.parametrize("answer", [math.nan, None, 1e30])
def test_a_height_that_is_no_height_is_named(answer):
    with pytest.raises(InputError, match="height at x=0, z=0"):
        World(HeightFunction(lambda x, z: answer)).chunk(0, 0, 0)


@pytest.mark.parametrize(
    ("lo", "hi", "cause"),
    [
        ((0, 0, 0), (4, 0, 4), "must lie beyond"),
        ((0, 0), (4, 4), "three integers"),
        ((0, 0, 0), (4, 4, 4.5), "three integers"),
        ((0, 0, 0), (1000, 1000, 1000), "limit"),
        ((2**70, 0, 0), (2**70 + 1, 1, 1), "of the origin"),
    ],
)
def test_an_impossible_region_is_refused(lo, hi, cause):
    with pytest.raises(InputError, match=cause):
        World(Dunes(1)).region(lo, hi)


def test_chunks_are_the_same_made_alone_or_with_their_block_and_memory_stays_bounded():
    world = World(Dunes(1))
    tracemalloc.start()
    for cx, cz in itertools.product(range(-700, 700), range(4)):
        chunk = world.chunk(cx, 0, cz)
        if cx % 50 == 0:
            assert (chunk.voxels == world.region(*chunk.box).voxels).all()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6
