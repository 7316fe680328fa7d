"""Gates, pickups, ladders and a material's own blocks, as an independent reader finds them."""

import dataclasses

import numpy as np
import pytest

import levelsmith
from levelsmith import InputError, quest
from levelsmith.export.voxels.blocks.block_map import BlockMap
from levelsmith.pyramid.seals import GEMS
from levelsmith.voxel import WATER, Material, Palette, Region
from levelsmith.voxel.blocks.states import GAMES
from tests.export.voxels.blocks.samples import region_of
from tests.export.voxels.keep import BOX, LADDER, PALETTE, QUEST, keep

CLIMBED = {"ladder", "scaffolding", "weeping_vines_plant"}


@pytest.fixture
def read_back(node, tmp_path):
    """Save a region as .schem, and return each cell's block: its name, state and solidity."""

    def read(region, **options):
        levelsmith.save(region, tmp_path / "it.schem", **options)
        found = node("read_schem.js", tmp_path / "it.schem", tmp_path / "cells")
        ids = np.fromfile(tmp_path / "cells", np.uint16).reshape(region.box.shape)
        return np.array(found["palette"], object)[ids]

    return read


def names(blocks):
    return [block["name"] for block in blocks.ravel()]


def with_slate(**blocks):
    slate, *others = PALETTE.materials[1:]
    return keep(Palette([dataclasses.replace(slate, **blocks), *others]))


def side_view(picture, stone=PALETTE.materials[1]):
    """A region three cells deep, whose middle is drawn with a word for each layer from the top."""
    middle = np.array([[".#H~".index(letter) for letter in row] for row in picture.split()[::-1]])
    walls = np.isin(middle, (1, 3))
    palette = Palette([stone, PALETTE.materials[4], WATER])
    return region_of(np.stack([walls, middle, walls], axis=1), palette)


def test_a_hand_built_level_can_still_be_played_in_minecrafts_blocks(read_back):
    blocks = read_back(keep())
    assert set(names(blocks[QUEST.gates[0].box.slices(BOX.lo)])) == {"red_concrete"}
    assert blocks[keep().index(QUEST.pickups[0].position)]["name"] == "red_banner"
    ladder = blocks[LADDER.slices(BOX.lo)].ravel()
    assert {(each["name"], each["state"]["facing"]) for each in ladder} == {("ladder", "west")}

    palette = Palette([Material("solid", "#000000"), Material("rung", "#000000", kind="ladder")])
    values = [2 if each["name"] in CLIMBED else each["solid"] for each in blocks.ravel()]
    voxels = np.array(values, np.uint8).reshape(BOX.shape)
    assert not quest.check(Region(BOX, voxels, palette), QUEST).failures
    assert quest.check(Region(BOX, voxels % 2, palette), QUEST).failures


@pytest.mark.parametrize(
    ("picture", "upwards"),
    [
        (".H. .H# .H# ###", ["stone", "ladder", "ladder", "air"]),
        (".H# .H. .H. ###", ["stone", "scaffolding", "scaffolding", "scaffolding"]),
        ("### .H. .H. ...", ["air", "weeping_vines_plant", "weeping_vines_plant", "stone"]),
    ],
)
def test_a_ladder_becomes_what_can_stay_where_it_is(picture, upwards, read_back):
    region = side_view(picture, Material("slate", "#808080", minecraft="stone"))
    region.voxels[:, ::2] = 0
    assert names(read_back(region)[:, 1, 1]) == upwards


def test_a_ladder_leads_out_of_a_pool(read_back):
    assert names(read_back(side_view("#.H# #~H# ####"))[1, 1, 1:3]) == ["water", "ladder"]


def test_a_materials_own_block_beats_the_packaged_map_and_a_users_map_beats_both(
    read_back, tmp_path
):
    region = region_of(np.ones((1, 1, 1)), Palette([Material("rock", "red", minecraft="calcite")]))
    assert names(read_back(region)) == ["calcite"]
    (tmp_path / "map.toml").write_text('[minecraft.materials]\nrock = "basalt"')
    assert names(read_back(region, block_map=tmp_path / "map.toml")) == ["basalt"]


def test_a_materials_own_block_brings_its_stairs(read_back):
    stone = Material("slate", "#808080", minecraft="deepslate_bricks", luanti="default:stonebrick")
    step = read_back(side_view(".... ...# ..## ####", stone))[1, 1, 2]
    assert (step["name"], step["state"]["facing"]) == ("deepslate_brick_stairs", "east")
    assert BlockMap("luanti").stair(stone).name == "stairs:stair_stonebrick"


def test_a_materials_own_blocks_survive_an_npz(tmp_path):
    region = with_slate(minecraft="tuff", luanti="default:cobble")
    levelsmith.save(region, tmp_path / "a.npz")
    loaded = levelsmith.voxel.load(tmp_path / "a.npz")
    assert (loaded.palette.materials, quest.quest_of(loaded)) == (region.palette.materials, QUEST)


def test_a_misspelt_block_is_refused_with_its_material(tmp_path):
    with pytest.raises(InputError, match=r"material 'slate'.*did you mean default:stone\?"):
        levelsmith.save(with_slate(luanti="default:stoen"), tmp_path / "a.mts")


@pytest.mark.parametrize("game", GAMES)
def test_each_seal_is_a_cube_of_its_own(game):
    blocks = {BlockMap(game).material(gem.stone) for gem in GEMS}
    assert len(blocks) == len(GEMS)
    assert {block.shape for block in blocks} == {"cube"}
