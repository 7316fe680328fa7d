"""A quick sample of what `make sweep` proves at length."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError, pyramid
from levelsmith.voxel import HeightFunction
from tests.pyramid.extremes import TERRAINS, extremes, settings_of


def assert_proved(*arguments):
    assert pyramid.check(pyramid.create_world(*arguments)).failures == ()


def test_default_tombs():
    assert [verdict.failures for verdict in pyramid.check_seeds(range(30))] == [()] * 30


@pytest.mark.parametrize("overrides", extremes(), ids=" ".join)
def test_each_end_of_each_setting(overrides):
    for seed in range(2):
        assert_proved(seed, settings_of(overrides))


@pytest.mark.parametrize("at", [-1, -16, -17, 7, 2**24 + 1])
def test_centres_off_the_chunk_grid(at):
    assert_proved(3, {"shape": {"center": [at, at]}})


@pytest.mark.parametrize("name", TERRAINS)
def test_other_terrain_is_stood_on_and_walked_in_from(name):
    world = pyramid.create_world(5, terrain=TERRAINS[name])
    assert pyramid.check(world).failures == ()
    assert world.plan.foundation_y <= world.terrain.heights(world.plan.body).min()


@given(st.data())
def test_any_valid_settings(data):
    per_chunk = data.draw(st.sampled_from([1, 2, 4]))
    height = data.draw(st.integers(80 if per_chunk == 1 else 64, 120))
    shape = {
        "height": height,
        "half_width": data.draw(st.integers(64, 128)),
        "above_ground": data.draw(st.integers(20, height - 16 - 32 // per_chunk)),
    }
    floors = {"per_chunk_max": per_chunk, "complexity": data.draw(st.floats(0, 1))}
    floors["room_density"] = data.draw(st.floats(0, 1))
    terrain = {"level": data.draw(st.integers(-20, 20))}
    assert_proved(data.draw(st.integers()), {"shape": shape, "floors": floors, "terrain": terrain})


def test_the_height_rule():
    with pytest.raises(
        InputError, match="bottom is -87, but this pyramid needs ground down to -88"
    ):
        pyramid.create_world(1, terrain=HeightFunction(lambda x, z: 0, bottom=-87))


def test_the_largest_tomb_streams_but_is_not_checked_whole():
    world = pyramid.create_world(1, {"shape": {"height": 1024}})
    y = world.plan.floors[0] + 1
    assert world.region((-40, y, -40), (40, y + 1, 40)).voxels.min() == 0
    with pytest.raises(InputError, match="limit"):
        pyramid.check(world)


@pytest.mark.parametrize("roughness", [3, 6, 12, 48])
def test_ground_of_pure_noise_is_walked_in_from_or_refused(roughness):
    outcomes = []
    for seed in range(8):
        noise = np.random.default_rng(seed).integers(0, roughness, (64, 64))
        terrain = HeightFunction(lambda x, z, noise=noise: noise[z % 64, x % 64], arrays=True)
        try:
            outcomes.append(
                pyramid.check(pyramid.create_world(1, {"shape.height": 64}, terrain)).ok
            )
        except InputError as error:
            outcomes.append("too steep" in str(error))
    assert all(outcomes)
