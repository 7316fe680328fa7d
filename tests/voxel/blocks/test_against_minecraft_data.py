"""Our rules for Minecraft's blocks, held against the game's collision boxes in minecraft-data."""

import random

import numpy as np
import pytest

from levelsmith.voxel.blocks import GameBlock, region_of_blocks
from levelsmith.voxel.blocks.describing import describe
from levelsmith.voxel.blocks.turning import turned_block

# The game's boxes for these are placed by chance, or are lopsided with no facing to turn.
LOPSIDED = ("bamboo", "pointed_dripstone", "cake", "egg", "sea_pickle", "candle")
LOW_ENOUGH_TO_WALK_OVER = 0.5


@pytest.fixture(scope="module")
def game(node):
    return node("block_states.js", "1.21.1")


def some_states(block):
    states = list(block["states"])
    return [block["usual"], *random.Random(1).sample(states, min(len(states), 12))]


def filled(boxes):
    """The microvoxels whose middles lie in the boxes, as [y, z, x]."""
    y, z, x = (np.indices((24, 16, 16), sparse=True)[axis] / 16 + 1 / 32 for axis in range(3))
    cells = np.zeros((24, 16, 16), bool)
    for x0, y0, z0, x1, y1, z1 in boxes:
        cells |= (x0 <= x) & (x <= x1) & (y0 <= y) & (y <= y1) & (z0 <= z) & (z <= z1)
    return cells


def test_every_block_is_known_and_has_the_games_light(game):
    assert len(game["blocks"]) > 1050
    for block in game["blocks"]:
        _, material, known = describe(GameBlock("minecraft", block["usual"]))
        assert known, block["name"]
        assert material.color != describe(GameBlock("minecraft", "mod:thing")).material.color
        # Lichen's usual state clings to no face, and so is dark.
        if material.kind != "water" and block["name"] != "glow_lichen":
            assert material.light == block["light"], block["name"]


def test_what_stops_a_player_stops_the_walker(game):
    for block in game["blocks"]:
        for text in some_states(block):
            form, material, _ = describe(GameBlock("minecraft", text))
            boxes = game["shapes"][str(block["states"][text])]
            top = max((box[4] for box in boxes), default=0)
            if material.kind == "solid":
                # A wall with neither a post nor a side has no box, and the game never makes one.
                assert top > 0 or form == "wall" or material.crumbles, text
                assert material.tall == (top == 1.5) or form in ("cactus", "wall"), text
            elif not any(word in text for word in ("door", "gate", "ladder", "scaff", "hanging")):
                assert top <= LOW_ENOUGH_TO_WALK_OVER, text


def test_a_turned_block_has_the_turned_shape(game):
    shapes = {number: filled(boxes) for number, boxes in game["shapes"].items()}
    changed = 0
    for block in (each for each in game["blocks"] if not each["name"].endswith(LOPSIDED)):
        for text in some_states(block):
            turned = turned_block(GameBlock("minecraft", text), 1).text
            before, after = (shapes[str(block["states"][each])] for each in (text, turned))
            # This is how `Region.turned` turns its voxels.
            assert np.array_equal(np.rot90(before, 1, axes=(1, 2)), after), text
            changed += not np.array_equal(before, after)
    assert changed > 1000


def test_the_models_of_stairs_slabs_and_trapdoors_have_the_games_shapes(game):
    for block in game["blocks"]:
        if block["name"] in ("oak_stairs", "oak_slab", "iron_trapdoor"):
            for text, shape in block["states"].items():
                region = region_of_blocks("minecraft", [text], np.zeros((1, 1, 1), int))
                models, _, _, turns = region.microvoxels
                if "type=double" not in text and region.material((0, 0, 0)).kind != "water":
                    wanted = filled(game["shapes"][str(shape)])[:16]
                    assert np.array_equal(models[0].turned(turns[0]) > 0, wanted), text


@pytest.mark.parametrize("version", ["1.13.2", "1.16.5"])
def test_older_names_are_known(node, version):
    for block in node("block_states.js", version)["blocks"]:
        assert describe(GameBlock("minecraft", block["name"])).known, block["name"]
