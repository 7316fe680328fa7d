"""A region's remembered blocks follow it through parts, turns, worlds and files."""

import itertools
import random

import numpy as np
import pytest

from levelsmith import InputError
from levelsmith.voxel import Box, Material, Palette, Region
from levelsmith.voxel.blocks import materials_for, region_of_blocks
from levelsmith.voxel.blocks.catalog import catalog
from tests.voxel.blocks.builds import ROCK, blocks_of, every_block, world_with


def test_a_part_remembers_and_a_changed_cell_forgets():
    names = ["minecraft:stone", "minecraft:oak_stairs[facing=east]"]
    region = region_of_blocks("minecraft", names, np.array([[[0, 1, 1]]]), origin=(5, 6, 7))
    part = region.part(Box((6, 6, 7), (8, 7, 8)))
    part.voxels[0, 0, 1] = region.voxels[0, 0, 0]
    assert part.block((6, 6, 7)).text == names[1]
    assert part.block((7, 6, 7)) is None


@pytest.mark.parametrize("game", ["minecraft", "luanti"])
def test_four_turns_are_none(game):
    region = turned = every_block(game)
    for count in range(4):
        assert blocks_of(turned) == blocks_of(region.turned(count))
        turned = turned.turned(1)
    assert blocks_of(turned) == blocks_of(region) != blocks_of(region.turned(2))
    assert np.array_equal(turned.voxels, region.voxels)
    assert all(map(np.array_equal, turned.microvoxels[1:], region.microvoxels[1:]))


def test_a_turn_takes_south_to_east():
    names = ["air", "minecraft:chest[facing=south]"]
    region = region_of_blocks("minecraft", names, np.array([[[0], [0], [1]]]))
    assert region.turned(1).block((2, 0, 0)).text == "minecraft:chest[facing=east]"


def test_builds_of_every_block_fit_beside_a_theme_and_keep_their_blocks_in_any_chunk():
    builds = [every_block("minecraft"), every_block("luanti")]
    theme = [Material(f"theme_{number}", "#808080") for number in range(150)]
    places = [((-9, 3, -20), 1), ((-7, 30, 5), 2)]
    world = world_with(builds, places, theme)
    assert len(world.palette.materials) <= 256
    wanted, kinds = {}, {}
    for build, (lo, turn) in zip(builds, places, strict=True):
        placed = build.turned(turn, lo)
        wanted |= {cell: block for cell, block in blocks_of(placed).items() if not block.is_void}
        kinds |= {cell: placed.material(cell) for cell in placed.box.cells()}
    chunks = sorted({tuple(part // 16 for part in cell) for cell in wanted})
    random.Random(1).shuffle(chunks)
    found = {}
    for chunk in itertools.starmap(world.chunk, chunks):
        for cell, block in blocks_of(chunk).items():
            found[cell], material = block, chunk.material(cell)
            assert (material.kind, material.tall) == (kinds[cell].kind, kinds[cell].tall)
            assert not material.name.startswith("theme")
    assert found == wanted


@pytest.mark.parametrize(("air", "expected"), [(True, "air"), (False, ROCK.name)])
def test_a_void_leaves_the_world_as_it_is(air, expected):
    build = region_of_blocks("minecraft", ["structure_void", "air"], np.array([[[0, 1]]]))
    region = world_with([build], [((0, 0, 0), 0)], air=air).region((0, 0, 0), (2, 1, 1))
    assert [region.material((x, 0, 0)).name for x in (0, 1)] == [ROCK.name, expected]
    assert region.block((0, 0, 0)) is None


def test_two_files_may_give_one_name_to_different_materials():
    def dot(color):
        palette = Palette([Material("paint", color)])
        return Region(Box((0, 0, 0), (1, 1, 1)), np.ones((1, 1, 1), np.uint8), palette)

    world = world_with([dot("#ff0000"), dot("#0000ff")], [((0, 0, 0), 0), ((1, 0, 0), 0)])
    region = world.region((0, 0, 0), (2, 1, 1))
    assert [region.material((x, 0, 0)).color for x in (0, 1)] == ["#ff0000", "#0000ff"]


def test_a_full_palette_is_refused():
    theme = [Material(f"theme_{number}", "#808080") for number in range(254)]
    with pytest.raises(InputError, match="only 1 of a world's 256 are free"):
        materials_for([every_block("luanti")], theme)


def test_a_cell_must_name_a_listed_block():
    with pytest.raises(InputError, match="holds block 2, and only 2"):
        region_of_blocks("luanti", list(catalog("luanti"))[:2], np.array([[[2]]]))
