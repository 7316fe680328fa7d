"""Small worlds for testing the engine without a pyramid."""

import numpy as np

from levelsmith.voxel import (
    Box,
    DetailGenerator,
    Drawing,
    HeightFunction,
    Material,
    Painter,
    Palette,
    Region,
    World,
    paint,
)
from levelsmith.voxel.painting.anchors import ANCHOR_REACH

MATERIALS = (
    Material("stone", "#808080", tags=("built",)),
    Material("brick", "#a04030", tags=("built",)),
    Material("decor", "#ffffff", host=True),
    Material("cover", "#ffffff", host=True, crumbles=True),
    Material("web", "#ffffff", kind="passable"),
    Material("water", "#2050c0", kind="water"),
    Material("lava", "#ff6000", kind="lava"),
)
LETTERS = {
    ".": "air",
    "#": "stone",
    "D": "brick",
    "-": "cover",
    "w": "web",
    "~": "water",
    "^": "lava",
}


class Sketch(DetailGenerator):
    """A detail generator that paints whatever one function draws."""

    materials = MATERIALS
    reach = ANCHOR_REACH

    def __init__(self, draw):
        self.draw = draw

    def touches(self, box):
        return True

    def detail(self, canvas):
        painter = Painter(canvas.palette, key=1)
        self.draw(painter)
        paint(canvas, [Drawing([painter.finish()], range(-1000, 1000))])


def sketched_world(draw, ground=-1):
    return World(HeightFunction(lambda x, z: ground, arrays=True), [Sketch(draw)])


def side_view(picture):
    """A region one cell deep from a picture of its side, with (0, 0, 0) at the bottom left."""
    palette = Palette(MATERIALS)
    rows = [[palette.value(LETTERS[letter]) for letter in row] for row in picture.split()]
    voxels = np.array(rows[::-1], np.uint8)[:, None, :]
    return Region(Box((0, 0, 0), (len(rows[0]), len(rows), 1)), voxels, palette)
