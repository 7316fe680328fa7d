"""Builds for tests, and a world of rock to paste them into."""

import random

import numpy as np

from levelsmith.voxel import Box, DetailGenerator, Material, World
from levelsmith.voxel.blocks import materials_for, region_of_blocks
from levelsmith.voxel.blocks.catalog import catalog
from levelsmith.voxel.painting.drawing import Drawing, paint
from levelsmith.voxel.painting.painter import Painter
from levelsmith.voxel.terrain.ground import HeightFunction

ROCK = Material("living_rock", "#606060")


def every_block(game, seed=1):
    """Each block of the game at least once, in random states and places."""
    draw, names = random.Random(seed), []
    listed = [*catalog(game)] * 2
    for name in listed:
        properties = catalog(game)[name].properties
        pairs = [f"{key}={draw.choice(values)}" for key, values in properties.items()]
        names.append(f"{name}[{','.join(pairs)}]" if pairs and game == "minecraft" else name)
    numbers = [number % len(names) for number in range(9 * 13 * 19)]
    draw.shuffle(numbers)
    cells = np.reshape(numbers, (9, 13, 19))
    counts = [6 if "wallmounted" in catalog(game)[name].properties else 24 for name in listed]
    param2 = np.reshape([draw.randrange(counts[n]) for n in numbers], cells.shape).astype(np.uint8)
    return region_of_blocks(game, names, cells, param2=param2 if game == "luanti" else None)


def blocks_of(region):
    return {cell: block for cell in region.box.cells() if (block := region.block(cell))}


class _Pasting(DetailGenerator):
    drawing = None

    def touches(self, box):
        return True

    def detail(self, canvas):
        paint(canvas, [self.drawing])


def world_with(builds, places, theme=(), air=True):
    """Each place is the first cell and the turn of one build."""
    pasting, terrain = _Pasting(), HeightFunction(lambda x, z: 0)
    own = [*terrain.materials, ROCK, *theme]
    pasting.materials = [*own, *materials_for(builds, own)]
    world = World(terrain, [pasting])
    painter = Painter(world.palette, 1)
    painter.box(Box((-64, -8, -64), (64, 64, 64)), ROCK)
    for build, (lo, turn) in zip(builds, places, strict=True):
        painter.build(build, lo, turn, air=air)
    pasting.drawing = Drawing([painter.finish()], range(-8, 64))
    return world
