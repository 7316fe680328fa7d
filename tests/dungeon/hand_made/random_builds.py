"""Irregular builds drawn from a seed. Each must be refused, or else be sound in any dungeon."""

import random
import tempfile
from pathlib import Path

import numpy as np

from levelsmith import InputError, dungeon
from tests.themes.hand_made.made_builds import AIR, BRICK, LADDER, WATER, box, theme_with

_VOID, _FENCE = "minecraft:structure_void", "minecraft:oak_fence"
_STAIRS = "minecraft:oak_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]"
_CLUTTER = [BRICK, BRICK, AIR, AIR, LADDER, WATER, _VOID, _FENCE, _STAIRS, "minecraft:red_carpet"]


def random_build(draw):
    floor = draw.choice([0, 1, 1, 1, 2, 3, 8])
    width, height, depth = draw.randint(3, 15), floor + draw.randint(3, 15), draw.randint(3, 15)
    blocks = box(width, height, depth, floor)
    for _ in range(draw.randint(0, 7)):
        side = np.rot90(blocks, draw.randrange(4), axes=(1, 2))[:, 0]
        y, x = floor + draw.choice([0, 0, 0, 1, 3]), draw.randrange(side.shape[1])
        side[y : y + draw.randint(2, 4), x : x + draw.choice([1, 1, 2, 5])] = AIR
    if draw.random() < 0.3:
        blocks = blocks[:-1]
    if draw.random() < 0.35:
        around = [(0, 2), *((draw.randint(0, 3), draw.randint(0, 3)) for _ in range(2))]
        blocks = np.pad(blocks, around, constant_values=draw.choice([AIR, _VOID]))
        blocks[: draw.randint(0, floor)] = BRICK
    for _ in range(draw.randint(0, 12)):
        y = max(floor + draw.choice([-2, -1, -1, 0, 0, 0, 1, 2]), 0)
        z, x = (draw.randrange(side) for side in blocks.shape[1:])
        ends = [start + draw.randint(1, 3) for start in (y, z, x)]
        blocks[tuple(map(slice, (y, z, x), ends))] = draw.choice(_CLUTTER)
    return blocks


def world_of_random_build(seed):
    """None if the build is refused. Scraps of it are furniture too, where they may be."""
    draw = random.Random(seed)
    blocks = random_build(draw)
    text = '[kinds.own]\nfile = "own.schem"\nexactly = 4\n'
    text += draw.choice(["", "", 'stands = "walled"\n', 'stands = "hall"\n'])
    text += f'shapes = ["{draw.choice(["rectangle", "cave", "round", "cross"])}"]\n'
    text += f'ceilings = ["{draw.choice(["flat", "vaulted", "double"])}"]\n'
    text += 'furniture = [{ at = "scattered", props = "urn", chance = 0.3 }]\n'
    scrap = np.array(draw.choices([AIR, BRICK, _STAIRS], k=18), object).reshape(3, 2, 3)
    rules = [f'{{ at = "{at}", props = "scrap", chance = 0.4 }}' for at in ("walls", "scattered")]
    furniture = f'furniture = [{", ".join(rules)}]\nprops.scrap.file = "scrap.schem"\n'
    with tempfile.TemporaryDirectory() as folder:
        for each in (furniture + text, text):
            try:
                theme = theme_with(Path(folder), each, own_schem=blocks, scrap_schem=scrap)
            except InputError:
                continue
            return dungeon.create_world(seed, {"rooms": 9, "floors": 1 + seed % 3}, theme=theme)
    return None
