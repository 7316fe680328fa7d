import nbtlib
import numpy as np
import pytest

from levelsmith.voxel import Walk
from levelsmith.voxel.blocks import GameBlock, jigsaws_in, region_of_blocks
from levelsmith.voxel.blocks.turning import turned_block
from tests.voxel.blocks.builds import world_with


@pytest.mark.parametrize(
    ("game", "lower", "upper", "passes"),
    [
        ("minecraft", "oak_door[half=lower]", "oak_door[half=upper]", True),
        ("minecraft", "iron_door[half=lower]", "iron_door[half=upper]", False),
        ("minecraft", "iron_door[open=true]", "iron_door[half=upper,open=true]", True),
        ("minecraft", "oak_fence_gate", "air", True),
        ("minecraft", "oak_fence", "air", False),
        ("minecraft", "cobblestone_wall", "air", False),
        ("minecraft", "cactus", "air", False),
        ("minecraft", "fire", "air", False),
        ("minecraft", "oak_stairs", "air", True),
        ("minecraft", "red_carpet", "wall_torch", True),
        ("minecraft", "some_mod:willow_door", "some_mod:willow_door", True),
        ("minecraft", "some_mod:machine", "some_mod:machine", False),
        ("luanti", "doors:door_wood_a", "doors:hidden", True),
        ("luanti", "doors:door_steel_a", "doors:door_steel_a", False),
        ("luanti", "default:fence_wood", "air", False),
        ("luanti", "mcl_fences:spruce_fence_gate", "mcl_torches:torch_wall", True),
    ],
)
def test_what_the_walker_passes(game, lower, upper, passes):
    stone = "stone" if game == "minecraft" else "default:stone"
    cells = np.array([[[1, 1, 1]], [[0, 2, 0]], [[0, 3, 0]], [[0, 0, 0]]])
    region = region_of_blocks(game, ["air", stone, lower, upper], cells)
    assert Walk(region, (0, 1, 0)).reaches((2, 1, 0)) == passes


def test_a_ladder_leads_through_a_trapdoor_in_a_floor():
    cells = np.array([[[1, 1]], [[2, 1]], [[2, 1]], [[3, 1]], [[0, 0]], [[0, 0]]])
    region = region_of_blocks("minecraft", ["air", "stone", "ladder", "oak_trapdoor"], cells)
    assert Walk(region, (0, 1, 0)).returns_from((1, 4, 0))


def test_unknown_blocks_are_listed_once_if_they_are_used():
    names = ["stone", "mod:b[a=1]", "mod:b[a=2]", "mod:a_slab", "mod:unused"]
    region = region_of_blocks("minecraft", names, np.array([[[0, 1, 2, 3]]]))
    assert region.about["unknown_blocks"] == ["mod:a_slab", "mod:b"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("oak_log[axis=x]", "oak_log[axis=z]"),
        ("oak_sign[rotation=1]", "oak_sign[rotation=13]"),
        ("rail[shape=south_east]", "rail[shape=north_east]"),
        ("rail[shape=north_south]", "rail[shape=east_west]"),
        ("rail[shape=ascending_south]", "rail[shape=ascending_east]"),
        ("vine[south=true,up=true]", "vine[up=true,east=true]"),
        ("jigsaw[orientation=down_south]", "jigsaw[orientation=down_east]"),
        ("furnace", "furnace[facing=west]"),
    ],
)
def test_what_has_no_shape_to_show_it_turns_from_south_to_east(before, after):
    assert turned_block(GameBlock("minecraft", before), 1).text == f"minecraft:{after}"


def test_a_jigsaw_is_found_turned_and_becomes_its_final_state_in_a_world():
    finals = ["minecraft:ladder[facing=south]", "minecraft:stone"]
    entities = [((0, y, 0), {"final_state": nbtlib.String(text)}) for y, text in enumerate(finals)]
    cells = np.zeros((2, 1, 1), int)
    build = region_of_blocks(
        "minecraft", ["jigsaw[orientation=south_up]"], cells, entities=entities
    )
    first, second = jigsaws_in(build.turned(1, (4, 0, 0)))
    assert (first.cell, first.orientation) == ((4, 0, 0), "east_up")
    assert (first.final_state.state, second.final_state.text) == ({"facing": "east"}, finals[1])
    assert [build.material((0, y, 0)).kind for y in (0, 1)] == ["ladder", "solid"]
    pasted = world_with([build], [((0, 0, 0), 1)]).region((0, 0, 0), (1, 2, 1))
    assert pasted.block((0, 0, 0)) == first.final_state
    assert not jigsaws_in(pasted)


def test_a_jigsaw_that_leaves_air_is_in_its_build_and_not_in_a_world():
    entities = [((0, 0, 0), {"final_state": nbtlib.String("minecraft:air")})]
    build = region_of_blocks("minecraft", ["jigsaw"], np.zeros((1, 1, 1), int), entities=entities)
    assert build.material((0, 0, 0)).kind == "passable"
    pasted = world_with([build], [((0, 0, 0), 0)]).region((0, 0, 0), (1, 1, 1))
    assert pasted.material((0, 0, 0)).kind == "air"
