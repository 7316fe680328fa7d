import dataclasses

import pytest

import levelsmith
from levelsmith import InputError, dungeon, voxel
from levelsmith.quest import Survey


def test_a_saved_dungeon_takes_as_long_as_its_world(tmp_path):
    world = dungeon.create_world(7)
    levelsmith.save(world, tmp_path / "level.npz")
    assert dungeon.minutes(voxel.load(tmp_path / "level.npz")) == dungeon.minutes(world) > 0


def test_creatures_take_time():
    few, many = (dungeon.create_world(7, {"creatures": amount}) for amount in (0, 3))
    assert dungeon.minutes(many) > dungeon.minutes(few) + 2


def test_a_search_finds_dungeons_by_their_minutes():
    limits = {"at_least": {"minutes": 7.5}, "at_most": {"minutes": 9.5}}
    minutes = {str(seed): dungeon.minutes(dungeon.create_world(seed)) for seed in range(12)}
    found = {match.seed: match.measures["minutes"] for match in dungeon.search(range(12), **limits)}
    assert found == {seed: each for seed, each in minutes.items() if 7.5 <= each <= 9.5}
    assert 0 < len(found) < len(minutes)


def test_a_dungeon_that_cannot_be_won_has_no_minutes():
    world = dungeon.create_world(7)
    without_keys = Survey(world.whole(), dataclasses.replace(world.quest, pickups=()))
    with pytest.raises(InputError, match="cannot win"):
        dungeon.minutes(without_keys)
