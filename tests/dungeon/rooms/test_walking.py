"""Any room can be walked, for every design, size and set of doorways."""

import dataclasses
import random

import numpy as np
import pytest

from levelsmith.dungeon.rooms.room import Design, Doorway
from levelsmith.themes import built_in_themes, load_theme
from levelsmith.voxel.box import SOUTH, Box, stepped
from levelsmith.voxel.walking.walk import Walk
from tests.dungeon.rooms.single_rooms import built, room_of
from tests.dungeon.rooms.sweep import cluttered_theme, faults_of, sweep


def room_with(kind, feature, seed=1, size=(15, 15), shape="rectangle", **fields):
    design = Design(load_theme().kinds[kind], shape, "vaulted", feature, size)
    return room_of(design, random.Random(seed), **fields)


@pytest.mark.parametrize("theme", built_in_themes())
def test_rooms_of_a_built_in_theme_have_no_fault(theme):
    assert sweep(range(250), load_theme(theme)) == {}


def test_rooms_crammed_with_odd_furniture_have_no_fault(tmp_path):
    assert sweep(range(250), cluttered_theme(tmp_path)) == {}


def test_a_pit_without_its_ladder_is_found_to_be_a_trap():
    room = room_with("undercroft", "chasm")
    region, pickups = built(room)
    assert faults_of(room, region, pickups) == []
    region.voxels[region.voxels == region.palette.value("ladder")] = 0
    assert {"trap", "stranded"} <= {fault.split()[0] for fault in faults_of(room, region, pickups)}


@pytest.mark.parametrize(
    ("steps_in", "height", "material", "fault"),
    [(2, 2, "crypt_brick", "no way in"), (3, 2, "water", "fluid"), (0, 3, "air", "shell is open")],
)
def test_a_spoiled_room_is_found_out(steps_in, height, material, fault):
    room = room_with("tomb", None)
    region, pickups = built(room)
    x, y, z = stepped(*room.doorways[0], steps_in)
    region.voxels[region.index((x, y + height, z))] = region.palette.value(material)
    assert any(fault in each for each in faults_of(room, region, pickups))


@pytest.mark.parametrize("shape", ["rectangle", "round", "cross", "cave"])
@pytest.mark.parametrize("side", [7, 11, 19])
def test_a_gallery_can_be_climbed_and_holds_loot(shape, side):
    room = room_with("library", "gallery", size=(side, side), shape=shape, doorways=1)
    region, pickups = built(dataclasses.replace(room, purpose="treasure"))
    upstairs = [pickup.position for pickup in pickups if pickup.position[1] == room.y + 5]
    assert upstairs
    assert Walk(region, room.doorways[0].cell).returns_from(upstairs[0])


@pytest.mark.parametrize("shape", ["round", "cross"])
def test_a_way_from_a_corner_is_cut_through_to_the_open_floor(shape):
    room = room_with("tomb", None, size=(23, 23), shape=shape)
    (x0, _, z0), _ = room.space
    doorway = Doorway((x0 + 1, room.y, z0 - 1), SOUTH)
    region, _ = built(dataclasses.replace(room, doorways=(doorway,)), furniture=0)
    assert not region.part(Box.strip(doorway.cell, SOUTH, 12, 1, 3)).voxels.any()
    assert region.material((x0 + 3, room.y, z0)).firm


def test_props_side_by_side_are_within_a_step_of_each_other(tmp_path):
    """Otherwise one could jump down on to a prop that has only higher ones around it."""
    theme, steps = cluttered_theme(tmp_path), set()
    for seed in range(10):
        design = Design(theme.kinds["grotto"], "rectangle", "double", None, (19, 19))
        room = room_of(design, random.Random(seed))
        region = built(room, theme, seed)[0].part(room.space.layers(room.y, room.y + 4))
        tops = np.zeros(region.box.shape[1:], int)
        for height, name in enumerate(["low", "tall", "tower", "spire"], 1):
            tops[region.voxels[0] == region.palette.value(f"{name}_prop")] = height
        for rows in (tops, tops.T):
            steps.update(abs(np.diff(rows))[rows[:, 1:] * rows[:, :-1] > 0].tolist())
    assert steps == {0, 1}
